//! Announcing targets (1.15), one at a time and with no dead ends.

use rulebound_cardlang::{
    CardType, Cards, Condition, Counter, Effect, EventKind, Op, Pick, Quantity, Side, Target, Trait, Verb, Zone,
};

use rulebound_core::Asking;

use super::evaluate::Env;
use super::resolve::{Resolve, Stage};
use crate::machine::Machine;
use crate::moves::{Move, Offers};
use crate::question::Question;
use crate::state::{Board, Object, Objects, Place, Slot, Status, Value};

/// One announcement: which of an effect's targets is being chosen.
struct Announcement<'l> {
    effect: &'l Effect,
    index: usize,
    from: &'l Cards,
    pick: &'l Pick,
}

impl Resolve {
    fn announcement<'l>(&self, library: &'l rulebound_cardlang::Library) -> Option<Announcement<'l>> {
        let (&Op::Announce { target, .. }, effect) = (self.op(library)?, self.effect(library)?) else { return None };
        let Target { cards: from, pick } = (*effect.verb.targets().get(usize::from(target))?)?;
        Some(Announcement { effect, index: target.into(), from, pick: pick.as_ref()? })
    }
}

impl Board {
    /// The cards that an effect acts on, once its targets have been announced (1.15.3).
    #[inline(always)]
    pub fn targeted(&self, target: &Target, env: &Env) -> Objects {
        let mut found = Objects::new();
        self.collect_targeted(target, env, &mut found);
        found
    }

    /// `found` is empty.
    pub(super) fn collect_targeted(&self, target: &Target, env: &Env, found: &mut Objects) {
        match &target.pick {
            Some(pick) => self.collect_live_cards(&Cards::Var(pick.var), env, found),
            None => self.collect_live_cards(&target.cards, env, found),
        }
    }

    /// The most cards that a quantity allows.
    pub fn most(&self, quantity: &Quantity, env: &Env) -> usize {
        match quantity {
            Quantity::Any => usize::MAX,
            Quantity::Exactly(n) | Quantity::UpTo(n) | Quantity::Random(n) => {
                self.number(n, env).try_into().unwrap_or(0)
            }
        }
    }

    /// Whether an effect can act on a card as its target number `index` (1.15.2b).
    fn is_valid(&self, work: &Resolve, effect: &Effect, index: usize, slot: Slot, picked: &[Object]) -> bool {
        let (env, cause, card) = (work.env(), work.cause(effect.who), &self[slot]);
        let allowed = |kind| !self.forbids(&self.about(kind, slot, cause));
        match &effect.verb {
            Verb::Install(_) => self.may_install(slot, &self.install_terms(work, effect)).is_ok(),
            Verb::Play(_, terms) => self.may_play(slot, self.fix_terms(terms, &env), cause).is_ok(),
            Verb::Rez(_, terms) => self.may_rez(slot, self.fix_terms(terms, &env), cause).is_ok(),
            Verb::Score(_) => self.may_score(slot).is_ok(),
            Verb::MoveUpgrade { to, .. } => !self.other_roots(slot, to, &env).is_empty(),
            Verb::MoveCounters { counter, to, .. } if index == 0 => {
                card.count(*counter) > 0 && self.live_cards(&to.cards, &env).iter().any(|other| other.slot != slot)
            }
            Verb::MoveCounters { from, .. } => {
                let sources = self.targeted(from, &env);
                !sources.is_empty() && sources.iter().all(|source| source.slot != slot)
            }
            Verb::Derez(_) => self.is_rezzed(slot),
            Verb::Trash(_) => allowed(EventKind::Trash),
            Verb::Advance(_) => self.is_advanceable(slot, 0) && allowed(EventKind::Advance),
            // 10.10.2.
            Verb::Charge(_) => self.counters(slot, Counter::Power, 0) > 0,
            Verb::MoveIce { .. } | Verb::MoveRunner { .. } => self.position_of(slot).is_some(),
            Verb::SwitchIdentity(_) => self.can_switch_to(slot, work.player(effect.who)),
            Verb::Retrigger(kind, _) => self.def(slot).hooks.triggers.contains(*kind),
            Verb::Forfeit(_) => card.zone.is_scored() && allowed(EventKind::Forfeit),
            Verb::Expose(_) => card.is_unrezzed(),
            Verb::TurnFaceup(_) => !card.is(Status::FACEUP),
            Verb::TurnFacedown(_) => card.is(Status::FACEUP),
            Verb::Encounter(_) => self.is_type(slot, CardType::Ice),
            Verb::Host { card: guests, .. } if index == 1 => {
                self.targeted(guests, &env).iter().all(|guest| self.can_host(slot, guest.slot))
            }
            Verb::Swap(first, second) => {
                let partners = match (second, picked.first()) {
                    (None, Some(&chosen)) => [chosen].into_iter().collect(),
                    (None, None) => self.live_cards(&first.cards, &env),
                    (Some(_), _) if index == 1 => self.targeted(first, &env),
                    (Some(second), _) => self.live_cards(&second.cards, &env),
                };
                partners.iter().any(|partner| self.can_swap(slot, partner.slot))
            }
            _ => true,
        }
    }

