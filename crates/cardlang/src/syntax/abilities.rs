//! Abilities, their flags, and the abilities nested in them.

use std::mem::replace;

use super::checks;
use super::error::{Fault, Parsed, Span, ensure};
use super::parser::Parser;
use super::patterns::Usage;
use super::scope::{AbilityScope, Home};
use super::tokens::{Keyword, keywords};
use crate::{
    Ability, AbilityId, AbilityKind, CardType, Cards, Condition, CostPart, Counter, Effect, EventKind, Number, Pattern,
    Period, Statement, Tally, Target, Timing, Verb, Zone,
};

keywords! { AbilityWord { Static, Paid, On, When, Replace, Play, Sub, Dividends } }
keywords! { Flag { By, OncePer, Persistent, In, AsAgenda, Interface, Access, Interrupt } }

/// An ability of this kind with no flags and nothing to do.
fn plain(kind: AbilityKind) -> Ability {
    Ability {
        kind,
        guard: None,
        user: None,
        limit: None,
        persistent: false,
        zone: None,
        converted: false,
        needs_encounter: false,
        uses_hosted: false,
        body: Vec::new(),
    }
}

/// 10.13.1.
fn dividends(rate: Number) -> Ability {
    let amount = Number::Product(Box::new([rate, Number::Tally(Tally::Excess)]));
    let on = Target { cards: Cards::This, pick: None };
    let verb = Verb::Place { counter: Counter::Agenda, amount, on, load: false };
    Ability {
        body: vec![Statement::Instruction(vec![Effect { who: None, verb, result: None, unpreventable: false }])],
        ..plain(AbilityKind::On(vec![Pattern { own: true, ..Pattern::any(EventKind::Score) }]))
    }
}

/// A paid ability that refers to the approached ice needs an approach to just such ice (9.5.6b).
fn confine_to_approach(ability: &mut Ability, mut mentions: Vec<Cards>) {
    if mentions.is_empty() || !matches!(ability.kind, AbilityKind::Paid { .. }) {
        return;
    }
    mentions.retain(|cards| *cards != Cards::Approached);
    if mentions.is_empty() {
        mentions.push(Cards::Approached);
    }
    let needs = mentions.into_iter().map(|cards| Condition::Exists(Box::new(cards)));
    ability.guard = Some(Condition::All(needs.chain(ability.guard.take()).collect()));
}

