//! Single effects.

use strum::VariantArray;

use super::english::{Noun, list, spaced, with_s};
use super::figures::{counter_noun, damage_noun, subtype_word};
use super::nouns::unfiltered;
use super::numbers::negation_of;
use super::voice::{Link, Voice};
use crate::{
    CardFigure, CardType, Cards, Change, Condition, Damage, Depth, Destination, Effect, EventKind, Holder, Install,
    Number, Placing, Quantity, Servers, Side, Site, Stat, Subtype, Target, Terms, Token, Verb, Waiver, Zone,
};

/// Something that a player does, ready to be an order, a statement or what follows "may".
pub(super) struct Deed {
    pub who: Side,
    /// One verb, or several joined by "and".
    verbs: &'static str,
    rest: String,
}

impl Deed {
    pub fn new(who: Side, verbs: &'static str, rest: impl Into<String>) -> Self {
        Self { who, verbs, rest: rest.into() }
    }

    /// Without its subject: "draw 1 card", or in the third person "draws 1 card".
    pub fn phrase(&self, third_person: bool) -> String {
        let form = |verb: &str| if third_person { with_s(verb) } else { verb.into() };
        spaced(&list(self.verbs.split(" and ").map(form), "and"), &self.rest)
    }
}

pub(super) enum Clause {
    Deed(Deed),
    /// A clause with a subject of its own.
    Whole(String),
}

impl<'a> Voice<'a> {
    pub fn effect(self, effect: &Effect) -> Clause {
        match self.plain_effect(effect) {
            Clause::Deed(deed) if effect.unpreventable => {
                Clause::Deed(Deed { rest: deed.rest + " (which nothing can prevent)", ..deed })
            }
            Clause::Whole(whole) if effect.unpreventable => Clause::Whole(whole + " (which nothing can prevent)"),
            clause => clause,
        }
    }

