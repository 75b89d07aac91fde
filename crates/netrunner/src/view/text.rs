//! A view as a board in text.

use std::fmt::{self, Display, Formatter};

use rulebound_cardlang::{Side, Zone};

use super::{CardView, PileView, PlayerView, View, counted};
use crate::{CardRef, Phase};

impl Display for CardView<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(self.face.map_or("?", |face| &face.0.title))?;
        let mut notes = Vec::new();
        match self.reference {
            CardRef::Table(label) => {
                write!(f, " [{}]", label.0)?;
                notes.extend((!self.faceup && self.face.is_some()).then(|| "facedown".to_owned()));
            }
            CardRef::Deck { depth, .. } => notes.push(format!("number {} from the top", depth + 1)),
            CardRef::Pile { zone: Zone::Archives, faceup: false, .. } => notes.push("facedown".into()),
            CardRef::Pile { .. } | CardRef::Unseen(_) => {}
        }
        notes.extend(self.flipped.then(|| "flipped".to_owned()));
        notes.extend(self.strength.map(|strength| format!("strength {strength}")));
        notes.extend(self.points.map(|points| counted(points, "point")));
        notes.extend(self.requirement.map(|requirement| format!("needs {requirement}")));
        notes.extend(
            self.counters.iter().map(|(counter, count)| format!("{count} {}", counter.word().replace('_', " "))),
        );
        notes.extend(self.hosted.iter().map(|guest| format!("hosting {guest}")));
        if notes.is_empty() { Ok(()) } else { write!(f, " ({})", notes.join(", ")) }
    }
}

fn listed(cards: &[CardView]) -> String {
    cards.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

fn write_row(f: &mut Formatter<'_>, heading: &str, cards: &[CardView]) -> fmt::Result {
    if cards.is_empty() { Ok(()) } else { writeln!(f, "  {heading:<10} {}", listed(cards)) }
}

fn write_pile(f: &mut Formatter<'_>, heading: &str, pile: &PileView) -> fmt::Result {
    let known = if pile.known.is_empty() { String::new() } else { format!(": {}", listed(&pile.known)) };
    writeln!(f, "  {heading:<10} {}{known}", counted(pile.count as i64, "card"))
}

impl View<'_> {
    fn write_player(&self, f: &mut Formatter<'_>, side: Side) -> fmt::Result {
        let player: &PlayerView = self.player(side);
        let you = if self.seat == Some(side) { " (you)" } else { "" };
        writeln!(f, "{}{you}: {}", side.name().to_uppercase(), player.identity.face.map_or("", |face| &face.0.title))?;
        let mut figures = vec![counted(player.credits, "credit"), counted(player.clicks, "click")];
        figures.extend([
            format!("{} of {} points", player.points, player.points_to_win),
            format!("hand size {}", player.max_hand),
        ]);
        let some = |count: i32, text: String| (count != 0).then_some(text);
        if side == Side::Corp {
            figures.extend(some(self.bad_publicity, format!("{} bad publicity", self.bad_publicity)));
        } else {
            figures.push(format!("{} free memory", self.free_memory));
            figures.extend(some(self.link, format!("{} link", self.link)));
            figures.extend(some(self.tags, counted(self.tags, "tag")));
            figures.extend(some(self.core_damage, format!("{} core damage", self.core_damage)));
            figures.extend(self.mark.map(|mark| format!("mark {mark}")));
        }
        writeln!(f, "  {}", figures.join(", "))?;
        let headings = [["HQ", "R&D", "Archives"], ["Grip", "Stack", "Heap"]][side as usize];
        headings
            .into_iter()
            .zip([&player.hand, &player.deck, &player.discard])
            .try_for_each(|(heading, pile)| write_pile(f, heading, pile))?;
        let occasional = [("Set aside", &player.set_aside), ("Removed", &player.removed)];
        occasional
            .into_iter()
            .filter(|(_, pile)| pile.count > 0)
            .try_for_each(|(heading, pile)| write_pile(f, heading, pile))?;
        write_row(f, "Scored", &player.scored)?;
        write_row(f, "In play", &player.in_play)
    }

    fn write_servers(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "SERVERS (ice from the outermost in)")?;
        for server in &self.servers {
            let ice = server.ice.iter().rev().map(|ice| format!("{ice} > "));
            let root =
                if server.root.is_empty() { "empty root".into() } else { format!("root: {}", listed(&server.root)) };
            writeln!(f, "  {:<10} {}{root}", server.server.to_string(), ice.collect::<String>())?;
        }
        Ok(())
    }

    fn write_run(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(run) = self.run {
            let doing = match run.phase {
                Phase::Initiation => "beginning",
                Phase::Approach => "approaching ice",
                Phase::Encounter => "encountering ice",
                Phase::Movement => "moving inward",
                Phase::Success => "at the server",
                Phase::Ends | Phase::Over => "ending",
            };
            let at = run
                .at
                .map_or(String::new(), |label| format!(", at [{}] with {} more ice beyond", label.0, run.ice_ahead));
            let fund = if run.bad_publicity_fund > 0 {
                format!(", {} from bad publicity", counted(run.bad_publicity_fund, "credit"))
            } else {
                String::new()
            };
            writeln!(f, "RUN on {}: {doing}{at}{fund}", run.server)?;
        }
        if let Some(ice) = &self.encounter {
            writeln!(f, "ENCOUNTER with {ice}")?;
            for (number, subroutine) in (1..).zip(&ice.subroutines) {
                let status = if subroutine.broken {
                    " (broken)"
                } else if subroutine.resolved {
                    " (resolved)"
                } else {
                    ""
                };
                writeln!(f, "  {number} {}{status}", subroutine.text)?;
            }
        }
        if let Some(trace) = self.trace {
            writeln!(
                f,
                "TRACE of strength {} against link {}",
                trace.base.saturating_add(trace.corp_bid.unwrap_or(0)),
                self.link
            )?;
        }
        self.accessed.iter().try_for_each(|card| writeln!(f, "ACCESSING {card}"))
    }
}

impl Display for View<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.turn {
            0 => writeln!(f, "=== Before the game ===")?,
            turn => writeln!(f, "=== The {}'s turn {} ===", self.active_side.name(), turn.div_ceil(2))?,
        }
        self.write_player(f, Side::Corp)?;
        self.write_servers(f)?;
        self.write_player(f, Side::Runner)?;
        write_row(f, "Rig", &self.rig)?;
        let in_hand = self.clues.iter().filter(|clue| matches!(clue.zones[..], [zone] if zone.is_hand()));
        let in_hand: Vec<&str> = in_hand.map(|clue| clue.card.0.title.as_str()).collect();
        if !in_hand.is_empty() {
            writeln!(f, "KNOWN in the opponent's hand: {}", in_hand.join(", "))?;
        }
        for effect in &self.effects {
            let chosen =
                if effect.chosen.is_empty() { String::new() } else { format!(" ({})", effect.chosen.join(", ")) };
            writeln!(f, "EFFECT of {}{chosen}: {}", effect.source.title, effect.text)?;
        }
        self.write_run(f)?;
        self.prompt.iter().try_for_each(|prompt| write!(f, "\n{}", prompt.text))
    }
}
