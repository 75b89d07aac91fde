//! Whole abilities, and the declarations of static ones.

use super::english::{Noun, capitalised, finished, list};
use super::figures::{counter_noun, subtype_noun, subtype_word, type_noun};
use super::nouns::unfiltered;
use super::numbers::negation_of;
use super::patterns::{Doer, Tense};
use super::voice::{Link, Voice};
use crate::{
    AbilityId, AbilityKind, CardType, Cards, Change, Declaration, EventKind, Holder, Lifetime, Marks, Number, Pattern,
    Period, Procedure, Quantity, Side, Stat, Subtype, Timing, Token, Zone,
};

/// Where an ability's words stand.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Setting {
    /// On a line of their own.
    Alone,
    /// In another ability's sentence.
    Inside,
    /// There, and used up by the next event that it answers.
    NextTime,
}

impl<'a> Voice<'a> {
    pub fn ability_line(self) -> String {
        let mark = if self.ability.kind == AbilityKind::Subroutine { "↳ " } else { "" };
        format!("{mark}{}", finished(&self.ability_words(Setting::Alone)))
    }

    /// An ability that something else is given.
    pub fn quoted(self, ability: AbilityId, link: Link<'a>) -> String {
        format!("“{}”", self.enter(ability, link).ability_line())
    }

    /// An ability that is linked to a run.
    pub fn during_run(self) -> String {
        let words = self.ability_words(Setting::Inside);
        if self.awaits_success() || self.awaits_run_end() { words } else { format!("during that run, {words}") }
    }

    fn awaits_success(self) -> bool {
        let success = Pattern { linked: true, ..Pattern::any(EventKind::SuccessfulRun) };
        matches!(&self.ability.kind, AbilityKind::On(patterns) if *patterns == [success])
    }

    fn awaits_run_end(self) -> bool {
        let ends = |with| [Pattern { with, ..Pattern::any(EventKind::RunEnds) }];
        matches!(&self.ability.kind, AbilityKind::On(patterns) if *patterns == ends(Marks::empty()) || *patterns == ends(Marks::SUCCESSFUL))
    }

    pub fn lingering(self, lifetime: Lifetime, abilities: &[AbilityId]) -> String {
        let voices: Vec<_> = abilities.iter().map(|&ability| self.enter(ability, Link::Inner)).collect();
        if let [only] = voices[..]
            && lifetime.period == Some(Period::Run)
            && !lifetime.while_active
            && only.awaits_run_end()
        {
            return only.ability_words(Setting::Inside);
        }
        let next_time =
            lifetime.once && matches!(voices[..], [only] if matches!(only.ability.kind, AbilityKind::On(_)));
        let mut limits = Vec::new();
        if let Some(period) = lifetime.period {
            let later = next_time && period.next_turn_of().is_none();
            limits.push(if later { format!("later this {}", period.word()) } else { self.lasting(period) });
        }
        if lifetime.while_active {
            limits.push(format!("for as long as {} stays active", self.all(&Cards::This)));
        }
        if lifetime.once && !next_time {
            limits.push("until this has applied once".into());
        }
        if limits.is_empty() && !next_time {
            limits.push("for the rest of the game".into());
        }
        let setting = if next_time { Setting::NextTime } else { Setting::Inside };
        let words: Vec<_> = voices.iter().map(|voice| voice.ability_words(setting)).collect();
        limits.push(words.join("; and "));
        limits.join(", ")
    }

    /// "for the rest of this run".
    pub fn lasting(self, period: Period) -> String {
        match period.next_turn_of() {
            Some(side) => format!("until {} next turn ends", self.possessive(side)),
            None => format!("for the rest of this {}", period.word()),
        }
    }

