//! What breaching a server is worth to the Runner, going by what this seat knows of the cards in it.

use rulebound_cardlang::{CardDef, CardType, Side, Zone};
use rulebound_netrunner::view::{CardView, ServerView};
use rulebound_netrunner::{CardRef, Server};

use super::estimate::{Means, Scene};
use super::table::{Table, advancements, points};
use super::worth::{GAME, POINT};

/// Agenda points for each card of a legal Corp deck (1.4.6).
const DECK_DENSITY: f32 = 0.42;
/// Agendas wait in HQ while other cards are played, and are the last to be discarded.
const HQ_BIAS: f32 = 1.1;
const ARCHIVES_BIAS: f32 = 0.3;
/// A point counts for more to a Runner who is one agenda from winning.
const MATCH_POINT: f32 = 1.4;
/// An agenda in a remote is also one that the Corp does not score.
const DENIAL: f32 = 1.6;
/// An agenda that would win the game for either side.
const DECIDING_AGENDA: f32 = 50.0;
const TYPICAL_POINTS: i32 = 2;

// The chance that an unseen card in a remote is an agenda.
const ADVANCED_AGENDA: f32 = 0.75;
const GUARDED_AGENDA: f32 = 0.3;
const NEGLECTED_AGENDA: f32 = 0.1;
// The chance that it is a trap, and the damage that one does before advancement counters.
const ADVANCED_TRAP: f32 = 0.2;
const UNADVANCED_TRAP: f32 = 0.1;
const TRAP_DAMAGE: i32 = 2;
/// Of the cards that do damage, the share that do it when they are accessed.
const AMBUSH_SHARE: f32 = 0.5;
/// The chance that an ambush flatlines the Runner, by the cards in the grip.
const FATAL_AMBUSH: [f32; 4] = [1.0, 0.8, 0.3, 0.05];
/// A risk of flatlining counts this many times over, unless it is the last chance to stop the Corp from winning.
const HASTE: f32 = 3.0;
/// Seeing it, and perhaps trashing it.
const DISCOVERY: f32 = 1.0;

/// The share of its worth that the Corp loses with a card that it had not installed.
const UNINSTALLED_SHARE: f32 = 0.45;

impl<'a> Table<'a> {
    pub fn breach_worth(&self, server: &'a ServerView<'a>, means: Means, extra_accesses: i32) -> f32 {
        let accesses = || 1 + extra_accesses + self.standing_accesses(server.server);
        let pile = match server.server {
            Server::HQ => self.hq_worth(accesses()),
            Server::RD => self.rd_worth(accesses(), means),
            Server::ARCHIVES => self.archives_worth(),
            _ => 0.0,
        };
        let root = server.root.iter().map(|card| match card.face {
            Some(_) => self.known_card_worth(card, means),
            None => self.unseen_card_worth(card, server, means),
        });
        let is_blind = matches!(server.server, Server::HQ | Server::RD);
        pile + root.sum::<f32>() - if is_blind { self.ambush_risk(means.cards) } else { 0.0 }
    }

    /// The cost of the chance that a card in HQ or R&D does more damage than the grip can take.
    fn ambush_risk(&self, grip: i32) -> f32 {
        let fatal = usize::try_from(grip).map_or(1.0, |grip| FATAL_AMBUSH.get(grip).copied().unwrap_or(0.0));
        if fatal > 0.0 { GAME * AMBUSH_SHARE * fatal * self.menace() } else { 0.0 }
    }

    /// The extra accesses that the rig gives.
    fn standing_accesses(&self, server: Server) -> i32 {
        let mut accesses = 0.0;
        for &card in &self.rig {
            for &id in self.profile_of(card).map_or(&[][..], |profile| &profile.on_breach) {
                let mut servers = self.view.library[id].patterns().iter().map(|pattern| pattern.server.as_ref());
                if servers.any(|servers| servers.is_none_or(|servers| self.may_include(servers, server))) {
                    accesses += self.forecast_ability(id, &self.scene(Some(card))).accesses;
                }
            }
        }
        accesses as i32
    }

    fn steal_worth(&self, points: i32) -> f32 {
        if points > 0 && self.wins_with(Side::Runner, points) { DECIDING_AGENDA } else { POINT * points as f32 }
    }

    /// The worth of one card taken at random from those that this seat has not seen.
    pub fn blind_access_worth(&self) -> f32 {
        let (corp, view) = (&self.view.corp, self.view);
        let piles = [&corp.hand, &corp.deck, &corp.discard];
        let installed = || view.servers.iter().flat_map(|server| server.ice.iter().chain(&server.root));
        let scored = || corp.scored.iter().chain(&view.runner.scored);
        let all = piles.iter().map(|pile| pile.count).sum::<usize>() + installed().count() + scored().count();
        let seen = piles.iter().flat_map(|pile| &pile.known).chain(installed()).chain(scored());
        let unseen = piles.iter().map(|pile| pile.count - pile.known.len()).sum::<usize>();
        let points_left = DECK_DENSITY * all as f32 - seen.map(points).sum::<i32>() as f32;
        let density = (points_left / unseen.max(1) as f32).clamp(DECK_DENSITY / 3.0, 2.0 * DECK_DENSITY);
        density * POINT * if self.wins_with(Side::Runner, TYPICAL_POINTS) { MATCH_POINT } else { 1.0 }
    }