impl Parser<'_> {
    pub fn ability(&mut self, home: Home) -> Parsed<AbilityId> {
        self.define(AbilityScope { home, ..AbilityScope::default() }, Self::worded_ability)
    }

    /// `{ ABILITY ... }`.
    pub fn nested_abilities(&mut self, home: Home) -> Parsed<Vec<AbilityId>> {
        let open = self.here();
        let abilities = self.braced(|parser| parser.ability(home))?;
        checks::alternatives(abilities.len(), "abilities in one block", open)?;
        Ok(abilities)
    }

    /// The block after `subroutines`.
    pub fn gained_subroutine(&mut self) -> Parsed<AbilityId> {
        let scope = AbilityScope { home: Home::Created, ..AbilityScope::default() };
        self.define(scope, |parser| parser.only_body(AbilityKind::Subroutine))
    }

    /// The block after `instead`, which still knows the event that it replaces.
    pub fn substitute(&mut self) -> Parsed<AbilityId> {
        let scope = AbilityScope { home: Home::Created, has_event: true, ..AbilityScope::default() };
        self.define(scope, |parser| parser.only_body(AbilityKind::Substitute))
    }

    /// Reads an ability in a scope of its own, and adds it to the library after those that it holds.
    fn define(&mut self, scope: AbilityScope, parse: impl FnOnce(&mut Self) -> Parsed<Ability>) -> Parsed<AbilityId> {
        let (start, outer) = (self.here(), replace(&mut self.ability, scope));
        let mut ability = parse(self)?;
        let scope = replace(&mut self.ability, outer);
        (ability.needs_encounter, ability.uses_hosted) = (scope.needs_encounter, scope.uses_hosted);
        confine_to_approach(&mut ability, scope.approached);
        self.builder.add_ability(ability).ok_or_else(|| Fault::new(start, "the library has too many abilities"))
    }

    fn only_body(&mut self, kind: AbilityKind) -> Parsed<Ability> {
        Ok(Ability { body: self.block()?, ..plain(kind) })
    }

    fn worded_ability(&mut self) -> Parsed<Ability> {
        let (word, span) = self.spanned(|parser| parser.keyword("an ability"))?;
        let printed_on = self.card.card_type.filter(|_| self.ability.home == Home::Printed);
        let mut ability = plain(match word {
            AbilityWord::Play => {
                let fits = printed_on.is_some_and(CardType::is_played);
                ensure(fits, span, "`play` can only be printed on an event or an operation")?;
                return self.only_body(AbilityKind::Play);
            }
            AbilityWord::Sub => {
                ensure(printed_on == Some(CardType::Ice), span, "`sub` can only be printed on ice")?;
                return self.only_body(AbilityKind::Subroutine);
            }
            AbilityWord::Dividends => {
                ensure(printed_on == Some(CardType::Agenda), span, "`dividends` can only be printed on an agenda")?;
                return self.amount().map(dividends);
            }
            AbilityWord::Static => AbilityKind::Static(Vec::new()),
            AbilityWord::Paid => {
                // Only the flags that follow tell whether there is an event.
                self.ability.has_event = true;
                AbilityKind::Paid { cost: self.cost()?, timing: Timing::Window }
            }
            AbilityWord::On => AbilityKind::On(self.triggers(Usage::Trigger)?),
            AbilityWord::When => AbilityKind::When(self.condition()?),
            AbilityWord::Replace => {
                let (mut patterns, span) = self.spanned(|parser| parser.triggers(Usage::Imminent))?;
                ensure(patterns.len() == 1, span, "`replace` takes one pattern")?;
                AbilityKind::Replace(patterns.remove(0))
            }
        });
        self.flags(&mut ability)?;

        let trigger = ability.patterns().first();
        self.ability.has_event = trigger.is_some();
        self.ability.edits_imminent = trigger.is_some_and(|pattern| pattern.would);
        if let Some(span) = self.ability.event_use {
            ensure(self.ability.has_event, span, checks::NO_EVENT)?;
        }

        let mentions = self.ability.approached.len();
        ability.guard = self.after("if", Self::condition)?;
        self.ability.approached.truncate(mentions);
        if self.peek() != "{" {
            let known = Flag::spellings().chain(["if"]).filter(|_| ability.guard.is_none());
            return Err(self.unknown("`{`", known));
        }
        match &mut ability.kind {
            AbilityKind::Static(declarations) => *declarations = self.declarations()?,
            _ => ability.body = self.block()?,
        }
        Ok(ability)
    }

    /// The patterns that an ability answers. They cannot mention the event, and ask for no encounter.
    fn triggers(&mut self, usage: Usage) -> Parsed<Vec<Pattern>> {
        self.ability.has_event = false;
        let needs_encounter = self.ability.needs_encounter;
        let (patterns, span) = self.spanned(|parser| parser.patterns(usage))?;
        self.ability.needs_encounter = needs_encounter;
        let alike = patterns.iter().all(|pattern| pattern.would == patterns[0].would);
        ensure(alike, span, "either every pattern of an ability has `would`, or none has")?;
        Ok(patterns)
    }

    fn flags(&mut self, ability: &mut Ability) -> Parsed<()> {
        loop {
            let span = self.here();
            let Some(flag) = self.eat_keyword() else { break };
            let repeated = match flag {
                Flag::By => ability.user.replace(self.side()?).is_some(),
                Flag::OncePer => {
                    ensure(
                        !matches!(ability.kind, AbilityKind::Static(_)),
                        span,
                        "a static ability has no uses to limit",
                    )?;
                    let (period, span) = self.spanned(Self::period)?;
                    ensure(period != Period::Encounter, span, "`once_per` takes `turn`, `run` or `breach`")?;
                    ability.limit.replace(period).is_some()
                }
                Flag::Persistent => replace(&mut ability.persistent, true),
                Flag::In => {
                    let (zone, span) = self.spanned(Self::zone)?;
                    let acts = matches!(&ability.kind, AbilityKind::Paid { cost, .. } if matches!(cost.first(), Some(CostPart::SpendClicks(_))));
                    // Any other use from a hidden zone would give the card away by the moment at which its owner is asked.
                    let fits = matches!(zone, Zone::Heap | Zone::RunnerScored)
                        || (acts && (zone.is_hand() || zone == Zone::Archives));
                    ensure(
                        fits,
                        span,
                        "`in` takes `heap` or `runner.scored`, or for an action `hq`, `grip` or `archives`",
                    )?;
                    ability.zone.replace(zone).is_some()
                }
                Flag::AsAgenda => replace(&mut ability.converted, true),
                Flag::Interface => {
                    // A granted ability belongs to the card that gains it.
                    let fits = self.card.icebreaker || self.ability.home == Home::Granted;
                    ensure(fits, span, "`interface` belongs on an icebreaker")?;
                    set_timing(ability, Timing::Interface(self.eat_keyword()), span)?
                }
                Flag::Access => set_timing(ability, Timing::Access, span)?,
                Flag::Interrupt => set_timing(ability, Timing::Interrupt(self.triggers(Usage::Imminent)?), span)?,
            };
            ensure(!repeated, span, "the ability already has such a flag")?;
        }
        if let AbilityKind::Paid { cost, timing: timing @ Timing::Window } = &mut ability.kind
            && matches!(cost.first(), Some(CostPart::SpendClicks(_)))
        {
            *timing = Timing::Action;
        }
        Ok(())
    }
}

/// Returns whether a flag had already set the timing.
fn set_timing(ability: &mut Ability, flagged: Timing, span: Span) -> Parsed<bool> {
    match &mut ability.kind {
        AbilityKind::Paid { timing, .. } => Ok(replace(timing, flagged) != Timing::Window),
        _ => Err(Fault::new(span, "only a paid ability can have this flag")),
    }
}
