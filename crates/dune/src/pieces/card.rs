//! Treachery cards and spice cards. Copies of one design cannot be told apart, so a card is its design.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Faction, Factions, Territory};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::Display, VariantArray,
)]
/// A design of treachery card. It displays as its title.
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "title_case")]
#[expect(missing_docs, reason = "each is as it is printed")]
pub enum Card {
    Crysknife,
    MaulaPistol,
    SlipTip,
    Stunner,
    Chaumas,
    Chaumurky,
    EllacaDrug,
    GomJabbar,
    Lasgun,
    Shield,
    Snooper,
    CheapHero,
    Baliset,
    JubbaCloak,
    Kulon,
    LaLaLa,
    #[strum(serialize = "Trip to Gamont")]
    TripToGamont,
    FamilyAtomics,
    WeatherControl,
    Hajr,
    TleilaxuGhola,
    Karama,
    Truthtrance,
    HunterSeeker,
    BasiliaWeapon,
    KullWahad,
    PoisonBlade,
    ShieldSnooper,
    WeirdingWay,
    Chemistry,
    Harvester,
    Thumper,
    Amal,
    PoisonTooth,
    ArtilleryStrike,
    Recruits,
    Reinforcements,
    #[strum(serialize = "Harass and Withdraw")]
    HarassAndWithdraw,
    Distrans,
    #[strum(serialize = "Juice of Sapho")]
    JuiceOfSapho,
    MirrorWeapon,
    NullentropyBox,
    Ornithopter,
    PortableSnooper,
    ResidualPoison,
    SemutaDrug,
    StoneBurner,
}

/// What a card is, for battles, the Voice and questions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the variants explain themselves")]
pub enum Class {
    #[strum(serialize = "a projectile weapon")]
    ProjectileWeapon,
    #[strum(serialize = "a poison weapon")]
    PoisonWeapon,
    #[strum(serialize = "the Lasgun")]
    Lasgun,
    #[strum(serialize = "a projectile defense")]
    ProjectileDefense,
    #[strum(serialize = "a poison defense")]
    PoisonDefense,
    #[strum(serialize = "a Cheap Hero")]
    CheapHero,
    #[strum(serialize = "a Worthless card")]
    Worthless,
    #[strum(serialize = "a special card")]
    Special,
    #[strum(serialize = "a special weapon")]
    SpecialWeapon,
    #[strum(serialize = "a special defense")]
    SpecialDefense,
    /// It fills either slot, and is neither a weapon nor a defense.
    #[strum(serialize = "a tactic")]
    Tactic,
    /// One card of the last three classes, as the Voice names it.
    #[strum(to_string = "{0}")]
    Named(Card),
}

impl Card {
    /// The designs of the base game.
    pub const ALL: &'static [Self] = Self::VARIANTS.split_at(Self::HunterSeeker as usize).0;
    /// Those, and the designs of the expansions.
    pub const EVERY: &'static [Self] = Self::VARIANTS;

    /// How many the base deck has, or else the box that it comes in.
    pub fn copies(self) -> usize {
        match self {
            Self::Shield | Self::Snooper => 4,
            Self::CheapHero => 3,
            Self::Karama | Self::Truthtrance => 2,
            _ => 1,
        }
    }

    /// How many the deck has at first. Each faction brings the cards of its box.
    pub(crate) fn copies_for(self, factions: Factions) -> usize {
        use Faction::*;
        let has = |one, other| factions.contains(one) || factions.contains(other);
        match self {
            Self::Shield | Self::Snooper => self.copies() + usize::from(has(Ixians, Tleilaxu)),
            _ if self <= Self::Truthtrance => self.copies(),
            _ if self <= Self::Amal => has(Ixians, Tleilaxu).into(),
            _ if self <= Self::ArtilleryStrike => (has(Ixians, Tleilaxu) || has(Choam, Richese)).into(),
            _ if self <= Self::HarassAndWithdraw => has(Ecaz, Moritani).into(),
            _ => 0,
        }
    }

    /// The treachery deck of a game of these factions, before it is shuffled.
    pub fn deck_for(factions: Factions) -> impl Iterator<Item = Self> {
        Self::EVERY.iter().flat_map(move |&card| std::iter::repeat_n(card, card.copies_for(factions)))
    }

    /// The cards that the Richese start with (26.1).
    pub fn cache_for(factions: Factions) -> impl Iterator<Item = Self> {
        Self::EVERY.iter().copied().filter(move |card| card.is_richese() && factions.contains(Faction::Richese))
    }

    /// Whether a game of these factions has the design anywhere.
    pub(crate) fn is_used_by(self, factions: Factions) -> bool {
        self.copies_for(factions) > 0 || self.is_richese() && factions.contains(Faction::Richese)
    }

    /// Whether the Richese cache starts with a copy (26.1).
    pub fn is_richese(self) -> bool {
        self == Self::Karama || self >= Self::Distrans
    }

