//! Treachery cards and spice cards. Copies of one design cannot be told apart, so a card is its design.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::Territory;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::Display, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "title_case")]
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
}

/// What a card is, for battles, the Voice and questions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display, VariantArray)]
#[serde(rename_all = "snake_case")]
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
}

impl Card {
    pub const ALL: &'static [Self] = Self::VARIANTS;

    pub fn copies(self) -> usize {
        match self {
            Self::Shield | Self::Snooper => 4,
            Self::CheapHero => 3,
            Self::Karama | Self::Truthtrance => 2,
            _ => 1,
        }
    }

    /// The whole treachery deck, in order.
    pub fn deck() -> impl Iterator<Item = Self> {
        Self::ALL.iter().flat_map(|&card| std::iter::repeat_n(card, card.copies()))
    }

    #[inline]
    pub fn class(self) -> Class {
        use Card::*;
        match self {
            Crysknife | MaulaPistol | SlipTip | Stunner => Class::ProjectileWeapon,
            Chaumas | Chaumurky | EllacaDrug | GomJabbar => Class::PoisonWeapon,
            Lasgun => Class::Lasgun,
            Shield => Class::ProjectileDefense,
            Snooper => Class::PoisonDefense,
            CheapHero => Class::CheapHero,
            Baliset | JubbaCloak | Kulon | LaLaLa | TripToGamont => Class::Worthless,
            FamilyAtomics | WeatherControl | Hajr | TleilaxuGhola | Karama | Truthtrance => Class::Special,
        }
    }

    pub fn fits_weapon_slot(self) -> bool {
        matches!(self.class(), Class::ProjectileWeapon | Class::PoisonWeapon | Class::Lasgun | Class::Worthless)
    }

    pub fn fits_defense_slot(self) -> bool {
        matches!(self.class(), Class::ProjectileDefense | Class::PoisonDefense | Class::Worthless)
    }

    /// Whether this card, as a weapon, kills a leader who has `defense` (13.1, 13.2).
    pub fn kills(self, defense: Option<Self>) -> bool {
        let defense = defense.map(Self::class);
        match self.class() {
            Class::ProjectileWeapon => defense != Some(Class::ProjectileDefense),
            Class::PoisonWeapon => defense != Some(Class::PoisonDefense),
            class => class == Class::Lasgun,
        }
    }
}

impl Class {
    pub const ALL: &'static [Self] = Self::VARIANTS;

    /// The classes that a battle plan can hold.
    pub fn of_plans() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|&class| class != Self::Special)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SpiceCard {
    ShaiHulud,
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
