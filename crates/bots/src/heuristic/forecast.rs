//! What an ability would do if it resolved, with each player choosing in their own interest.

use rulebound_cardlang::{
    AbilityId, AbilityKind, Block, CardType, Cards, Cost, CostPart, Counter, Damage, Declaration, Destination, Effect,
    Fate, Quantity, Servers, Side, Statement, Target, Token, Verb,
};
use rulebound_netrunner::view::CardView;

use super::best;
use super::estimate::Scene;
use super::table::{ICE_SUBTYPES, Table, is_type, points, printed_cost};
use super::worth::POINT;

// What effects with no natural price are worth to whoever causes them, in credits.
const MINOR_EFFECT: f32 = 0.5;
const LASTING_EFFECT: f32 = 1.2;
const PREVENTION: f32 = 5.0;
const BYPASS: f32 = 2.5;
const SEARCH: f32 = 1.5;
const BREAKER_SEARCH: f32 = 4.0;
const FREE_INSTALL: f32 = 1.5;
const BAD_PUBLICITY: f32 = 4.0;
const COUNTER: f32 = 1.0;
const SABOTAGED_CARD: f32 = 1.5;
/// The extra cost of core damage, for each card by which the maximum hand size is already short of `ROOMY_GRIP`.
const SMALLER_GRIP: f32 = 2.0;
const ROOMY_GRIP: i32 = 5;
/// The price of a card that the view does not show.
const SOME_CARD: f32 = 2.0;
/// The share of a card's worth that is lost by revealing or derezzing it.
const SHOWN_SHARE: f32 = 0.2;

/// The expected effects of an ability. Pairs are indexed by side.
#[derive(Clone, Copy)]
pub struct Forecast<'a> {
    pub credits: [f32; 2],
    pub clicks: [f32; 2],
    pub draws: [f32; 2],
    pub damage: f32,
    pub tags: f32,
    /// The chance that the run ends.
    pub stop: f32,
    /// The Runner gets a chance to jack out.
    pub escape: bool,
    /// Credits placed on the ability's own card.
    pub stored: f32,
    pub advancements: f32,
    pub accesses: f32,
    pub run: Option<&'a Servers>,
    /// All other effects, in credits to the Runner.
    pub sundry: f32,
}

impl Forecast<'_> {
    pub const NOTHING: Self = Self {
        credits: [0.0; 2],
        clicks: [0.0; 2],
        draws: [0.0; 2],
        damage: 0.0,
        tags: 0.0,
        stop: 0.0,
        escape: false,
        stored: 0.0,
        advancements: 0.0,
        accesses: 0.0,
        run: None,
        sundry: 0.0,
    };

    pub fn add(&mut self, other: &Self, chance: f32) {
        for side in 0..2 {
            self.credits[side] += chance * other.credits[side];
            self.clicks[side] += chance * other.clicks[side];
            self.draws[side] += chance * other.draws[side];
        }
        self.damage += chance * other.damage;
        self.tags += chance * other.tags;
        self.stop = (self.stop + chance * other.stop).min(1.0);
        self.escape |= other.escape;
        self.stored += chance * other.stored;
        self.advancements += chance * other.advancements;
        self.accesses += chance * other.accesses;
        self.run = self.run.or(other.run);
        self.sundry += chance * other.sundry;
    }

    #[must_use]
    pub fn and(mut self, other: &Self) -> Self {
        self.add(other, 1.0);
        self
    }

    fn favour(&mut self, side: Side, credits: f32) {
        self.sundry += if side == Side::Runner { credits } else { -credits };
    }
}

