//! Card subtypes (2.16).

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::CardType;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Subtype {
    Academic,
    Advertisement,
    Ai,
    Alliance,
    Ambush,
    Ap,
    Assassination,
    Barrier,
    Beanstalk,
    Bioroid,
    BlackOps,
    Bomb,
    Caissa,
    Cast,
    Character,
    Chip,
    Clan,
    Clone,
    Cloud,
    CodeGate,
    Companion,
    Condition,
    Connection,
    Console,
    ConsumerGrade,
    Corp,
    Corporation,
    Current,
    Cybernetic,
    Cyborg,
    Daemon,
    Decoder,
    DeepNet,
    Deflector,
    Department,
    Destroyer,
    Deva,
    Digital,
    Directive,
    Division,
    Double,
    Enforcer,
    Executive,
    Expansion,
    Expendable,
    Facility,
    Fracter,
    GMod,
    Gear,
    Genetics,
    Government,
    Grail,
    GrayOps,
    Harmonic,
    Hostile,
    Icebreaker,
    Industrial,
    Initiative,
    Job,
    Killer,
    Liability,
    Link,
    Location,
    Lockdown,
    Mandate,
    Megacorp,
    Mod,
    Morph,
    Mythic,
    Natural,
    Next,
    Observer,
    OffSite,
    Orgcrime,
    PoliceDepartment,
    Political,
    Priority,
    Psi,
    Public,
    Region,
    Remote,
    Reprisal,
    Research,
    Ritzy,
    Run,
    Sabotage,
    Security,
    SecurityProtocol,
    Seedy,
    Sensie,
    Sentry,
    Source,
    Stealth,
    Subsidiary,
    Sysop,
    Terminal,
    Tracer,
    Transaction,
    Trap,
    Triple,
    Trojan,
    Unorthodox,
    Unsubstantiated,
    Vehicle,
    Virtual,
    Virus,
    Weapon,
}

impl Subtype {
    /// The subtypes that have been printed on cards of a type (2.16.7a-j).
    pub fn printed_on(card_type: CardType) -> &'static [Self] {
        use Subtype::*;
        match card_type {
            CardType::Identity => &[
                Bioroid,
                Clone,
                Corp,
                Cyborg,
                Department,
                Digital,
                Division,
                GMod,
                Liability,
                Megacorp,
                Natural,
                PoliceDepartment,
                Stealth,
                Subsidiary,
                Unsubstantiated,
            ],
            CardType::Agenda => &[
                Ambush,
                Assassination,
                Expansion,
                Expendable,
                Initiative,
                Liability,
                Next,
                Psi,
                Public,
                Research,
                Security,
                Sensie,
                Source,
            ],
            CardType::Asset => &[
                Academic,
                Advertisement,
                Alliance,
                Ambush,
                Beanstalk,
                Bioroid,
                Cast,
                Character,
                Clone,
                Corporation,
                DeepNet,
                Enforcer,
                Executive,
                Facility,
                Government,
                Hostile,
                Industrial,
                Liability,
                Political,
                Psi,
                Region,
                Research,
                Ritzy,
                Seedy,
                Transaction,
            ],
            CardType::Ice => &[
                Advertisement,
                Ambush,
                Ap,
                Barrier,
                Bioroid,
                CodeGate,
                DeepNet,
                Deflector,
                Destroyer,
                Expendable,
                Grail,
                Harmonic,
                Liability,
                Morph,
                Mythic,
                Next,
                Observer,
                Psi,
                Sentry,
                Tracer,
                Trap,
            ],
            CardType::Operation => &[
                Alliance,
                BlackOps,
                Condition,
                Current,
                Double,
                GrayOps,
                Liability,
                Lockdown,
                Mandate,
                Psi,
                Reprisal,
                Terminal,
                Transaction,
                Triple,
            ],
            CardType::Upgrade => &[
                Academic,
                Advertisement,
                Alliance,
                Ambush,
                Beanstalk,
                Bioroid,
                Character,
                Clone,
                Enforcer,
                Executive,
                Expendable,
                Facility,
                Hostile,
                OffSite,
                Orgcrime,
                Psi,
                Region,
                Ritzy,
                SecurityProtocol,
                Seedy,
                Sysop,
                Unorthodox,
            ],
            CardType::Event => {
                &[Condition, Current, Double, Job, Mod, Orgcrime, Priority, Run, Sabotage, Stealth, Terminal]
            }
            CardType::Hardware => {
                &[Chip, Companion, Console, ConsumerGrade, Cybernetic, Gear, Link, Mod, Stealth, Vehicle, Weapon]
            }
            CardType::Program => &[
                Ai, Caissa, Cloud, Daemon, Decoder, DeepNet, Deva, Fracter, Icebreaker, Killer, Stealth, Trojan, Virus,
                Weapon,
            ],
            CardType::Resource => &[
                Clan, Clone, Companion, Connection, Directive, Genetics, Government, Job, Link, Location, Remote,
                Ritzy, Sabotage, Seedy, Source, Stealth, Virtual,
            ],
        }
    }
}

/// A set of subtypes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Subtypes(u128);

const _: () = assert!(Subtype::VARIANTS.len() <= u128::BITS as usize);

impl Subtypes {
    #[inline]
    pub fn contains(self, subtype: Subtype) -> bool {
        self.0 >> subtype as u32 & 1 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Subtype> {
        Subtype::VARIANTS.iter().copied().filter(move |&subtype| self.contains(subtype))
    }
}

impl FromIterator<Subtype> for Subtypes {
    fn from_iter<I: IntoIterator<Item = Subtype>>(subtypes: I) -> Self {
        Self(subtypes.into_iter().fold(0, |set, subtype| set | 1 << subtype as u32))
    }
}
