//! Choices made as an instruction resolves (1.15.1b): a server, a title, a type, a subtype, a number, a subroutine,
//! the cards lost to sabotage.

use rulebound_cardlang::{CardType, Side, Subtype, Verb, Zone};

use super::resolve::{Resolve, Stage};
use crate::event::{Chosen, Fact};
use crate::machine::Machine;
use crate::moves::{Move, Offers};
use crate::question::Question;
use crate::state::{Board, Body, Objects, Slot, Value, var};

/// The largest number on offer.
const NUMBER_LIMIT: i32 = 1_000;

impl Board {
    #[inline(never)]
    pub fn offer_choice(&self, side: Side, offers: &mut Offers) -> Option<()> {
        let work = match self.stack.top.body {
            Body::Resolve(work) => work,
            Body::Checkpoint(_) if self.ice_to_order().is_some() => return self.offer_grant_order(offers),
            Body::Checkpoint(_) => return self.offer_remotes_to_keep(offers),
            Body::Encounter(_) => return self.offer_resolution_order(offers),
            Body::Install(_) => return self.offer_install_choice(offers),
            _ => return self.offer_damage_choice(side, offers),
        };
        let env = work.env();
        match &work.effect(self.library())?.verb {
            Verb::ChooseServer(servers)
            | Verb::Redirect(servers)
            | Verb::Attack(servers)
            | Verb::Breach(servers)
            | Verb::AccessIn(_, servers) => {
                self.servers(servers, &env).into_iter().for_each(|server| offers.add(Move::Server(server)));
            }
            Verb::ChooseName(side) => {
                let cards = self.library().cards().iter();
                let named = cards.filter(|card| card.side() == *side && card.card_type != CardType::Identity);
                named.for_each(|card| offers.add(Move::Name(card.index)));
            }
            Verb::MoveUpgrade { card, to } => {
                for upgrade in self.targeted(card, &env).first().into_iter().map(|card| card.slot) {
                    // An unrezzed region would rule a root out.
                    offers.secret = self[upgrade].is_unrezzed() || self.has_subtype(upgrade, Subtype::Region);
                    self.other_roots(upgrade, to, &env).into_iter().for_each(|server| offers.add(Move::Server(server)));
                }
            }
            Verb::ChooseType(among) => (0..among.len() as u8).for_each(|index| offers.add(Move::Mode(index))),
            Verb::ChooseNumber(least, most) => {
                ((*least).max(-NUMBER_LIMIT)..=self.number(most, &env).min(NUMBER_LIMIT).max(*least))
                    .for_each(|number| offers.add(Move::Number(number)));
            }
            Verb::Draw { amount: most, .. } => {
                (0..=self.number(most, &env).clamp(0, NUMBER_LIMIT))
                    .for_each(|number| offers.add(Move::Number(number)));
            }
            Verb::ChooseSubtype { among, .. } => (0..among.len() as u8).for_each(|index| offers.add(Move::Mode(index))),
            Verb::SetCopy(copies) => {
                (1..=self.number(copies, &env).min(u8::MAX.into())).for_each(|it| offers.add(Move::Number(it)))
            }
            Verb::GainSubroutines { .. } => {
                self.places_for_subroutine(&work)
                    .iter()
                    .for_each(|&(index, _)| offers.add(Move::Number(index as i32 + 1)));
            }
            Verb::ChooseSubroutine(_) => {
                let count = self.ice_in_question().map_or(0, |ice| self.subroutines(ice).len());
                (0..count).for_each(|index| offers.add(Move::Subroutine(index as u16)));
            }
            _ => return None,
        }
        offers.pass_if_empty();
        Some(())
    }

    /// The ice whose subroutines `Move::Subroutine` counts.
    pub fn ice_in_question(&self) -> Option<Slot> {
        let Some(work) = self.top::<Resolve>() else { return self.ice_to_order().or_else(|| self.encountered()) };
        match &work.effect(self.library())?.verb {
            Verb::ChooseSubroutine(ice) => self.live_cards(ice, &work.env()).first().map(|ice| ice.slot),
            _ => self.encountered(),
        }
    }

    /// The subtypes that `Move::Mode` counts, if the top frame is having one chosen (2.16.6).
    pub fn subtypes_in_question(&self) -> &[Subtype] {
        match self.top::<Resolve>().and_then(|work| work.effect(self.library())).map(|effect| &effect.verb) {
            Some(Verb::ChooseSubtype { among, .. }) => among,
            _ => &[],
        }
    }

    /// The same for card types.
    pub fn types_in_question(&self) -> &[CardType] {
        match self.top::<Resolve>().and_then(|work| work.effect(self.library())).map(|effect| &effect.verb) {
            Some(Verb::ChooseType(among)) => among,
            _ => &[],
        }
    }

    /// How many cards the sabotage at the top of the stack has still to take.
    pub fn sabotage_left(&self) -> Option<usize> {
        let work = self.top::<Resolve>()?;
        let Verb::Sabotage(amount) = &work.effect(self.library())?.verb else { return None };
        Some(usize::try_from(self.number(amount, &work.env())).unwrap_or(0).saturating_sub(self.picked().len()))
    }

