//! Verbs and their targets.

use strum::VariantArray;

use super::declarations::{Assignment, DeclarationWord};
use super::error::{Fault, Parsed, ensure};
use super::parser::Parser;
use super::scope::{Home, Tested};
use super::statements::StatementWord;
use super::tokens::{Keyword, keywords};
use super::values::Type;
use crate::{
    CardType, Cards, Change, Condition, Depth, Destination, EventKind, Holder, Install, Lifetime, Number, Period, Pick,
    Placing, Quantity, Site, Stat, Subtype, Target, Terms, Verb, Waiver,
};

keywords! {
    VerbWord {
        Gain, Lose, Place, Load, Remove, Take, Advance, Charge, Purge, Draw, Both, Damage, Sabotage,
        Trash, Add, Host, BecomeCondition, Look, Reveal, Expose, Search, Shuffle, Arrange, ArrangeIce, Swap, Forfeit,
        Install, Play, Rez, Derez, TurnFaceup, TurnFacedown, Flip, PutAside, MoveIce, MoveUpgrade, MoveCounters, Score, Steal, SwitchIdentity, SetCopy,
        Run, EndRun, JackOut, Redirect, Encounter, Bypass, Break, Breach, Access, AccessMore, IdentifyMark,
        MoveRunner, Attack, AccessIn, MustTrash,
        Choose, ChooseServer, ChooseSubroutine, ChooseName, ChooseNumber, ChooseSubtype, ChooseType, Resolve, Retrigger, CopySubroutines, GainSubroutines, Boost, Until, EndActionPhase,
        TakeAction, Win, Prevent, Increase, Reduce, SetAmount, ArriveWith, Instead,
    }
}
keywords! { DestinationWord { Hand, DeckTop, DeckBottom, ShuffledDeck, Removed } }
keywords! { InstallOption { In, InNewRemote, On, InwardFrom, InVacated, Innermost, AnyPosition, Facedown, AndRez, IfAble } }
keywords! { TermsOption { Ignoring, Less, More } }
keywords! { WaiverWord { Cost, Credits, All } }
keywords! { EndWord { Innermost, Outermost } }
keywords! { PlacingWord { Before, After, Anywhere } }

/// More subroutines than any ice has.
const ALL_SUBROUTINES: i32 = i16::MAX as i32;

