//! Frames: every procedure under way is plain data on one stack. A frame's caller is the frame beneath it.

use serde::{Deserialize, Serialize};

use super::State;
use crate::abilities::resolve::Resolve;
use crate::checkpoint::Checkpoint;
use crate::costs::payment::Payment;
use crate::operations::arrange::Arrange;
use crate::operations::bid::{Psi, Trace};
use crate::operations::damage::Damage;
use crate::operations::draw::Draw;
use crate::operations::install::Install;
use crate::operations::play::Play;
use crate::operations::rez::Rez;
use crate::operations::score::Score;
use crate::operations::search::Search;
use crate::run::Running;
use crate::run::access::Access;
use crate::run::breach::Breach;
use crate::run::encounter::Encounter;
use crate::turn::Turn;
use crate::turn::action::Action;
use crate::turn::opening::Opening;
use crate::windows::interrupt::InterruptWindow;
use crate::windows::paid::PaidWindow;
use crate::windows::reaction::ReactionWindow;

/// The identity of a frame, a position, a run phase or a lingering effect. Ids count hidden steps, so no seat is
/// ever told one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Id(pub u32);

impl Id {
    pub const NONE: Self = Self(0);
    /// The group of the set-aside cards whose host and whose ability have both gone (9.5.5).
    pub const ABANDONED: Self = Self(u32::MAX);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[repr(C)]
pub(crate) struct Frame {
    pub id: Id,
    /// Its work has been called off, and it will only tidy up.
    pub aborted: bool,
    pub body: Body,
}

/// The data of one kind of frame.
pub(crate) trait Work: Copy + Into<Body> {
    fn of(body: &Body) -> Option<&Self>;
    fn of_mut(body: &mut Body) -> Option<&mut Self>;
}

macro_rules! bodies {
    ($($kind:ident),+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
        #[strum(serialize_all = "snake_case")]
        #[repr(u8)]
        pub(crate) enum Body { $($kind($kind)),+ }

        $(impl From<$kind> for Body {
            #[inline]
            fn from(work: $kind) -> Self {
                Self::$kind(work)
            }
        }

        impl Work for $kind {
            #[inline]
            fn of(body: &Body) -> Option<&Self> {
                if let Body::$kind(work) = body { Some(work) } else { None }
            }

            #[inline]
            fn of_mut(body: &mut Body) -> Option<&mut Self> {
                if let Body::$kind(work) = body { Some(work) } else { None }
            }
        })+
    };
}

bodies! {
    Opening, Turn, Action, Running, Encounter, Breach, Access,
    PaidWindow, ReactionWindow, InterruptWindow, Checkpoint, Resolve, Payment,
    Draw, Install, Play, Rez, Score, Search, Arrange, Trace, Psi, Damage
}

impl State {
    #[inline]
    pub fn next_id(&mut self) -> Id {
        self.last_id.0 = self.last_id.0.wrapping_add(1);
        self.last_id
    }

    #[inline]
    pub fn push(&mut self, work: impl Work) -> Id {
        let id = self.next_id();
        self.stack.push(Frame { id, aborted: false, body: work.into() });
        id
    }

    /// Rewrites the top frame. A step does this before it starts another frame.
    #[inline]
    pub fn set(&mut self, work: impl Work) {
        self.stack.top.body = work.into();
    }

    /// Changes part of the top frame, if it is of this kind.
    #[inline(always)]
    pub fn edit<W: Work>(&mut self, change: impl FnOnce(&mut W)) {
        if let Some(work) = W::of_mut(&mut self.stack.top.body) {
            change(work);
        }
    }

    #[inline]
    pub fn top_id(&self) -> Id {
        self.stack.top.id
    }

    #[inline]
    pub fn top_is_aborted(&self) -> bool {
        self.stack.top.aborted
    }

    /// The top frame's data, if it is of this kind.
    #[inline]
    pub fn top<W: Work>(&self) -> Option<W> {
        W::of(&self.stack.top.body).copied()
    }

    /// The frame that the top one returns to.
    #[inline]
    pub fn caller_frame(&self) -> Option<&Frame> {
        self.stack.below.last()
    }

    pub fn caller_id(&self) -> Id {
        self.caller_frame().map_or(Id::NONE, |frame| frame.id)
    }

    #[inline]
    pub fn caller<W: Work>(&self) -> Option<&W> {
        W::of(&self.caller_frame()?.body)
    }

    /// The frames of one kind, innermost first.
    #[inline]
    pub fn frames<'a, W: Work + 'a>(&'a self) -> impl Iterator<Item = (&'a Frame, &'a W)> {
        self.stack.iter().rev().filter_map(|frame| Some((frame, W::of(&frame.body)?)))
    }

    /// The first of [`State::frames`].
    #[inline]
    pub fn innermost<W: Work>(&self) -> Option<(&Frame, &W)> {
        let of = |frame| Some((frame, W::of(&(frame as &Frame).body)?));
        of(&self.stack.top).or_else(|| self.stack.below.iter().rev().find_map(of))
    }

    pub fn innermost_mut<W: Work>(&mut self) -> Option<&mut W> {
        self.stack.iter_mut().rev().find_map(|frame| W::of_mut(&mut frame.body))
    }
}
