//! The abilities that a Karama can cancel (14.2).

use serde::{Deserialize, Serialize};

use crate::{Card, Element, Face, Faction, Forces, Leader, Location, Order, Territory, Trick};

/// A use of an ability, with what was publicly declared of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::EnumDiscriminants)]
#[serde(tag = "kind", content = "of", rename_all = "camelCase")]
#[strum_discriminants(name(ResponseKind), derive(Hash, PartialOrd, Ord, strum::VariantArray, strum::IntoStaticStr))]
#[strum_discriminants(doc = "An ability that a Karama can cancel.")]
#[strum_discriminants(expect(missing_docs, reason = "each is a `Response`"))]
#[strum_discriminants(strum(serialize_all = "camelCase"))]
#[expect(missing_docs, reason = "docs/dune.md and docs/dune-expansions.md list them")]
pub enum Response {
    AtreidesAuction,
    AtreidesSpice,
    Prescience(Element),
    Kwisatz,
    Advisor {
        location: Location,
    },
    Voice(Order),
    BgCharity,
    AdvisorFlip {
        territory: Territory,
        advisors: bool,
    },
    WorthlessKarama,
    EmperorIncome {
        amount: u16,
    },
    EmperorGift {
        amount: u16,
    },
    EmperorRevival {
        forces: Forces,
    },
    EliteStrength {
        owner: Faction,
    },
    FremenMovement {
        to: Location,
        forces: Forces,
    },
    WormSurvival {
        territory: Territory,
    },
    WormAllyProtection {
        territory: Territory,
    },
    StormPeek,
    WormPlacement {
        territory: Territory,
    },
    StormProtection(Exposure),
    FremenSupport,
    GuildIncome {
        shipper: Faction,
    },
    /// It acts before its place in storm order, or else lets that place go by.
    GuildTiming {
        early: bool,
    },
    /// The half price (20.2, 20.4).
    GuildRate {
        shipper: Faction,
    },
    /// A cross-shipment or a return to reserve (20.3, 20.4).
    GuildTransport {
        shipper: Faction,
    },
    HarkonnenBonus,
    HarkonnenTraitor {
        leader: Leader,
    },
    Capture {
        loser: Faction,
    },
    RichesePurchaseIncome,
    IxAuction,
    IxMovement {
        to: Location,
        forces: Forces,
    },
    IxSubstitution {
        count: u8,
    },
    MobileStronghold,
    IxTechnology,
    IxAllyCard,
    FaceDancerReplacement,
    RevivalIncome {
        amount: u16,
    },
    RevivalDiscount {
        faction: Faction,
    },
    RevivalLimit {
        faction: Faction,
    },
    EarlyRevival {
        leader: Leader,
        price: u16,
    },
    ForeignGhola {
        leader: Leader,
    },
    ChoamCharity,
    ChoamRevival {
        forces: Forces,
    },
    ChoamSale {
        card: Card,
    },
    ChoamWorthless(Trick),
    ChoamInflation(Face),
    ChoamBattleIncome,
    ChoamBattleAid,
    ChoamAudit {
        target: Faction,
    },
    /// The cache card comes before the ordinary lots, or else after them.
    RicheseAuction {
        first: bool,
    },
    RicheseBlackMarket,
    RicheseNoField {
        shipper: Faction,
    },
    RicheseGift,
    EcazPlacement {
        token: Faction,
        territory: Territory,
    },
    MoritaniPlacement {
        from: Option<Territory>,
        to: Territory,
    },
    MoritaniAlliance {
        entrant: Faction,
    },
    MoritaniDuke,
    MoritaniRetention {
        card: Card,
    },
}

/// How the Fremen come to be in the storm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the variants explain themselves")]
pub enum Exposure {
    Sweep,
    Arrival { location: Location, forces: Forces },
}

impl Response {
    /// Which ability it is, without what was declared.
    pub fn kind(self) -> ResponseKind {
        self.into()
    }

    /// The faction whose ability it is.
    pub fn owner(self) -> Faction {
        use Response::*;
        match self {
            AtreidesAuction | AtreidesSpice | Prescience(_) | Kwisatz => Faction::Atreides,
            Advisor { .. } | Voice(_) | BgCharity | AdvisorFlip { .. } | WorthlessKarama => Faction::BeneGesserit,
            EmperorIncome { .. } | EmperorGift { .. } | EmperorRevival { .. } => Faction::Emperor,
            EliteStrength { owner } => owner,
            FremenMovement { .. } | WormSurvival { .. } | WormAllyProtection { .. } | WormPlacement { .. } => {
                Faction::Fremen
            }
            StormPeek | StormProtection(_) | FremenSupport => Faction::Fremen,
            GuildIncome { .. } | GuildTiming { .. } | GuildRate { .. } | GuildTransport { .. } => Faction::Guild,
            HarkonnenBonus | HarkonnenTraitor { .. } | Capture { .. } => Faction::Harkonnen,
            RichesePurchaseIncome => Faction::Emperor,
            IxAuction | IxMovement { .. } | IxSubstitution { .. } | MobileStronghold | IxTechnology | IxAllyCard => {
                Faction::Ixians
            }
            FaceDancerReplacement | RevivalIncome { .. } | RevivalDiscount { .. } | RevivalLimit { .. } => {
                Faction::Tleilaxu
            }
            EarlyRevival { .. } | ForeignGhola { .. } => Faction::Tleilaxu,
            ChoamCharity | ChoamRevival { .. } | ChoamSale { .. } | ChoamWorthless(_) | ChoamInflation(_) => {
                Faction::Choam
            }
            ChoamBattleIncome | ChoamBattleAid | ChoamAudit { .. } => Faction::Choam,
            RicheseAuction { .. } | RicheseBlackMarket | RicheseNoField { .. } | RicheseGift => Faction::Richese,
            EcazPlacement { .. } => Faction::Ecaz,
            MoritaniPlacement { .. } | MoritaniAlliance { .. } | MoritaniDuke | MoritaniRetention { .. } => {
                Faction::Moritani
            }
        }
    }
}

impl ResponseKind {
    /// Those of the expansions too.
    pub const ALL: &'static [Self] = <Self as strum::VariantArray>::VARIANTS;

    /// Its name in the contract, such as `emperorIncome`.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
