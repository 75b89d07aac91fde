//! What a player is being asked.

use serde::Serialize;

use crate::{
    Card, Element, Errand, Faction, Forces, Leader, Location, Moment, Occasion, Question, Response, Revival, Territory,
    Way,
};

/// What a player is being asked. It displays as the question in plain words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::IntoStaticStr)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "each displays as its question")]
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
    /// Whether to use an expansion faction's ability.
    Offer {
        occasion: Occasion,
    },
    PickCard {
        errand: Errand,
    },
    /// Where a faction's first forces stand.
    Garrison,
    FirstCard,
    PointStronghold,
    Voyage {
        left: u8,
    },
    Bury,
    /// Whether the Tleilaxu spend their special power on this revival.
    Veto {
        faction: Faction,
        revival: Revival,
    },
    RaiseLimit {
        faction: Faction,
    },
    NamePrice {
        faction: Faction,
        leader: Leader,
    },
    AcceptPrice {
        leader: Leader,
        price: u16,
    },
    ReplaceDancer,
    Unmask {
        leader: Leader,
    },
    Infiltrate {
        to: Location,
        left: u8,
    },
    /// How much CHOAM sets aside for its ally's battle.
    Aid,
    PayOff {
        price: u16,
    },
    Trade,
    LotStyle,
    BlackMarketCard,
    CacheCard {
        for_sale: bool,
    },
    RicheseBid {
        sealed: bool,
    },
    Unsold {
        card: Card,
    },
    NoField,
    /// Which of Ecaz and its ally makes the plan.
    Lead,
    Ambassador {
        token: Faction,
        entrant: Faction,
    },
    /// Whose Ambassador that of the Bene Gesserit stands in for.
    Mimic,
    Embassy {
        entrant: Faction,
    },
    Alliance {
        with: Faction,
    },
    LendDuke {
        to: Faction,
    },
    BuyCard,
    FreeRevival,
    LeaderGap,
    TerrorToken {
        territory: Territory,
    },
    Terror {
        entrant: Faction,
        territory: Territory,
    },
    Robbery {
        victim: Faction,
    },
    Extortion,
    Revenge {
        winner: Faction,
    },
    Rummage,
    LateDefense,
    UseWeapon {
        card: Card,
    },
}
