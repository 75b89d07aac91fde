//! A position as numbers, none of which names a card. It reads both sides' secrets, so the bot gives it only samples.
//!
//! The weights must be tuned again after any change here.

use std::cell::OnceCell;

use rulebound_cardlang::{CardDef, CardType, Counter, Side, Zone};
use rulebound_core::{Seat, Seated};
use rulebound_netrunner::inspect::Inspector;
use rulebound_netrunner::view::{CardView, PlayerView, ServerView};
use rulebound_netrunner::{Netrunner, Server};

use super::traits::{TRAITS, Traits, traits};
use crate::heuristic::estimate::Means;
use crate::heuristic::profile::{Profile, Profiles};
use crate::heuristic::table::{ICE_SUBTYPES, Table, advancements, is_type, points, printed_cost};

pub const FEATURES: usize = 263;
/// The Runner is taken to want to get into a server this much, in credits.
const STAKE: f32 = 25.0;
/// The credits that the Runner can click for before a run.
const SPARE_CREDITS: i32 = 2;

/// In credits, where a card in hand is one.
const INSTALLED_CARD: f32 = 2.0;
const POINT: f32 = 10.0;

/// Reads positions, remembering what it has worked out about each card.
#[derive(Default)]
pub struct Reader {
    profiles: Profiles,
    traits: Vec<OnceCell<Traits>>,
    features: Vec<f32>,
    /// The Corp's lead in credits, cards and points, in the position last read.
    pub material: f32,
}

struct Reading<'a> {
    table: &'a Table<'a>,
    secrets: Inspector<'a>,
    traits: &'a [OnceCell<Traits>],
    features: &'a mut Vec<f32>,
}

impl Reader {
    pub fn read(&mut self, game: &Netrunner) -> &[f32] {
        let seat = Seated::new(game, Seat(0));
        let view = seat.view();
        self.profiles.make_room(view.library);
        self.traits.resize_with(view.library.cards().len(), OnceCell::new);
        self.features.clear();
        let table = &Table::new(&seat, &view, &self.profiles, Side::Corp);
        let mut reading =
            Reading { table, secrets: game.inspect(), traits: &self.traits, features: &mut self.features };
        reading.standing();
        reading.servers();
        reading.corp_cards();
        reading.runner_cards();
        let means = |player: &PlayerView| {
            (player.credits.min(30) + player.hand.count.min(5) as i32) as f32 + POINT * player.points as f32
        };
        let installed: usize = view.servers.iter().map(|server| server.ice.len() + server.root.len()).sum();
        self.material =
            means(&view.corp) - means(&view.runner) + INSTALLED_CARD * (installed as f32 - table.rig.len() as f32);
        debug_assert_eq!(self.features.len(), FEATURES);
        &self.features
    }
}

fn faces<'a>(cards: impl Iterator<Item = &'a CardView<'a>> + Clone) -> impl Iterator<Item = &'a CardDef> + Clone {
    cards.filter_map(|card| Some(card.face?.0))
}

fn counters<'a>(cards: impl Iterator<Item = &'a CardView<'a>>, counter: Counter) -> i32 {
    cards.map(|card| card.counters.get(counter)).sum()
}

fn agenda_points<'a>(cards: impl Iterator<Item = &'a CardDef>) -> i32 {
    cards.filter_map(|card| card.points).sum()
}

fn share(part: i32, whole: usize) -> f32 {
    part as f32 / whole.max(1) as f32
}

impl<'a> Reading<'a> {
    fn push(&mut self, feature: impl Into<f32>) {
        self.features.push(feature.into().clamp(-4.0, 8.0));
    }

    /// An amount as one feature for each stretch up to a bound, since the first few often matter most.
    fn steps(&mut self, amount: i32, bounds: &[i32]) {
        for (&low, &high) in std::iter::once(&0).chain(bounds).zip(bounds) {
            self.push((amount.clamp(low, high) - low) as f32 / (high - low) as f32);
        }
    }

    fn count(
        &mut self,
        cards: impl Iterator<Item = &'a CardDef>,
        test: impl Fn(&CardDef, &Profile) -> bool,
        bounds: &[i32],
    ) {
        self.steps(cards.filter(|card| test(card, self.table.profile(card))).count() as i32, bounds);
    }

    fn sum_traits(&mut self, cards: impl Iterator<Item = &'a CardDef>, scale: f32) {
        let mut sums = [0.0; TRAITS];
        for card in cards {
            let own = self.traits[usize::from(card.index.card)].get_or_init(|| traits(card, self.table.view.library));
            sums.iter_mut().zip(own).for_each(|(sum, amount)| *sum += amount);
        }
        // Each further copy of an effect adds less.
        sums.into_iter().for_each(|sum| self.push((1.0 + sum * scale).sqrt() - 1.0));
    }