    fn plain_effect(self, effect: &Effect) -> Clause {
        let who = effect.who.unwrap_or(self.controller);
        let by = |who, verbs, rest: String| Clause::Deed(Deed::new(who, verbs, rest));
        let deed = |verbs, rest| by(who, verbs, rest);
        let on = |verbs, target| deed(verbs, self.target(target));
        let counters = |counter, amount, link: &str, target| {
            self.amount(amount, counter_noun(counter).before(link).before(&self.each_target(target)))
        };
        match &effect.verb {
            Verb::Gain(token, amount) => Clause::Deed(self.gain(who, *token, amount)),
            Verb::Lose(token @ (Token::Credits | Token::Clicks), amount) => deed("lose", self.tokens(*token, amount)),
            Verb::Lose(token @ (Token::Tags | Token::BadPublicity), amount) => {
                deed("remove", self.tokens(*token, amount))
            }
            Verb::Place { counter, amount, on, load } => {
                deed(if *load { "load" } else { "place" }, counters(*counter, amount, "on", on))
            }
            Verb::Remove { counter, amount, from } => deed("remove", counters(*counter, amount, "from", from)),
            Verb::Take { counter, amount: Number::Of(cards, CardFigure::Counters(counted)), from }
                if from.pick.is_none() && **cards == from.cards && counted == counter =>
            {
                deed("take", format!("all the {} from {}", counter_noun(*counter).many, self.target(from)))
            }
            Verb::Take { counter, amount, from } => deed("take", counters(*counter, amount, "from", from)),
            Verb::MoveCounters { counter, amount, from, to } => {
                deed("move", format!("{} to {}", counters(*counter, amount, "from", from), self.target(to)))
            }
            Verb::MoveUpgrade { card, to: Servers::All } => {
                deed("move", format!("{} to the root of another server", self.target(card)))
            }
            Verb::MoveUpgrade { card, to } => {
                deed("move", format!("{} to the root of {}", self.target(card), self.some_server(to)))
            }
            Verb::Score(target) => by(Side::Corp, "score", self.target(target) + " if it is ready to be scored"),
            Verb::Steal(target) => by(Side::Runner, "steal", self.target(target) + ", free of all costs"),
            Verb::Advance(target) => on("advance", target),
            Verb::Charge(target) => deed("charge", self.target(target) + " (it gets 1 power counter if it has any)"),
            Verb::Purge => deed("purge", "virus counters".into()),
            Verb::Draw { amount, both, up_to } => {
                let cards =
                    format!("{}{}", if *up_to { "up to " } else { "" }, self.amount(amount, Noun::regular("card")));
                if *both { Clause::Whole(format!("both players draw {cards}")) } else { deed("draw", cards) }
            }
            Verb::Damage(damage, amount) => Clause::Deed(self.damage(who, *damage, amount)),
            Verb::Sabotage(amount) => {
                let cards = self.amount(amount, Noun::regular("card"));
                by(Side::Corp, "trash", format!("{cards} from HQ and the top of R&D, in any mix (sabotage)"))
            }

            Verb::Trash(target) => on("trash", target),
            Verb::Add(target, destination) => Clause::Deed(self.add(who, target, *destination)),
            Verb::AddAsAgenda { card, side, points } => {
                let (area, points) = (self.zone(Zone::scored(*side)), self.amount(points, Noun::regular("point")));
                deed("move", format!("{} to {area} as an agenda worth {points}", self.target(card)))
            }
            Verb::Host { card, on, facedown } => {
                let installed = matches!(unfiltered(&card.cards).0, Cards::This | Cards::Installed);
                let lying = if *facedown {
                    " facedown"
                } else if installed {
                    ""
                } else {
                    " faceup and uninstalled"
                };
                deed("host", format!("{}{lying} on {}", self.target(card), self.target(on)))
            }
            Verb::HostAsCondition { on, abilities } => {
                let quoted = list(abilities.iter().map(|&ability| self.quoted(ability, Link::Counter)), "and");
                let counter = if quoted.is_empty() { quoted } else { format!(" that has {quoted}") };
                let this = self.all(&Cards::This);
                deed("host", format!("{this} on {} as a condition counter{counter}", self.target(on)))
            }
            Verb::Look(target) => deed("look", format!("at {}", self.target(target))),
            Verb::Reveal(target) => on("reveal", target),
            Verb::Expose(target) => on("expose", target),
            Verb::Search(target) => deed("search", self.search(target)),
            Verb::Shuffle(side) => deed("shuffle", self.zone(Zone::deck(*side))),
            Verb::ArrangeDeck(side, count) => deed("rearrange", self.all(&Cards::Top(*side, Box::new(count.clone())))),
            Verb::PutAside { cards, facedown } => {
                deed("set", format!("aside {} {}", self.target(cards), if *facedown { "facedown" } else { "faceup" }))
            }
            Verb::ArrangeAside(cards) => {
                deed("return", format!("{} to the top of their deck in any order", self.all(cards)))
            }
            Verb::MoveIce { ice, innermost, server } => {
                let end = if *innermost { "innermost" } else { "outermost" };
                deed("move", format!("{} to the {end} position of {}", self.target(ice), self.some_server(server)))
            }
            Verb::ArrangeIce(servers) => deed("rearrange", format!("the ice protecting {}", self.some_server(servers))),
            Verb::Swap(first, None) => on("swap", first),
            Verb::Swap(first, Some(second)) => {
                deed("swap", format!("{} with {}", self.target(first), self.target(second)))
            }
            Verb::Forfeit(target) => on("forfeit", target),
            Verb::Install(install) => {
                deed(if install.and_rez { "install and rez" } else { "install" }, self.installation(install))
            }
            Verb::Play(target, terms) => {
                let after = if terms.then_remove { ", removing it from the game once it has resolved" } else { "" };
                deed("play", self.target(target) + &self.terms(terms, "") + after)
            }
            Verb::Rez(target, terms) => deed("rez", self.target(target) + &self.terms(terms, "")),
            Verb::Derez(target) => on("derez", target),
            Verb::TurnFaceup(target) => deed("turn", format!("faceup {}", self.target(target))),
            Verb::TurnFacedown(target) => deed("turn", format!("facedown {}", self.target(target))),
            Verb::Flip => deed("flip", format!("{} identity", self.possessive(self.controller))),

            Verb::SwitchIdentity(target) => {
                deed("exchange", format!("{} identity for {}", self.possessive(who), self.target(target)))
            }
            Verb::SetCopy(copies) => {
                let copies = self.amount(copies, Noun::new("copy", "copies"));
                deed("pick", format!("in secret which of its {copies} {} identity is", self.possessive(who)))
            }

            Verb::Run { servers, free, linked: _ } => {
                let server = if *servers == Servers::All { "any server".into() } else { self.some_server(servers) };
                by(Side::Runner, "run", server + if *free { ", free of additional costs" } else { "" })
            }
            Verb::EndRun => deed("end", "the run".into()),
            Verb::JackOut => by(Side::Runner, "jack", "out".into()),
            Verb::Redirect(servers) => {
                let runner = if who == Side::Runner { String::new() } else { self.player(Side::Runner) };
                deed("move", spaced(&runner, &format!("to the outermost position of {}", self.some_server(servers))))
            }
            Verb::MoveRunner { ice, encounter } => {
                let then = if *encounter { "encounter" } else { "approach" };
                by(Side::Runner, "move", format!("to {then} {}", self.target(ice)))
            }
            Verb::Attack(servers) if self.answered_kind() == Some(EventKind::ApproachServer) => by(
                Side::Runner,
                "approach",
                format!("{} instead, which becomes the attacked server", self.some_server(servers)),
            ),
            Verb::Attack(servers) => deed("change", format!("the attacked server to {}", self.some_server(servers))),
            Verb::Encounter(target) if who == Side::Runner => on("encounter", target),
            Verb::Encounter(target) => {
                deed("make", format!("{} encounter {}", self.player(Side::Runner), self.target(target)))
            }
            Verb::Bypass => by(Side::Runner, "bypass", self.all(&Cards::Encountered)),
            Verb::Break { ice, spared: Some(spared), .. } => {
                deed("break", format!("every subroutine on {} but {}", self.some(ice), self.scope.name(*spared)))
            }
            Verb::Break { quantity, ice, .. } => {
                let noun = Noun::regular("subroutine").before("on").before(&self.some(ice));
                match quantity {
                    Quantity::Any => deed("break", format!("1 or more {}", noun.many)),
                    counted => deed("break", self.quantity(counted, noun)),
                }
            }
            Verb::Breach(servers) => by(Side::Runner, "breach", self.some_server(servers)),
            Verb::Access(target) => by(Side::Runner, "access", self.target(target)),
            Verb::AccessIn(count, servers) => {
                let cards = Noun::regular("card").before(&format!("in {} or its root", self.some_server(servers)));
                by(Side::Runner, "access", self.amount(count, cards))
            }
            Verb::MustTrash { by_trash_cost } => {
                let means = if *by_trash_cost { "by paying its trash cost" } else { "by some means" };
                Clause::Whole(format!("{} must trash the accessed card {means}, if able", self.player(Side::Runner)))
            }
            Verb::AccessMore(amount) => by(Side::Runner, "access", self.amount(amount, Noun::regular("extra card"))),
            Verb::IdentifyMark => {
                deed("identify", "the mark (a random central server, if there is no mark yet this turn)".into())
            }

            Verb::Choose(target) => on("choose", target),
            Verb::ChooseServer(servers) => deed("choose", self.some_server(servers)),
            Verb::ChooseSubroutine(ice) => deed("choose", format!("a subroutine on {}", self.some(ice))),
            Verb::ChooseName(side) => deed("choose", format!("the name of a {} card", side.name())),

            Verb::ChooseSubtype { of: Some(card_type), .. } => {
                deed("choose", Noun::regular("subtype").after(card_type.word()).indefinite())
            }
            Verb::ChooseSubtype { among, .. } if among == Subtype::VARIANTS => deed("choose", "a subtype".into()),
            Verb::ChooseSubtype { among, .. } => deed("choose", list(among.iter().map(|&it| subtype_word(it)), "or")),
            Verb::ChooseType(among) if among == CardType::VARIANTS => deed("choose", "a card type".into()),
            Verb::ChooseType(among) => {
                deed("choose", format!("the type {}", list(among.iter().map(|it| it.word().into()), "or")))
            }
            Verb::ChooseNumber(least, most) if *least != 0 => {
                deed("choose", format!("a number from {least} to {}", self.number(most)))
            }
            Verb::ChooseNumber(_, most) => deed("choose", format!("a number up to {}", self.number(most))),

            Verb::ResolveSubroutine(var) => deed("resolve", self.scope.name(*var)),
            Verb::Retrigger(kind, target) => {
                let occasion = super::english::past(kind.word());
                deed("trigger", format!("the “when {occasion}” abilities of {}", self.target(target)))
            }
            Verb::CopySubroutines { ice, period } => Clause::Whole(format!(
                "for the rest of this {}, each subroutine on {} is followed by a copy of itself",
                period.word(),
                self.all(ice)
            )),
            Verb::GainSubroutines { ice, from, placing, period } => {
                let place = match placing {
                    Placing::Before => "before its others".into(),
                    Placing::After => "after its others".into(),
                    Placing::Anywhere => format!("wherever {}", self.player_does(Side::Corp, "choose")),
                };
                let (period, ice, from) = (period.word(), self.all(ice), self.all(from));
                Clause::Whole(format!("for the rest of this {period}, {ice} gains the subroutines of {from}, {place}"))
            }
            Verb::Modify { holder: Holder::Player(side), stat: Stat::AllottedClicks, amount, period }
                if period.next_turn_of() == Some(*side) =>
            {
                let (amount, direction) =
                    negation_of(amount).map_or((amount.clone(), "more"), |fewer| (fewer, "fewer"));
                let clicks = self.amount(&amount, Noun::regular("click").before(direction));
                Clause::Whole(format!("{} next turn begins with {clicks}", self.possessive(*side)))
            }
            Verb::Modify { holder, stat, amount, period } => {
                let change = self.modification(holder, *stat, Change::Raise, amount);
                Clause::Whole(format!("{}, {change}", self.lasting(*period)))
            }
            Verb::Linger { lifetime, abilities } => Clause::Whole(self.lingering(*lifetime, abilities)),
            Verb::EndActionPhase => deed("end", "the action phase".into()),

            Verb::TakeAction { different, click_less } => {
                let action = if *different { "an action unlike any other of this turn" } else { "an action" };
                deed("take", format!("{action}{}", if *click_less { ", paying 1 click less" } else { "" }))
            }
            Verb::Win => deed("win", "the game".into()),
            Verb::Prevent(None)
                if matches!(self.answered_kind(), Some(EventKind::Trash | EventKind::EncounterAbility)) =>
            {
                deed("prevent", "that".into())
            }
            Verb::Prevent(None) => deed("prevent", "all of it".into()),
            Verb::Prevent(Some(amount)) => {
                let what = match self.answered_kind() {
                    Some(EventKind::Damage) => "of that damage",
                    Some(EventKind::Tag) => "of those tags",
                    _ => "of that amount",
                };
                let limit = if *amount == Number::Literal(1) { "" } else { "up to" };
                deed("prevent", spaced(limit, &self.amount(amount, Noun::mass(what))))
            }
            Verb::Increase(amount) => deed("increase", format!("{} by {}", self.event_amount(), self.number(amount))),
            Verb::Reduce(amount) => deed("reduce", format!("{} by {}", self.event_amount(), self.number(amount))),
            Verb::SetAmount(amount) => deed("change", format!("{} to {}", self.event_amount(), self.number(amount))),
            Verb::ArriveWith(counter, amount) => {
                Clause::Whole(format!("it arrives with {}", self.amount(amount, counter_noun(*counter))))
            }
            Verb::Instead(ability) => {
                let substitute = self.enter(*ability, Link::Inner);
                Clause::Whole(format!("instead {}", substitute.inline(&substitute.ability.body)))
            }
        }
    }

