//! The stack of frames. Its top, which nearly every step reads and writes, is held in place.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{Body, Frame, Id};
use crate::turn::opening::Opening;

/// Stands in for the top of an empty stack. A stack is empty only before a game, and within the step that ends a turn.
const VACANT: Frame = Frame { id: Id::NONE, aborted: false, body: Body::Opening(Opening::Deal) };

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Frame>", into = "Vec<Frame>")]
#[repr(C)]
pub(crate) struct Stack {
    pub top: Frame,
    /// The other frames, outermost first.
    pub below: Vec<Frame>,
}

impl Stack {
    pub fn new() -> Self {
        Self { top: VACANT, below: Vec::with_capacity(16) }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.below.is_empty() && self.top.id == Id::NONE
    }

    pub fn len(&self) -> usize {
        self.below.len() + usize::from(!self.is_empty())
    }

    #[inline(always)]
    pub fn push(&mut self, frame: Frame) {
        self.cover_top();
        self.top = frame;
    }

    #[inline(never)]
    fn cover_top(&mut self) {
        if !self.is_empty() {
            // Unlike `push`, this copies the frame only once.
            self.below.extend_from_slice(std::slice::from_ref(&self.top));
        }
    }

    #[inline]
    pub fn pop(&mut self) {
        self.top = *self.below.last().unwrap_or(&VACANT);
        self.below.truncate(self.below.len().saturating_sub(1));
    }

    /// Moves the top frame down to a depth, beneath the frames that were there.
    pub fn sink_top(&mut self, depth: usize) {
        self.below.insert(depth, self.top);
        self.pop();
    }

    /// Outermost first.
    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Frame> {
        self.below.iter().chain([&self.top])
    }

    #[inline]
    pub fn iter_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut Frame> {
        self.below.iter_mut().chain([&mut self.top])
    }
}

/// By depth, from 0 for the outermost.
impl Index<usize> for Stack {
    type Output = Frame;

    fn index(&self, depth: usize) -> &Frame {
        self.below.get(depth).unwrap_or(&self.top)
    }
}

impl IndexMut<usize> for Stack {
    fn index_mut(&mut self, depth: usize) -> &mut Frame {
        self.below.get_mut(depth).unwrap_or(&mut self.top)
    }
}

impl From<Vec<Frame>> for Stack {
    fn from(mut below: Vec<Frame>) -> Self {
        Self { top: below.pop().unwrap_or(VACANT), below }
    }
}

impl From<Stack> for Vec<Frame> {
    fn from(stack: Stack) -> Self {
        stack.iter().take(stack.len()).copied().collect()
    }
}
