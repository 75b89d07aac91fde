//! Makes up the rest of a deck of which only some cards have been seen. It is legal if those allow.

use rulebound_cardlang::{CardDef, CardId, CardType, Faction, Library, Pool, Side, Subtype, Zone, Zones};
use rulebound_core::Dice;
use strum::VariantArray;

use super::placing::{Gap, Need, Unplaced};
use crate::deck::legality::{
    agenda_points, copy_limit, foreign_agendas, foreign_faction, influence_cost, required_points,
};
use crate::state::Board;

/// Of the picks, this many in a hundred first try for another copy of a card that the deck has.
const ANOTHER_COPY: usize = 65;
/// A card that costs no influence is this many times as likely as one that does.
const FACTION_BIAS: usize = 4;
/// Of a hundred Corp cards.
const ICE_SHARE: usize = 33;
/// Of each kind, in a Runner's deck.
const ICEBREAKERS: usize = 2;
const TRIES: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq, VariantArray)]
enum Kind {
    Agenda,
    Ice,
    Upgrade,
    Asset,
    Fracter,
    Decoder,
    Killer,
    /// Neither an agenda nor ice.
    Filler,
}

impl Kind {
    fn includes(self, card: &CardDef) -> bool {
        match self {
            Self::Agenda => card.card_type == CardType::Agenda,
            Self::Ice => card.card_type == CardType::Ice,
            Self::Upgrade => card.card_type == CardType::Upgrade,
            Self::Asset => card.card_type == CardType::Asset,
            Self::Fracter => card.has(Subtype::Fracter),
            Self::Decoder => card.has(Subtype::Decoder),
            Self::Killer => card.has(Subtype::Killer),
            Self::Filler => !matches!(card.card_type, CardType::Agenda | CardType::Ice | CardType::Identity),
        }
    }
}

pub(super) struct Prior {
    identity: CardId,
    /// The deck's cards that have been seen, a copy to an entry.
    seen: Vec<CardId>,
    /// How many cards are to be made up.
    room: usize,
    /// By kind. A likelier card is listed more often.
    choices: Vec<Vec<CardId>>,
    /// The least of each kind that the unknown installed cards call for.
    needs: [(Kind, usize); 3],
}

struct Draft<'a> {
    prior: &'a Prior,
    library: &'a Library,
    /// The cards seen, and then those made up.
    cards: Vec<CardId>,
    influence: u32,
}

impl Prior {
    /// `seen` has both sides' cards. The pool is the smallest that holds them all.
    pub fn new(board: &Board, side: Side, seen: &[CardId], gaps: &[Gap], clues: &[Unplaced]) -> Self {
        let (library, identity) = (board.library(), board.def(board.identity(side)));
        let holds = |pool, card: &CardDef| card.pools.contains(pool) || card.pools.is_empty();
        let pool = Pool::VARIANTS.iter().find(|pool| seen.iter().all(|&card| holds(pool, &library[card])));
        let own = || library.cards().iter().filter(|card| card.side() == side);
        let copies = |card: &CardDef| match influence_cost(card, identity) {
            // Such a card would have brought others along with it.
            _ if card.brings.is_some() || pool.is_some_and(|pool| !card.pools.contains(pool)) => 0,
            None => 0,
            Some(0) if foreign_faction(card, identity).is_none() => FACTION_BIAS,
            Some(_) => 1,
        };
        let likely: Vec<&CardDef> = own().flat_map(|card| std::iter::repeat_n(card, copies(card))).collect();
        let choices = |kind: &Kind| {
            let legal: Vec<_> = likely.iter().filter(|card| kind.includes(card)).map(|card| card.index).collect();
            if legal.is_empty() { own().filter(|card| kind.includes(card)).map(|it| it.index).collect() } else { legal }
        };
        let lacking = |kind: Kind, is_need: fn(Need) -> bool| {
            let supplied =
                |it: &&Unplaced| it.zones == Zones::NONE.with(Zone::Play) && kind.includes(&library[it.card]);
            let wanted = gaps.iter().filter(|gap| is_need(gap.need)).count();
            (kind, wanted.saturating_sub(clues.iter().filter(supplied).count()))
        };
        let is_listed = |card: &CardDef| card.side() == side && card.card_type != CardType::Identity;
        let mut seen: Vec<_> = seen.iter().copied().filter(|&card| is_listed(&library[card])).collect();
        seen.sort_unstable();
        Self {
            identity: identity.index,
            seen,
            room: gaps.len() - clues.len(),
            choices: Kind::VARIANTS.iter().map(choices).collect(),
            needs: [
                lacking(Kind::Ice, |need| need == Need::Ice),
                lacking(Kind::Upgrade, |need| need == Need::Upgrade),
                lacking(Kind::Asset, |need| need == Need::Root { guarded: false }),
            ],
        }
    }

