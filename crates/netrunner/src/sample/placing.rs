//! Puts cards into the gaps: where the rules and the clues allow, and more often where players tend to put them.

use rulebound_cardlang::{CardDef, CardId, CardType, Counter, Declaration, Side, Zone, Zones};
use rulebound_core::Dice;

use crate::abilities::evaluate::Env;
use crate::operations::install::Install;
use crate::state::{Board, Place, Slot};

// How likely a card is in a place, beside the others. Only the rules make a weight 0.
const USUAL: usize = 100;
const AGENDA_IN_HQ: usize = 140;
const ICE_IN_HQ: usize = 80;
const DISCARDED_AGENDA: usize = 20;
const UNADVANCED_AGENDA: usize = 80;
const UNGUARDED_AGENDA: usize = 6;
const UNGUARDED_UPGRADE: usize = 15;
/// For a card with advancement counters that cannot be advanced.
const ODD_COUNTERS: usize = 2;

/// A card that is somewhere in `zones`.
#[derive(Clone, Copy)]
pub(super) struct Unplaced {
    pub card: CardId,
    pub zones: Zones,
}

/// What the place of an unknown card shows of it, from the most telling to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Need {
    Upgrade,
    Ice,
    /// The one card in a remote's root that may also be an asset or an agenda.
    Root {
        guarded: bool,
    },
    /// A Corp card that is being installed, and has no destination yet.
    Installable,
    Any,
    InDeck,
}

#[derive(Clone, Copy)]
pub(super) struct Gap {
    slot: Slot,
    pub need: Need,
    /// Another gap in its root has the same claim to be the asset or agenda.
    is_rival: bool,
}

impl Need {
    pub fn admits(self, card_type: CardType) -> bool {
        match self {
            Self::Upgrade => card_type == CardType::Upgrade,
            Self::Ice => card_type == CardType::Ice,
            Self::Root { .. } => matches!(card_type, CardType::Agenda | CardType::Asset | CardType::Upgrade),
            Self::Installable => card_type.is_installed(),
            Self::Any | Self::InDeck => true,
        }
    }
}

fn weighted(weights: impl Iterator<Item = usize> + Clone, dice: &mut Dice) -> Option<usize> {
    let mut left = dice.below(weights.clone().sum());
    weights.into_iter().position(|weight| left.checked_sub(weight).map(|rest| left = rest).is_none())
}

impl Board {
    /// The gaps that unknown cards leave, those that admit least first.
    pub(super) fn gaps(&self, unknown: impl Iterator<Item = Slot>) -> Vec<Gap> {
        let unknown: Vec<Slot> = unknown.collect();
        let gap = |&slot: &Slot| {
            let installing = self.frames::<Install>().find(|(_, it)| it.card.slot == slot && it.is_under_way());
            let (mut is_rival, place) = (false, installing.map_or(self[slot].place, |(_, it)| it.destination));
            let need = match place {
                Place::Ice(_) => Need::Ice,
                Place::Root(server) if server.is_remote() => {
                    let root = || self.root(server).filter(|_| installing.is_none());
                    let is_main = |it| !unknown.contains(&it) && self.def(it).card_type != CardType::Upgrade;
                    let first = root().find(|it| unknown.contains(it));
                    is_rival = !root().any(is_main) && first.is_some_and(|first| first != slot);
                    match root().any(is_main) || is_rival {
                        true => Need::Upgrade,
                        false => Need::Root { guarded: self.protecting(server).next().is_some() },
                    }
                }
                Place::Root(_) => Need::Upgrade,
                Place::Staging if self[slot].owner == Side::Corp => Need::Installable,
                _ if self[slot].zone.is_deck() => Need::InDeck,
                _ => Need::Any,
            };
            Gap { slot, need, is_rival }
        };
        let mut gaps: Vec<_> = unknown.iter().map(gap).collect();
        gaps.sort_by_key(|gap| gap.need);
        gaps
    }

    /// Gives each gap one of the cards, which start with those that have the fewest zones.
    pub(super) fn place(&mut self, gaps: &[Gap], mut cards: Vec<Unplaced>, dice: &mut Dice) -> Option<()> {
        let mut gaps = gaps.to_vec();
        self.choose_main_cards(&mut gaps, dice);
        let clues = cards.iter().take_while(|card| card.zones != Zones::ALL).count();
        for clue in cards.drain(..clues) {
            let (def, fits) = (&self.library()[clue.card], |gap: &Gap| clue.zones.contains(self[gap.slot].zone));
            let weights = gaps.iter().map(|gap| if fits(gap) { self.weight(gap, def) } else { 0 });
            let gap = gaps.remove(weighted(weights, dice)?);
            self[gap.slot].def = clue.card;
        }
        for gap in &gaps {
            let pick = match gap.need {
                Need::InDeck => Some(dice.below(cards.len())).filter(|_| !cards.is_empty()),
                _ => weighted(cards.iter().map(|it| self.weight(gap, &self.library()[it.card])), dice),
            };
            self[gap.slot].def = cards.swap_remove(pick?).card;
        }
        Some(())
    }

    /// Of several unknown cards in a remote's root, all but one are upgrades. An advanced one is likeliest not to be.
    fn choose_main_cards(&self, gaps: &mut [Gap], dice: &mut Dice) {
        let has_rivals = gaps.iter().any(|gap| gap.is_rival);
        for main in (0..gaps.len()).filter(|_| has_rivals) {
            if matches!(gaps[main].need, Need::Root { .. }) {
                let place = self[gaps[main].slot].place;
                let claim = |(index, gap): (usize, &Gap)| match self[gap.slot].count(Counter::Advancement) {
                    _ if index != main && !(gap.is_rival && self[gap.slot].place == place) => 0,
                    0 => ODD_COUNTERS,
                    _ => USUAL,
                };
                let chosen = weighted(gaps.iter().enumerate().map(claim), dice).unwrap_or(main);
                (gaps[main].slot, gaps[chosen].slot) = (gaps[chosen].slot, gaps[main].slot);
            }
        }
    }

    fn weight(&self, gap: &Gap, def: &CardDef) -> usize {
        let (card, library) = (&self[gap.slot], self.library());
        if !gap.need.admits(def.card_type) {
            return 0;
        }
        let restrictions = || def.restrictions.iter().flat_map(|&ability| library[ability].declarations());
        if let Place::Root(server) | Place::Ice(server) = card.place {
            let rules_out = |restriction: &Declaration| match restriction {
                Declaration::OnlyIn(servers) => {
                    !self.among_servers(server, servers, &Env::new(self.context_of(gap.slot)))
                }
                other => matches!(other, Declaration::InstallFaceup),
            };
            if restrictions().any(rules_out) {
                return 0;
            } else if card.count(Counter::Advancement) > 0 {
                let fits =
                    def.card_type == CardType::Agenda || restrictions().any(|it| *it == Declaration::Advanceable);
                return if fits { USUAL } else { ODD_COUNTERS };
            }
        }
        match (gap.need, card.zone, def.card_type) {
            (Need::Root { guarded: true }, _, CardType::Agenda) => UNADVANCED_AGENDA,
            (Need::Root { guarded: false }, _, CardType::Agenda) => UNGUARDED_AGENDA,
            (Need::Root { guarded: false }, _, CardType::Upgrade) => UNGUARDED_UPGRADE,
            (_, Zone::Hq, CardType::Agenda) => AGENDA_IN_HQ,
            (_, Zone::Hq, CardType::Ice) => ICE_IN_HQ,
            (_, Zone::Archives, CardType::Agenda) => DISCARDED_AGENDA,
            _ => USUAL,
        }
    }
}
