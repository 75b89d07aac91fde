//! One decision's view, with the look-ups that every part of the bot needs.

use std::cell::{OnceCell, RefCell};

use rulebound_cardlang::{CardDef, CardType, Counter, Side, Subtype};
use rulebound_core::Seated;
use rulebound_netrunner::view::{CardView, ServerView};
use rulebound_netrunner::{CardRef, Move, Netrunner, View};

use super::best;
use super::profile::{Profile, Profiles};

/// What is assumed of a Corp's deck, with the weight of this many cards seen.
const USUAL_MENACE: f32 = 0.1;
const PRIOR_CARDS: f32 = 4.0;

pub const ICE_SUBTYPES: [Subtype; 3] = [Subtype::Barrier, Subtype::CodeGate, Subtype::Sentry];

pub struct Table<'a> {
    seat: &'a Seated<'a, Netrunner>,
    profiles: &'a Profiles,
    pub view: &'a View<'a>,
    pub side: Side,
    /// The Runner's active installed cards, wherever they are hosted.
    pub rig: Vec<&'a CardView<'a>>,
    /// How much the Runner fears a trap in a remote, where 1 is usual.
    pub caution: f32,
    menace: OnceCell<f32>,
    /// The scores from which the last best option was chosen.
    pub scores: RefCell<Vec<(Move, f32)>>,
}

impl<'a> Table<'a> {
    pub fn new(seat: &'a Seated<'a, Netrunner>, view: &'a View<'a>, profiles: &'a Profiles, side: Side) -> Self {
        let hosts = view.rig.iter().chain(view.servers.iter().flat_map(|server| &server.ice));
        let cards = view.rig.iter().chain(hosts.flat_map(|host| &host.hosted));
        let rig = cards.filter(|card| card.faceup && card.face.is_some_and(|it| it.side() == Side::Runner)).collect();
        Self { seat, profiles, view, side, rig, caution: 1.0, menace: OnceCell::new(), scores: RefCell::default() }
    }

    /// The share of the Corp's cards that do damage, ice aside, going by those that are faceup.
    pub fn menace(&self) -> f32 {
        *self.menace.get_or_init(|| {
            let (view, corp) = (self.view, &self.view.corp);
            let roots = view.servers.iter().flat_map(|server| &server.root);
            let cards = roots.chain(&corp.discard.known).chain(&corp.scored).chain(&view.runner.scored);
            let shown = cards.filter(|card| card.faceup).filter_map(|card| Some(card.face?.0));
            let recalled = view.clues.iter().map(|clue| clue.card.0).filter(|card| card.side() == Side::Corp);
            let (seen, harmful) = shown.chain(recalled).fold((0.0, 0.0), |(seen, harmful), card| {
                (seen + 1.0, harmful + f32::from(self.profile(card).damage > 0))
            });
            (harmful + USUAL_MENACE * PRIOR_CARDS) / (seen + PRIOR_CARDS)
        })
    }

    pub fn options(&self) -> &'a [Move] {
        self.seat.options()
    }

    /// The option with the highest score, among those that get one.
    pub fn best_option(&self, mut score: impl FnMut(Move) -> Option<f32>) -> Option<Move> {
        let mut scores = self.scores.take();
        scores.clear();
        scores.extend(self.options().iter().filter_map(|&option| Some((option, score(option)?))));
        let choice = best(scores.iter().copied()).map(|(option, _)| option);
        self.scores.replace(scores);
        choice
    }

    /// The credits that an option costs.
    pub fn price(&self, option: Move) -> i32 {
        self.seat.quote(option).map_or(0, |quote| quote.credits)
    }

    pub fn is_idle(&self, option: Move) -> bool {
        self.seat.quote(option).is_ok_and(|quote| quote.idle)
    }

    /// The card that an option is about, even one that the view does not show, as in a search.
    pub fn face_of(&self, option: Move) -> Option<&'a CardDef> {
        self.seat.quote(option).ok()?.card.map(|face| face.0)
    }

    pub fn profile(&self, card: &CardDef) -> &'a Profile {
        self.profiles.get(card, self.view.library)
    }

    pub fn profile_of(&self, card: &CardView) -> Option<&'a Profile> {
        card.face.map(|face| self.profile(&face))
    }

    pub fn hand(&self) -> &'a [CardView<'a>] {
        &self.view.player(self.side).hand.known
    }

    pub fn installed(&self) -> impl Iterator<Item = &'a CardView<'a>> {
        let corp = self.view.servers.iter().flat_map(|server| server.ice.iter().chain(&server.root));
        corp.chain(self.rig.iter().copied())
    }

    pub fn card(&self, reference: CardRef) -> Option<&'a CardView<'a>> {
        let likely = self.hand().iter().chain(self.installed()).find(|card| card.reference == reference);
        likely.or_else(|| self.view.card(reference))
    }

    pub fn server_of(&self, card: &CardView) -> Option<&'a ServerView<'a>> {
        let holds =
            |server: &&ServerView| server.ice.iter().chain(&server.root).any(|it| it.reference == card.reference);
        self.view.servers.iter().find(holds)
    }

    pub fn attacked(&self) -> Option<&'a ServerView<'a>> {
        self.view.server(self.view.run?.server)
    }

    /// Whether an installed icebreaker handles this subtype. With `lasting`, one that survives being used.
    pub fn can_break(&self, subtype: Subtype, lasting: bool) -> bool {
        let mut profiles = self.rig.iter().filter_map(|card| self.profile_of(card));
        profiles.any(|it| !(lasting && it.fragile) && it.interfaces().any(|reach| reach.is_none_or(|it| it == subtype)))
    }

    /// How many of the three kinds of ice the Runner has no lasting answer to.
    pub fn missing_breakers(&self) -> usize {
        ICE_SUBTYPES.into_iter().filter(|&subtype| !self.can_break(subtype, true)).count()
    }

    pub fn wins_with(&self, side: Side, points: i32) -> bool {
        self.view.player(side).points + points >= self.view.player(side).points_to_win
    }
}

pub fn is_type(card: &CardView, card_type: CardType) -> bool {
    card.face.is_some_and(|face| face.card_type == card_type)
}

pub fn points(card: &CardView) -> i32 {
    card.points.or_else(|| card.face?.points).unwrap_or(0)
}

pub fn advancements(card: &CardView) -> i32 {
    card.counters.get(Counter::Advancement)
}

pub fn printed_cost(card: &CardView) -> i32 {
    card.face.map_or(0, |face| face.printed_cost())
}
