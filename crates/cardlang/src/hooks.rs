//! What an ability listens for, worked out once so that the engine can skip what nobody hears.

use crate::{
    Ability, AbilityKind, Cards, CostPart, Declaration, EventKind, EventKinds, Fate, Pattern, Side, Stat, Timing,
};

bitflags::bitflags! {
    /// The questions on which an ability has something to say. Public only for the engine.
    #[doc(hidden)]
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Topics: u32 {
        // The low bits are the stats, in their order.
        const STATS = 0x1ff;
        /// It changes which abilities or subtypes cards have, so it takes part in 9.12.1d.
        const SHAPES = 1 << 9;
        const SUBROUTINES = 1 << 10;
        const FORBIDS = 1 << 11;
        const PRICES = 1 << 12;
        const SPENDABLE = 1 << 13;
        const RECURRING = 1 << 14;
        const HOSTS = 1 << 15;
        const STATE_TRIGGER = 1 << 16;
        const ACTION = 1 << 17;
        const ANY_WINDOW = 1 << 18;
        const ENCOUNTER_WINDOW = 1 << 19;
        const MID_ACCESS = 1 << 20;
        const CONSIDERED = 1 << 21;
        const PROLONGS = 1 << 22;
        const REMOTE_LIMIT = 1 << 23;
        const DEFINES_X = 1 << 24;
        const SELECTS_DAMAGE = 1 << 25;
        const PROCEDURES = 1 << 26;
        const RESERVED_MEMORY = 1 << 27;
        /// It changes what its own card's abilities cost to use, which bends nothing for other cards.
        const OWN_USE = 1 << 28;
    }
}

impl From<Stat> for Topics {
    #[inline]
    fn from(stat: Stat) -> Self {
        Self::from_bits_retain(1 << stat as u32)
    }
}

/// What an ability listens for. Public only for the engine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct Hooks {
    /// The events that can trigger it.
    pub triggers: EventKinds,
    /// The imminent events that it can interrupt or replace.
    pub interrupts: EventKinds,
    /// The events that it forbids.
    pub forbids: EventKinds,
    /// For each side, the events that it forbids, or whose price it changes.
    pub bends: [EventKinds; 2],
    pub topics: Topics,
}

impl std::ops::BitOrAssign<&Hooks> for Hooks {
    #[inline]
    fn bitor_assign(&mut self, other: &Self) {
        self.triggers |= other.triggers;
        self.interrupts |= other.interrupts;
        self.forbids |= other.forbids;
        self.bends[0] |= other.bends[0];
        self.bends[1] |= other.bends[1];
        self.topics |= other.topics;
    }
}

impl Hooks {
    /// The hooks of an active ability. Restrictions have none: the engine reads them from their card.
    pub(crate) fn of(ability: &Ability) -> Self {
        let mut hooks = Self::default();
        ability.patterns().iter().for_each(|pattern| hooks.listen(pattern));
        for declaration in ability.declarations().iter().filter(|it| !it.is_restriction()) {
            match declaration {
                Declaration::Forbid(pattern) | Declaration::BreakLimit { pattern, .. } => {
                    hooks.forbids.insert(pattern.kind);
                    hooks.bend(pattern.kind, None);
                }
                Declaration::Price { pattern, .. } | Declaration::Additional { pattern, .. } => match pattern.kind {
                    EventKind::Use if pattern.own => hooks.topics |= Topics::OWN_USE,
                    kind => hooks.bend(kind, pattern.actor),
                },

                Declaration::Hosts { .. } | Declaration::ReservedMemory { .. } | Declaration::RemoteLimit(_) => {
                    hooks.bend(EventKind::Install, None)
                }
                _ => {}
            }
        }
        hooks.topics |= match &ability.kind {
            AbilityKind::Static(declarations) => declarations.iter().map(Declaration::topic).collect(),
            AbilityKind::When(_) => Topics::STATE_TRIGGER,
            AbilityKind::Paid { timing, .. } => match timing {
                Timing::Action => Topics::ACTION,
                Timing::Window if !ability.needs_encounter => Topics::ANY_WINDOW,
                Timing::Window | Timing::Interface(_) => Topics::ENCOUNTER_WINDOW,
                Timing::Access => Topics::MID_ACCESS,
                Timing::Interrupt(_) => Topics::empty(),
            },
            _ => Topics::empty(),
        };
        hooks
    }

