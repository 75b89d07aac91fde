//! The log. A faction is named as a player would be, in the singular.

use std::fmt::{Display, Formatter, Result};

use super::phrases::{counted, forces, halves, listed, or_reserve, revival};
use crate::{Happening, Sight, Way};

impl Display for Happening {
    fn fmt(&self, formatter: &mut Formatter) -> Result {
        use Happening::*;
        let f = formatter;
        match *self {
            PhaseBegins { turn, phase } => write!(f, "Turn {turn}: {}.", <&str>::from(phase)),
            Seated { faction, circle } => write!(f, "{faction} sits at sector {circle}."),
            Placed { faction, location, forces: placed } => {
                write!(f, "{faction} places {} in {location}.", forces(faction, placed))
            }
            Seen { sight } => write!(f, "{sight}"),
            Drew { faction } => write!(f, "{faction} draws a card."),
            Discarded { faction, card } => write!(f, "{faction} discards {card}."),
            TreacheryShuffled => write!(f, "The treachery discards are shuffled into a new deck."),
            SpiceShuffled => write!(f, "The spice deck is shuffled."),
            Gained { faction, amount, source } => write!(f, "{faction} gains {amount} spice {source}."),
            Paid { faction, amount, purpose } => write!(f, "{faction} pays {amount} spice {purpose}."),
            Killed { faction, location, forces: lost, cause } => {
                write!(f, "{faction} loses {} in {location} {cause}.", forces(faction, lost))
            }
            SpiceLost { location, amount } => write!(f, "{amount} spice is lost in {location}."),
            Dialled { faction, number } => write!(f, "{faction} dials {number}."),
            StormComing { distance } => write!(f, "The storm will move {}.", counted(distance, "sector", "sectors")),
            StormMoved { sector } => write!(f, "The storm is in sector {sector}."),
            ShieldWallDestroyed { faction } => write!(f, "{faction} destroys the Shield Wall with Family Atomics."),
            Blow { location, in_storm: true, .. } => write!(f, "The spice blow in {location} is lost in the storm."),
            Blow { location, amount, .. } => write!(f, "{amount} spice blows in {location}."),
            WormCard { set_aside: true } => write!(f, "Shai-Hulud appears on the first turn, and is set aside."),
            WormCard { .. } => write!(f, "Shai-Hulud appears."),
            WormStrikes { territory } => write!(f, "A worm strikes {territory}."),
            Nexus => write!(f, "A Nexus begins."),
            Proposed { faction, to } => write!(f, "{faction} offers {to} an alliance."),
            Allied { faction, ally } => write!(f, "{faction} and {ally} are allies."),
            AllianceLeft { faction, ally } => write!(f, "{faction} leaves the alliance with {ally}."),
            LotsDealt { count } => write!(f, "{} dealt.", counted(count, "lot is", "lots are")),
            LotOpened { number } => write!(f, "Lot {number} is up for auction."),
            Bid { faction, amount } => write!(f, "{faction} bids {amount}."),
            PassedBid { faction } => write!(f, "{faction} passes."),
            Forfeited { faction } => write!(f, "{faction} cannot pay, so bidding on the lot starts again."),
            Sold { buyer, .. } => write!(f, "{buyer} takes the lot."),
            LotsReturned { count } => {
                write!(f, "{} back on the deck.", counted(count, "unsold lot goes", "unsold lots go"))
            }
            CardsTaken { faction, from, count } => {
                write!(f, "{faction} takes {} from {from}.", counted(count, "card", "cards"))
            }
            Revived { faction, revival: revived } => write!(f, "{faction} revives {}.", revival(faction, revived)),
            TurnTaken { faction } => write!(f, "{faction} is to ship and move."),
            ShipmentDeclared { faction, way: Way::NoField, to, .. } => {
                write!(f, "{faction} would ship by No-Field to {}.", or_reserve(to))
            }
            ShipmentDeclared { faction, way, from, to, forces: sent } => {
                write!(
                    f,
                    "{faction} would {} {} from {} to {}.",
                    if way == Way::March { "move" } else { "ship" },
                    forces(faction, sent),
                    or_reserve(from),
                    or_reserve(to)
                )
            }
            Travelled { faction, way, from, to, forces: sent } => {
                write!(
                    f,
                    "{faction} {} {} from {} to {}.",
                    way.verb(),
                    forces(faction, sent),
                    or_reserve(from),
                    or_reserve(to)
                )
            }
            Flipped { territory, advisors } => {
                write!(
                    f,
                    "The Bene Gesserit in {territory} are now {}.",
                    if advisors { "advisors" } else { "fighters" }
                )
            }
            Declared { owner, response } => write!(f, "{owner} means to {response}."),
            KaramaSpent { faction, card, spent_on } => write!(f, "{faction} discards {card} to {spent_on}."),
            Cancelled { owner, response } => write!(f, "{owner} does not get to {response}."),
            KaramaRate { recipient } => write!(f, "{recipient} may ship at half price, paid to the bank."),
            KaramaReturned { faction, card } => write!(f, "{faction} takes back {card}."),
            PowerUsed { faction, power } => write!(f, "{faction} uses the special power to {power}."),
            BattleBegins { aggressor, defender, territory } => {
                write!(f, "{aggressor} attacks {defender} in {territory}.")
            }
            Told { faction, element } => write!(f, "{faction} tells the plan's {element}."),
            Leaderless { faction } => write!(f, "{faction} has no leader to field."),
            PlanRevealed { faction, plan } => write!(f, "{faction} reveals {plan}."),
            TraitorShown { faction, leader } => write!(f, "{faction} shows that {leader} is a traitor."),
            Explosion { territory } => write!(f, "The Lasgun meets a Shield, and {territory} explodes."),
            LeaderKilled { leader } => write!(f, "{leader} dies."),
            KwisatzKilled => write!(f, "The Kwisatz Haderach dies."),
            BattleEnds { winner: None, .. } => write!(f, "Nobody wins the battle."),
            BattleEnds { winner: Some(winner), totals: None } => write!(f, "{winner} wins the battle."),
            BattleEnds { winner: Some(winner), totals: Some([won, lost]) } => {
                write!(f, "{winner} wins the battle, {} to {}.", halves(won), halves(lost))
            }
            Captured { from } => write!(f, "One of the {from} leaders is captured."),
            CaptiveExecuted { from } => write!(f, "The {from} captive is killed."),
            CaptiveFreed { to } => write!(f, "A captive goes home to {to}."),
            Bribed { faction, to, amount } => write!(f, "{faction} bribes {to} with {amount} spice."),
            Gave { faction, to, amount } => write!(f, "{faction} gives {to} {amount} spice."),
            TruthtranceBegun { faction, target } => write!(f, "{faction} plays Truthtrance on {target}."),
            Asked { faction, target, question } => write!(f, "{faction} asks {target}: {question}"),
            Answered { faction, answer } => write!(f, "{faction} answers: {answer}."),
            PromiseKept { promise } => write!(f, "A promise is kept: {promise}."),
            PromiseReleased { promise } => write!(f, "A promise no longer binds: {promise}."),
            GameOver { winners, reason } if winners.is_empty() => write!(f, "The game is stopped by {reason}."),
            GameOver { winners, reason } => write!(f, "Victory for {winners}, by {reason}."),
            Marked { mark } => write!(f, "{mark}"),
            Played { faction, play } => write!(f, "{faction} plays {} to {play}.", play.card()),
            Declined { faction } => write!(f, "{faction} declines."),
            CardGiven { faction, to } => write!(f, "{faction} gives {to} a card."),
            CardExposed { faction } => write!(f, "{faction} gives up a card."),
            WeaponChosen { faction, card, used: true } => write!(f, "{faction} uses {card}."),
            WeaponChosen { faction, card, .. } => write!(f, "{faction} does not turn {card} on the leaders."),
            Withdrew { faction, location, forces: sent } => {
                write!(f, "{faction} takes {} from {location} into reserve.", forces(faction, sent))
            }
            ReservesKilled { faction, forces: lost } => {
                write!(f, "{faction} loses {} from reserve.", forces(faction, lost))
            }
            StrongholdMoved { location } => write!(f, "The Hidden Mobile Stronghold points at {location}."),
            Buried { on_top } => write!(f, "The Ixians put one card {} the deck.", if on_top { "on" } else { "under" }),
            LotSwapped => write!(f, "The Ixians swap the lot for a card of theirs."),
            Substituted { count } => write!(f, "{} in place of Cyborgs.", counted(count, "Suboid dies", "Suboids die")),
            RevivalRequested { faction, revival: wanted } => {
                write!(f, "{faction} asks to revive {}.", revival(faction, wanted))
            }
            RevivalLapsed { faction } => write!(f, "The {faction} revival does not take place."),
            PriceNamed { leader, price } => write!(f, "The Tleilaxu ask {price} spice for {leader}."),
            DancersDrawn { count } => write!(f, "The Tleilaxu draw {}.", counted(count, "Face Dancer", "Face Dancers")),
            Unmasked { leader } => write!(f, "{leader} is a Face Dancer."),
            InflationTurned { inflation } => write!(f, "{inflation}"),
            KaramaAttempted { faction, card, spent_on } => write!(f, "{faction} would play {card} to {spent_on}."),
            Audited { faction, count } => {
                write!(f, "CHOAM sees {} of the {faction} hand.", counted(count, "card", "cards"))
            }
            LotStyled { style } => write!(f, "The Richese sell by {style}."),
            LotOffered { card: Some(card) } => write!(f, "{card} is up for auction."),
            LotOffered { .. } => write!(f, "A card is up for auction on the Black Market."),
            LotClosed { buyer: Some(buyer), price } => write!(f, "{buyer} wins the card for {price}."),
            LotClosed { .. } => write!(f, "Nobody bids for the card."),
            CardRemoved { card } => write!(f, "{card} leaves the game."),
            NoFieldRevealed { faction, value } => write!(f, "The {faction} No-Field is {value}."),
            Loyal { leader } => write!(f, "{leader} is nobody's traitor."),
            Leads { faction, partner } => write!(f, "{faction} makes the plan, and {partner} fights too."),
            DukeMoved { holder: Some(holder) } => write!(f, "Duke Vidal joins {holder}."),
            DukeMoved { .. } => write!(f, "Duke Vidal is set aside."),
            AmbassadorsDrawn { tokens } => write!(f, "Ecaz draws these Ambassadors: {}.", listed(tokens.iter(), ", ")),
            AmbassadorPlaced { token, territory } => write!(f, "The {token} Ambassador goes to {territory}."),
            AmbassadorUsed { token, user } => write!(f, "{user} has the effect of the {token} Ambassador."),
            AmbassadorLost { token } => write!(f, "The {token} Ambassador returns to the supply."),
            TerrorPlaced { from: Some(from), to } => write!(f, "A Terror token moves from {from} to {to}."),
            TerrorPlaced { to, .. } => write!(f, "A Terror token is placed in {to}."),
            TerrorRevealed { token, territory } => write!(f, "The Terror in {territory} is {token}."),
            TerrorReturned => write!(f, "A Terror token returns to the supply."),
            Robbed { victim, amount } => write!(f, "The Moritani take {amount} spice from {victim}."),
        }
    }
}