    /// The Corp's cards that were seen in a zone and must still be there.
    fn remembered(&self, zone: Zone) -> impl Iterator<Item = &'a CardDef> {
        self.view.clues.iter().filter(move |clue| clue.zones == [zone]).map(|clue| clue.card.0)
    }

    /// The worth of accessing every card in a pile, where the unseen ones are `bias` times as good as most.
    fn pile_worth(&self, zone: Zone, bias: f32) -> f32 {
        let pile = if zone == Zone::Hq { &self.view.corp.hand } else { &self.view.corp.discard };
        let known = pile.known.iter().filter_map(|card| Some(card.face?.0)).chain(self.remembered(zone));
        let (count, worth) = known
            .fold((0, 0.0), |(count, worth), card| (count + 1, worth + self.steal_worth(card.points.unwrap_or(0))));
        worth + pile.count.saturating_sub(count) as f32 * bias * self.blind_access_worth()
    }

    fn hq_worth(&self, accesses: i32) -> f32 {
        let held = self.view.corp.hand.count.max(1) as f32;
        self.pile_worth(Zone::Hq, HQ_BIAS) * (accesses as f32 / held).min(1.0)
    }

    fn archives_worth(&self) -> f32 {
        self.pile_worth(Zone::Archives, ARCHIVES_BIAS)
    }

    fn rd_worth(&self, accesses: i32, means: Means) -> f32 {
        let deck = &self.view.corp.deck;
        let reached = deck.count.min(accesses.max(0) as usize);
        let within =
            |card: &&CardView| matches!(card.reference, CardRef::Deck { depth, .. } if usize::from(depth) < reached);
        let known = || deck.known.iter().filter(within);
        // A known card that was left there once is not worth a second run, unless it can be stolen.
        let agendas = known().filter(|card| points(card) > 0).map(|card| self.known_card_worth(card, means));
        agendas.sum::<f32>() + (reached - known().count()) as f32 * self.blind_access_worth()
    }

    fn known_card_worth(&self, card: &'a CardView<'a>, means: Means) -> f32 {
        let Some(face) = card.face else { return 0.0 };
        let scene = Scene { means, ..self.scene(Some(card)) };
        let ambush = self.worth(&self.forecast_all(&self.profile(&face).on_access, &scene), Side::Runner, &scene);
        let prize = match (face.card_type, face.trash_cost) {
            (CardType::Agenda, _) => DENIAL * self.steal_worth(points(card)),
            (_, Some(price)) if price <= means.credits => self.trash_gain(card, price).max(0.0),
            _ => 0.0,
        };
        ambush + prize
    }

    fn unseen_card_worth(&self, card: &CardView, server: &ServerView, means: Means) -> f32 {
        if !server.server.is_remote() {
            return DISCOVERY;
        }
        // A remote holds one agenda or asset at most, so beside the likeliest card the rest are upgrades.
        let is_main = |it: &CardView| it.face.is_some_and(|face| face.card_type != CardType::Upgrade);
        let likeliest = server.root.iter().filter(|it| it.face.is_none()).max_by_key(|it| advancements(it));
        if server.root.iter().any(is_main) || likeliest.is_some_and(|it| it.reference != card.reference) {
            return 0.0;
        }
        let (agenda, trap) = match (advancements(card), server.ice.is_empty()) {
            (0, true) => (NEGLECTED_AGENDA, UNADVANCED_TRAP),
            (0, false) => (GUARDED_AGENDA, UNADVANCED_TRAP),
            _ => (ADVANCED_AGENDA, ADVANCED_TRAP),
        };
        let decisive = advancements(card) > 0 && self.wins_with(Side::Corp, TYPICAL_POINTS);
        let prize = DENIAL * if decisive { DECIDING_AGENDA } else { self.steal_worth(TYPICAL_POINTS) };
        let harm = self.damage_cost((TRAP_DAMAGE + advancements(card)) as f32, means.cards);
        let hasty = harm >= GAME && (!decisive || (means.clicks > 0 && self.view.run.is_none()));
        DISCOVERY + agenda * prize - self.caution * trap * harm * if hasty { HASTE } else { 1.0 }
    }

    /// What the Runner gains by trashing an accessed card for `price`.
    pub fn trash_gain(&self, card: &CardView, price: i32) -> f32 {
        let loss = match card.reference {
            CardRef::Table(_) => self.card_worth(card),
            _ => UNINSTALLED_SHARE * self.profile_of(card).map_or(0.0, |profile| profile.utility),
        };
        loss - price as f32 * self.credit_worth(Side::Runner)
    }
}
