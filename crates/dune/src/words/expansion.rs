//! Names for the expansions' own small things.

use std::fmt::{Display, Formatter, Result};

use super::phrases::{counted, listed};
use crate::{Errand, ExpansionView, Faction, Inflation, Mark, Occasion, Play, Precedence, Style, Terror, Trick};

impl Display for Mark {
    fn fmt(&self, f: &mut Formatter) -> Result {
        use Mark::*;
        match *self {
            Thumper => write!(f, "A Thumper calls a worm to the first pile."),
            Recruits => write!(f, "Free revivals are doubled, and the limit is 7."),
            Sapho(faction, precedence) => write!(f, "{faction} will {precedence}."),
            TechnologyUsed => write!(f, "The Ixians swap no further lot."),
            LimitRaised(faction) => write!(f, "{faction} may revive up to 5 forces."),
            LimitKept(faction) => write!(f, "The Tleilaxu do not raise the {faction} limit."),
            NoRaisedLimits => write!(f, "The Tleilaxu raise no revival limit."),
            NoDiscount => write!(f, "Revival is at full price."),
            NoEarlyRevival(leader) => write!(f, "{leader} does not return early."),
            NoGholas => write!(f, "The Tleilaxu take no ghola."),
            NoRevival(faction) => write!(f, "{faction} revives nothing."),
            ChoamFundsCharity => write!(f, "CHOAM pays the others' charity."),
            NoCheapRevival => write!(f, "CHOAM revives on the usual terms."),
            Unsellable(card) => write!(f, "CHOAM cannot sell {card}."),
            Unplayable(card) => write!(f, "CHOAM cannot use {card}."),
            NoInflation => write!(f, "Inflation is not placed in this turn."),
            NoMove(faction) => write!(f, "{faction} cannot move."),
            Cloak(territory) => write!(f, "CHOAM is safe from the storm in {territory}."),
            NoKarama(faction) => write!(f, "{faction} can play no Karama."),
            Kulon => write!(f, "CHOAM moves one territory further."),
            NoFreeRevival(faction) => write!(f, "{faction} has no free revival."),
            CacheAuction { first } => write!(f, "A cache card is sold {}.", if first { "first" } else { "last" }),
            BlackMarketSold => write!(f, "The Black Market card replaces one lot."),
            Opened(faction) => write!(f, "{faction} opens the bidding for the Black Market card."),
            NoFieldBarred => write!(f, "No No-Field can be shipped."),
            NoGift => write!(f, "The Richese give their ally no card."),
        }
    }
}

impl Display for Precedence {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_str(match self {
            Self::First => "go first",
            Self::Last => "go last",
            Self::Aggressor => "be the aggressor",
        })
    }
}

/// What the card does, after "to".
impl Display for Play {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match *self {
            Self::Harvester => write!(f, "double the blow"),
            Self::Thumper => write!(f, "call a worm"),
            Self::Amal => write!(f, "halve everyone's spice"),
            Self::Recruits => write!(f, "double the free revivals"),
            Self::Distrans(to) => write!(f, "give {to} a card"),
            Self::Sapho(precedence) => write!(f, "{precedence}"),
            Self::NullentropyBox => write!(f, "take a card from the discards"),
            Self::Ornithopter { far: true } => write!(f, "move one group three territories"),
            Self::Ornithopter { .. } => write!(f, "move two groups"),
            Self::ResidualPoison => write!(f, "kill one of the opponent's leaders"),
            Self::Semuta(card) => write!(f, "take the discarded {card}"),
        }
    }
}

impl Display for Trick {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "discard {} to ", self.card())?;
        match *self {
            Self::Baliset { mover } => write!(f, "stop the {mover} move"),
            Self::JubbaCloak { territory } => write!(f, "survive the storm in {territory}"),
            Self::KullWahad { actor } => write!(f, "stop the {actor} Karama"),
            Self::Kulon => write!(f, "move one territory further"),
            Self::LaLaLa { faction } => write!(f, "stop the {faction} free revivals"),
            Self::TripToGamont { faction, location, elite } => {
                write!(
                    f,
                    "send one {faction} {} home from {location}",
                    if elite { faction.elite_name() } else { "force" }
                )
            }
        }
    }
}