    fn standing(&mut self) {
        let view = self.table.view;
        self.push(view.active_side == Side::Runner);
        self.steps(view.turn as i32, &[8, 40]);
        for player in [&view.corp, &view.runner] {
            self.steps(player.points_to_win - player.points, &[1, 2, 3, 4, 5, 6, 7]);
            self.steps(player.credits, &[2, 5, 9, 15, 30]);
            self.steps(player.hand.count as i32, &[1, 2, 3, 4, 6, 9]);
            self.steps(player.deck.count as i32, &[3, 10, 45]);
            self.push((player.max_hand - 5) as f32 / 2.0);
            self.push(player.identity.flipped);
            self.steps(player.identity.counters.iter().map(|it| it.1).sum(), &[4]);
        }
        self.steps(view.tags, &[1, 2, 4, 10]);
        self.steps(view.bad_publicity, &[3]);
        self.push((view.corp.clicks.max(view.runner.clicks) - 3) as f32);
    }

    /// The Runner's chance of getting in, and the credits that it would cost.
    fn entry(&self, server: &'a ServerView<'a>, rez_funds: i32) -> (f32, f32) {
        let means = self.table.means();
        let means = Means { credits: means.credits + SPARE_CREDITS, clicks: 1, ..means };
        let trip = self.table.trip(server, server.ice.len(), means, STAKE, rez_funds);
        (trip.chance, trip.toll.clamp(0.0, 20.0))
    }

    /// Returns the Runner's chance of getting in.
    fn defence(&mut self, server: Option<&'a ServerView<'a>>) -> f32 {
        let (table, ice) = (self.table, server.map_or(&[][..], |server| &server.ice));
        let (chance, toll) = server.map_or((1.0, 0.0), |server| self.entry(server, table.view.corp.credits));
        let is_answered = |card: &CardDef| ICE_SUBTYPES.iter().any(|&it| card.has(it) && table.can_break(it, true));
        self.push(chance);
        self.push(toll / 5.0);
        self.steps(ice.len() as i32, &[1, 2, 5]);
        self.count(faces(ice.iter()), |card, profile| profile.ends_run && !is_answered(card), &[1]);
        self.count(faces(ice.iter()), |_, profile| profile.ends_run, &[2]);
        for rezzed in [true, false] {
            self.steps(ice.iter().filter(|it| it.faceup == rezzed).map(printed_cost).sum(), &[14]);
        }
        self.steps(
            server.map_or(0, |it| it.root.iter().filter(|it| is_type(it, CardType::Upgrade)).count() as i32),
            &[2],
        );
        chance
    }

    fn servers(&mut self) {
        let view = self.table.view;
        for (server, zone) in [(Server::HQ, Zone::Hq), (Server::RD, Zone::Rd)] {
            let (chance, cards) = (self.defence(view.server(server)), self.secrets.faces(zone));
            let density = share(agenda_points(cards.clone()), cards.len());
            self.push(density);
            self.push(density * chance);
        }
        let buried = agenda_points(self.secrets.faces(Zone::Archives));
        let open =
            view.server(Server::ARCHIVES).filter(|_| buried > 0).map_or(0.0, |it| self.entry(it, view.corp.credits).0);
        self.push(buried as f32 / 2.0);
        self.push(buried as f32 / 2.0 * open);

        let remotes = || view.servers.iter().filter(|server| server.server.is_remote());
        let scoring = remotes().rev().max_by_key(|server| server.ice.len());
        let chance = self.defence(scoring);
        self.push((1.0 - chance) * agenda_points(self.secrets.faces(Zone::Hq)).min(4) as f32 / 2.0);
        self.push(scoring.is_some_and(|server| server.root.iter().any(|it| is_type(it, CardType::Asset))));
        self.steps(
            remotes().map(|it| it.ice.len()).sum::<usize>() as i32 - scoring.map_or(0, |it| it.ice.len() as i32),
            &[3],
        );
        self.installed_agendas();
    }

    fn installed_agendas(&mut self) {
        let (table, mut sums) = (self.table, [0.0; 11]);
        let corp = &table.view.corp;
        for server in &table.view.servers {
            for agenda in server.root.iter().filter(|card| is_type(card, CardType::Agenda)) {
                let (worth, left) =
                    (points(agenda) as f32 / 2.0, agenda.requirement.unwrap_or(0) - advancements(agenda));
                let (open, toll) = self.entry(server, corp.credits);
                let (ready, advanced) = (f32::from(left <= corp.credits.min(3)), f32::from(advancements(agenda) > 0));
                let [wins, loses] = Side::BOTH.map(|side| f32::from(table.wins_with(side, points(agenda))));
                let parts = [
                    worth,
                    worth * ready,
                    worth * open,
                    worth * open * advanced,
                    worth * ready * (1.0 - open),
                    worth * f32::from(server.ice.is_empty()),
                    left.max(0) as f32 / 3.0,
                    open * toll / 5.0,
                    wins * ready,
                    wins * ready * (1.0 - open),
                    loses * open,
                ];
                sums.iter_mut().zip(parts).for_each(|(sum, part)| *sum += part);
            }
        }
        sums.into_iter().for_each(|sum| self.push(sum));
    }

