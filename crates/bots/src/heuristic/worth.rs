//! The exchange rates: what credits, cards, damage and tags are worth just now, in nominal credits.

use rulebound_cardlang::{CardDef, CardType, Counter, Side, Subtype};
use rulebound_netrunner::CardRef;
use rulebound_netrunner::view::CardView;

use super::estimate::Scene;
use super::forecast::Forecast;
use super::table::{ICE_SUBTYPES, Table};

pub const POINT: f32 = 9.0;
/// Winning or losing the game.
pub const GAME: f32 = 200.0;
pub const CLICK: f32 = 1.4;

/// A credit is worth more to a player with fewer than the first number, and less to one with more than the second.
const COMFORT: (i32, i32) = (5, 14);
const SCARCE_CREDIT: f32 = 1.25;
const LEAST_CREDIT: f32 = 0.3;
/// Credits on a card come slowly.
const STORED_CREDIT: f32 = 0.65;
/// The most credits that a player clicks for in order to play an economy card.
const LONGEST_SAVING: i32 = 5;

const DAMAGE: f32 = 1.4;
/// The extra cost of each card by which damage leaves the grip short of `SAFE_GRIP`.
const THIN_GRIP: f32 = 0.8;
const SAFE_GRIP: i32 = 3;
/// Against a deck with more cards that do damage than this share, the Runner keeps one card more.
const DEADLY_MENACE: f32 = 0.2;
const TAG: f32 = 3.2;
/// To a Corp that holds a card to punish it with, or to a Runner who could not remove it this turn.
const DANGEROUS_TAG: f32 = 7.5;
const TAG_REMOVAL_PRICE: i32 = 2;

const URGENT_DRAW: f32 = 2.6;
const SEEKING_DRAW: f32 = 1.55;
const PLAIN_DRAW: f32 = 1.1;
const SURPLUS_DRAW: f32 = 0.3;
/// With no more cards than this in R&D, the Corp draws only when it must.
const SHORT_DECK: usize = 8;
const RECKLESS_DRAW: f32 = -3.0;
const MOST_DRAWS_WEIGHED: usize = 20;

const BREAKER: f32 = 7.0;
/// The extra for each rezzed piece of ice that only this breaker would answer.
const BREAKER_IN_DEMAND: f32 = 2.5;
/// The share of a breaker's worth that is left if using it trashes it.
const FRAGILE_SHARE: f32 = 0.33;
const SPARE_CARD: f32 = 0.5;
const PLAIN_CARD: f32 = 2.0;
const MOST_SPARES_IGNORED: i32 = 2;
const ECONOMY_CARD: f32 = 3.5;
const ICE_CARD: f32 = 2.5;

impl<'a> Table<'a> {
    /// What a forecast is worth to `side`. The game is taken as zero-sum.
    pub fn worth(&self, forecast: &Forecast, side: Side, scene: &Scene) -> f32 {
        let gain = |side: Side| {
            let own = side as usize;
            let stored = if side == scene.controller { self.stored_worth(forecast.stored, scene) } else { 0.0 };
            (forecast.credits[own] + stored) * self.credit_worth(side)
                + forecast.clicks[own] * CLICK
                + self.draw_worth(side, forecast.draws[own])
        };
        let harm = self.damage_cost(forecast.damage, scene.means.cards)
            + forecast.tags * self.tag_cost(scene)
            + forecast.stop * scene.stake;
        let to_runner = gain(Side::Runner) - gain(Side::Corp) - harm + forecast.sundry;
        if side == Side::Runner { to_runner } else { -to_runner }
    }

    /// A click for a credit is also a step towards an economy card in hand that is just out of reach.
    pub fn saving_worth(&self) -> f32 {
        let credits = self.view.player(self.side).credits;
        let steps = self.hand().iter().filter_map(|card| {
            let (cost, payout) = (card.face?.printed_cost(), self.profile_of(card)?.payout);
            (1..=LONGEST_SAVING)
                .contains(&(cost - credits))
                .then(|| (payout - cost) as f32 / (cost - credits + 2) as f32)
        });
        steps.fold(0.0, f32::max)
    }

    fn stored_worth(&self, credits: f32, scene: &Scene) -> f32 {
        let waiting = scene.source.map_or(0, |card| card.counters.get(Counter::Credit));
        STORED_CREDIT * credits / (1 + waiting / 2) as f32
    }

    pub fn credit_worth(&self, side: Side) -> f32 {
        match self.view.player(side).credits {
            credits if credits < COMFORT.0 => SCARCE_CREDIT,
            credits if credits <= COMFORT.1 => 1.0,
            credits => ((COMFORT.1 * COMFORT.1) as f32 / (credits as f32 * credits as f32)).max(LEAST_CREDIT),
        }
    }

    pub fn safe_grip(&self) -> i32 {
        SAFE_GRIP + i32::from(self.menace() > DEADLY_MENACE)
    }

