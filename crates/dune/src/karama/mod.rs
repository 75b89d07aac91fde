//! The Karama cost contract: abilities wait in windows, a use is checked purely before its card is paid, and the
//! payment is a state of its own from which the effect follows exactly once (14).

mod cost;
mod effects;
mod opportunity;
mod powers;
mod response;
mod window;

pub use cost::Use;
pub(crate) use cost::{Bound, Conversion, Cost};
pub use opportunity::{Opportunity, Parent};
pub(crate) use powers::GiveBack;
pub use powers::Power;
pub use response::{Exposure, Response, ResponseKind};
pub(crate) use window::Window;