    fn corp_cards(&mut self) {
        let (table, view) = (self.table, self.table.view);
        let roots = view.servers.iter().flat_map(|it| &it.root).filter(|card| !is_type(card, CardType::Agenda));
        let ice = view.servers.iter().flat_map(|server| &server.ice);
        for rezzed in [true, false] {
            let cards = roots.clone().filter(move |card| card.faceup == rezzed);
            self.steps(cards.clone().count() as i32, &[2, 8]);
            self.push(faces(cards.clone()).map(|card| table.profile(card).utility).sum::<f32>() / 8.0);
            self.steps(faces(cards.clone()).filter_map(|card| card.trash_cost).sum(), &[16]);
            let more = view.corp.scored.iter().chain([&view.corp.identity]).filter(move |_| rezzed);
            self.sum_traits(faces(cards.chain(more)), 1.0);
        }
        let traps = roots.clone().filter(|card| table.profile_of(card).is_some_and(Profile::is_trap));
        self.steps(traps.clone().count() as i32, &[2]);
        self.steps(counters(traps, Counter::Advancement), &[2, 5]);
        self.steps(counters(roots.clone(), Counter::Credit), &[20]);
        self.steps(counters(roots.chain(&view.corp.scored), Counter::Power), &[10]);
        self.steps(counters(ice.clone(), Counter::Advancement), &[6]);
        self.steps(ice.clone().filter(|card| card.faceup).count() as i32, &[8]);
        self.sum_traits(faces(ice), 0.5);

        let hand = self.secrets.faces(Zone::Hq);
        let is_playable = |card: &CardDef| card.printed_cost() <= view.corp.credits;
        self.steps(agenda_points(hand.clone()), &[2, 4, 9]);
        self.count(hand.clone(), |card, _| card.requirement.is_some_and(|it| it <= 3), &[1]);
        self.count(hand.clone(), |card, _| card.card_type == CardType::Ice, &[1, 4]);
        self.count(hand.clone(), |card, _| card.card_type == CardType::Asset, &[3]);
        self.count(hand.clone(), |card, profile| profile.is_economy() && is_playable(card), &[2]);
        self.count(hand.clone(), |_, profile| profile.punishes_tags, &[2]);
        self.count(hand.clone(), |card, profile| profile.punishes_tags && view.tags > 0 && is_playable(card), &[2]);
        self.sum_traits(hand.filter(|card| card.card_type.is_played()), 1.0);
        let deck = self.secrets.faces(Zone::Rd);
        self.push(3.0 * share(deck.clone().filter(|card| card.card_type == CardType::Ice).count() as i32, deck.len()));
        self.sum_traits(deck.clone(), share(5, deck.len()));
    }

    fn runner_cards(&mut self) {
        let (table, view) = (self.table, self.table.view);
        let (grip, stack, rig) =
            (self.secrets.faces(Zone::Grip), self.secrets.faces(Zone::Stack), table.rig.iter().copied());
        let missing = ICE_SUBTYPES.map(|subtype| (!table.can_break(subtype, true)).then_some(subtype));
        let fills_gap = |_: &CardDef, profile: &Profile| {
            profile.interfaces().any(|reach| missing.iter().flatten().any(|&it| reach.is_none_or(|reach| reach == it)))
        };
        missing.iter().for_each(|gap| self.push(gap.is_some()));
        self.count(grip.clone(), fills_gap, &[1, 3]);
        self.count(stack.clone(), fills_gap, &[6]);
        self.count(faces(rig.clone()), |_, profile| profile.fragile, &[1]);
        self.count(faces(rig.clone()), |card, _| card.card_type == CardType::Resource, &[5]);
        self.steps(rig.clone().count() as i32, &[3, 12]);
        self.steps(rig.clone().map(printed_cost).sum(), &[25]);
        self.push(faces(rig.clone()).map(|card| table.profile(card).utility).sum::<f32>() / 15.0);
        for (counter, most) in [(Counter::Credit, 20), (Counter::Virus, 12), (Counter::Power, 8)] {
            self.steps(counters(rig.clone(), counter), &[most]);
        }
        self.steps(view.free_memory, &[3]);
        self.sum_traits(faces(rig.chain([&view.runner.identity])), 1.0);
        self.count(
            grip.clone(),
            |card, profile| profile.is_economy() && card.printed_cost() <= view.runner.credits,
            &[2],
        );
        self.count(grip.clone(), |card, _| table.is_redundant(card), &[2]);
        self.sum_traits(grip, 0.5);
        self.sum_traits(stack.clone(), share(5, stack.len()));
    }
}