    /// What is said after the instruction that holds this effect: the abilities linked to a run.
    pub fn riders(self, effect: &'a Effect) -> Vec<String> {
        let Verb::Run { servers, linked, .. } = &effect.verb else { return Vec::new() };
        linked.iter().map(|&ability| self.enter(ability, Link::Run(servers)).during_run()).collect()
    }

    pub fn tokens(self, token: Token, amount: &Number) -> String {
        let noun = match token {
            Token::Credits => Noun::regular("credit"),
            Token::Clicks => Noun::regular("click"),
            Token::Tags => Noun::regular("tag"),
            Token::BadPublicity => Noun::mass("bad publicity"),
        };
        self.amount(amount, noun)
    }

    pub fn gain(self, who: Side, token: Token, amount: &Number) -> Deed {
        let tokens = self.tokens(token, amount);
        let receiver = match token {
            Token::Credits | Token::Clicks => return Deed::new(who, "gain", tokens),
            Token::Tags => Side::Runner,
            Token::BadPublicity => Side::Corp,
        };
        if who == receiver {
            Deed::new(who, "take", tokens)
        } else {
            Deed::new(who, "give", format!("{} {tokens}", self.player(receiver)))
        }
    }

    pub fn damage(self, who: Side, damage: Damage, amount: &Number) -> Deed {
        Deed::new(who, if who == Side::Runner { "suffer" } else { "deal" }, self.amount(amount, damage_noun(damage)))
    }

