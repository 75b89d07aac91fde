//! Names for the small things that labels, prompts and events share.

use std::fmt::{Display, Formatter, Result};

use crate::{
    Claim, Commander, Exposure, Faction, Factions, Forces, Leader, Location, Order, Part, Plan, Power, Promise,
    Question, Response, Revival, SpiceCard, Use,
};

pub(super) fn counted(count: impl Into<usize>, one: &str, several: &str) -> String {
    let count = count.into();
    format!("{count} {}", if count == 1 { one } else { several })
}

pub(super) fn listed(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

pub(super) fn forces(faction: Faction, forces: Forces) -> String {
    let with_plural = |count: u8, name: &str| counted(count, name, &format!("{name}s"));
    let ordinary = with_plural(forces.ordinary, faction.ordinary_name());
    let elite = match faction {
        Faction::Ixians => with_plural(forces.elite, faction.elite_name()),
        _ => format!("{} {}", forces.elite, faction.elite_name()),
    };
    match (forces.ordinary, forces.elite) {
        (_, 0) => ordinary,
        (0, _) => elite,
        _ => format!("{ordinary} and {elite}"),
    }
}

pub(super) fn halves(halves: u8) -> String {
    (f32::from(halves) / 2.0).to_string()
}

pub(super) fn or_reserve(place: Option<impl Display>) -> String {
    place.map_or_else(|| "reserve".to_owned(), |place| place.to_string())
}

pub(super) fn revival(faction: Faction, revival: Revival) -> String {
    match revival {
        Revival::Forces(revived) => forces(faction, revived),
        Revival::Leader(leader) => leader.to_string(),
        Revival::KwisatzHaderach => "the Kwisatz Haderach".to_owned(),
    }
}

impl Display for Factions {
    fn fmt(&self, formatter: &mut Formatter) -> Result {
        formatter.write_str(&listed(self.iter(), " and "))
    }
}

impl Display for SpiceCard {
    fn fmt(&self, formatter: &mut Formatter) -> Result {
        match self {
            Self::ShaiHulud => write!(formatter, "Shai-Hulud"),
            Self::Territory(territory) => write!(formatter, "{territory}"),
        }
    }
}

impl Display for Commander {
    fn fmt(&self, formatter: &mut Formatter) -> Result {
        match self {
            Self::Nobody => write!(formatter, "no leader"),
            Self::CheapHero => write!(formatter, "a Cheap Hero"),
            Self::Leader(Leader::ZOAL) => write!(formatter, "Zoal (as the opponent)"),
            Self::Leader(leader) => write!(formatter, "{leader} ({})", leader.strength()),
        }
    }
}

impl Display for Part {
    fn fmt(&self, formatter: &mut Formatter) -> Result {
        match *self {
            Self::Leader(commander) => write!(formatter, "{commander}"),
            Self::Kwisatz(joins) => {
                write!(formatter, "{} the Kwisatz Haderach", if joins { "with" } else { "without" })
            }
            Self::Weapon(Some(card)) | Self::Defense(Some(card)) => write!(formatter, "{card}"),
            Self::Weapon(None) => write!(formatter, "no weapon"),
            Self::Defense(None) => write!(formatter, "no defense"),
            Self::Dial(dial) => write!(formatter, "a dial of {}", halves(dial)),
            Self::Support(spice) => write!(formatter, "{spice} spice"),
        }
    }
}

impl Display for Plan {
    fn fmt(&self, formatter: &mut Formatter) -> Result {
        let is_worth_saying = |part: &Part| !matches!(part, Part::Kwisatz(false) | Part::Support(0));
        formatter
            .write_str(&listed(crate::Element::ALL.map(|it| self.part(it)).into_iter().filter(is_worth_saying), ", "))
    }
}

impl Display for Order {
    fn fmt(&self, formatter: &mut Formatter) -> Result {
        write!(formatter, "{} {}", if self.play { "play" } else { "do not play" }, self.class)
    }
}

impl Display for Use {
    fn fmt(&self, formatter: &mut Formatter) -> Result {
        match self {
            Self::Cancel => write!(formatter, "cancel the ability"),
            Self::Shipment(recipient) => write!(formatter, "halve the price of the {recipient} shipment"),
            Self::Purchase => write!(formatter, "take the lot"),
            Self::AuctionPayment => write!(formatter, "pay for the lot"),
        }
    }
}

impl Display for Power {
    fn fmt(&self, formatter: &mut Formatter) -> Result {
        match *self {
            Self::Spy(target) => write!(formatter, "see the {target} plan"),
            Self::Revive(revived) => write!(formatter, "revive {}", revival(Faction::Emperor, revived)),
            Self::Worm(territory) => write!(formatter, "call a worm in {territory}"),
            Self::Embargo => write!(formatter, "stop the shipment"),
            Self::Voyage => write!(formatter, "move the Hidden Mobile Stronghold"),
            Self::Veto(victim) => write!(formatter, "bar the {victim} revivals"),
            Self::Cash => write!(formatter, "discard cards for 3 spice each"),
            Self::Cache => write!(formatter, "buy a card of the cache"),
            Self::LeaderGap => write!(formatter, "add the difference between the leaders"),
            Self::Dictate => write!(formatter, "choose which cards the winner keeps"),
            Self::Exchange { victim, count } => {
                write!(formatter, "exchange {} with {victim}", counted(count, "card", "cards"))
            }
        }
    }
}

/// What the owner means to do, after "to".
impl Display for Response {
    fn fmt(&self, formatter: &mut Formatter) -> Result {
        use Response::*;
        let (f, own) = (formatter, |it| forces(self.owner(), it));
        match *self {
            AtreidesAuction => write!(f, "look at the lot"),
            AtreidesSpice => write!(f, "look at the next spice card"),
            Prescience(element) => write!(f, "foresee the opponent's {element}"),
            Kwisatz => write!(f, "have the Kwisatz Haderach for this battle"),
            Advisor { location } => write!(f, "send a free force to {location}"),
            Voice(order) => write!(f, "use the Voice: {order}"),
            BgCharity => write!(f, "take charity, however rich"),
            AdvisorFlip { territory, advisors } => {
                write!(f, "become {} in {territory}", if advisors { "advisors" } else { "fighters" })
            }
            WorthlessKarama => write!(f, "use a Worthless card as a Karama"),
            EmperorIncome { amount } => write!(f, "take the {amount} spice paid for the lot"),
            EmperorGift { amount } => write!(f, "give the ally {amount} spice"),
            EmperorRevival { forces } => write!(f, "pay to revive {} of the ally's forces", forces.count()),
            EliteStrength { owner: Faction::Ixians } => write!(f, "count the Cyborgs double"),
            EliteStrength { owner } => write!(f, "count the {} double", owner.elite_name()),
            FremenMovement { to, forces } | IxMovement { to, forces } => {
                write!(f, "move {} two territories, to {to}", own(forces))
            }
            WormSurvival { territory } => write!(f, "survive the worm in {territory}"),
            WormAllyProtection { territory } => write!(f, "spare the ally from the worm in {territory}"),
            StormPeek => write!(f, "look at the next storm card"),
            WormPlacement { territory } => write!(f, "send the worm to {territory}"),
            StormProtection(Exposure::Sweep) => write!(f, "lose only half to the storm"),
            StormProtection(Exposure::Arrival { location, forces }) => {
                write!(f, "lose only half of {} in {location}", own(forces))
            }
            FremenSupport => write!(f, "fight at full strength without spice"),
            GuildIncome { shipper } => write!(f, "take the fee for the {shipper} shipment"),
            GuildTiming { early } => {
                write!(f, "act {} than storm order has it", if early { "sooner" } else { "later" })
            }
            GuildRate { shipper } => write!(f, "carry the {shipper} shipment at half price"),
            GuildTransport { shipper } => write!(f, "carry {shipper} forces from where they are on the planet"),
            HarkonnenBonus => write!(f, "draw an extra card"),
            HarkonnenTraitor { leader } => write!(f, "show {leader} as a traitor for the ally"),
            Capture { loser } => write!(f, "capture one of the {loser} leaders"),
            RichesePurchaseIncome => write!(f, "take the 3 spice paid for the cache card"),
            IxAuction => write!(f, "see the lots and one more, and leave one out"),
            IxSubstitution { count } => write!(f, "lose {} in place of Cyborgs", counted(count, "Suboid", "Suboids")),
            MobileStronghold => write!(f, "move the Hidden Mobile Stronghold"),
            IxTechnology => write!(f, "swap the lot for a card in hand"),
            IxAllyCard => write!(f, "have the ally's new card replaced from the deck"),
            FaceDancerReplacement => write!(f, "replace a Face Dancer"),
            RevivalIncome { amount } => write!(f, "take {amount} spice for the revival"),
            RevivalDiscount { faction } => write!(f, "halve the price of the {faction} revival"),
            RevivalLimit { faction } => write!(f, "let the {faction} revival go beyond the limit"),
            EarlyRevival { leader, price } => write!(f, "revive {leader} early for {price} spice"),
            ForeignGhola { leader } => write!(f, "take {leader} as a ghola"),
            ChoamCharity => write!(f, "take spice for each faction, and pay the others' charity"),
            ChoamRevival { forces } => write!(f, "revive {} at 1 spice each", own(forces)),
            ChoamSale { card } => write!(f, "sell {card}"),
            ChoamWorthless(trick) => write!(f, "{trick}"),
            ChoamInflation(face) => write!(f, "place Inflation on {face}"),
            ChoamBattleIncome => write!(f, "take half of the spice paid in support"),
            ChoamBattleAid => write!(f, "help to pay for the ally's support"),
            ChoamAudit { target } => write!(f, "audit the {target} hand"),
            RicheseAuction { first } => {
                write!(f, "sell a cache card {} the other lots", if first { "before" } else { "after" })
            }
            RicheseBlackMarket => write!(f, "sell a card on the Black Market"),
            RicheseNoField { shipper } => write!(f, "use a No-Field for the {shipper} shipment"),
            RicheseGift => write!(f, "give the ally a Richese card"),
            EcazPlacement { token, territory } => write!(f, "place the {token} Ambassador in {territory}"),
            MoritaniPlacement { from: Some(from), to } => write!(f, "move the Terror token from {from} to {to}"),
            MoritaniPlacement { to, .. } => write!(f, "place a Terror token in {to}"),
            MoritaniAlliance { entrant } => write!(f, "offer {entrant} an alliance in place of Terror"),
            MoritaniDuke => write!(f, "take Duke Vidal"),
            MoritaniRetention { card } => write!(f, "have the defeated ally keep {card}"),
        }
    }
}

/// What is said of the player, after "you".
impl Display for Claim {
    fn fmt(&self, formatter: &mut Formatter) -> Result {
        let f = formatter;
        match *self {
            Self::Holds(card) => write!(f, "hold {card}"),
            Self::HoldsClass(class) => write!(f, "hold {class}"),
            Self::HasTraitor(leader) => write!(f, "have {leader} as a traitor"),
            Self::SpiceAtLeast(amount) => write!(f, "have at least {amount} spice"),
            Self::SpiceAtMost(amount) => write!(f, "have at most {amount} spice"),
            Self::PredictedFaction(faction) => write!(f, "predicted {faction}"),
            Self::PredictedTurn(turn) => write!(f, "predicted turn {turn}"),
            Self::Fields(commander) => write!(f, "will field {commander}"),
            Self::Plays(card) => write!(f, "will play {card}"),
            Self::PlaysClass(class) => write!(f, "will play {class}"),
            Self::DialsAtLeast(dial) => write!(f, "will dial at least {}", halves(dial)),
            Self::SupportsAtLeast(spice) => write!(f, "will put at least {spice} spice in the plan"),
            Self::Ships { territory, at_least } => {
                write!(f, "will ship at least {at_least} from reserve to {territory}")
            }
            Self::Spoken => write!(f, "say yes to the spoken question, which the referee does not enforce"),
        }
    }
}

impl Display for Question {
    fn fmt(&self, formatter: &mut Formatter) -> Result {
        write!(formatter, "Is it true that you {}?", listed(self.claims(), &format!(" {} ", self.connective)))
    }
}

impl Display for Promise {
    fn fmt(&self, formatter: &mut Formatter) -> Result {
        write!(
            formatter,
            "the {} answer of {} to \"you {}\"",
            self.faction,
            if self.yes { "yes" } else { "no" },
            self.claim
        )
    }
}

pub(super) fn spice_at((location, amount): (Location, u16)) -> String {
    format!("{amount} in {location}")
}