    /// The cards that can still be chosen. Sets `secret` if the opponent cannot count them.
    fn choosable(&self, work: &Resolve, announcement: &Announcement, picked: &[Object], secret: &mut bool) -> Objects {
        let (env, chooser) = (work.env_for(announcement.effect), work.player(announcement.effect.who));
        *secret |= self.hides_candidates(chooser, announcement.from, picked, &env);
        let mut cards = self.live_cards(announcement.from, &env);
        cards.retain(|card| {
            let taken = picked.contains(card) || (announcement.pick.distinct && self.shares_name(card.slot, picked));
            !taken && self.is_valid(work, announcement.effect, announcement.index, card.slot, picked)
        });
        cards
    }

    /// 2.1.5.
    pub fn shares_name(&self, slot: Slot, others: &[Object]) -> bool {
        let name = |slot: Slot| Some(self[slot].def).filter(|_| !self[slot].is_featureless());
        name(slot).is_some() && others.iter().any(|other| name(other.slot) == name(slot))
    }

    /// Whether the announcement at `work` can have as many targets as it asks for.
    pub(super) fn has_enough_targets(&self, work: &Resolve, secret: &mut bool) -> bool {
        work.announcement(self.library()).is_none_or(|announcement| match &announcement.pick.quantity {
            wanted @ (Quantity::Exactly(_) | Quantity::Random(_)) => {
                self.choosable(work, &announcement, &[], secret).len() >= self.most(wanted, &work.env())
            }
            Quantity::UpTo(_) | Quantity::Any => true,
        })
    }

    /// Whether a target that needs no choice has cards, and the effect can act on each.
    pub(super) fn can_act_on_all(&self, work: &Resolve, effect: &Effect, target: &Target, secret: &mut bool) -> bool {
        let env = work.env();
        *secret |= self.hides_candidates(work.player(effect.who), &target.cards, &[], &env);
        let cards = self.targeted(target, &env);
        !cards.is_empty() && cards.iter().all(|card| self.is_valid(work, effect, 0, card.slot, &[]))
    }

    /// Whether a set, for all that the chooser's opponent can see, may hold one of the chooser's facedown cards.
    pub(super) fn hides_candidates(&self, chooser: Side, cards: &Cards, picked: &[Object], env: &Env) -> bool {
        // Only a discreet game has an opponent to protect.
        self.asking != Asking::ChoicesOnly
            && self.possible_members(cards, env).iter().any(|card| {
                let own_or_shown = self[card.slot].owner == chooser || self[card.slot].zone != Zone::Play;
                own_or_shown && !self[card.slot].is(Status::FACEUP) && !picked.contains(card)
            })
    }

    fn possible_members(&self, cards: &Cards, env: &Env) -> Objects {
        match cards {
            Cards::Filter(cards, filter) => {
                let mut members = self.possible_members(cards, env);
                members.retain(|card| self.might_pass(filter, *card, env));
                members
            }
            Cards::Union(parts) => parts.iter().flat_map(|part| self.possible_members(part, env)).collect(),
            _ => self.live_cards(cards, env),
        }
    }

    /// False only if what is public about a facedown card shows that it fails a filter.
    fn might_pass(&self, filter: &Condition, object: Object, env: &Env) -> bool {
        let card = &self[object.slot];
        match filter {
            Condition::All(parts) => parts.iter().all(|part| self.might_pass(part, object, env)),
            Condition::Any(parts) => parts.iter().any(|part| self.might_pass(part, object, env)),
            Condition::It(Trait::Type(wanted)) => match card.place {
                Place::Ice(_) => *wanted == CardType::Ice,
                Place::Root(_) => matches!(wanted, CardType::Agenda | CardType::Asset | CardType::Upgrade),
                _ => true,
            },
            Condition::It(
                Trait::Side(_) | Trait::In(_) | Trait::Installed | Trait::Rezzed | Trait::Faceup | Trait::Active,
            ) => self.test(filter, &env.testing(object)),
            _ => true,
        }
    }