    /// 10.12.2, 10.12.3.
    #[inline(never)]
    pub fn offer_sabotage(&self, offers: &mut Offers) -> Option<()> {
        let left = self.sabotage_left()?;
        let hand = self.pile(Zone::Hq).iter().copied().filter(|&slot| left > 0 && !self.is_picked(slot));
        self.offer_cards(Side::Corp, hand, offers);
        if offers.moves.is_empty() || left <= self.pile(Zone::Rd).len() {
            offers.add(Move::Pass);
        }
        Some(())
    }
}

impl<const TRACED: bool> Machine<'_, TRACED> {
    pub fn announce_draws(&mut self, work: Resolve) {
        let scope = work.context.scope;
        if work.stage != Stage::Choosing {
            Side::BOTH.into_iter().for_each(|side| self.unbind(scope, var::draws(side)));
        }
        let drawers = work.effect(self.library).into_iter().flat_map(|effect| self.drawers(&work, effect));
        let Some(side) = { drawers }.find(|&side| self.bound(scope, var::draws(side)).next().is_none()) else {
            return self.set(work.next());
        };
        self.set(work.staged(Stage::Choosing));
        self.begin("8.4.4a", "say how many cards to draw");
        self.ask(side, Question::Choice);
    }

    #[inline(never)]
    pub fn answer_choice(&mut self, side: Side, choice: Move, card: Option<Slot>) -> Option<()> {
        let work = match self.stack.top.body {
            Body::Resolve(work) => work,
            Body::Checkpoint(_) if self.ice_to_order().is_some() => return self.answer_grant_order(choice),
            Body::Checkpoint(_) => return self.answer_remote_to_keep(choice),
            Body::Encounter(_) => return self.answer_resolution_order(choice),
            Body::Install(_) => return self.answer_install_choice(choice, card),
            _ => return self.answer_damage_choice(side, choice, card),
        };
        let effect = work.effect(self.library)?;
        match (&effect.verb, choice) {
            (Verb::GainSubroutines { .. }, Move::Number(place)) => return self.place_subroutine(&work, place),
            (Verb::MoveUpgrade { card, .. }, Move::Server(server)) => {
                let upgrade = self.targeted(card, &work.env()).first()?.slot;
                self.set(work.staged(Stage::Waiting));
                self.move_upgrade(upgrade, server, work.cause(effect.who));
                return Some(());
            }
            (Verb::SetCopy(_), Move::Number(copy)) => {
                self.set(work.staged(Stage::Waiting));
                self.set_identity_copy(side, copy as u8);
                return Some(());
            }
            _ => {}
        }
        if let Move::Number(number) = choice {
            self.report(Fact::Chose(side, Chosen::Number(number)));
            if matches!(effect.verb, Verb::Draw { .. }) {
                self.bind(work.context.scope, var::draws(side), Value::Number(number));
                return Some(());
            }
        }
        let mut values = rulebound_core::List::<Value, 2>::new();
        match choice {
            Move::Server(server) => values.push(Value::Server(server)),
            Move::Name(card) => values.push(Value::Name(card)),
            Move::Number(number) => values.push(Value::Number(number)),
            Move::Mode(index) if let Some(&card_type) = self.types_in_question().get(usize::from(index)) => {
                self.report(Fact::Chose(side, Chosen::Type(card_type)));
                values.push(Value::Type(card_type));
            }
            Move::Mode(index) => {
                let subtype = *self.subtypes_in_question().get(usize::from(index))?;
                self.report(Fact::Chose(side, Chosen::Subtype(subtype)));
                values.push(Value::Subtype(subtype));
            }
            Move::Subroutine(index) => {
                let ice = self.ice_in_question()?;
                values.push(Value::Subroutine(*self.subroutines(ice).get(usize::from(index))?));
                // Not as `Value::Card`, which would follow the ice to wherever the ability moves it.
                values.push(Value::Source(self.object(ice), self.server_of(ice)));
            }
            _ => {}
        }
        self.set(work.staged(Stage::Waiting));
        if let Some(result) = effect.result {
            self.rebind(work.context.scope, result, values);
        }
        match (&effect.verb, choice) {
            (Verb::Redirect(_), Move::Server(server)) => self.redirect(server),
            (Verb::Attack(_), Move::Server(server)) => self.change_attacked_server(server),
            (Verb::AccessIn(count, _), Move::Server(server)) => {
                self.start_counted_accesses(server, self.number(count, &work.env()), work.cause(effect.who))
            }
            (Verb::Breach(_), Move::Server(server)) => self.start_breach(server, work.cause(effect.who)),
            (_, Move::Server(server)) => self.report(Fact::Chose(side, Chosen::Server(server))),
            (_, Move::Name(card)) => self.report(Fact::Chose(side, Chosen::Name(card))),
            _ => {}
        }
        Some(())
    }

    #[inline(never)]
    pub fn answer_sabotage(&mut self, card: Option<Slot>) -> Option<()> {
        if let Some(card) = card {
            self.pick(card);
            return Some(());
        }
        let (work, left) = (self.top::<Resolve>()?, self.sabotage_left()?);
        let top = self.pile(Zone::Rd).iter().rev().take(left).map(|&slot| self.object(slot));
        let cards: Objects = self.picked().into_iter().chain(top).collect();
        self.unbind(work.context.scope, var::PICKED);
        self.set(work.next());
        self.trash_all(&cards, work.cause(Some(Side::Corp)));
        Some(())
    }
}
