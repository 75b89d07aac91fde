//! A view as text, for the terminal.

use std::fmt::{Display, Formatter, Result};

use super::phrases::{counted, forces, listed, spice_at};
use crate::{Faction, LeaderView, PlayerView, SideView, View};

impl Display for View {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "Turn {}, {}.", self.turn, <&str>::from(self.phase))?;
        self.storm.iter().try_for_each(|sector| write!(f, " The storm is in sector {sector}."))?;
        self.storm_distance.iter().try_for_each(|distance| write!(f, " It will move {distance}."))?;
        writeln!(f, "{}", if self.wall_stands { "" } else { " The Shield Wall is destroyed." })?;
        if !self.spice.is_empty() {
            writeln!(f, "Spice: {}.", listed(self.spice.iter().copied().map(spice_at), ", "))?;
        }
        self.next_spice_card.iter().try_for_each(|card| writeln!(f, "The next spice card is {card}."))?;
        self.players.iter().try_for_each(|player| write!(f, "{player}"))?;
        self.expansion.iter().flat_map(|it| it.lines()).try_for_each(|line| writeln!(f, "{line}"))?;
        if let Some(auction) = self.auction.filter(|auction| auction.number > 0) {
            write!(f, "Lot {} of {}", auction.number, auction.lots)?;
            auction.card.iter().try_for_each(|card| write!(f, " is {card}"))?;
            auction.bid.iter().try_for_each(|(bidder, amount)| write!(f, "; {bidder} has bid {amount}"))?;
            writeln!(f, ".")?;
        }
        if let Some(battle) = &self.battle {
            writeln!(f, "Battle in {}:", battle.territory)?;
            battle.sides.iter().try_for_each(|side| writeln!(f, "  {side}"))?;
        }
        self.promises.iter().try_for_each(|promise| writeln!(f, "Binding: {promise}."))?;
        self.spent
            .iter()
            .try_for_each(|it| writeln!(f, "{} has discarded {} to {}.", it.faction, it.card, it.spent_on))?;
        self.prompt.iter().try_for_each(|prompt| writeln!(f, "{prompt}"))
    }
}

impl Display for PlayerView {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let faction = self.faction;
        write!(f, "{faction}")?;
        self.ally.iter().try_for_each(|ally| write!(f, ", allied with {ally}"))?;
        let [held, needed] = self.strongholds;
        writeln!(f, ": {held} of {needed} strongholds, {}", counted(self.cards, "card", "cards"))?;
        writeln!(f, "  Reserve: {}. Tanks: {}.", forces(faction, self.reserve), forces(faction, self.tanks))?;
        for group in &self.groups {
            let role = if self.advisors.contains(group.location.territory()) { ", as advisors" } else { "" };
            writeln!(f, "  {}: {}{role}", group.location, forces(faction, group.forces))?;
        }
        writeln!(f, "  Leaders: {}", listed(&self.leaders, ", "))?;
        if self.bribes > 0 {
            writeln!(f, "  Bribes to collect: {}", self.bribes)?;
        }
        self.pledge
            .iter()
            .filter(|&&it| it > 0)
            .try_for_each(|pledge| writeln!(f, "  Pledged to the ally: {pledge}"))?;
        let Some(secrets) = &self.secrets else { return Ok(()) };
        let lists = [listed(&secrets.hand, ", "), listed(&secrets.traitors, ", ")];
        let [hand, traitors] = lists.map(|list| if list.is_empty() { "none".into() } else { list });
        writeln!(f, "  Spice: {}. Hand: {hand}. Traitors: {traitors}.", secrets.spice)?;
        secrets.prediction.iter().try_for_each(|it| writeln!(f, "  Prediction: {} on turn {}", it.faction, it.turn))
    }
}

impl Display for LeaderView {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "{} {}", self.leader, self.leader.strength())?;
        match (self.dead, self.captor, self.fought) {
            (true, ..) => write!(f, " (dead)"),
            (_, Some(_), _) => write!(f, " (captive)"),
            _ if self.master.is_some_and(|it| it != self.leader.faction()) && self.leader.is_one_of_five() => {
                write!(f, " (ghola)")
            }
            (.., Some(territory)) => write!(f, " (fought in {territory})"),
            _ => Ok(()),
        }
    }
}

impl Display for SideView {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let fighter = self.partner.filter(|_| self.faction == Faction::Ecaz).unwrap_or(self.faction);
        write!(f, "{} with {}", self.faction, forces(fighter, self.forces))?;
        self.partner.iter().try_for_each(|partner| write!(f, ", beside {partner}"))?;
        self.voice.iter().try_for_each(|order| write!(f, "; Voice: {order}"))?;
        self.told_part.iter().try_for_each(|part| write!(f, "; foreseen: {part}"))?;
        self.plan.iter().try_for_each(|plan| write!(f, "; {}: {plan}", if self.sealed { "plan" } else { "so far" }))
    }
}