    /// Whether the instruction at `work` has something to act on, so that choosing it is not a dead end.
    pub fn can_begin(&self, work: Resolve, secret: &mut bool) -> bool {
        let library = self.library();
        if let Some(announcement) = work.announcement(library) {
            return !matches!(announcement.pick.quantity, Quantity::Exactly(_))
                || !self.choosable(&work, &announcement, &[], secret).is_empty();
        }
        let Some(Op::Do(effect)) = work.op(library) else { return true };
        let (env, cause) = (work.env(), work.cause(effect.who));
        match (&effect.verb, effect.verb.targets()) {
            (Verb::JackOut, _) => self.may_jack_out().is_ok(),
            (verb @ Verb::Run { .. }, _) => !self.runnable(verb, &env, cause).is_empty(),
            (
                Verb::Install(_)
                | Verb::Play(..)
                | Verb::Rez(..)
                | Verb::Charge(_)
                | Verb::Score(_)
                | Verb::MoveUpgrade { .. },
                [Some(target), _],
            ) => {
                *secret |= self.hides_candidates(work.player(effect.who), &target.cards, &[], &env);
                self.targeted(target, &env).iter().any(|card| self.is_valid(&work, effect, 0, card.slot, &[]))
            }
            _ => true,
        }
    }

    #[inline(never)]
    pub fn offer_targets(&self, side: Side, offers: &mut Offers) -> Option<()> {
        let work = self.top::<Resolve>()?;
        let announcement = work.announcement(self.library())?;
        let picked = self.bound_cards(work.context.scope, announcement.pick.var);
        let cards = self.choosable(&work, &announcement, &picked, &mut offers.secret);
        self.offer_cards(side, cards.iter().map(|card| card.slot), offers);
        if cards.is_empty() || !matches!(announcement.pick.quantity, Quantity::Exactly(_)) {
            offers.add(Move::Pass);
        }
        Some(())
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    pub fn announce_targets(&mut self, work: Resolve) {
        let Some(announcement) = work.announcement(self.library) else { return self.set(work.next()) };
        let (scope, var, side) = (work.context.scope, announcement.pick.var, work.player(announcement.effect.who));
        if work.stage != Stage::Choosing {
            self.begin("1.15.2", "announce targets");
            self.unbind(scope, var);
        }
        self.set(work.staged(Stage::Choosing));
        let most = self.most(&announcement.pick.quantity, &work.env());
        if matches!(announcement.pick.quantity, Quantity::Random(_)) {
            let cards = self.choosable(&work, &announcement, &[], &mut false);
            let chosen = self.choose_at_random(cards, most);
            self.rebind(scope, var, chosen.into_iter().map(Value::Card));
        } else if self.bound(scope, var).count() < most && self.ask_if_worthwhile(side, Question::Target) {
            return;
        }
        self.set(work.next());
    }

    /// Forgets the targets that interrupts have left unfit for the instruction that is about to resolve (1.15.3).
    #[cold]
    pub fn drop_unfit_targets(&mut self, work: &Resolve) {
        let ops = self.library[work.ability].code.iter().skip(work.at.into());
        let effects = ops.map_while(|op| if let Op::Do(effect) = op { Some(effect) } else { None });
        for (effect, Target { cards, pick }) in
            effects.flat_map(|effect| effect.verb.targets().into_iter().flatten().map(move |it| (effect, it)))
        {
            let Some(pick) = pick else { continue };
            let (fit, mut chosen) =
                (self.cards(cards, &work.env_for(effect)), self.bound_cards(work.context.scope, pick.var));
            chosen.retain(|card| fit.contains(card));
            self.rebind(work.context.scope, pick.var, chosen.into_iter().map(Value::Card));
        }
    }

    #[inline(never)]
    pub fn answer_target(&mut self, card: Option<Slot>) -> Option<()> {
        let work = self.top::<Resolve>()?;
        match card.map(|slot| self.object(slot)) {
            Some(card) => {
                let var = work.announcement(self.library)?.pick.var;
                self.bind(work.context.scope, var, Value::Card(card));
            }
            None => self.set(work.next()),
        }
        Some(())
    }

    /// Up to `count` of some cards.
    pub fn choose_at_random(&mut self, mut cards: Objects, count: usize) -> Objects {
        if cards.len() > 1 && count > 0 {
            self.other_chance.roll().shuffle(&mut cards);
        }
        cards.truncate(count);
        cards
    }
}
