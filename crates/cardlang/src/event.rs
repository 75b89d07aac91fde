//! Kinds of event, and the patterns that match them.
//!
//! One pattern grammar serves triggers, history, interrupts, prohibitions, cost modifiers and credit restrictions.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::vocabulary::words;
use crate::{Comparison, Condition, Damage, Number, Period, Servers, Side, Zones};

words! {
    /// What an event is, as a pattern names it.
    EventKind {
        TurnBegins, TurnEnds, ActionPhaseEnds, Action, ActionEnds,
        GainCredits, LoseCredits, SpendCredits, GainClicks, LoseClicks, SpendClicks,
        Tag, RemoveTag, BadPublicity, RemoveBadPublicity, Damage,
        PlaceCounters, RemoveCounters,
        /// The last counter of a kind that was loaded has gone (10.9.1).
        Empty,
        Advance, Purge, Draw, Install, Uninstall, Play,
        /// A played card has finished resolving (8.6.7h).
        Resolved,
        Rez, Derez, Trash, Discard,
        /// A card is added to a zone by an instruction, a steal or a swap.
        Move,
        Score, Steal, Forfeit, Swap, Search, Shuffle, Reveal, Expose, Arrange, TurnFaceup, TurnFacedown, Flip,
        /// A paid ability of the subject is used.
        Use,
        Run, Approach, Encounter, EncounterEnds, Break, FullyBreak,
        /// A subroutine of the subject resolves.
        Subroutine,
        Bypass, Pass, ApproachServer, SuccessfulRun, UnsuccessfulRun, EndRun, JackOut, RunEnds,
        Breach, BreachEnds, Access, AccessEnds, Trace, Bid,
        /// The Runner passes the innermost ice of a server (6.9.4a).
        PassAll,
        /// The subject has been trashed to pay for its own paid ability (1.19.4b).
        UseTrashAbility,
        /// An interrupt of the subject has prevented some damage (9.9.7f).
        PreventDamage,
        /// The identities have been shown, and nothing else has been set up (1.6.2).
        Setup,
        /// The starting hands are settled (1.6.7a).
        BeforeFirstTurn,
        /// A "when encountered" ability of the subject resolves. Only interrupts see it.
        EncounterAbility,
    }
}

impl EventKind {
    /// The kinds that interrupts and replacements can see coming (9.9).
    pub const INTERRUPTIBLE: EventKinds = EventKinds::of(&[
        Self::GainCredits,
        Self::Tag,
        Self::BadPublicity,
        Self::Damage,
        Self::Draw,
        Self::Trash,
        Self::Move,
        Self::Subroutine,
        Self::EndRun,
        Self::Breach,
        Self::Install,
        Self::Play,
        Self::Trace,
        Self::SuccessfulRun,
        Self::Access,
        Self::ApproachServer,
        Self::EncounterAbility,
    ]);

    /// The kinds that a prohibition can stop (1.2.2).
    pub const FORBIDDABLE: EventKinds = EventKinds::of(&[
        Self::GainCredits,
        Self::LoseCredits,
        Self::SpendCredits,
        Self::Tag,
        Self::RemoveTag,
        Self::BadPublicity,
        Self::Damage,
        Self::Advance,
        Self::Draw,
        Self::Install,
        Self::Play,
        Self::Rez,
        Self::Trash,
        Self::Score,
        Self::Steal,
        Self::Forfeit,
        Self::Use,
        Self::Run,
        Self::Break,
        Self::Bypass,
        Self::SuccessfulRun,
        Self::EndRun,
        Self::JackOut,
        Self::Access,
    ]);

    /// The kinds that are paid for, and so can cost more, cost less, or be what hosted credits are kept for.
    /// `Trash` stands for a trash cost, and for the basic action that trashes a resource.
    pub const PAID_FOR: EventKinds = EventKinds::of(&[
        Self::Advance,
        Self::RemoveTag,
        Self::Install,
        Self::Play,
        Self::Rez,
        Self::Trash,
        Self::Score,
        Self::Steal,
        Self::Use,
        Self::Run,
        Self::Trace,
        Self::Bid,
    ]);
}

/// A set of event kinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EventKinds([u64; 2]);

#[expect(missing_docs, reason = "they are those of any set")]
impl EventKinds {
    pub const NONE: Self = Self([0; 2]);
    pub const ALL: Self = Self([u64::MAX; 2]);

    pub const fn of(kinds: &[EventKind]) -> Self {
        let (mut set, mut index) = (Self::NONE, 0);
        while index < kinds.len() {
            set.insert(kinds[index]);
            index += 1;
        }
        set
    }

    #[inline]
    pub const fn insert(&mut self, kind: EventKind) {
        self.0[kind as usize / 64] |= 1 << (kind as usize % 64);
    }

    #[inline]
    pub fn contains(&self, kind: EventKind) -> bool {
        self.0[kind as usize / 64] >> (kind as usize % 64) & 1 != 0
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        *self == Self::NONE
    }

