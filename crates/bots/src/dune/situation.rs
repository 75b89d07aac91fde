//! One decision's view, with the look-ups and exchange rates that every part of the bot needs.

use rulebound_core::Seated;
use rulebound_dune::{
    Card, Class, Dune, Faction, Forces, Leader, Locations, Move, PlayerView, Rules, Secrets, Territory, View,
};

use crate::heuristic::best;

/// What a force is worth, in nominal spice.
pub const FORCE: f32 = 1.1;

pub struct Situation<'a> {
    seat: &'a Seated<'a, Dune>,
    pub view: &'a View,
    pub me: &'a PlayerView,
    pub secrets: &'a Secrets,
}

impl<'a> Situation<'a> {
    pub fn new(seat: &'a Seated<'a, Dune>, view: &'a View) -> Option<Self> {
        let me = view.player(view.me?)?;
        Some(Self { seat, view, me, secrets: me.secrets.as_ref()? })
    }

    pub fn options(&self) -> &'a [Move] {
        self.seat.options()
    }

    /// The option with the highest score, among those that get one.
    pub fn best_option(&self, mut score: impl FnMut(Move) -> Option<f32>) -> Option<Move> {
        best(self.options().iter().filter_map(|&option| Some((option, score(option)?)))).map(|(option, _)| option)
    }

    /// Like [`Self::best_option`], among those that score above 0.
    pub fn gainful_option(&self, mut score: impl FnMut(Move) -> Option<f32>) -> Option<Move> {
        self.best_option(|option| score(option).filter(|&gain| gain > 0.0))
    }

    pub fn price(&self, option: Move) -> u16 {
        self.seat.quote(option).map_or(0, |quote| quote.spice)
    }

    pub fn is_advanced(&self) -> bool {
        self.view.rules == Rules::Advanced
    }

    /// Whether its forces can stand with its ally's.
    pub fn cohabits(&self) -> bool {
        self.is_on_my_side(Faction::Ecaz)
    }

    pub fn is_on_my_side(&self, faction: Faction) -> bool {
        faction == self.me.faction || Some(faction) == self.me.ally
    }

    pub fn ally(&self) -> Option<&'a PlayerView> {
        self.view.player(self.me.ally?)
    }

    pub fn enemies(&self) -> impl Iterator<Item = &'a PlayerView> {
        self.view.players.iter().filter(|player| !self.is_on_my_side(player.faction))
    }

    /// Its own spice and what its ally has set aside for it.
    pub fn funds(&self) -> u16 {
        self.secrets.spice + self.ally().and_then(|ally| ally.pledge).unwrap_or(0)
    }

    /// One spice is worth more to the poor.
    pub fn spice_worth(&self) -> f32 {
        match self.secrets.spice {
            0..6 => 0.8,
            6..14 => 0.6,
            _ => 0.35,
        }
    }

    pub fn holds(&self, class: Class) -> bool {
        self.secrets.hand.iter().any(|card| card.is_of(class))
    }

    /// What is lost by spending a card as a Karama. The Bene Gesserit can spend Worthless ones.
    pub fn karama_cost(&self, card: Card) -> f32 {
        if card == Card::Karama { 3.0 } else { 1.0 }
    }

    /// The forces that the storm or a worm would take from the enemy in an area, less twice those of this side.
    pub fn toll(&self, area: Locations) -> f32 {
        let weight = |player: &PlayerView| if self.is_on_my_side(player.faction) { -2.0 } else { 1.0 };
        self.view.players.iter().map(|player| weight(player) * f32::from(within(player, area).count())).sum()
    }
}

pub fn accept_if(yes: bool) -> Move {
    if yes { Move::Accept } else { Move::Pass }
}

pub fn within(player: &PlayerView, area: Locations) -> Forces {
    player.groups.iter().filter(|group| area.contains(group.location)).map(|group| group.forces).sum()
}

/// A player's forces in a territory, unless they are advisors.
pub fn fighters(player: &PlayerView, territory: Territory) -> Forces {
    if player.advisors.contains(territory) { Forces::NONE } else { within(player, territory.locations()) }
}

/// The player's own leaders who seem free to fight in a territory, or with `None` who have not fought at all.
pub fn leaders(player: &PlayerView, territory: Option<Territory>) -> impl Iterator<Item = Leader> {
    let present = player
        .leaders
        .iter()
        .filter(|it| !it.dead && it.captor.is_none() && it.master.is_none_or(|it| it == player.faction));
    present.filter(move |it| it.fought.is_none() || it.fought == territory).map(|it| it.leader)
}

pub fn best_leader(player: &PlayerView, territory: Option<Territory>) -> u8 {
    leaders(player, territory).map(Leader::strength).max().unwrap_or(0)
}
