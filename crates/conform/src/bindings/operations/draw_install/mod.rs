//! Facedown Runner cards, drawing and installing (8.1.4, 8.4, 8.5).

mod draw;
mod draw_frame;
mod facedown;
mod install;
mod install_frame;
mod install_outcome;

use crate::bindings::Family;

pub const FAMILY: Family = Family {
    name: "operations-draw-install",
    bindings: &[facedown::bind, draw::bind, install::bind, install_outcome::bind],
    budgets: &[
        ("BeginDrawBatch8", 2),
        ("ReturnDrawnCards8", 2),
        ("StrictCardBatchTransfer8", 1),
        ("StrictDrawHandTransfer8", 1),
        ("BeginDeploy8", 2),
        ("DeployAtDestination8", 2),
        ("DeclareDeployDestination8", 4),
        ("FinishDeployLikeRetire8", 4),
        ("PayDeployStep8", 4),
    ],
    unreachable: &[],
    disagreements: &[],
};