impl Display for Style {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_str(match self {
            Self::Open => "ordinary bidding",
            Self::OnceAround { with_storm: true } => "Once Around, in the storm's direction",
            Self::OnceAround { .. } => "Once Around, against the storm's direction",
            Self::Silent => "Silent bids",
        })
    }
}

impl Display for Inflation {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match (self, self.face()) {
            (_, Some(face)) => write!(f, "Inflation shows {face}."),
            (Self::Unused, _) => write!(f, "Inflation is unused."),
            _ => write!(f, "Inflation has left the game."),
        }
    }
}

/// As a question.
impl Display for Occasion {
    fn fmt(&self, f: &mut Formatter) -> Result {
        use Occasion::*;
        f.write_str(match *self {
            Voyage => "Do you move the Hidden Mobile Stronghold?",
            Lot => "Do you swap the coming lot for a card of yours?",
            Won { .. } => "Do you discard the card that you have won, and draw another?",
            Losses => "Do Suboids die in place of your Cyborgs?",
            Dancers => "Do you replace a Face Dancer?",
            Market => "The phase is ending. Do you sell or trade a card?",
            Mentat => "Do you place Inflation, or use a Worthless card?",
            Storm => "The storm is about to strike your forces. Do you answer it?",
            March { mover } => return write!(f, "{mover} would move in with your forces. Do you answer it?"),
            Revival { faction } => return write!(f, "{faction} would revive forces for nothing. Do you answer it?"),
            Karama { actor } => return write!(f, "{actor} would play a Karama. Do you answer it?"),
            Aid => "Do you help to pay for your ally's battle?",
            BlackMarket => "Do you sell a card of your hand on the Black Market?",
            Cache => "When is a card of your cache sold?",
            Ambassadors => "Do you place an Ambassador?",
            Terror => "Do you place or move a Terror token?",
            Retention => "Do you keep one of the cards that you played?",
            Lots | Fee { .. } | Charity | OwnMove | Support | Audit | Purchase | Gift | Duke => {
                "Do you use the ability?"
            }
        })
    }
}

/// As a question.
impl Display for Errand {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match *self {
            Self::Technology => write!(f, "Which card takes the lot's place?"),
            Self::Trade { to } | Self::Gift { to } | Self::Distrans { to } => write!(f, "Which card do you give {to}?"),
            Self::Plant { to } => write!(f, "Do you give {to} a card?"),
            Self::Cash => write!(f, "Which card do you discard for 3 spice?"),
            Self::Cycle => write!(f, "Which card do you discard, to draw another?"),
            Self::Shed => write!(f, "You are over your hand limit. Which card do you discard?"),
        }
    }
}

impl ExpansionView {
    /// The pieces as lines of text.
    pub(super) fn lines(&self) -> Vec<String> {
        let hidden = |token: Option<Terror>| token.map_or_else(|| "a token".to_owned(), |it| it.to_string());
        let list =
            |title: &str, items: Vec<String>| (!items.is_empty()).then(|| format!("{title}: {}.", listed(items, ", ")));
        let ambassador = |&(at, token): &(_, Faction)| format!("{token} in {at}");
        let lines = [
            self.gate.map(|gate| format!("The Hidden Mobile Stronghold points at {gate}.")),
            list("Shown Face Dancers", self.unmasked.iter().map(ToString::to_string).collect()),
            self.inflation.face().map(|_| self.inflation.to_string()),
            match &self.cache {
                Some(cache) => list("Cache", cache.iter().map(ToString::to_string).collect()),
                None => Some(format!("The cache has {}.", counted(self.cache_size, "card", "cards"))),
            },
            self.no_field.and_then(|(at, value)| Some(format!("The No-Field in {at} is {}.", value?))),
            list("Ambassadors", self.ambassadors.iter().map(ambassador).collect()),
            list("Terror", self.terror.iter().map(|&(at, token)| format!("{} in {at}", hidden(token))).collect()),
            self.barren.map(|territory| format!("Nobody can ship to {territory}.")),
            self.lot.map(|lot| {
                let card = lot.card.map_or_else(|| "a hidden card".to_owned(), |card| card.to_string());
                let bid = lot.bid.map(|(bidder, amount)| format!("; {bidder} has bid {amount}")).unwrap_or_default();
                format!("The Richese sell {card} by {}{bid}.", lot.style)
            }),
        ];
        lines.into_iter().flatten().chain(self.notes.iter().cloned()).collect()
    }
}