impl<'a> Table<'a> {
    /// An ability's effects and, if it is a paid one, its cost.
    pub fn forecast_ability(&self, id: AbilityId, scene: &Scene<'a>) -> Forecast<'a> {
        let ability = &self.view.library[id];
        let scene = Scene { controller: ability.user.unwrap_or(scene.controller), ..*scene };
        let effects = self.forecast(&ability.body, &scene);
        match &ability.kind {
            AbilityKind::Paid { cost, .. } => effects.and(&self.forecast_cost(cost, scene.controller, &scene)),
            _ => effects,
        }
    }

    /// Those of some abilities that would apply, all together.
    pub fn forecast_all(&self, abilities: &[AbilityId], scene: &Scene<'a>) -> Forecast<'a> {
        let mut total = Forecast::NOTHING;
        for &id in abilities {
            let ability = &self.view.library[id];
            if ability.guard.as_ref().is_some_and(|guard| self.holds(guard, scene) == Some(false)) {
                continue;
            }
            match ability.kind {
                AbilityKind::Static(_) | AbilityKind::Paid { .. } => total.favour(scene.controller, LASTING_EFFECT),
                _ => total.add(&self.forecast(&ability.body, scene), 1.0),
            }
        }
        total
    }

    /// What playing the scene's source would do.
    pub fn forecast_play(&self, scene: &Scene<'a>) -> Forecast<'a> {
        let abilities = scene.source.and_then(|card| card.face).into_iter().flat_map(|face| &face.0.abilities);
        let printed = abilities.map(|&id| &self.view.library[id]);
        printed.fold(Forecast::NOTHING, |mut total, ability| {
            match ability.kind {
                AbilityKind::Play => total.add(&self.forecast(&ability.body, scene), 1.0),
                _ if ability.declarations().iter().all(|it| it.is_restriction()) => {}
                _ => total.favour(scene.controller, 2.0 * LASTING_EFFECT),
            }
            total
        })
    }

    pub fn forecast(&self, block: &'a Block, scene: &Scene<'a>) -> Forecast<'a> {
        let mut total = Forecast::NOTHING;
        for statement in block.iter().take_while(|statement| !self.chooses_nothing(statement, scene)) {
            self.add_statement(statement, scene, &mut total);
        }
        total
    }

    /// What follows a choice is taken to be about the chosen cards.
    fn chooses_nothing(&self, statement: &Statement, scene: &Scene<'a>) -> bool {
        let Statement::Instruction(effects) = statement else { return false };
        let [Effect { verb: Verb::Choose(target), .. }] = &effects[..] else { return false };
        self.cards(&target.cards, scene).is_some_and(|cards| cards.is_empty())
    }

    fn add_statement(&self, statement: &'a Statement, scene: &Scene<'a>, total: &mut Forecast<'a>) {
        let of = |block| self.forecast(block, scene);
        let player = |who: &Option<Side>| who.unwrap_or(scene.controller);
        let mut branch = |first, second, chance: f32| {
            total.add(&of(first), chance);
            total.add(&of(second), 1.0 - chance);
        };
        match statement {
            Statement::Instruction(effects) => effects.iter().for_each(|effect| self.add_effect(effect, scene, total)),
            Statement::Let { .. } | Statement::Again => {}
            Statement::If { condition, then, otherwise } => {
                branch(then, otherwise, self.holds(condition, scene).map_or(0.5, f32::from));
            }
            Statement::May { who, then, otherwise } => {
                let (accepted, declined) = (of(then), of(otherwise));
                match accepted.escape {
                    true => total.escape = true,
                    false => total.add(&self.preferred([accepted, declined], player(who), scene), 1.0),
                }
            }
            Statement::Pay { who, ways, paid, unpaid, forced } => {
                let (payer, paid) = (player(who), of(paid));
                let costs = ways.iter().map(|cost| self.forecast_cost(cost, payer, scene));
                let payable = costs.filter(|cost| self.can_pay(cost, payer, scene)).map(|cost| cost.and(&paid));
                let mut payable = payable.peekable();
                let declined = (!forced || payable.peek().is_none()).then(|| of(unpaid));
                total.add(&self.preferred(payable.chain(declined), payer, scene), 1.0);
            }
            Statement::Modes { who, modes, .. } => {
                total.add(&self.preferred(modes.iter().map(of), player(who), scene), 1.0);
            }
            Statement::Repeat { times, body, .. } => total.add(&of(body), self.amount(times, scene).max(0) as f32),
            Statement::Trace { base, success, failure, .. } => {
                let price = (self.amount(base, scene) - self.view.link).max(0);
                let beaten = Forecast { credits: [0.0, -price as f32], ..Forecast::NOTHING }.and(&of(failure));
                let choices = (price <= scene.means.credits).then_some(beaten).into_iter().chain([of(success)]);
                total.add(&self.preferred(choices, Side::Runner, scene), 1.0);
            }
            Statement::Psi { differ, matched, .. } => branch(differ, matched, 2.0 / 3.0),
        }
    }

    fn preferred(&self, choices: impl IntoIterator<Item = Forecast<'a>>, side: Side, scene: &Scene) -> Forecast<'a> {
        best(choices.into_iter().map(|it| (it, self.worth(&it, side, scene)))).map_or(Forecast::NOTHING, |(it, _)| it)
    }

    fn can_pay(&self, cost: &Forecast, payer: Side, scene: &Scene) -> bool {
        let (credits, clicks) = match payer {
            Side::Runner => (scene.means.credits, scene.means.clicks),
            Side::Corp => (self.view.corp.credits, self.view.corp.clicks),
        };
        -cost.credits[payer as usize] <= credits as f32 && -cost.clicks[payer as usize] <= clicks as f32
    }

    /// What the scene's source makes this seat pay, besides its printed cost, to steal, rez or play it.
    pub fn additional_cost(&self, scene: &Scene<'a>) -> Forecast<'a> {
        let abilities = scene.source.and_then(|card| card.face).into_iter().flat_map(|face| &face.0.abilities);
        abilities.flat_map(|&id| self.view.library[id].declarations()).fold(Forecast::NOTHING, |total, it| match it {
            Declaration::Additional { pattern, ways } if let (true, Some(cost)) = (pattern.own, ways.first()) => {
                total.and(&self.forecast_cost(cost, self.side, scene))
            }
            _ => total,
        })
    }

    pub fn forecast_cost(&self, cost: &Cost, payer: Side, scene: &Scene<'a>) -> Forecast<'a> {
        let (mut total, own) = (Forecast::NOTHING, payer as usize);
        let amount = |number| self.amount(number, scene) as f32;
        for part in cost {
            match part {
                CostPart::Credits { amount: credits, .. } => total.credits[own] -= amount(credits),
                CostPart::Discount { amount: credits, condition } => {
                    total.credits[own] += amount(credits) * self.holds(condition, scene).map_or(0.0, f32::from);
                }
                CostPart::SpendClicks(clicks) | CostPart::LoseClicks(clicks) => total.clicks[own] -= amount(clicks),
                CostPart::Counters(_, count) | CostPart::CountersFrom { amount: count, .. } => {
                    total.favour(payer, -COUNTER * amount(count))
                }
                CostPart::TakeTags(tags) => total.tags += amount(tags),
                CostPart::RemoveTags(tags) => total.tags -= amount(tags),
                CostPart::TakeBadPublicity(count) => total.favour(Side::Corp, -BAD_PUBLICITY * amount(count)),
                CostPart::RemoveBadPublicity(count) | CostPart::StoreBadPublicity(count) => {
                    total.favour(Side::Corp, BAD_PUBLICITY * amount(count))
                }
                CostPart::Damage(kind, damage) => self.add_damage(*kind, amount(damage), &mut total),
                CostPart::Cards { fate, count, from, .. } => {
                    let share =
                        if matches!(fate, Fate::Reveal | Fate::Derez | Fate::TurnFacedown) { SHOWN_SHARE } else { 1.0 };
                    let cheapest = self
                        .cards(from, scene)
                        .and_then(|cards| cards.into_iter().map(|card| self.card_worth(card)).reduce(f32::min));
                    total.favour(payer, -share * amount(count) * cheapest.unwrap_or(SOME_CARD));
                }
            }
        }
        total
    }

    fn add_damage(&self, kind: Damage, amount: f32, total: &mut Forecast) {
        total.damage += amount;
        if kind == Damage::Core {
            let lacking = (ROOMY_GRIP - self.view.runner.max_hand).max(0) as f32;
            total.favour(Side::Corp, amount * lacking * SMALLER_GRIP);
        }
    }

    fn add_effect(&self, effect: &'a Effect, scene: &Scene<'a>, total: &mut Forecast<'a>) {
        let actor = effect.who.unwrap_or(scene.controller);
        let (own, amount) = (actor as usize, |number| self.amount(number, scene).max(0) as f32);
        match &effect.verb {
            Verb::Gain(Token::Credits, credits) => total.credits[own] += amount(credits),
            Verb::Lose(Token::Credits, credits) => {
                let held = if actor == Side::Runner { scene.means.credits } else { self.view.corp.credits };
                total.credits[own] -= amount(credits).min(held as f32);
            }
            Verb::Gain(Token::Clicks, clicks) => total.clicks[own] += amount(clicks),
            Verb::Lose(Token::Clicks, clicks) => {
                let held = if actor == Side::Runner { scene.means.clicks } else { self.view.corp.clicks };
                total.clicks[own] -= amount(clicks).min(held as f32);
            }
            Verb::Gain(Token::Tags, tags) => total.tags += amount(tags),
            Verb::Lose(Token::Tags, tags) => total.tags -= amount(tags).min(self.view.tags as f32),
            Verb::Gain(Token::BadPublicity, count) => total.favour(Side::Runner, BAD_PUBLICITY * amount(count)),
            Verb::Lose(Token::BadPublicity, count) => {
                total.favour(Side::Corp, BAD_PUBLICITY * amount(count).min(self.view.bad_publicity as f32));
            }
            Verb::Place { counter: Counter::Credit, amount: credits, .. } => total.stored += amount(credits),
            Verb::Place { counter: Counter::Advancement, amount: count, .. } => total.advancements += amount(count),
            Verb::Place { amount: count, .. } => total.favour(actor, COUNTER * amount(count)),
            Verb::Charge(_) => total.favour(actor, COUNTER),
            Verb::Advance(_) => total.advancements += 1.0,
            Verb::Take { amount: credits, .. } => {
                let hosted = scene.source.map_or(0, |card| card.counters.get(Counter::Credit)) as f32;
                total.credits[own] += amount(credits).min(hosted) + std::mem::take(&mut total.stored);
            }
            Verb::Draw { amount: cards, both, .. } => {
                total.draws[own] += amount(cards);
                total.draws[1 - own] += f32::from(*both) * amount(cards);
            }
            Verb::Damage(kind, damage) => self.add_damage(*kind, amount(damage), total),
            Verb::Sabotage(cards) => total.favour(Side::Runner, SABOTAGED_CARD * amount(cards)),
            Verb::Trash(target) | Verb::Forfeit(target) | Verb::Add(target, Destination::Removed) => {
                total.favour(actor, self.removal_gain(target, actor, scene));
            }
            Verb::Add(target, Destination::Scored(side)) => {
                let most = self.cards(&target.cards, scene).into_iter().flatten().map(points).max();
                total.favour(*side, POINT * most.unwrap_or(0) as f32);
            }
            Verb::Add(target, Destination::DeckShuffled) if actor == Side::Corp => {
                let cards = self.cards(&target.cards, scene).into_iter().flatten();
                total.favour(actor, SOME_CARD * cards.map(points).sum::<i32>() as f32);
            }
            // Recycling a card puts off the draw of a new one, and could be repeated for ever. Only burying agendas pays.
            Verb::Add(target, place @ (Destination::DeckTop | Destination::DeckBottom))
                if let Some(cards) = self.own_discards(target, actor, scene) =>
            {
                let buried = actor == Side::Corp && matches!(place, Destination::DeckBottom);
                let saved = cards.into_iter().map(points).max().filter(|_| buried).unwrap_or(0);
                total.favour(actor, SOME_CARD * saved as f32 - MINOR_EFFECT);
            }
            Verb::Search(target) => total.favour(actor, self.search_worth(target, actor)),
            Verb::Install(install) if install.facedown => total.favour(actor, -MINOR_EFFECT),
            Verb::Install(_) | Verb::Play(..) => total.favour(actor, FREE_INSTALL),
            Verb::Rez(target, _) => {
                let cards = self.cards(&target.cards, scene).into_iter().flatten();
                total.favour(actor, cards.filter(|card| !card.faceup).map(printed_cost).max().unwrap_or(0) as f32);
            }
            Verb::Run { servers, linked, .. } => {
                total.run = Some(servers);
                total.add(&self.forecast_all(linked, scene), 1.0);
            }
            Verb::Linger { abilities, .. } | Verb::HostAsCondition { abilities, .. } => {
                total.add(&self.forecast_all(abilities, scene), 1.0);
            }
            Verb::Instead(ability) => total.add(&self.forecast_ability(*ability, scene), 1.0),
            Verb::EndRun | Verb::Redirect(_) => total.stop = 1.0,
            Verb::JackOut => total.escape = true,
            Verb::AccessMore(cards) => total.accesses += amount(cards),
            Verb::Reduce(credits) => total.credits[own] += amount(credits),
            Verb::Bypass => total.favour(Side::Runner, BYPASS),
            Verb::Prevent(_) => total.favour(actor, PREVENTION),
            // These gain nothing by themselves, and a free one could be repeated for ever.
            Verb::Modify { .. } | Verb::Break { .. } | Verb::Swap(..) | Verb::Host { .. } | Verb::Reveal(_) => {}
            Verb::Remove { .. } | Verb::Shuffle(_) | Verb::ArrangeIce(_) | Verb::EndActionPhase => {}
            verb if verb.only_chooses() => {}
            _ => total.favour(actor, MINOR_EFFECT),
        }
    }

    /// A target's cards, if there are some and all are in `actor`'s discard pile.
    fn own_discards(&self, target: &Target, actor: Side, scene: &Scene<'a>) -> Option<Vec<&'a CardView<'a>>> {
        let pile = &self.view.player(actor).discard.known;
        let discarded = |card: &&CardView| pile.iter().any(|it| it.reference == card.reference);
        self.cards(&target.cards, scene).filter(|cards| !cards.is_empty() && cards.iter().all(discarded))
    }

    /// What `actor` gains by getting rid of a target: the opponent's best card, or their own worst.
    fn removal_gain(&self, target: &Target, actor: Side, scene: &Scene<'a>) -> f32 {
        let Some(cards) = self.cards(&target.cards, scene) else { return 0.0 };
        let gains = cards.into_iter().map(|card| match is_type(card, CardType::Agenda) && actor == Side::Runner {
            true => 0.0,
            false if card.face.map_or(Side::Corp, |face| face.side()) == actor => -self.card_worth(card),
            false => self.card_worth(card),
        });
        match target.pick.as_ref().map(|pick| &pick.quantity) {
            None => gains.sum(),
            Some(Quantity::Any | Quantity::UpTo(_)) => gains.fold(0.0, f32::max),
            Some(_) => gains.reduce(f32::max).unwrap_or(0.0),
        }
    }

    fn search_worth(&self, target: &Target, actor: Side) -> f32 {
        if actor == Side::Corp || !matches!(target.cards, Cards::Filter(..)) {
            return SEARCH;
        }
        // The Runner's narrow searches are for the rig, which counts cards in the grip as found.
        let in_grip = |subtype| {
            let mut profiles = self.hand().iter().filter_map(|card| self.profile_of(card));
            profiles.any(|profile| profile.interfaces().any(|reach| reach == Some(subtype)))
        };
        let lacking = ICE_SUBTYPES.into_iter().any(|it| !self.can_break(it, true) && !in_grip(it));
        if lacking { BREAKER_SEARCH } else { 0.0 }
    }
}