impl Display for Sight {
    fn fmt(&self, formatter: &mut Formatter) -> Result {
        let f = formatter;
        match *self {
            Self::Prediction { prediction } => {
                write!(f, "The prediction is {} on turn {}.", prediction.faction, prediction.turn)
            }
            Self::TraitorDealt { leader } => write!(f, "A traitor card names {leader}."),
            Self::TraitorKept { leader } => write!(f, "The traitor is {leader}."),
            Self::Drawn { card } => write!(f, "The card is {card}."),
            Self::Lot { card } => write!(f, "The lot is {card}."),
            Self::Passed { from, to, card } => write!(f, "{card} passes from {from} to {to}."),
            Self::SpiceCard { card } => write!(f, "The next spice card is {card}."),
            Self::StormCard { distance } => write!(f, "The next storm card is {distance}."),
            Self::Part { faction, part } => write!(f, "The {faction} plan will have {part}."),
            Self::Plan { faction, plan } => write!(f, "The {faction} plan is {plan}."),
            Self::Captive { leader } => write!(f, "The captive is {leader}."),
            Self::Pledge { faction, amount } => write!(f, "{faction} now has {amount} spice pledged to the ally."),
            Self::Fee { amount } => write!(f, "Guild gains {amount} spice from the shipment."),
            Self::Held { faction, card } => write!(f, "{faction} holds {card}."),
            Self::Drafted { card } => write!(f, "One of the cards is {card}."),
            Self::Offered { card } => write!(f, "The Black Market card is {card}."),
            Self::TraitorOf { faction, leader } => write!(f, "{faction} holds the traitor card of {leader}."),
            Self::Dancer { leader } => write!(f, "A Face Dancer has the face of {leader}."),
            Self::Purse { spice } => write!(f, "You now have {spice} spice."),
            Self::Discards => write!(f, "You look through the discards."),
        }
    }
}

impl Sight {
    /// It only tells a player what they have just chosen.
    pub(crate) fn is_own_choice(self) -> bool {
        matches!(self, Self::Prediction { .. } | Self::TraitorKept { .. } | Self::Pledge { .. })
    }
}

impl Way {
    fn verb(self) -> &'static str {
        match self {
            Self::Ship | Self::Cross | Self::Retreat | Self::NoField => "ships",
            Self::Rally | Self::Envoy | Self::Sneak => "brings",
            Self::March | Self::Transfer => "moves",
            Self::Ride => "rides a worm with",
        }
    }
}
