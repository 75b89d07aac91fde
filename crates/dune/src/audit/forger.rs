//! Disguises: the same game with other secrets.

use rulebound_core::Dice;

use super::witness::{Secret, Witness};
use crate::frame::Frame;
use crate::state::{LAST_TURN, State};
use crate::{Card, Element, Faction, Factions, Leader, Part, Phase, Plan, Prediction};

/// Changes what one faction does not know, and will not learn before `future`.
pub(super) struct Forger<'a> {
    pub state: State,
    pub me: Faction,
    pub before: &'a Witness,
    pub after: &'a Witness,
    pub future: &'a State,
    pub dice: &'a mut Dice,
}

impl Forger<'_> {
    fn stays_hidden(&self, secret: Secret) -> bool {
        self.before.told[self.me.index()][secret as usize] == self.after.told[self.me.index()][secret as usize]
    }

    fn others(&self) -> Factions {
        self.state.seated.without(self.me)
    }

    pub fn forge(mut self) -> State {
        if self.stays_hidden(Secret::Promises) && self.state.promises.is_empty() {
            self.plans();
            self.treachery();
            self.wealth();
            self.tokens();
        }
        self.traitors();
        self.captives();
        self.weather();
        if let Some(prediction) = &mut self.state.prediction
            && self.me != Faction::BeneGesserit
            && self.future.ending.is_none()
        {
            let winners: Vec<Faction> = self.state.seated.without(Faction::BeneGesserit).iter().collect();
            let faction = self.dice.pick(&winners).copied().unwrap_or(prediction.faction);
            *prediction = Prediction { faction, turn: self.dice.below(LAST_TURN.into()) as u8 + 1 };
        }
        if self.future.chance == self.state.chance {
            self.state.rekey(self.dice.key());
        }
        self.state
    }

    fn plans(&mut self) {
        let (battle, me) = (self.state.battle, self.me);
        let goes_on = battle.open && self.future.battle.open && self.future.battle.number == battle.number;
        let hidden = self.stays_hidden(Secret::Plans);
        let hears_prescience = self.state.side_of(Faction::Atreides).contains(me);
        for side in self.state.battle.sides.iter_mut().filter(|side| goes_on && side.faction != me) {
            side.call = side.call.map(|call| !call);
            let seen = battle.revealed || !hidden || (side.spied && me == Faction::Atreides);
            for part in [Part::Weapon(None), Part::Defense(None), Part::Kwisatz(false)] {
                let told = side.told.is_some_and(|it| discriminant(side.plan.part(it)) == discriminant(part));
                if !(seen || told && hears_prescience) {
                    side.plan.set(part);
                }
            }
            if !(seen || side.told == Some(Element::Dial) && hears_prescience) {
                (side.plan.dial, side.plan.support) = (0, 0);
            }
        }
    }

    /// Deals the hidden cards afresh. Those in plans and one that is being played stay where they are.
    fn treachery(&mut self) {
        if !self.stays_hidden(Secret::Treachery) {
            return;
        }
        let in_trance = self.state.stack.iter().any(|frame| matches!(frame, Frame::Trance(_)));
        let mut counts = Vec::new();
        let mut pool = std::mem::take(&mut self.state.deck).to_vec();
        for faction in self.others().iter() {
            let loose: Vec<Card> = self.state[faction].hand.to_vec();
            let played = |card| {
                self.state.battle.sides.iter().any(|it| it.faction == faction && it.plan.cards().any(|it| it == card))
            };
            let engaged = self.state.engaged(faction);
            let pinned = |&card: &Card| {
                engaged.contains(&card)
                    || (self.state.phase == Phase::Battle && played(card))
                    || (in_trance && card == Card::Truthtrance)
            };
            let (kept, loose): (Vec<Card>, Vec<Card>) = loose.into_iter().partition(pinned);
            self.state[faction].hand = kept.into_iter().collect();
            counts.push((faction, loose.len()));
            pool.extend(loose);
        }
        pool.extend(self.cards_outside_hands().map(|card| *card));
        self.dice.shuffle(&mut pool);
        self.swap_cache_card(&mut pool);
        self.cards_outside_hands().for_each(|card| *card = pool.pop().unwrap_or(*card));
        self.state.ixians.draft.sort_unstable();
        for (faction, count) in counts {
            pool.split_off(pool.len() - count).into_iter().for_each(|card| self.state[faction].receive(card));
        }
        self.state.deck = pool.into_iter().collect();
        self.state.rebind_lot();
        if let Some(ally) =
            self.state[Faction::Ixians].ally.filter(|&it| it != self.me && self.state.ixians.won.is_some())
        {
            let mut loose = self.state[ally].hand.clone();
            for engaged in self.state.engaged(ally) {
                loose.remove_first(|&it| it == engaged);
            }
            self.state.ixians.won = loose.first().copied();
        }
    }

    /// The hidden cards that are neither in a hand nor in the deck or the cache.
    fn cards_outside_hands(&mut self) -> impl Iterator<Item = &mut Card> {
        let (me, state) = (Factions::only(self.me), &mut self.state);
        let (sees_lot, buried) =
            (state.sees_richese_lot(me), if state.is_rummaging(me) { 0 } else { state.richese.buried });
        let lots = state.auction.lots.iter_mut().skip(self.before.lot.contains(self.me).into());
        let draft = state.ixians.draft.iter_mut().filter(move |_| !me.contains(Faction::Ixians));
        let offered = state.richese.lot.iter_mut().filter(move |_| !sees_lot).map(|lot| &mut lot.card);
        lots.chain(draft).chain(offered).chain(state.discards.iter_mut().take(buried))
    }

    fn swap_cache_card(&mut self, pool: &mut [Card]) {
        let is_hidden = !self.state.sees_cache(Factions::only(self.me));
        let cache = &mut self.state.richese.cache;
        let other = pool.iter_mut().find(|card| is_hidden && card.is_richese() && !cache.contains(card));
        if let (Some(other), Some(card)) = (other, cache.first_mut()) {
            std::mem::swap(card, other);
            cache.sort_unstable();
        }
    }

    fn tokens(&mut self) {
        if !self.stays_hidden(Secret::Tokens) {
            return;
        }
        if self.me != Faction::Moritani {
            self.state.rearrange_terror(|tokens| self.dice.shuffle(tokens));
        }
        // A plan that has been seen shows how many forces there are at least.
        let is_shown = self.state.battle.side(Faction::Richese).is_some_and(|side| side.plan != Plan::default());
        if let Some(value) = self.state.richese.no_field.filter(|_| self.me != Faction::Richese && !is_shown) {
            self.state.richese.no_field = self.state.no_fields().find(|&it| it != value);
        }
    }

    /// Adds enough spice that a real claim of charity cannot be copied, since its amount is public.
    fn wealth(&mut self) {
        if !self.stays_hidden(Secret::Purses) {
            return;
        }
        let sealed = self.state.richese.lot.iter_mut().flat_map(|lot| lot.sealed.iter_mut());
        sealed.filter(|bid| bid.0 != self.me).for_each(|bid| bid.1 += 1);
        for faction in self.others().iter().filter(|_| self.state.phase != Phase::Setup).collect::<Factions>().iter() {
            let may_pledge = self.state[faction].ally.is_some_and(|ally| ally != self.me);
            let (spice, pledge) =
                (2 + self.dice.below(3) as u16, u16::from(may_pledge && self.state.phase == Phase::Bidding));
            self.state[faction].spice += spice;
            self.state[faction].pledge += pledge;
            self.state.issued += i32::from(spice + pledge);
        }
    }

    fn traitors(&mut self) {
        // A call that is waiting for Karamas has shown its card.
        if !self.stays_hidden(Secret::Traitors) || (self.state.battle.open && self.state.battle.revealed) {
            return;
        }
        let mut pool: Vec<Leader> = self.others().iter().flat_map(|it| self.state[it].traitors.clone()).collect();
        pool.extend(std::mem::take(&mut self.state.traitor_deck));
        self.dice.shuffle(&mut pool);
        for faction in self.others().iter() {
            self.state[faction].traitors.iter_mut().for_each(|it| *it = pool.pop().unwrap_or(*it));
        }
        self.state.traitor_deck = pool.into_iter().collect();
    }

    /// Another leader takes the place of one who is captive or lies face down.
    fn captives(&mut self) {
        let in_play = [&self.state, self.future].iter().any(|it| matches!(it.phase, Phase::Battle | Phase::Revival));
        if self.me == Faction::Harkonnen || in_play || !self.stays_hidden(Secret::Captives) {
            return;
        }
        for faction in self.others().iter() {
            let leaders = &mut self.state.leaders;
            let taken = Leader::of(faction).find(|&it| leaders[it].captor.is_some() || leaders[it].face_down);
            let free = Leader::of(faction)
                .find(|&it| leaders[it].captor.or(leaders[it].master).is_none() && !leaders[it].dead);
            if let (Some(taken), Some(free)) = (taken, free) {
                (leaders[taken], leaders[free]) = (leaders[free], leaders[taken]);
            }
        }
    }

    fn weather(&mut self) {
        if self.stays_hidden(Secret::Spice) {
            let hidden = self.state.spice_deck.len().saturating_sub(self.before.spice_card.contains(self.me).into());
            self.dice.shuffle(&mut self.state.spice_deck[..hidden]);
        }
        if self.stays_hidden(Secret::Storm) {
            if !self.before.storm_card.contains(self.me) {
                self.state.storm_card = self.state.storm_card.map(|distance| distance % 6 + 1);
            }
            for faction in self.others().iter() {
                self.state[faction].dial = self.state[faction].dial.map(|dial| dial % 3 + 1);
            }
        }
    }
}

fn discriminant(part: Part) -> std::mem::Discriminant<Part> {
    std::mem::discriminant(&part)
}