    /// Whether the two sets have a kind in common.
    #[inline]
    pub fn intersects(&self, other: Self) -> bool {
        (self.0[0] & other.0[0]) | (self.0[1] & other.0[1]) != 0
    }
}

impl std::ops::BitOrAssign for EventKinds {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 = [self.0[0] | other.0[0], self.0[1] | other.0[1]];
    }
}

bitflags::bitflags! {
    /// Facts about an event, fixed when it happens.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Marks: u32 {
        /// Done by a basic action.
        const BASIC = 1;
        /// Done by a subroutine.
        const SUBROUTINE = 1 << 1;
        /// Done in the course of installing a card.
        const INSTALLING = 1 << 2;
        /// The subject was being accessed.
        const ACCESSED = 1 << 3;
        /// The run had been declared successful.
        const SUCCESSFUL = 1 << 4;
        /// The subject had no advancement counters (9.6.6a).
        const UNADVANCED = 1 << 5;
        /// The damage is net damage.
        const NET = 1 << 6;
        /// The damage is meat damage.
        const MEAT = 1 << 7;
        /// The damage is core damage.
        const CORE = 1 << 8;
        /// The event is imminent and may yet not happen.
        const WOULD = 1 << 9;
        /// The subject was installed. Filters on an event's subject read such marks, not the card as it is now.
        const INSTALLED = 1 << 10;
        /// The subject was faceup.
        const FACEUP = 1 << 11;
        /// The subject was active.
        const ACTIVE = 1 << 12;
        /// The subject had no printed characteristics: a facedown Runner card, or a converted one.
        const FEATURELESS = 1 << 13;
        /// The ice is passed straight after an encounter with it (6.1.3e).
        const AFTER_ENCOUNTER = 1 << 14;
        /// And it was fully broken in that encounter (6.1.3f).
        const FULLY_BROKEN = 1 << 15;
        /// The subject had been installed in this turn.
        const NEW = 1 << 16;
        /// The subject had been advanced in this turn.
        const ADVANCED = 1 << 17;
        /// The subject was the outermost ice protecting its server.
        const OUTERMOST = 1 << 18;
        /// A run was under way.
        const IN_RUN = 1 << 19;
        /// And the event's server was the attacked one.
        const AT_ATTACKED = 1 << 20;
        /// The subroutine broken, or the paid ability used, is printed on the subject.
        const PRINTED = 1 << 21;
        /// The credits are spent from the credit pool.
        const POOL = 1 << 22;
        /// Credits were spent on the install.
        const PAID_FOR = 1 << 23;
    }
}

impl From<Damage> for Marks {
    fn from(damage: Damage) -> Self {
        match damage {
            Damage::Net => Self::NET,
            Damage::Meat => Self::MEAT,
            Damage::Core => Self::CORE,
        }
    }
}

/// Which events an ability means.
#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    /// No event of another kind matches.
    pub kind: EventKind,
    /// Matches imminent events instead of those that happened.
    pub would: bool,
    /// Only the first match in each such period, counting those from before the ability was active.
    pub first: Option<Period>,
    /// One trigger for all the matches that a checkpoint sees, if there are at least this many (9.12.2a).
    pub batch: Option<i32>,
    /// The subject is the ability's own card, which may make the ability active when the card is not (9.1.8).
    pub own: bool,
    /// A filter on the card concerned.
    pub subject: Option<Condition>,
    /// Who does it; for a turn or phase, whose it is.
    pub actor: Option<Side>,
    /// The server concerned: the one run or breached, or the one that the subject was in or protecting.
    pub server: Option<Servers>,
    /// Only on a server that could have been chosen for the run that this ability is linked to (6.7.4a).
    pub linked: bool,
    /// Where the subject was.
    pub from: Zones,
    /// Where the subject goes.
    pub to: Zones,
    /// A filter on the card whose ability caused it.
    pub cause: Option<Condition>,
    /// A test of the event's amount.
    pub amount: Option<(Comparison, Number)>,
    /// Such an event came earlier in the same run.
    pub after: Option<Box<Pattern>>,
    /// The event has all these marks.
    pub with: Marks,
    /// And none of these.
    pub without: Marks,
}

impl Pattern {
    /// Every event of one kind.
    pub fn any(kind: EventKind) -> Self {
        Self {
            kind,
            would: false,
            first: None,
            batch: None,
            own: false,
            subject: None,
            actor: None,
            server: None,
            linked: false,
            from: Zones::ALL,
            to: Zones::ALL,
            cause: None,
            amount: None,
            after: None,
            with: Marks::empty(),
            without: Marks::empty(),
        }
    }
}

/// A stretch of the past.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stretch {
    /// The turn under way, or the run, encounter or breach under way or just ended.
    This(Period),
    /// That side's latest turn before the one under way.
    LastTurn(Side),
}

/// The past events that match a pattern.
#[derive(Clone, Debug, PartialEq)]
pub struct History {
    /// Which events count.
    pub pattern: Pattern,
    /// How far back they are looked for.
    pub stretch: Stretch,
}
