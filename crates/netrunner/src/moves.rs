//! Moves, and the list of those on offer.

use std::mem::discriminant;

use rulebound_cardlang::{AbilityId, CardId, Side, Zone};

use rulebound_core::List;

use crate::costs::purse::Purse;
use crate::state::{Label, Server, Slot, State, Status};

/// A card as a player can point to it. It says nothing that the player does not know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the variants describe their fields")]
pub enum CardRef {
    /// An object in the play area or a score area.
    Table(Label),
    /// Any one of the like copies in a zone that has no order.
    Pile { zone: Zone, card: CardId, faceup: bool },
    /// The card with `depth` others above it in a deck.
    Deck { side: Side, depth: u16 },
    /// One of the cards in a zone that the player cannot see.
    Unseen(Zone),
}

impl CardRef {
    /// A number that sorts as the reference does, and more quickly.
    #[inline(always)]
    fn rank(self) -> u64 {
        let (variant, within) = match self {
            Self::Table(label) => (0, label.0),
            Self::Pile { zone, card, faceup } => {
                (1, (zone as u32) << 17 | u32::from(card.card) << 1 | u32::from(faceup))
            }
            Self::Deck { side, depth } => (2, (side as u32) << 16 | u32::from(depth)),
            Self::Unseen(zone) => (3, zone as u32),
        };
        variant << 32 | u64::from(within)
    }
}

/// One option at a decision. Options are listed in this type's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::EnumDiscriminants)]
#[strum_discriminants(name(MoveKind), derive(strum::VariantNames), strum(serialize_all = "snake_case"))]
#[strum_discriminants(doc = "A [`Move`] without what it points to.")]
#[strum_discriminants(expect(missing_docs, reason = "each is a `Move`"))]
#[repr(u8)]
#[expect(missing_docs, reason = "`Game::label` says what each means at its decision")]
pub enum Move {
    /// Passes priority, goes on with a run, or stops choosing.
    Pass,
    Credit,
    Draw,
    Play(CardRef),
    Install(CardRef),
    Advance(CardRef),
    Rez(CardRef),
    Score(CardRef),
    /// A paid ability. For an interrupt, `effect` counts the imminent effects.
    Use {
        card: CardRef,
        ability: AbilityId,
        effect: u8,
    },
    /// The pending ability that has `nth` others of this player's before it.
    Trigger {
        nth: u16,
        ability: AbilityId,
    },
    Run(Server),
    /// The basic action that trashes a resource.
    TrashResource(CardRef),
    RemoveTag,
    Purge,
    JackOut,
    /// Accesses a random card in HQ, or the next in R&D.
    AccessNext,
    Access(CardRef),
    /// Pays the trash cost of the accessed card.
    TrashAccessed,
    Steal,
    Yes,
    /// Pays a nested cost in this one of its ways, counted from 0.
    Pay(u8),
    No,
    Mode(u8),
    Card(CardRef),
    Server(Server),
    NewRemote,
    /// A subroutine of the ice in question, counted from 0.
    Subroutine(u16),
    Number(i32),
    Name(CardId),
    PayFrom {
        purse: Purse,
        credits: i32,
    },
}

impl Move {
    /// True only if it comes before `other`, but not for every such pair.
    #[inline(always)]
    fn is_plainly_before(&self, other: &Self) -> bool {
        let kinds = [self, other].map(|it| MoveKind::from(it) as u8);
        let by_card = || other.card().is_some_and(|card| self.card().is_some_and(|own| own.rank() < card.rank()));
        kinds[0] < kinds[1] || (kinds[0] == kinds[1] && by_card())
    }
    /// The card that the move points to.
    #[inline(always)]
    pub fn card(mut self) -> Option<CardRef> {
        self.card_mut().copied()
    }

    #[inline(always)]
    pub(crate) fn card_mut(&mut self) -> Option<&mut CardRef> {
        match self {
            Self::Play(card)
            | Self::Install(card)
            | Self::Advance(card)
            | Self::Rez(card)
            | Self::Score(card)
            | Self::Use { card, .. }
            | Self::TrashResource(card)
            | Self::Access(card)
            | Self::Card(card) => Some(card),
            _ => None,
        }
    }
}

/// The options of one decision, each with the card that it stands for.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Offers {
    pub moves: Vec<Move>,
    pub cards: Vec<Option<Slot>>,
    /// The opponent cannot tell how many options there are, so even one must be asked for.
    pub secret: bool,
}

impl Offers {
    pub fn with_room() -> Self {
        Self { moves: Vec::with_capacity(32), cards: Vec::with_capacity(32), secret: false }
    }
    #[inline]
    pub fn clear(&mut self) {
        self.moves.clear();
        self.cards.clear();
        self.secret = false;
    }

    #[inline(always)]
    pub fn add(&mut self, choice: Move) {
        self.insert(choice, None);
    }

    #[inline(always)]
    pub fn add_card(&mut self, choice: Move, card: Slot) {
        self.insert(choice, Some(card));
    }

    /// Keeps the list sorted, so that its order tells nothing, and keeps only the first of like copies.
    #[inline(always)]
    fn insert(&mut self, choice: Move, card: Option<Slot>) {
        if self.moves.last().is_none_or(|last| last.is_plainly_before(&choice)) {
            self.append(choice, card);
        } else {
            self.insert_in_order(choice, card);
        }
    }