    /// Adds the cards that are made up.
    pub fn complete(&self, library: &Library, cards: &mut Vec<Unplaced>, dice: &mut Dice) {
        let (identity, size) = (&library[self.identity], self.seen.len() + self.room);
        let spent = self.seen.iter().filter_map(|&card| influence_cost(&library[card], identity));
        let influence = spent.fold(identity.influence_limit.unwrap_or(u32::MAX), u32::saturating_sub);
        let mut draft = Draft { prior: self, library, cards: self.seen.clone(), influence };
        let mut quotas = [Kind::Fracter, Kind::Decoder, Kind::Killer].map(|kind| (kind, ICEBREAKERS)).to_vec();
        if identity.side() == Side::Corp {
            let [ice, upgrades, assets] = self.needs;
            [ice, upgrades].into_iter().for_each(|(kind, count)| draft.add(kind, count, dice));
            draft.add_agendas(size.max(identity.minimum_deck.unwrap_or(0) as usize), dice);
            draft.add(assets.0, assets.1, dice);
            quotas = vec![(Kind::Ice, size * ICE_SHARE / 100)];
        }
        for (kind, quota) in quotas {
            let held = draft.cards.iter().filter(|&&card| kind.includes(&library[card])).count();
            draft.add(kind, quota.saturating_sub(held), dice);
        }
        [Kind::Filler, Kind::Ice, Kind::Agenda].into_iter().for_each(|kind| draft.add(kind, self.room, dice));
        cards.extend(draft.cards[self.seen.len()..].iter().map(|&card| Unplaced { card, zones: Zones::ALL }));
    }
}

impl Draft<'_> {
    fn room(&self) -> usize {
        self.prior.seen.len() + self.prior.room - self.cards.len()
    }

    fn add(&mut self, kind: Kind, count: usize, dice: &mut Dice) {
        for _ in 0..count.min(self.room()) {
            let card = self.pick(kind, |_| true, dice);
            let card = card.or_else(|| dice.pick(&self.prior.choices[kind as usize]).copied());
            card.into_iter().for_each(|card| self.take(card));
        }
    }

    fn add_agendas(&mut self, size: usize, dice: &mut Dice) {
        let (least, most) = required_points(size as u32).into_inner();
        let mut points: i32 = self.cards.iter().map(|&card| agenda_points(&self.library[card])).sum();
        while points < least && self.room() > 0 {
            let fits = |card: &CardDef| (1..=most - points).contains(&agenda_points(card));
            let Some(card) = self.pick(Kind::Agenda, fits, dice) else { break };
            points += agenda_points(&self.library[card]);
            self.take(card);
        }
    }

    fn take(&mut self, card: CardId) {
        let cost = influence_cost(&self.library[card], &self.library[self.prior.identity]);
        self.influence = self.influence.saturating_sub(cost.unwrap_or(0));
        self.cards.push(card);
    }

    /// A card that the deck can legally take, if there is one.
    fn pick(&self, kind: Kind, fits: impl Fn(&CardDef) -> bool, dice: &mut Dice) -> Option<CardId> {
        let (choices, identity) = (&self.prior.choices[kind as usize], &self.library[self.prior.identity]);
        let is_open = |card: &CardId| {
            let def = &self.library[*card];
            let faction = |card: &CardId| foreign_faction(&self.library[*card], identity);
            let rivals = |own: Faction| self.cards.iter().filter(|it| faction(it) == Some(own)).count();
            kind.includes(def)
                && fits(def)
                && influence_cost(def, identity).unwrap_or(0) <= self.influence
                && (self.cards.iter().filter(|&other| other == card).count() as u32) < copy_limit(def, identity)
                && faction(card).is_none_or(|own| rivals(own) < foreign_agendas(identity).unwrap_or(u32::MAX) as usize)
        };
        let copy = (dice.below(100) < ANOTHER_COPY)
            .then(|| (0..TRIES).find_map(|_| dice.pick(&self.cards).copied().filter(is_open)))
            .flatten();
        copy.or_else(|| (0..TRIES).find_map(|_| dice.pick(choices).copied().filter(is_open)))
            .or_else(|| choices.iter().chain(&self.cards).copied().find(is_open))
    }
}