    pub fn damage_cost(&self, damage: f32, grip: i32) -> f32 {
        match grip as f32 - damage {
            _ if damage <= 0.0 => 0.0,
            left if left < 0.0 => GAME,
            left => DAMAGE * damage + THIN_GRIP * (SAFE_GRIP as f32 - left).clamp(0.0, damage),
        }
    }

    fn tag_cost(&self, scene: &Scene) -> f32 {
        let dangerous = match self.side {
            Side::Runner => scene.means.clicks == 0 || scene.means.credits < TAG_REMOVAL_PRICE,
            Side::Corp => {
                let punishes = |card: &CardView| self.profile_of(card).is_some_and(|it| it.punishes_tags);
                let ready = self.hand().iter().filter(|card| card.face.is_some_and(|it| it.card_type.is_played()));
                self.view.tags == 0 && self.view.corp.clicks > 1 && ready.chain(self.installed()).any(punishes)
            }
        };
        if dangerous { DANGEROUS_TAG } else { TAG }
    }

    pub fn draw_worth(&self, side: Side, cards: f32) -> f32 {
        if cards <= 0.0 {
            return 0.0;
        }
        let player = self.view.player(side);
        let (held, deck, whole) =
            (player.hand.count as i32, player.deck.count, (cards.ceil() as usize).min(MOST_DRAWS_WEIGHED));
        let seeking = || match side {
            Side::Runner => self.missing_breakers() > 0 || player.credits < COMFORT.0,
            Side::Corp => player.credits >= COMFORT.0,
        };
        // Spare copies would not be missed, so they are no reason to stop drawing.
        let spare = player.hand.known.iter().filter(|card| self.card_worth(card) <= SPARE_CARD).count() as i32;
        let nth = |nth: usize| match held + nth as i32 {
            _ if side == Side::Corp && nth >= deck => -GAME,
            _ if side == Side::Corp && deck - nth <= SHORT_DECK => RECKLESS_DRAW,
            _ if nth >= deck => 0.0,
            held if held - spare.min(MOST_SPARES_IGNORED) >= player.max_hand => SURPLUS_DRAW,
            held if side == Side::Runner && held < self.safe_grip() => URGENT_DRAW,
            _ if seeking() => SEEKING_DRAW,
            _ => PLAIN_DRAW,
        };
        (0..whole).map(nth).sum::<f32>() * cards / whole as f32
    }

    /// What its owner would lose with a card, where it is now.
    pub fn card_worth(&self, card: &CardView) -> f32 {
        let Some(face) = card.face else { return PLAIN_CARD };
        if !matches!(card.reference, CardRef::Table(_)) || face.card_type == CardType::Agenda {
            return self.holding_worth(&face);
        }
        let profile = self.profile(&face);
        match face.card_type {
            CardType::Ice => ICE_CARD + f32::from(card.faceup) * face.printed_cost() as f32,
            _ if profile.stock > 0 && card.faceup => STORED_CREDIT * card.counters.get(Counter::Credit) as f32,
            _ if profile.interfaces().next().is_some() && !profile.fragile => BREAKER + face.printed_cost() as f32,
            _ => profile.utility + STORED_CREDIT * card.counters.get(Counter::Credit) as f32,
        }
    }

    /// What a card is worth in hand.
    pub fn holding_worth(&self, card: &CardDef) -> f32 {
        let profile = self.profile(card);
        match card.card_type {
            CardType::Agenda => POINT * card.points.unwrap_or(0).max(1) as f32,
            CardType::Ice => ICE_CARD + f32::from(profile.ends_run),
            _ if profile.interfaces().next().is_some() => self.breaker_worth(card).max(SPARE_CARD),
            _ if self.is_redundant(card) => SPARE_CARD,
            _ if profile.is_economy() => ECONOMY_CARD,
            _ => PLAIN_CARD,
        }
    }

    /// Installing it would trash a card just like it.
    pub fn is_redundant(&self, card: &CardDef) -> bool {
        let clashes = |other: &CardDef| {
            (card.unique && other.index == card.index) || (card.has(Subtype::Console) && other.has(Subtype::Console))
        };
        self.installed().filter_map(|it| it.face).any(|other| clashes(&other))
    }

    /// What an icebreaker would add to the rig.
    pub fn breaker_worth(&self, card: &CardDef) -> f32 {
        let profile = self.profile(card);
        let handles = |subtype| profile.interfaces().any(|reach| reach.is_none_or(|it| it == subtype));
        let gaps = ICE_SUBTYPES.into_iter().filter(|&it| handles(it) && !self.can_break(it, !profile.fragile));
        let demand = |subtype| {
            let ice = self.view.servers.iter().flat_map(|server| &server.ice);
            ice.filter(|ice| ice.faceup && ice.face.is_some_and(|face| face.has(subtype))).count().min(2)
        };
        let worth = gaps.map(|subtype| BREAKER + BREAKER_IN_DEMAND * demand(subtype) as f32).fold(0.0, f32::max);
        if profile.fragile { worth * FRAGILE_SHARE } else { worth }
    }
}