impl Parser<'_> {
    pub fn verb(&mut self) -> Parsed<Verb> {
        let Some(word) = self.eat_keyword() else { return self.timed_modifier() };
        Ok(match word {
            VerbWord::Gain | VerbWord::Lose => {
                let (amount, token) = (self.amount()?, self.token()?);
                if word == VerbWord::Gain { Verb::Gain(token, amount) } else { Verb::Lose(token, amount) }
            }
            VerbWord::Place | VerbWord::Load => Verb::Place {
                amount: self.amount()?,
                counter: self.counter()?,
                on: self.target_after("on")?,
                load: word == VerbWord::Load,
            },
            VerbWord::Remove => {
                Verb::Remove { amount: self.amount()?, counter: self.counter()?, from: self.target_after("from")? }
            }
            VerbWord::Take => {
                let amount = self.amount()?;
                Verb::Take { counter: self.held_counter()?, amount, from: self.target_after("from")? }
            }
            VerbWord::MoveCounters => Verb::MoveCounters {
                amount: self.amount()?,
                counter: self.counter()?,
                from: self.target_after("from")?,
                to: self.target_after("to")?,
            },
            VerbWord::MoveUpgrade => {
                let card = self.target()?;
                self.expect("to")?;
                Verb::MoveUpgrade { card, to: self.servers()? }
            }
            VerbWord::Score => Verb::Score(self.target()?),
            VerbWord::Steal => Verb::Steal(self.target()?),
            VerbWord::Advance => Verb::Advance(self.target()?),
            VerbWord::Charge => Verb::Charge(self.target()?),
            VerbWord::Purge => Verb::Purge,
            VerbWord::Draw => Verb::Draw { up_to: self.eat("up_to"), amount: self.amount()?, both: false },
            VerbWord::Both => {
                self.expect("draw")?;
                Verb::Draw { up_to: self.eat("up_to"), amount: self.amount()?, both: true }
            }
            VerbWord::Damage => {
                let amount = self.amount()?;
                Verb::Damage(self.damage_kind()?, amount)
            }
            VerbWord::Sabotage => Verb::Sabotage(self.amount()?),

            VerbWord::Trash => Verb::Trash(self.target()?),
            VerbWord::Add => self.add()?,
            VerbWord::Host => {
                Verb::Host { card: self.target()?, on: self.target_after("on")?, facedown: self.eat("facedown") }
            }
            VerbWord::BecomeCondition => {
                Verb::HostAsCondition { on: self.target_after("on")?, abilities: self.nested_abilities(Home::Created)? }
            }
            VerbWord::Look => Verb::Look(self.target()?),
            VerbWord::Reveal => Verb::Reveal(self.target()?),
            VerbWord::Expose => Verb::Expose(self.target()?),
            VerbWord::Search => Verb::Search(self.target()?),
            VerbWord::Shuffle => Verb::Shuffle(self.deck()?),
            VerbWord::PutAside => Verb::PutAside { cards: self.target()?, facedown: self.eat("facedown") },
            VerbWord::MoveIce => {
                let ice = self.target()?;
                self.expect("to")?;
                let innermost = self.keyword::<EndWord>("`innermost` or `outermost`")? == EndWord::Innermost;
                Verb::MoveIce { ice, innermost, server: self.servers()? }
            }
            VerbWord::Arrange if !self.eat("top") => Verb::ArrangeAside(self.cards()?),
            VerbWord::Arrange => {
                let (side, count) = self.top_of_deck()?;
                Verb::ArrangeDeck(side, count)
            }
            VerbWord::ArrangeIce => Verb::ArrangeIce(self.servers()?),
            VerbWord::Swap => Verb::Swap(self.target()?, self.after("with", Self::target)?),
            VerbWord::Forfeit => Verb::Forfeit(self.target()?),
            VerbWord::Install => Verb::Install(self.install()?),
            VerbWord::Play => {
                let (card, terms) = (self.target()?, self.terms()?);
                Verb::Play(card, Terms { then_remove: self.eat("then_remove"), ..terms })
            }
            VerbWord::Rez => Verb::Rez(self.target()?, self.terms()?),
            VerbWord::Derez => Verb::Derez(self.target()?),
            VerbWord::TurnFaceup => Verb::TurnFaceup(self.target()?),
            VerbWord::TurnFacedown => Verb::TurnFacedown(self.target()?),
            VerbWord::Flip => Verb::Flip,
            VerbWord::SwitchIdentity => Verb::SwitchIdentity(self.target()?),
            VerbWord::SetCopy => Verb::SetCopy(self.amount()?),

            VerbWord::Run => Verb::Run {
                servers: self.servers()?,
                free: self.after("ignoring", |parser| parser.expect("all"))?.is_some(),
                linked: if self.peek() == "{" { self.nested_abilities(Home::Linked)? } else { Vec::new() },
            },
            VerbWord::EndRun => Verb::EndRun,
            VerbWord::JackOut => Verb::JackOut,
            VerbWord::Redirect => Verb::Redirect(self.servers()?),
            VerbWord::MoveRunner => {
                Verb::MoveRunner { ice: self.target_after("to")?, encounter: self.eat("and_encounter") }
            }
            VerbWord::Attack => Verb::Attack(self.servers()?),
            VerbWord::Encounter => Verb::Encounter(self.target()?),
            VerbWord::Bypass => {
                self.ability.needs_encounter = true;
                Verb::Bypass
            }
            VerbWord::Break => self.break_subroutines()?,
            VerbWord::Breach => Verb::Breach(self.servers()?),
            VerbWord::Access => Verb::Access(self.target()?),
            VerbWord::AccessIn => {
                let count = self.amount()?;
                self.expect("of")?;
                Verb::AccessIn(count, self.servers()?)
            }
            VerbWord::MustTrash => Verb::MustTrash { by_trash_cost: self.eat("by_trash_cost") },
            VerbWord::AccessMore => Verb::AccessMore(self.amount()?),
            VerbWord::IdentifyMark => Verb::IdentifyMark,

            VerbWord::Choose => Verb::Choose(self.target()?),
            VerbWord::ChooseServer => Verb::ChooseServer(self.servers()?),
            VerbWord::ChooseSubroutine => Verb::ChooseSubroutine(self.cards()?),
            VerbWord::ChooseName => Verb::ChooseName(self.side()?),
            VerbWord::ChooseNumber => {
                let least = if self.ahead(1) == "to" { self.literal()? } else { 0 };
                self.eat("to");
                Verb::ChooseNumber(least, self.amount()?)
            }
            VerbWord::ChooseType if self.eat("any") => Verb::ChooseType(CardType::VARIANTS.to_vec()),
            VerbWord::ChooseType => Verb::ChooseType(self.distinct_words("`any` or a card type")?),
            VerbWord::ChooseSubtype => self.choice_of_subtype()?,

            VerbWord::Resolve => Verb::ResolveSubroutine(self.name_holding(Type::Subroutine)?),
            VerbWord::Retrigger => {
                let (kind, span) = self.spanned(|parser| parser.keyword("a kind of event"))?;
                let classed = matches!(kind, EventKind::Score | EventKind::Install | EventKind::Encounter);
                ensure(classed, span, "`retrigger` takes `score`, `install` or `encounter`")?;
                Verb::Retrigger(kind, self.target_after("on")?)
            }
            VerbWord::CopySubroutines => Verb::CopySubroutines { ice: self.cards()?, period: self.part_of_run()? },
            VerbWord::GainSubroutines => {
                let ice = self.cards()?;
                self.expect("from")?;
                let from = self.cards()?;
                let placing = match self.keyword("`before`, `after` or `anywhere`")? {
                    PlacingWord::Before => Placing::Before,
                    PlacingWord::After => Placing::After,
                    PlacingWord::Anywhere => Placing::Anywhere,
                };
                Verb::GainSubroutines { ice, from, placing, period: self.part_of_run()? }
            }
            VerbWord::Boost => Verb::Modify {
                holder: Holder::Cards(Cards::This),
                stat: Stat::Strength,
                amount: self.amount()?,
                period: Period::Encounter,
            },
            VerbWord::Until => {
                Verb::Linger { lifetime: self.lifetime()?, abilities: self.nested_abilities(Home::Created)? }
            }
            VerbWord::EndActionPhase => Verb::EndActionPhase,
            VerbWord::TakeAction => {
                Verb::TakeAction { different: self.eat("different"), click_less: self.eat("click_less") }
            }
            VerbWord::Win => Verb::Win,

            VerbWord::Prevent => Verb::Prevent(if self.eat("all") { None } else { Some(self.amount()?) }),
            VerbWord::Increase => Verb::Increase(self.amount()?),
            VerbWord::Reduce => Verb::Reduce(self.amount()?),
            VerbWord::SetAmount => Verb::SetAmount(self.amount()?),
            VerbWord::ArriveWith => {
                let amount = self.amount()?;
                Verb::ArriveWith(self.counter()?, amount)
            }
            VerbWord::Instead => Verb::Instead(self.substitute()?),
        })
    }

    /// `until run` or `until encounter`.
    fn part_of_run(&mut self) -> Parsed<Period> {
        self.expect("until")?;
        let (period, span) = self.spanned(Self::period)?;
        ensure(
            matches!(period, Period::Run | Period::Encounter),
            span,
            "these subroutines last until `run` or `encounter`",
        )?;
        Ok(period)
    }

    /// `any`, a card type or a list of subtypes.
    fn choice_of_subtype(&mut self) -> Parsed<Verb> {
        let of = self.eat_keyword();
        let among = match of {
            Some(card_type) => Subtype::printed_on(card_type).to_vec(),
            None if self.eat("any") => Subtype::VARIANTS.to_vec(),
            None => self.distinct_words("`any`, a card type or a subtype")?,
        };
        Ok(Verb::ChooseSubtype { among, of })
    }

    fn target_after(&mut self, word: &str) -> Parsed<Target> {
        self.expect(word)?;
        self.target()
    }

    fn target(&mut self) -> Parsed<Target> {
        let quantity = if self.eat("up_to") {
            Quantity::UpTo(self.amount()?)
        } else if self.eat("random") {
            Quantity::Random(self.amount()?)
        } else if matches!(self.ahead(1), "of" | "different") && self.eat("any") {
            Quantity::Any
        } else {
            let first = self.union(Type::Cards)?;
            if first.type_of() != Type::Number {
                return Ok(Target { cards: first.into_cards()?, pick: None });
            }
            Quantity::Exactly(first.into_amount()?)
        };
        let (span, distinct) = (self.here(), self.eat("different"));
        ensure(!(distinct && matches!(quantity, Quantity::Random(_))), span, "a random pick cannot be `different`")?;
        self.expect("of")?;
        let pick = Pick { quantity, var: self.fresh_var()?, distinct };
        Ok(Target { cards: self.cards()?, pick: Some(pick) })
    }

    fn add(&mut self) -> Parsed<Verb> {
        let card = self.target()?;
        self.expect("to")?;
        if let Some(side) = self.eat_score_area()? {
            return Ok(match self.after("as_agenda", Self::number)? {
                Some(points) => Verb::AddAsAgenda { card, side, points },
                None => Verb::Add(card, Destination::Scored(side)),
            });
        }
        let destination = match self.keyword("a destination")? {
            DestinationWord::Hand => Destination::Hand,
            DestinationWord::DeckTop => Destination::DeckTop,
            DestinationWord::DeckBottom => Destination::DeckBottom,
            DestinationWord::ShuffledDeck => Destination::DeckShuffled,
            DestinationWord::Removed => Destination::Removed,
        };
        Ok(Verb::Add(card, destination))
    }

    fn install(&mut self) -> Parsed<Install> {
        let card = self.target()?;
        let (mut site, mut depth, mut terms) = (None, None, self.usual_terms());
        let (mut facedown, mut and_rez, mut if_able) = (false, false, false);
        let start = self.here();
        loop {
            let span = self.here();
            let repeated = match self.eat_keyword() {
                Some(InstallOption::In) => site.replace(Site::In(self.servers()?)).is_some(),
                Some(InstallOption::InwardFrom) => site.replace(Site::InwardFrom(self.cards()?)).is_some(),
                Some(InstallOption::InNewRemote) => site.replace(Site::NewRemote).is_some(),
                Some(InstallOption::On) => site.replace(Site::On(self.hosts()?)).is_some(),
                Some(InstallOption::InVacated) => site.replace(Site::Vacated).is_some(),
                Some(InstallOption::Innermost) => depth.replace(Depth::Innermost).is_some(),
                Some(InstallOption::AnyPosition) => depth.replace(Depth::Any).is_some(),
                Some(InstallOption::Facedown) => std::mem::replace(&mut facedown, true),
                Some(InstallOption::AndRez) => std::mem::replace(&mut and_rez, true),
                Some(InstallOption::IfAble) => std::mem::replace(&mut if_able, true),
                None if self.eat_terms_option(&mut terms)? => false,
                None => break,
            };
            ensure(!repeated, span, "the effect already has such an option")?;
        }
        ensure(and_rez || !if_able, self.since(start), "`if_able` needs `and_rez`")?;
        ensure(!(facedown && and_rez), self.since(start), "a card installed `facedown` cannot be rezzed")?;
        let placed = matches!(site, Some(Site::InwardFrom(_) | Site::Vacated));
        ensure(!(placed && depth.is_some()), self.since(start), "the effect gives the position twice")?;
        Ok(Install {
            card,
            site: site.unwrap_or(Site::Anywhere),
            depth: depth.unwrap_or_default(),
            terms,
            facedown,
            and_rez,
            if_able,
        })
    }

    /// `CARDS`, or `CARDS for FILTER else on ...`.
    fn hosts(&mut self) -> Parsed<Vec<(Cards, Option<Condition>)>> {
        let mut hosts = Vec::new();
        loop {
            hosts.push((self.cards()?, self.after("for", |parser| parser.filter(Tested::Card))?));
            if !self.eat("else") {
                return Ok(hosts);
            }
            self.expect("on")?;
        }
    }

    fn usual_terms(&self) -> Terms {
        Terms { obliged: self.ability.obliged, ..Terms::default() }
    }

    fn terms(&mut self) -> Parsed<Terms> {
        let mut terms = self.usual_terms();
        while self.eat_terms_option(&mut terms)? {}
        Ok(terms)
    }

    fn eat_terms_option(&mut self, terms: &mut Terms) -> Parsed<bool> {
        let span = self.here();
        let repeated = match self.eat_keyword() {
            Some(TermsOption::Ignoring) => {
                let waiver = match self.keyword("`cost`, `credits` or `all`")? {
                    WaiverWord::Cost => Waiver::Inherent,
                    WaiverWord::Credits => Waiver::Credits,
                    WaiverWord::All => Waiver::All,
                };
                std::mem::replace(&mut terms.waiver, waiver) != Waiver::None
            }
            Some(TermsOption::More) => {
                let negated = Number::Difference(Box::new([Number::Literal(0), self.amount()?]));
                terms.discount.replace(negated).is_some()
            }
            Some(TermsOption::Less) => terms.discount.replace(self.amount()?).is_some(),
            None => return Ok(false),
        };
        ensure(!repeated, span, "the effect already has such an option")?;
        Ok(true)
    }

    fn break_subroutines(&mut self) -> Parsed<Verb> {
        self.ability.needs_encounter = true;
        let mut spared = None;
        let quantity = if self.eat("all") {
            spared = self.after("except", |parser| parser.name_holding(Type::Subroutine))?;
            Quantity::Exactly(Number::Literal(ALL_SUBROUTINES))
        } else if self.eat("any") {
            Quantity::Any
        } else if self.eat("up_to") {
            Quantity::UpTo(self.amount()?)
        } else {
            Quantity::Exactly(self.amount()?)
        };
        let ice = self.after("on", Self::cards)?.unwrap_or(Cards::Encountered);
        Ok(Verb::Break { quantity, ice, var: self.fresh_var()?, spared })
    }

    fn lifetime(&mut self) -> Parsed<Lifetime> {
        let period = self.eat_keyword();
        let (once, while_active) = (self.eat("once"), self.eat("while_active"));
        let lifetime = Lifetime { period, once: once || self.eat("once"), while_active };
        if lifetime == Lifetime::default() {
            let known = Period::spellings().chain(["once", "while_active"]);
            return Err(self.unknown("a lifetime (`turn`, `run`, `encounter`, `once` or `while_active`)", known));
        }
        Ok(lifetime)
    }

    /// `HOLDER.STAT += N until PERIOD`.
    fn timed_modifier(&mut self) -> Parsed<Verb> {
        let word = self.peek();
        if DeclarationWord::spelled(word).is_some() {
            return Err(Fault::new(self.here(), format!("`{word}` is a declaration, so it belongs in `static`")));
        }
        if word == "if" || !self.sees_term() {
            let known = VerbWord::spellings().chain(StatementWord::spellings()).chain(self.term_words());
            return Err(self.unknown("an effect", known));
        }
        let (Assignment { holder, stat, change, amount }, span) = self.spanned(Self::assignment)?;
        let amount = match (change, amount) {
            (Change::Raise, amount) => amount,
            (Change::Lower, Number::Literal(amount)) => Number::Literal(-amount),
            (Change::Lower, amount) => Number::Difference(Box::new([Number::Literal(0), amount])),
            (Change::Set, _) => return Err(Fault::new(span, "only a static ability can set a value with `=`")),
        };
        self.expect("until")?;
        Ok(Verb::Modify { holder, stat, amount, period: self.duration()? })
    }
}