    fn ability_words(self, setting: Setting) -> String {
        let ability = self.ability;
        let this = self.all(&Cards::This);
        let guard = |word: &str| ability.guard.as_ref().map(|guard| format!("{word} {}", self.condition(guard)));
        let mut leads = Vec::new();
        leads.extend(ability.zone.map(|zone| format!("while {this} is in {}", self.zone(zone))));
        leads.extend(ability.converted.then(|| "while this card counts as an agenda".into()));
        leads.extend(ability.limit.map(|period| format!("once each {}", period.word())));
        let body = |governed: bool| match setting {
            Setting::Alone if !governed => self.sentences(&ability.body),
            _ => self.inline(&ability.body),
        };
        let main = match &ability.kind {
            AbilityKind::Static(declarations) => {
                let restricts = declarations.iter().any(Declaration::is_restriction);
                match (guard(if restricts { "if" } else { "while" }), leads.last_mut()) {
                    (Some(guard), Some(zone)) => *zone += &format!(" and {guard}"),
                    (guard, _) => leads.extend(guard),
                }
                let clauses = declarations.iter().map(|declaration| self.declaration(declaration));
                clauses.collect::<Vec<_>>().join(", and ")
            }
            AbilityKind::Paid { cost, timing } => {
                if self.controller != self.card.side() || self.controller != self.reader {
                    leads.insert(0, format!("for the {} only", self.controller.name()));
                }
                leads.extend(self.timing(timing));
                leads.extend(guard("only if"));
                let price = self.cost(cost, self.controller, false);
                let offer = format!("{}: {}", capitalised(&price), capitalised(&body(false)));
                if leads.is_empty() { offer } else { format!("{} — {offer}", std::mem::take(&mut leads).join(", ")) }
            }
            AbilityKind::On(patterns) => {
                if self.ability.user.is_some_and(|user| user != self.card.side()) {
                    leads.insert(0, format!("for the {}", self.controller.name()));
                }
                leads.push(self.trigger(patterns, setting));
                leads.extend(guard("if"));
                body(ability.guard.is_some())
            }
            AbilityKind::Replace(pattern) => {
                leads.push(self.trigger(std::slice::from_ref(pattern), setting));
                leads.extend(guard("if"));
                body(ability.guard.is_some())
            }
            AbilityKind::When(condition) => {
                leads.push(format!("as soon as {}", self.condition(condition)));
                leads.extend(guard("if"));
                body(ability.guard.is_some())
            }
            AbilityKind::Play | AbilityKind::Subroutine | AbilityKind::Substitute => {
                leads.extend(guard("if"));
                body(ability.guard.is_some())
            }
        };
        leads.push(main);
        let mut words = leads.join(", ");
        if ability.persistent {
            words += &format!(". If {this} is trashed while being accessed, this ability lasts to the end of the run");
        }
        words
    }

    fn timing(self, timing: &Timing) -> Option<String> {
        match timing {
            // The cost shows which of these it is.
            Timing::Window | Timing::Action => None,
            Timing::Interface(subtype) => {
                let ice = subtype.map_or(type_noun(CardType::Ice), Self::ice_with);
                Some(format!("against {} no stronger than {}", ice.indefinite(), self.all(&Cards::This)))
            }
            Timing::Access => Some("while a card is being accessed".into()),
            Timing::Interrupt(patterns) => Some(format!("when {}", self.events(patterns, Tense::Present))),
        }
    }

    fn ice_with(subtype: Subtype) -> Noun {
        let adjectival = || Noun::regular("piece").before(&format!("of {} ice", subtype_word(subtype)));
        subtype_noun(subtype).unwrap_or_else(adjectival)
    }

    fn trigger(self, patterns: &[Pattern], setting: Setting) -> String {
        match patterns {
            [success] if self.awaits_success() => {
                format!("if that run is successful{}", self.circumstances(success, None))
            }
            [end] if setting == Setting::Inside && self.awaits_run_end() => {
                format!("when the run ends{}", if end.with.is_empty() { "" } else { " after being successful" })
            }
            _ if setting == Setting::NextTime => format!("the next time {}", self.events(patterns, Tense::Present)),
            [only @ Pattern { first: Some(Period::Run), .. }] if self.run.is_some() => {
                format!("the first time that {}", self.event(only, Tense::Present))
            }
            [only @ Pattern { first: Some(period), .. }] => {
                format!("the first time in each {} that {}", period.word(), self.event(only, Tense::Present))
            }
            _ => list(
                patterns.iter().map(|it| format!("when {}", self.events(std::slice::from_ref(it), Tense::Present))),
                "or",
            ),
        }
    }