    /// Its one main class. [`Card::is_of`] also knows the cards that are of two.
    #[inline]
    pub fn class(self) -> Class {
        use Card::*;
        match self {
            Crysknife | MaulaPistol | SlipTip | Stunner | HunterSeeker => Class::ProjectileWeapon,
            Chaumas | Chaumurky | EllacaDrug | GomJabbar | BasiliaWeapon => Class::PoisonWeapon,
            Lasgun => Class::Lasgun,
            Shield => Class::ProjectileDefense,
            Snooper | PortableSnooper => Class::PoisonDefense,
            CheapHero => Class::CheapHero,
            Baliset | JubbaCloak | Kulon | LaLaLa | TripToGamont | KullWahad => Class::Worthless,
            FamilyAtomics | WeatherControl | Hajr | TleilaxuGhola | Karama | Truthtrance => Class::Special,
            Harvester | Thumper | Amal | Recruits | Distrans | JuiceOfSapho => Class::Special,
            NullentropyBox | Ornithopter | ResidualPoison | SemutaDrug => Class::Special,
            PoisonBlade | WeirdingWay | PoisonTooth | ArtilleryStrike | MirrorWeapon | StoneBurner => {
                Class::SpecialWeapon
            }
            ShieldSnooper | Chemistry => Class::SpecialDefense,
            Reinforcements | HarassAndWithdraw => Class::Tactic,
        }
    }

    /// By its class. Other cards can [fill the slot](Card::fits_weapon_slot) too.
    pub fn is_weapon(self) -> bool {
        matches!(self.class(), Class::ProjectileWeapon | Class::PoisonWeapon | Class::Lasgun | Class::SpecialWeapon)
    }

    /// By its class. Other cards can [fill the slot](Card::fits_defense_slot) too.
    pub fn is_defense(self) -> bool {
        matches!(self.class(), Class::ProjectileDefense | Class::PoisonDefense | Class::SpecialDefense)
    }

    /// Whether a plan can have it as its weapon, if only as a bluff.
    pub fn fits_weapon_slot(self) -> bool {
        self.is_weapon() || matches!(self.class(), Class::Worthless | Class::Tactic) || self == Self::Chemistry
    }

    /// Whether a plan can have it as its defense, if only as a bluff.
    pub fn fits_defense_slot(self) -> bool {
        self.is_defense() || matches!(self.class(), Class::Worthless | Class::Tactic) || self == Self::WeirdingWay
    }

    /// Whether it is of a class when it is in the weapon slot (17.4).
    pub fn attacks_as(self, class: Class) -> bool {
        match (self, class) {
            (Self::PoisonBlade | Self::WeirdingWay, Class::ProjectileWeapon) => true,
            (Self::PoisonBlade | Self::PoisonTooth | Self::Chemistry, Class::PoisonWeapon) => true,
            _ => self.class() == class || class == Class::Named(self),
        }
    }

    /// Whether it is of a class when it is in the defense slot (17.4).
    pub fn defends_as(self, class: Class) -> bool {
        match (self, class) {
            (Self::ShieldSnooper | Self::WeirdingWay, Class::ProjectileDefense) => true,
            (Self::ShieldSnooper | Self::Chemistry, Class::PoisonDefense) => true,
            _ => self.class() == class || class == Class::Named(self),
        }
    }

    /// Whether it is of a class in its usual slot.
    pub fn is_of(self, class: Class) -> bool {
        if self.is_defense() { self.defends_as(class) } else { self.attacks_as(class) }
    }

    /// For an explosion and an Artillery Strike.
    pub(crate) fn is_shield(self) -> bool {
        matches!(self, Self::Shield | Self::ShieldSnooper)
    }

    /// Whether this card, as a weapon that is used, kills a leader who has `defense` (13.1, 13.2, 24).
    pub fn kills(self, defense: Option<Self>) -> bool {
        let gets_past = |attack, guard| self.attacks_as(attack) && !defense.is_some_and(|it| it.defends_as(guard));
        match self {
            Self::Lasgun | Self::StoneBurner => true,
            Self::PoisonTooth => defense != Some(Self::Chemistry),
            Self::ArtilleryStrike => !defense.is_some_and(Self::is_shield),
            _ => {
                gets_past(Class::ProjectileWeapon, Class::ProjectileDefense)
                    || gets_past(Class::PoisonWeapon, Class::PoisonDefense)
            }
        }
    }
}

impl Class {
    /// The classes of the base game.
    pub(crate) const ALL: &'static [Self] = &[
        Self::ProjectileWeapon,
        Self::PoisonWeapon,
        Self::Lasgun,
        Self::ProjectileDefense,
        Self::PoisonDefense,
        Self::CheapHero,
        Self::Worthless,
        Self::Special,
    ];

    /// The classes that a battle plan of the base game can hold.
    pub(crate) fn of_plans() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|&class| class != Self::Special)
    }

    /// What the Voice can name in a game of these factions (17.3).
    pub(crate) fn voiced_for(factions: Factions) -> impl Iterator<Item = Self> {
        let is_named = move |card: &Card| {
            matches!(card.class(), Self::SpecialWeapon | Self::SpecialDefense | Self::Tactic)
                && card.is_used_by(factions)
        };
        Self::of_plans().chain(Card::EVERY.iter().copied().filter(is_named).map(Self::Named))
    }
}

/// A card of the spice deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SpiceCard {
    /// A worm.
    ShaiHulud,
    /// A spice blow, as [`Territory::blow`] gives it.
    Territory(Territory),
}

impl SpiceCard {
    const WORMS: usize = 6;

    /// The whole spice deck, in order.
    pub fn deck() -> impl Iterator<Item = Self> {
        let territories = Territory::all().filter(|territory| territory.blow().is_some());
        std::iter::repeat_n(Self::ShaiHulud, Self::WORMS).chain(territories.map(Self::Territory))
    }
}
