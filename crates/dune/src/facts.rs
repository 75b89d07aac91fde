//! What happens in a game. A fact is told whole or not at all, so a secret is always a fact of its own.

use std::fmt;

use serde::Serialize;

use crate::{
    Answer, Card, Element, Faction, Factions, Forces, Inflation, Leader, Location, Mark, Part, Phase, Plan, Play,
    Power, Prediction, Promise, Question, Response, Revival, SpiceCard, Style, Territory, Terror, Use, Way,
};

/// Something that happened, with who may know of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fact {
    /// Who is told, if not everyone.
    pub audience: Option<Factions>,
    /// The same for all who are told.
    pub happening: Happening,
}

/// What a [`Fact`] says. It displays as a line of the log. An `amount` or a `price` is in spice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[expect(missing_docs, reason = "each displays as its meaning")]
pub enum Happening {
    PhaseBegins {
        turn: u8,
        phase: Phase,
    },
    Seated {
        faction: Faction,
        circle: u8,
    },
    Placed {
        faction: Faction,
        location: Location,
        forces: Forces,
    },
    /// The only kind that is not public.
    Seen {
        sight: Sight,
    },
    Drew {
        faction: Faction,
    },
    Discarded {
        faction: Faction,
        card: Card,
    },
    TreacheryShuffled,
    SpiceShuffled,
    Gained {
        faction: Faction,
        amount: u16,
        source: Source,
    },
    Paid {
        faction: Faction,
        amount: u16,
        purpose: Purpose,
    },
    Killed {
        faction: Faction,
        location: Location,
        forces: Forces,
        cause: Cause,
    },
    SpiceLost {
        location: Location,
        amount: u16,
    },
    Dialled {
        faction: Faction,
        number: u8,
    },
    StormComing {
        distance: u8,
    },
    StormMoved {
        sector: u8,
    },
    ShieldWallDestroyed {
        faction: Faction,
    },
    Blow {
        location: Location,
        amount: u16,
        in_storm: bool,
    },
    WormCard {
        set_aside: bool,
    },
    WormStrikes {
        territory: Territory,
    },
    Nexus,
    Proposed {
        faction: Faction,
        to: Faction,
    },
    Allied {
        faction: Faction,
        ally: Faction,
    },
    AllianceLeft {
        faction: Faction,
        ally: Faction,
    },
    LotsDealt {
        count: u8,
    },
    LotOpened {
        number: u8,
    },
    Bid {
        faction: Faction,
        amount: u16,
    },
    PassedBid {
        faction: Faction,
    },
    Forfeited {
        faction: Faction,
    },
    Sold {
        buyer: Faction,
        price: u16,
    },
    LotsReturned {
        count: u8,
    },
    CardsTaken {
        faction: Faction,
        from: Faction,
        count: u8,
    },
    Revived {
        faction: Faction,
        revival: Revival,
    },
    TurnTaken {
        faction: Faction,
    },
    ShipmentDeclared {
        faction: Faction,
        way: Way,
        from: Option<Territory>,
        to: Option<Location>,
        forces: Forces,
    },
    Travelled {
        faction: Faction,
        way: Way,
        from: Option<Territory>,
        to: Option<Location>,
        forces: Forces,
    },
    Flipped {
        territory: Territory,
        advisors: bool,
    },
    Declared {
        owner: Faction,
        response: Response,
    },
    KaramaSpent {
        faction: Faction,
        card: Card,
        spent_on: Use,
    },
    Cancelled {
        owner: Faction,
        response: Response,
    },
    KaramaRate {
        recipient: Faction,
    },
    KaramaReturned {
        faction: Faction,
        card: Card,
    },
    PowerUsed {
        faction: Faction,
        power: Power,
    },
    BattleBegins {
        aggressor: Faction,
        defender: Faction,
        territory: Territory,
    },
    Told {
        faction: Faction,
        element: Element,
    },
    Leaderless {
        faction: Faction,
    },
    PlanRevealed {
        faction: Faction,
        plan: Plan,
    },
    TraitorShown {
        faction: Faction,
        leader: Leader,
    },
    Explosion {
        territory: Territory,
    },
    LeaderKilled {
        leader: Leader,
    },
    KwisatzKilled,
    /// The totals, in halves, are the winner's and the loser's. A traitor makes them moot.
    BattleEnds {
        winner: Option<Faction>,
        totals: Option<[u8; 2]>,
    },
    Captured {
        from: Faction,
    },
    CaptiveExecuted {
        from: Faction,
    },
    CaptiveFreed {
        to: Faction,
    },
    Bribed {
        faction: Faction,
        to: Faction,
        amount: u16,
    },
    Gave {
        faction: Faction,
        to: Faction,
        amount: u16,
    },
    TruthtranceBegun {
        faction: Faction,
        target: Faction,
    },
    Asked {
        faction: Faction,
        target: Faction,
        question: Question,
    },
    Answered {
        faction: Faction,
        answer: Answer,
    },
    PromiseKept {
        promise: Promise,
    },
    PromiseReleased {
        promise: Promise,
    },
    GameOver {
        winners: Factions,
        reason: &'static str,
    },
    /// Something holds for the rest of the phase.
    Marked {
        mark: Mark,
    },
    Played {
        faction: Faction,
        play: Play,
    },
    Declined {
        faction: Faction,
    },
    CardGiven {
        faction: Faction,
        to: Faction,
    },
    /// The discard that follows is of a card that nobody chose openly.
    CardExposed {
        faction: Faction,
    },
    WeaponChosen {
        faction: Faction,
        card: Card,
        used: bool,
    },
    Withdrew {
        faction: Faction,
        location: Location,
        forces: Forces,
    },
    ReservesKilled {
        faction: Faction,
        forces: Forces,
    },
    StrongholdMoved {
        location: Location,
    },
    Buried {
        on_top: bool,
    },
    LotSwapped,
    Substituted {
        count: u8,
    },
    RevivalRequested {
        faction: Faction,
        revival: Revival,
    },
    RevivalLapsed {
        faction: Faction,
    },
    PriceNamed {
        leader: Leader,
        price: u16,
    },
    DancersDrawn {
        count: u8,
    },
    Unmasked {
        leader: Leader,
    },
    InflationTurned {
        inflation: Inflation,
    },
    KaramaAttempted {
        faction: Faction,
        card: Card,
        spent_on: Use,
    },
    Audited {
        faction: Faction,
        count: u8,
    },
    LotStyled {
        style: Style,
    },
    /// A Black Market card is face down.
    LotOffered {
        card: Option<Card>,
    },
    LotClosed {
        buyer: Option<Faction>,
        price: u16,
    },
    CardRemoved {
        card: Card,
    },
    NoFieldRevealed {
        faction: Faction,
        value: u8,
    },
    Loyal {
        leader: Leader,
    },
    Leads {
        faction: Faction,
        partner: Faction,
    },
    DukeMoved {
        holder: Option<Faction>,
    },
    AmbassadorsDrawn {
        tokens: Factions,
    },
    AmbassadorPlaced {
        token: Faction,
        territory: Territory,
    },
    AmbassadorUsed {
        token: Faction,
        user: Faction,
    },
    AmbassadorLost {
        token: Faction,
    },
    TerrorPlaced {
        from: Option<Territory>,
        to: Territory,
    },
    TerrorRevealed {
        token: Terror,
        territory: Territory,
    },
    TerrorReturned,
    Robbed {
        victim: Faction,
        amount: u16,
    },
}