    fn declaration(self, declaration: &Declaration) -> String {
        let this = self.all(&Cards::This);
        let you = self.player(self.controller);
        match declaration {
            Declaration::Modify { holder, stat, change, amount } => self.modification(holder, *stat, *change, amount),
            Declaration::ReservedMemory { amount, only } => {
                let programs = self.passing(type_noun(CardType::Program), only).many;
                let memory = self.amount(amount, Noun::mass("extra memory"));
                format!("{} {memory}, which only {programs} can use", self.player_does(Side::Runner, "have"))
            }
            Declaration::Grant { cards, ability } => {
                format!("{} has {}", self.each(cards), self.quoted(*ability, Link::Granted))
            }
            Declaration::Blank { cards, but_subroutines: false } => format!("{} has no abilities", self.each(cards)),
            Declaration::Blank { cards, but_subroutines: true } => {
                format!("{} has no abilities but its printed subroutines, and can gain none", self.each(cards))
            }
            Declaration::Subtype { cards, subtype, gained } => {
                let verb = if *gained { "gains" } else { "loses" };
                format!("{} {verb} the subtype {}", self.each(cards), subtype_word(*subtype))
            }
            Declaration::Subroutines { ice, count, before, subroutine } => {
                let place = if *before { "before" } else { "after" };
                let copies = self.amount(count, Noun::new("copy of this subroutine", "copies of this subroutine"));
                let subroutine = self.quoted(*subroutine, Link::Granted);
                format!("{} has, {place} its other subroutines, {copies}: {subroutine}", self.each(ice))
            }
            Declaration::ChosenSubtype { cards, var } => {
                format!("{} gains {}", self.each(cards), self.scope.name(*var))
            }
            Declaration::GainText(cards) => format!("{this} has the printed abilities of {}", self.each(cards)),
            Declaration::GainSubtypesOf(cards) => format!("{this} has the subtypes of {}", self.each(cards)),
            Declaration::BreakLimit { most, pattern } => {
                let earlier = self.amount(most, Noun::regular("such subroutine"));
                format!(
                    "{} once {earlier} has been broken that way in the encounter",
                    self.event(pattern, Tense::Forbidden)
                )
            }
            Declaration::RequiredAction(patterns) => {
                let deeds = list(patterns.iter().map(|pattern| self.purchase(pattern).1), "or");
                format!(
                    "{} next action must, if possible, be the basic action to {deeds}",
                    self.possessive(self.controller)
                )
            }
            Declaration::AsIfInHand(cards) => {
                format!(
                    "{you} can play or install {} as if it were in {}",
                    self.each(cards),
                    self.zone(Zone::hand(self.controller))
                )
            }
            Declaration::Releases(counter) => {
                format!(
                    "just before {this} is uninstalled, {} all its {}",
                    self.player_does(self.controller, "take"),
                    counter_noun(*counter).many
                )
            }
            Declaration::Shares(counter, cards) => {
                format!(
                    "the {} on {this} also count as being on {}, and can be spent as if they were",
                    counter_noun(*counter).many,
                    self.each(cards)
                )
            }
            Declaration::RezEarly => {
                format!("during a run on its server, {this} can be rezzed whenever an asset could be")
            }
            Declaration::LoseSubroutines { ice, count } => {
                let lost = self.amount(count, Noun::regular("printed subroutine"));
                format!("{} lacks {lost}, counting back from the last", self.each(ice))
            }
            Declaration::Pooled => {
                format!("the credits on {this} count as part of {} credit pool", self.possessive(self.controller))
            }
            Declaration::ConsideredCounters { cards, counter, amount } => {
                let counters = self.amount(amount, counter_noun(*counter).after("extra"));
                format!("{} counts as having {counters}", self.each(cards))
            }
            Declaration::ConsideredTokens(token, amount) => {
                let holder = if *token == Token::Tags { Side::Runner } else { Side::Corp };
                format!("{} as having {} more", self.player_does(holder, "count"), self.tokens(*token, amount))
            }
            Declaration::ProlongBoosts(cards, period) => {
                format!(
                    "temporary increases to the strength of {} last at least until the {} ends",
                    self.each(cards),
                    period.word()
                )
            }
            Declaration::RemoteLimit(most) => {
                format!("there can be at most {}", self.amount(most, Noun::regular("remote server")))
            }
            Declaration::DefineX(value) => format!("X is {}", self.number(value)),
            Declaration::SelectsDamage { pattern, count, optional } => {
                let cards = count.as_ref().map_or("the cards".into(), |it| self.amount(it, Noun::mass("of the cards")));
                let verbs = if self.controller == Side::Corp { "see the grip and pick" } else { "pick" };
                let when = self.events(std::slice::from_ref(pattern), Tense::Present);
                format!("when {when}, {you} {} {verbs} {cards} to be trashed", if *optional { "may" } else { "must" })
            }
            Declaration::Procedure(procedure) => self.procedure(*procedure),
            Declaration::RevealedOnAccess => format!("{this} is revealed for as long as it is being accessed"),
            Declaration::Forbid(pattern) => self.event(pattern, Tense::Forbidden) + &Self::first_time(pattern),
            Declaration::Price { pattern, change, amount, clicks } => {
                let direction = match change {
                    Change::Set => "in all",
                    Change::Raise => "more",
                    Change::Lower => "less",
                };
                let amount =
                    self.amount(amount, Noun::regular(if *clicks { "click" } else { "credit" }).before(direction));
                let (payer, purpose) = self.purchase(pattern);
                format!("it costs {} {amount} to {purpose}", payer.map_or("a player".into(), |side| self.player(side)))
            }
            Declaration::Additional { pattern, ways } => {
                let (payer, purpose) = self.purchase(pattern);
                let cost = list(ways.iter().map(|cost| self.cost(cost, payer.unwrap_or(self.controller), false)), "or");
                format!("to {purpose}, {} must also {cost}", payer.map_or("a player".into(), |side| self.player(side)))
            }
            Declaration::Spendable(patterns) => {
                let purposes = list(patterns.iter().map(|pattern| format!("to {}", self.purchase(pattern).1)), "or");
                let purposes = if patterns.is_empty() { "on anything" } else { &purposes };
                format!("{you} can spend the credits on {this} {purposes}")
            }
            Declaration::Recurring(amount) => {
                let (credits, your) = (self.tokens(Token::Credits, amount), self.possessive(self.controller));
                format!("{this} is refilled to {credits} when it becomes active and before each of {your} turns begins")
            }
            Declaration::Hosts { capacity, only, discount } => {
                let quantity = capacity.clone().map_or(Quantity::Any, Quantity::UpTo);
                let guests = self.quantity(&quantity, self.passing(Noun::regular("card"), only));
                let discount =
                    discount.as_ref().map(|it| format!(", each for {} less", self.tokens(Token::Credits, it)));
                format!("{guests} can be installed on {this}{}", discount.unwrap_or_default())
            }
            Declaration::PartPayment { fate, from, credits } => {
                let payment = self.giving_up(self.controller, *fate, from, self.some(from)).phrase(false);
                let credits = self.tokens(Token::Credits, credits);
                format!("{you} can {payment} to cover {credits} of the cost to {} {this}", self.activation())
            }
            Declaration::Advanceable => format!("{this} can be advanced"),
            Declaration::InstallFaceup => format!("{this} must be installed faceup"),
            Declaration::Require(condition) => {
                format!("{you} can {} {this} only if {}", self.activation(), self.condition(condition))
            }
            Declaration::InstallOn(hosts) if *unfiltered(hosts).0 == Cards::Installed => {
                format!("{this} must be installed on {}", self.zone_noun(hosts, None).indefinite())
            }
            Declaration::InstallOn(hosts) => format!("{this} must be installed on {}", self.some(hosts)),
            Declaration::OnlyIn(servers) => format!("{this} can be only in {}", self.some_server(servers)),
            Declaration::LimitX(most) => format!("X can be at most {}", self.number(most)),
            Declaration::Stays(patterns) => {
                format!("{this} stays in play until {}", self.events(patterns, Tense::Present))
            }
        }
    }