    fn add(self, who: Side, target: &Target, destination: Destination) -> Deed {
        let cards = self.target(target);
        let owned = |zone: fn(Side) -> Zone, name: &str| match self.owner(&target.cards) {
            Some(owner) => self.zone(zone(owner)),
            None if self.scope.is_single_target(target) => format!("its owner's {name}"),
            None => format!("their owner's {name}"),
        };
        let (verb, place) = match destination {
            Destination::Hand => ("move", format!("to {}", owned(Zone::hand, "hand"))),
            Destination::DeckTop => ("move", format!("to the top of {}", owned(Zone::deck, "deck"))),
            Destination::DeckBottom => ("move", format!("to the bottom of {}", owned(Zone::deck, "deck"))),
            Destination::DeckShuffled => ("shuffle", format!("into {}", owned(Zone::deck, "deck"))),
            Destination::Scored(side) => ("move", format!("to {}", self.zone(Zone::scored(side)))),
            Destination::Removed => ("remove", "from the game".into()),
        };
        Deed::new(who, verb, format!("{cards} {place}"))
    }

    fn search(self, target: &Target) -> String {
        let (Cards::Zone(zone), Some(pick)) = (unfiltered(&target.cards).0, &target.pick) else {
            return format!("for {}", self.target(target));
        };
        let wanted = self.quantity(&pick.quantity, self.zone_noun(&target.cards, None));
        let shuffled = if zone.is_deck() { " (shuffling afterwards)" } else { "" };
        format!("{} for {wanted}{}{shuffled}", self.zone(*zone), Self::distinction(pick))
    }