/// A secret that some players come to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[expect(missing_docs, reason = "the variants explain themselves")]
pub enum Sight {
    Prediction {
        prediction: Prediction,
    },
    TraitorDealt {
        leader: Leader,
    },
    TraitorKept {
        leader: Leader,
    },
    Drawn {
        card: Card,
    },
    Lot {
        card: Card,
    },
    Passed {
        from: Faction,
        to: Faction,
        card: Card,
    },
    SpiceCard {
        card: SpiceCard,
    },
    StormCard {
        distance: u8,
    },
    Part {
        faction: Faction,
        part: Part,
    },
    Plan {
        faction: Faction,
        plan: Plan,
    },
    Captive {
        leader: Leader,
    },
    Pledge {
        faction: Faction,
        amount: u16,
    },
    /// The Guild's income, which would show others what it had pledged.
    Fee {
        amount: u16,
    },
    Held {
        faction: Faction,
        card: Card,
    },
    /// One of the cards that the Ixians choose among.
    Drafted {
        card: Card,
    },
    /// The Black Market card.
    Offered {
        card: Card,
    },
    TraitorOf {
        faction: Faction,
        leader: Leader,
    },
    Dancer {
        leader: Leader,
    },
    /// A purse after a change whose amount would give a secret away.
    Purse {
        spice: u16,
    },
    Discards,
}

/// Where spice that is gained comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each has its wording")]
pub enum Source {
    #[strum(serialize = "from charity")]
    Charity,
    #[strum(serialize = "from the sale")]
    Sale,
    #[strum(serialize = "for dead leaders")]
    Leaders,
    #[strum(serialize = "from the sand")]
    Collection,
    #[strum(serialize = "from strongholds")]
    Strongholds,
    #[strum(serialize = "from bribes")]
    Bribes,
    #[strum(serialize = "from revivals")]
    Revivals,
    #[strum(serialize = "for a card")]
    Market,
    #[strum(serialize = "from the audit")]
    Audit,
    #[strum(serialize = "from an Ambassador")]
    Ambassador,
    #[strum(serialize = "from Extortion")]
    Extortion,
}

/// What spice is paid for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each has its wording")]
pub enum Purpose {
    #[strum(serialize = "for the lot")]
    Lot,
    #[strum(serialize = "for revival")]
    Revival,
    #[strum(serialize = "for the shipment")]
    Shipment,
    #[strum(serialize = "in support of the dial")]
    Support,
    #[strum(serialize = "for a card")]
    Card,
    #[strum(serialize = "to stop the audit")]
    Audit,
    #[strum(serialize = "for the Ambassador")]
    Ambassador,
    #[strum(serialize = "to end the Extortion")]
    Extortion,
}

/// What forces are lost to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each has its wording")]
pub enum Cause {
    #[strum(serialize = "to the storm")]
    Storm,
    #[strum(serialize = "to the worm")]
    Worm,
    #[strum(serialize = "to Family Atomics")]
    Atomics,
    #[strum(serialize = "for standing with an ally")]
    Ally,
    #[strum(serialize = "in battle")]
    Battle,
    #[strum(serialize = "to the explosion")]
    Explosion,
    #[strum(serialize = "to Terror")]
    Terror,
}

/// A fact as a seat is told it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Event {
    /// As data.
    #[serde(flatten)]
    pub happening: Happening,
    /// In plain words.
    pub text: String,
}

impl fmt::Display for Event {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}
