//! Single words: sides, card types, zones, subtypes, servers and the codes of steps.

use rulebound_cardlang::{CardType, Side, Subtype, Zone};
use rulebound_netrunner::{Object, Server, Slot};
use sha2::{Digest, Sha256};

use crate::trace::Life;
use crate::value::{Tla, Value};

/// The action phase, the step that takes an action, and the decision to take one.
pub const ACTION: &str = "NeutralValue00001";

/// The basic action that makes a run, and the duration of one.
pub const RUN: &str = "SchemaAtom138";

/// The code of the step with this rule number.
pub fn code(rule: &str) -> String {
    Sha256::digest(rule)[..6].iter().fold("ProcedureCode".to_owned(), |code, byte| format!("{code}{byte:02x}"))
}

pub fn face(faceup: bool) -> &'static str {
    if faceup { "Up" } else { "Down" }
}

/// Remote or central.
pub fn server_kind(server: Server) -> &'static str {
    if server.is_remote() { "SchemaAtom132" } else { "SchemaAtom033" }
}

/// The kind and the id of the frame that called this one.
pub fn caller(life: Life) -> Value {
    seq![life.caller().map(|caller| caller.kind), life.caller_id]
}

impl Tla for Side {
    fn tla(&self) -> Value {
        match self {
            Self::Corp => "SideA",
            Self::Runner => "SideB",
        }
        .tla()
    }
}

impl Tla for CardType {
    fn tla(&self) -> Value {
        match self {
            Self::Identity => "Profile",
            Self::Agenda => "Objective",
            Self::Asset => "Facility",
            Self::Ice => "Barrier",
            Self::Operation => "Plan",
            Self::Upgrade => "Attachment",
            Self::Event => "Action",
            Self::Hardware => "Equipment",
            Self::Program => "Technique",
            Self::Resource => "Support",
        }
        .tla()
    }
}

impl Tla for Zone {
    fn tla(&self) -> Value {
        match self {
            Self::Rd => "SideADeck",
            Self::Stack => "SideBDeck",
            Self::Hq => "SideAHand",
            Self::Grip => "SideBHand",
            Self::Archives => "SideADiscard",
            Self::Heap => "SideBDiscard",
            Self::CorpScored => "SideAObjectiveCompletion",
            Self::RunnerScored => "SideBObjectiveCompletion",
            Self::Play => "Play",
            Self::SetAside => "SetAside",
            Self::Removed => "Removed",
            Self::Outside => "Outside",
        }
        .tla()
    }
}

/// A subtype that the contracts do not name keeps the word that cards use.
impl Tla for Subtype {
    fn tla(&self) -> Value {
        match self.into() {
            "condition" => "SchemaAtom043",
            "console" => "SchemaAtom045",
            "current" => "SchemaAtom048",
            "icebreaker" => "SchemaAtom086",
            "lockdown" => "SchemaAtom099",
            "region" => "SchemaAtom130",
            word => word,
        }
        .tla()
    }
}

impl Tla for Server {
    fn tla(&self) -> Value {
        if *self == Self::HQ { "SchemaAtom082".tla() } else { self.word().tla() }
    }
}

/// The physical card.
impl Tla for Slot {
    fn tla(&self) -> Value {
        format!("card{}", self.index()).tla()
    }
}

/// The object's id.
impl Tla for Object {
    fn tla(&self) -> Value {
        super::id(*self).tla()
    }
}