    /// Adds an option that is known to come after all those listed.
    #[inline]
    pub fn append(&mut self, choice: Move, card: Option<Slot>) {
        debug_assert!(self.moves.last().is_none_or(|last| *last < choice));
        self.moves.push(choice);
        self.cards.push(card);
    }

    /// [`Offers::append`], for options that have no card.
    #[inline]
    pub fn append_all(&mut self, choices: impl IntoIterator<Item = Move>) {
        self.moves.extend(choices);
        self.cards.resize(self.moves.len(), None);
        debug_assert!(self.moves.is_sorted());
    }

    #[inline(never)]
    fn insert_in_order(&mut self, choice: Move, card: Option<Slot>) {
        if self.moves.last().is_none_or(|last| *last < choice) {
            self.append(choice, card);
        } else if let Err(index) = self.moves.binary_search(&choice) {
            self.moves.insert(index, choice);
            self.cards.insert(index, card);
        }
    }

    /// Whether there is anything but `Pass`, as far as the opponent can tell.
    pub fn has_substance(&self) -> bool {
        self.secret || self.moves.iter().any(|&choice| choice != Move::Pass)
    }

    /// The card behind an option, or `None` if the move is not on offer.
    #[inline]
    pub fn find(&self, choice: Move) -> Option<Option<Slot>> {
        self.moves
            .iter()
            .position(|offered| discriminant(offered) == discriminant(&choice) && *offered == choice)
            .map(|index| self.cards[index])
    }

    /// Keeps only the options that pass a test.
    pub fn retain(&mut self, test: impl Fn(Move, Option<Slot>) -> bool) {
        let kept =
            self.moves.iter().copied().zip(self.cards.iter().copied()).filter(|&(choice, card)| test(choice, card));
        (self.moves, self.cards) = kept.unzip();
    }

    /// Lets a choice with nothing to choose from be passed.
    pub fn pass_if_empty(&mut self) {
        if self.moves.is_empty() {
            self.add(Move::Pass);
        }
    }
}

impl State {
    /// How `side` points to a card.
    #[inline(always)]
    pub fn reference(&self, side: Side, slot: Slot) -> CardRef {
        let card = &self[slot];
        match card.zone {
            Zone::Play | Zone::CorpScored | Zone::RunnerScored => CardRef::Table(card.label),
            zone if zone.is_deck() => CardRef::Deck { side: card.owner, depth: self.depth_in_deck(slot) },
            zone if self.knows(side, slot) => CardRef::Pile { zone, card: card.def, faceup: card.is(Status::FACEUP) },
            zone => CardRef::Unseen(zone),
        }
    }

    #[cold]
    fn depth_in_deck(&self, slot: Slot) -> u16 {
        self.pile(self[slot].zone).iter().rev().position(|&other| other == slot).unwrap_or(0) as u16
    }

    /// The card that `side` means.
    pub fn find(&self, side: Side, reference: CardRef) -> Option<Slot> {
        let zones: &[Zone] = match &reference {
            CardRef::Table(_) => &[Zone::Play, Zone::CorpScored, Zone::RunnerScored],
            CardRef::Deck { side, .. } => &[Zone::deck(*side)],
            CardRef::Pile { zone, .. } | CardRef::Unseen(zone) => std::slice::from_ref(zone),
        };
        zones.iter().flat_map(|&zone| self.pile(zone)).copied().find(|&slot| self.reference(side, slot) == reference)
    }

    /// Offers each of some cards as `Move::Card`. Nothing that sorts after them may be on offer yet.
    pub fn offer_cards(&self, side: Side, cards: impl IntoIterator<Item = Slot>, offers: &mut Offers) {
        let mut slots: List<Slot, 32> = List::new();
        for slot in cards {
            offers.secret |= self[slot].zone != Zone::Play && !self[slot].is(Status::FACEUP);
            slots.push(slot);
        }
        self.for_each_in_order(side, &slots, |card, slot| offers.append(Move::Card(card), Some(slot)));
    }

    /// Visits cards in the order of `side`'s references to them, leaving out all but the first of like copies.
    #[inline(always)]
    pub fn for_each_in_order(&self, side: Side, slots: &[Slot], mut visit: impl FnMut(CardRef, Slot)) {
        let mut keys: List<u64, 32> = List::new();
        for (index, &slot) in (0..).zip(slots) {
            keys.push(self.reference(side, slot).rank() << 16 | index);
        }
        for_each_distinct(&mut keys, |key| {
            let slot = slots[usize::from(key as u16)];
            visit(self.reference(side, slot), slot);
        });
    }
}

/// Visits keys in order. Of those that differ only in their low 16 bits, it visits the first.
#[inline(always)]
pub(crate) fn for_each_distinct(keys: &mut [u64], mut visit: impl FnMut(u64)) {
    keys.sort_unstable();
    let mut previous = u64::MAX;
    for &mut key in keys {
        if std::mem::replace(&mut previous, key >> 16) != key >> 16 {
            visit(key);
        }
    }
}

/// Why a move is illegal: a rule number and a reason.
#[derive(Debug)]
pub(crate) struct Rule(pub &'static str, pub &'static str);

pub(crate) type Legal<T = ()> = Result<T, &'static Rule>;

#[inline]
pub(crate) fn require(holds: bool, rule: &'static Rule) -> Legal {
    if holds { Ok(()) } else { Err(rule) }
}
