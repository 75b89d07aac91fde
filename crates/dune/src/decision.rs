//! What a player is being asked.

use serde::Serialize;

use crate::{Card, Element, Faction, Forces, Leader, Location, Moment, Question, Response, Territory, Way};

/// It displays as the question in plain words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::IntoStaticStr)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Decision {
    Predict,
    KeepTraitor,
    DeployWhere {
        left: u8,
    },
    DeployForces {
        location: Location,
    },
    FirstAdvisor,
    StormDial,
    StormLosses {
        location: Location,
    },
    /// A chance for what may be done at any time.
    Interlude {
        moment: Moment,
    },
    /// A Karama window.
    Respond {
        owner: Faction,
        response: Response,
    },
    SpareAlly {
        territory: Territory,
    },
    SendWorm,
    Ride {
        territory: Territory,
    },
    Nexus,
    Charity,
    Bid,
    Pay {
        price: u16,
    },
    GiveBack {
        to: Faction,
        left: u8,
    },
    Revive,
    /// Which advisors become fighters before the first shipment.
    Muster,
    /// Whether the Guild takes its turn now.
    GuildTiming,
    Ship,
    March,
    Origin {
        way: Way,
    },
    Destination {
        way: Way,
        from: Option<Territory>,
    },
    /// How many go from one location, or from reserve.
    Party {
        way: Way,
        from: Option<Location>,
        to: Option<Location>,
    },
    Embargo {
        shipper: Faction,
        to: Location,
        forces: Forces,
    },
    BecomeAdvisors {
        territory: Territory,
    },
    BecomeFighters {
        territory: Territory,
    },
    SendAdvisor,
    ChooseBattle,
    Voice {
        target: Faction,
    },
    Prescience {
        target: Faction,
    },
    /// The part of a plan that Prescience asked for.
    Tell {
        element: Element,
    },
    Plan {
        element: Element,
    },
    CallTraitor {
        leader: Leader,
    },
    /// Which forces the winner's dial stood for.
    Losses,
    LossesAt {
        location: Location,
    },
    KeepCard {
        card: Card,
    },
    Capture {
        loser: Faction,
    },
    Execute {
        leader: Leader,
    },
    BribeWhom,
    BribeAmount {
        to: Faction,
    },
    GiftAmount {
        to: Faction,
    },
    Topic {
        target: Faction,
    },
    Claim {
        target: Faction,
    },
    AskWhere {
        target: Faction,
    },
    AskHowMany {
        target: Faction,
        territory: Territory,
    },
    /// Whether to ask the question as it stands, or add to it.
    Extend {
        target: Faction,
        question: Question,
    },
    Answer {
        asker: Faction,
        question: Question,
    },
}