    fn procedure(self, procedure: Procedure) -> String {
        match procedure {
            Procedure::SkipDiscard(side) => format!("{} discard step is skipped", self.possessive(side)),
            Procedure::CorpChoosesAccess => {
                format!("{} the cards that are accessed in HQ", self.player_does(Side::Corp, "pick"))
            }
            Procedure::FaceupAgendas => {
                format!("{} may install agendas faceup, which leaves them inactive", self.player(Side::Corp))
            }
            Procedure::AccessFromBottom => "cards in R&D are accessed from the bottom up".into(),
            Procedure::RunnerOrdersSubroutines => {
                format!("{} the order in which unbroken subroutines resolve", self.player_does(Side::Runner, "set"))
            }
        }
    }

    /// Who pays for an event, if only one player can, and the event as it follows "to".
    fn purchase(self, pattern: &Pattern) -> (Option<Side>, String) {
        let happening = self.happening(pattern);
        let payer = if let Doer::Player(side) = happening.doer { Some(side) } else { None };
        (payer, happening.infinitive() + &Self::first_time(pattern))
    }

    /// The verb for making this card active.
    fn activation(self) -> &'static str {
        match self.card.card_type {
            CardType::Operation | CardType::Event => "play",
            CardType::Asset | CardType::Ice | CardType::Upgrade => "rez",
            CardType::Agenda => "score",
            CardType::Hardware | CardType::Program | CardType::Resource => "install",
            CardType::Identity => "use",
        }
    }

    pub fn modification(self, holder: &Holder, stat: Stat, change: Change, amount: &Number) -> String {
        let name = match stat {
            Stat::Strength => "strength",
            Stat::Points => "agenda point value",
            Stat::Requirement => "advancement requirement",
            Stat::Memory => "memory limit",
            Stat::MaxHand => "maximum hand size",
            Stat::Link => "link",
            Stat::AllottedClicks => "number of clicks each turn",
            Stat::StartingHand => "starting hand size",
            Stat::PointsToWin => "winning score",
        };
        let value = match holder {
            Holder::Cards(cards) => format!("the {name} of {}", self.each(cards)),
            Holder::Player(side) => format!("{} {name}", self.possessive(*side)),
        };
        // A lasting reduction is stored as a rise by a negative amount.
        let negated = negation_of(amount);
        let direction = match (change, negated.is_some()) {
            (Change::Set, _) => return format!("{value} is {}", self.number(amount)),
            (Change::Raise, false) | (Change::Lower, true) => "higher",
            (Change::Raise, true) | (Change::Lower, false) => "lower",
        };
        format!("{value} is {}", self.amount(negated.as_ref().unwrap_or(amount), Noun::mass(direction)))
    }
}