    fn bend(&mut self, kind: EventKind, only: Option<Side>) {
        for side in Side::BOTH.into_iter().filter(|&side| only.is_none_or(|only| only == side)) {
            self.bends[side as usize].insert(kind);
        }
    }

    #[inline(always)]
    pub fn bends(&self, side: Side, kind: EventKind) -> bool {
        self.bends[side as usize].contains(kind)
    }

    fn listen(&mut self, pattern: &Pattern) {
        let kinds = if pattern.would { &mut self.interrupts } else { &mut self.triggers };
        kinds.insert(pattern.kind);
        // An interrupt can change what these cost (9.9.6c).
        if pattern.would && matches!(pattern.kind, EventKind::Install | EventKind::Play) {
            self.bend(pattern.kind, pattern.actor);
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl Ability {
    /// The events that trigger it, or that it interrupts or replaces.
    #[inline]
    pub fn patterns(&self) -> &[Pattern] {
        match &self.kind {
            AbilityKind::On(patterns) | AbilityKind::Paid { timing: Timing::Interrupt(patterns), .. } => patterns,
            AbilityKind::Replace(pattern) => std::slice::from_ref(pattern),
            _ => &[],
        }
    }

    /// The events that let its card, once played, be trashed (8.6.6c).
    pub fn retention_patterns(&self) -> impl Iterator<Item = &Pattern> {
        self.declarations()
            .iter()
            .flat_map(|it| if let Declaration::Stays(patterns) = it { patterns.as_slice() } else { &[] })
    }

    /// Whether it is a paid ability whose cost trashes its own card (1.19.4).
    pub fn has_trash_symbol(&self) -> bool {
        let trashes = |part: &CostPart| matches!(part, CostPart::Cards { fate: Fate::Trash, from: Cards::This, .. });
        matches!(&self.kind, AbilityKind::Paid { cost, .. } if cost.iter().any(trashes))
    }

    /// Its declarations, if it is static.
    #[inline]
    pub fn declarations(&self) -> &[Declaration] {
        match &self.kind {
            AbilityKind::Static(declarations) => declarations,
            _ => &[],
        }
    }
}

impl Declaration {
    /// The question that it bears on while its ability is active.
    #[inline]
    #[doc(hidden)]
    pub fn topic(&self) -> Topics {
        match self {
            _ if self.is_restriction() => Topics::empty(),
            Self::Modify { stat, .. } => Topics::from(*stat),
            Self::ReservedMemory { .. } => Topics::RESERVED_MEMORY,
            Self::Grant { .. }
            | Self::Blank { .. }
            | Self::Subtype { .. }
            | Self::ChosenSubtype { .. }
            | Self::GainSubtypesOf(_)
            | Self::GainText(_) => Topics::SHAPES,
            Self::Subroutines { .. } | Self::LoseSubroutines { .. } => Topics::SUBROUTINES,
            Self::Forbid(_) | Self::BreakLimit { .. } => Topics::FORBIDS,
            Self::Price { .. } | Self::Additional { .. } => Topics::PRICES,
            Self::Spendable(_) | Self::Pooled => Topics::SPENDABLE,
            Self::ConsideredCounters { .. } | Self::ConsideredTokens(..) | Self::Shares(..) => Topics::CONSIDERED,
            Self::ProlongBoosts(..) => Topics::PROLONGS,
            Self::RemoteLimit(_) => Topics::REMOTE_LIMIT,
            Self::DefineX(_) => Topics::DEFINES_X,
            Self::SelectsDamage { .. } => Topics::SELECTS_DAMAGE,
            Self::Procedure(_) | Self::RequiredAction(_) | Self::AsIfInHand(_) | Self::Releases(_) => {
                Topics::PROCEDURES
            }
            Self::Recurring(_) => Topics::RECURRING,
            Self::Hosts { .. } => Topics::HOSTS,
            _ => Topics::empty(),
        }
    }
}
