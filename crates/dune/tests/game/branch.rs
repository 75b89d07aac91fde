//! Runs one test for each kind of response twice: allowed, and cancelled.

use crate::table::*;

#[derive(Clone, Copy)]
pub struct Branch {
    pub kind: ResponseKind,
    pub allowed: bool,
}

impl Branch {
    pub fn canceller(self) -> Faction {
        use ResponseKind::*;
        match self.kind {
            HarkonnenBonus | HarkonnenTraitor | Capture => Atreides,
            kind if kind >= RichesePurchaseIncome => Guild,
            _ => Harkonnen,
        }
    }

    /// Goes to the next window of the kind, and takes this branch of it.
    #[track_caller]
    pub fn take(self, table: &mut Table) {
        if self.allowed { table.allow(self.kind) } else { table.cancel(self.canceller(), self.kind) }
    }

    pub fn either<T>(self, allowed: T, cancelled: T) -> T {
        if self.allowed { allowed } else { cancelled }
    }
}

macro_rules! kinds {
    ($($kind:ident: $test:ident),* $(,)?) => {
        mod allowed {
            $(#[test]
            fn $test() {
                super::$test(super::Branch { kind: super::ResponseKind::$kind, allowed: true });
            })*
        }

        mod cancelled {
            $(#[test]
            fn $test() {
                super::$test(super::Branch { kind: super::ResponseKind::$kind, allowed: false });
            })*
        }

        pub const KINDS: &[ResponseKind] = &[$(ResponseKind::$kind),*];
    };
}
pub(crate) use kinds;
