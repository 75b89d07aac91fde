//! Imminent effects in words, for the player who can interrupt them.

use rulebound_cardlang::{EventKind, Side};

use super::{counted, damage_kind};
use crate::event::Event;
use crate::state::Board;

impl Board {
    /// A clause such as "you are about to suffer 2 net damage", with the edits so far and no card that `side` cannot see.
    pub(super) fn imminent_words(&self, side: Side, event: &Event) -> Option<String> {
        use EventKind as E;
        let amount = self.expected_amount(event).max(0);
        let card = || Some(self.name(Some(side), event.subject?.slot));
        let player = |who: Side, deed: String| match who == side {
            true => format!("you are about to {deed}"),
            false => format!("the {} is about to {deed}", who.name()),
        };
        let actor = event.actor.unwrap_or(self.active_side);
        Some(match event.kind {
            E::GainCredits => player(actor, format!("gain {}", counted(amount, "credit"))),
            E::Tag => player(Side::Runner, format!("take {}", counted(amount, "tag"))),
            E::BadPublicity => player(Side::Corp, format!("take {amount} bad publicity")),
            E::Damage => player(Side::Runner, format!("suffer {amount} {} damage", damage_kind(event.marks)?)),
            E::Draw => player(actor, format!("draw {}", counted(amount, "card"))),
            E::Install => player(actor, format!("install {}", card()?)),
            E::Play => player(actor, format!("play {}", card()?)),
            E::Breach => player(Side::Runner, format!("breach {}", event.server?)),
            E::Access => player(Side::Runner, format!("access {}", card()?)),
            E::Trash => format!("{} is about to be trashed", card()?),
            E::Move => format!("{} is about to move to {}", card()?, event.to.name()),
            E::Subroutine => format!("a subroutine of {} is about to resolve", card()?),
            E::ApproachServer => player(Side::Runner, format!("approach {}", event.server?)),
            E::EncounterAbility => format!("an ability of {} is about to resolve", card()?),
            E::EndRun => "the run is about to end".into(),
            E::SuccessfulRun => "the run is about to be successful".into(),
            E::Trace => format!("a trace of strength {} is about to begin", self.expected_amount(event)),
            _ => return None,
        })
    }

    /// A sentence for each effect that the top window is about.
    pub(super) fn interrupt_text(&self, side: Side) -> String {
        let expected = self.under_interruption().filter(|imminent| imminent.is_expected());
        let clauses = expected.filter_map(|imminent| self.imminent_words(side, &imminent.event));
        clauses.map(|clause| super::capitalised(&clause) + ". ").chain(["Do you interrupt?".into()]).collect()
    }

    /// What tells an interrupt apart from the same one for another effect, if several are imminent.
    pub(super) fn interrupted_effect(&self, side: Side, event: &Event) -> Option<String> {
        self.under_interruption().nth(1)?;
        self.imminent_words(side, event)
    }
}
