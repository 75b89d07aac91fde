//! The set-up and the phases of a turn, but for battles.

mod arrival;
mod bidding;
mod blow;
mod income;
mod journey;
mod nexus;
mod opening;
mod revival;
mod routes;
mod schedule;
mod shipping;
mod storm;
mod victory;

pub(crate) use arrival::{Arrival, Muster, Reaction};
pub(crate) use bidding::{Auction, Bidding, Sale, Settling, Vendor};
pub(crate) use blow::{Blow, Hunt, Worm};
pub(crate) use income::Charity;
pub(crate) use journey::Journey;
pub(crate) use nexus::Nexus;
pub(crate) use opening::Opening;
pub(crate) use revival::Revivals;
pub(crate) use routes::fare;
pub(crate) use schedule::Schedule;
pub(crate) use shipping::{Activity, Shipping, Turns};
pub(crate) use storm::{Dials, Storm, Toll};
pub(crate) use victory::Ending;