    fn installation(self, install: &Install) -> String {
        let Install { card, site, depth, terms, facedown, and_rez, if_able } = install;
        let site = match site {
            Site::Anywhere => String::new(),
            Site::In(servers) => format!(", placing it at {}", self.some_server(servers)),
            Site::NewRemote => ", placing it at a new remote server".into(),
            Site::On(hosts) => {
                let host = |(cards, only): &(Cards, Option<Condition>)| {
                    let only = only.as_ref().map(|only| format!(" if {}", self.condition(only)));
                    format!("on {}{}", self.some(cards), only.unwrap_or_default())
                };
                format!(", placing it {}", hosts.iter().map(host).collect::<Vec<_>>().join(", and otherwise "))
            }
            Site::InwardFrom(ice) => format!(", placing it directly inward from {}", self.some(ice)),
            Site::Vacated => ", placing it where the ice was that was trashed to pay for this".into(),
        };
        let site = site
            + match depth {
                Depth::Outermost => "",
                Depth::Innermost => ", in the innermost position",
                Depth::Any => ", in any position",
            };
        let facedown = if *facedown { " facedown" } else { "" };
        let terms = self.terms(terms, if *and_rez { " in total" } else { "" });
        let able = if *if_able { " (choosing only a card that can be both installed and rezzed)" } else { "" };
        format!("{}{facedown}{site}{terms}{able}", self.target(card))
    }

    fn terms(self, terms: &Terms, in_total: &str) -> String {
        let waiver = match terms.waiver {
            Waiver::None => "",
            Waiver::Inherent => ", free of all but additional costs",
            Waiver::Credits => ", free of credit costs",
            Waiver::All => ", free of all costs",
        };
        let discount = terms.discount.as_ref().map(|amount| {
            let (amount, direction) = negation_of(amount).map_or((amount.clone(), "less"), |more| (more, "more"));
            format!(
                ", paying {}",
                self.amount(&amount, Noun::regular("credit").before(&format!("{direction}{in_total}")))
            )
        });
        format!("{waiver}{}", discount.unwrap_or_default())
    }
}
