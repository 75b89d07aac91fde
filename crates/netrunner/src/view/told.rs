//! What a seat is told as things happen. Passes are never told, since being asked is not public.

use std::fmt;

use rulebound_cardlang::{Counter, EventKind, Marks, Side, Zone, describe};
use serde::Serialize;

use super::{capitalised, counted, damage_kind};
use crate::event::{Chosen, Event, Fact};
use crate::operations::draw::Draw;
use crate::state::{Board, Ending, Label, Place, Server, Slot};

/// One line of a seat's log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Told {
    /// What happened, as a word such as `install`.
    pub kind: &'static str,
    /// Who did it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<Side>,
    /// The ids of the cards that it names.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cards: Vec<String>,
    /// The object on the table that it is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<Label>,
    /// Where it happened.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub server: Option<Server>,
    /// How many credits, cards or the like.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amount: Option<i32>,
    /// The whole line in plain words.
    pub text: String,
}

impl fmt::Display for Told {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Told {
    fn new(kind: &'static str, side: Option<Side>, text: &str) -> Self {
        let text = capitalised(text);
        Self { kind, side, cards: Vec::new(), label: None, server: None, amount: None, text }
    }
}

fn counters(count: i32, counter: Option<Counter>) -> String {
    match counter {
        Some(Counter::Credit) | None => counted(count, "credit"),
        Some(counter) => counted(count, &format!("{} counter", counter.word().replace('_', " "))),
    }
}

impl Board {
    /// Adds the cards that the seat knows among these.
    fn naming(&self, mut told: Told, seat: Option<Side>, cards: &[Slot]) -> Told {
        told.cards = cards.iter().filter_map(|&slot| Some(self.face(seat, slot)?.id.clone())).collect();
        if let [slot] = *cards {
            told.label = Some(self[slot].label).filter(|&label| label != Label(0));
        }
        told
    }

    /// Tells of cards that `side` has just taken up, by title to that side alone.
    fn taking_up(
        &self,
        kind: &'static str,
        side: Side,
        seat: Option<Side>,
        text: String,
        mut cards: Vec<Slot>,
    ) -> Told {
        let amount = Some(cards.len() as i32);
        cards.retain(|_| seat == Some(side));
        cards.sort_by_key(|&slot| self[slot].def);
        let titles: Vec<&str> = cards.iter().map(|&slot| self.title(seat, slot)).collect();
        let text = if titles.is_empty() { format!("{text}.") } else { format!("{text}: {}.", titles.join(", ")) };
        Told { amount, ..self.naming(Told::new(kind, Some(side), &text), seat, &cards) }
    }

    pub fn tell(&self, fact: &Fact, seat: Option<Side>) -> Option<Told> {
        let (library, the) = (self.library(), |side: Side| format!("The {}", side.name()));
        let about = |kind, side, slot, text: String| self.naming(Told::new(kind, side, &text), seat, &[slot]);
        Some(match *fact {
            Fact::Event(event) => return self.tell_event(&event, seat),
            Fact::Shown { card, to, told: true } if seat == Some(to) => {
                about("look", Some(to), card, format!("You see {}.", self.name(seat, card)))
            }
            Fact::Searching(side, zone) if seat == Some(side) => {
                let mut cards: Vec<_> = self.pile(zone).iter().map(|&slot| self.def(slot)).collect();
                cards.sort_by_key(|card| card.index);
                let titles: Vec<&str> = cards.iter().map(|card| card.title.as_str()).collect();
                let text = format!("You look through {}: {}.", zone.name(), titles.join(", "));
                Told { cards: cards.iter().map(|card| card.id.clone()).collect(), ..Told::new("look", seat, &text) }
            }
            Fact::Dealt { side, mulligan } => {
                let text =
                    format!("{} {}", the(side), if mulligan { "takes a mulligan" } else { "draws a starting hand" });
                self.taking_up(
                    if mulligan { "mulligan" } else { "deal" },
                    side,
                    seat,
                    text,
                    self.pile(Zone::hand(side)).to_vec(),
                )
            }
            Fact::Triggered { source, ability, controller } => {
                let text = match self.face(seat, source.slot) {
                    Some(face) => format!("{}: {}", face.title, describe::ability_text(library, ability)),
                    None => "An ability of a hidden card resolves.".into(),
                };
                about("trigger", Some(controller), source.slot, text)
            }
            Fact::Subroutine { ice, ability, broken } => {
                let (title, text) = (self.title(seat, ice.slot), describe::ability_text(library, ability));
                match broken {
                    true => about(
                        "break",
                        Some(Side::Runner),
                        ice.slot,
                        format!("The Runner breaks a subroutine on {title}: {text}"),
                    ),
                    false => about(
                        "subroutine",
                        Some(Side::Corp),
                        ice.slot,
                        format!("A subroutine on {title} resolves: {text}"),
                    ),
                }
            }
            Fact::Chose(side, chosen) => {
                let told = |text: String| Told::new("choose", Some(side), &format!("{} {text}.", the(side)));
                match chosen {
                    Chosen::Server(server) => Told { server: Some(server), ..told(format!("chooses {server}")) },
                    Chosen::Mark(server) => {
                        Told { server: Some(server), ..told(format!("identifies {server} as the mark")) }
                    }
                    Chosen::Name(card) => {
                        Told { cards: vec![library[card].id.clone()], ..told(format!("names {}", library[card].title)) }
                    }
                    Chosen::Subtype(subtype) => told(format!("chooses {}", describe::subtype_name(subtype))),
                    Chosen::Type(card_type) => told(format!("chooses the type {}", card_type.word())),
                    Chosen::Card(slot) => {
                        self.naming(told(format!("chooses {}", self.name(seat, slot))), seat, &[slot])
                    }
                    Chosen::Number(number) => Told { amount: Some(number), ..told(format!("chooses {number}")) },
                    Chosen::X(x) => Told { amount: Some(x), ..told(format!("chooses {x} for X")) },
                }
            }
            Fact::Traced { successful } => {
                Told::new("traced", None, if successful { "The trace succeeds." } else { "The trace fails." })
            }
            Fact::GameOver => {
                let ending = self.ending?;
                Told::new("game_over", ending.winner(), &ending.to_string())
            }
            Fact::Step { .. } | Fact::Moved { .. } | Fact::TurnedUp(_) | Fact::Shown { .. } | Fact::Searching(..) => {
                return None;
            }
        })
    }

    fn tell_event(&self, event: &Event, seat: Option<Side>) -> Option<Told> {
        let subject = event.subject.map(|card| card.slot);
        if let (EventKind::Draw, Some(side)) = (event.kind, event.actor) {
            let drawn = self.set_aside_by(self.frames::<Draw>().next()?.0.id).filter(|&slot| self[slot].owner == side);
            let text = format!("The {} draws {}", side.name(), counted(event.amount, "card"));
            return Some(self.taking_up("draw", side, seat, text, drawn.collect()));
        }
        let told = Told::new(event.kind.word(), event.actor, &format!("{}.", self.sentence(event, seat)?));
        let amount = Some(event.amount.into()).filter(|&amount| amount != 0);
        Some(Told { server: event.server, amount, ..self.naming(told, seat, subject.as_slice()) })
    }

    fn sentence(&self, event: &Event, seat: Option<Side>) -> Option<String> {
        use EventKind as E;
        let who = format!("the {}", event.actor.unwrap_or(self.active_side).name());
        let (subject, amount) = (event.subject.map(|card| card.slot), i32::from(event.amount));
        let (title, name) = (|| Some(self.title(seat, subject?)), || Some(self.name(seat, subject?)));
        let origin = match (event.from, event.server) {
            (Zone::Play, Some(server)) => format!(" from {server}"),
            (Zone::Play, None) => String::new(),
            (zone, _) => format!(" from {}", zone.name()),
        };
        Some(match event.kind {
            E::TurnBegins => format!("{who}'s turn {} begins", self.turn.div_ceil(2)),
            E::GainCredits => format!("{who} gains {}", counted(amount, "credit")),
            E::LoseCredits => format!("{who} loses {}", counted(amount, "credit")),
            E::SpendCredits if subject.is_some() => {
                format!("{who} spends {} from {}", counted(amount, "credit"), title()?)
            }
            E::SpendCredits => format!("{who} spends {}", counted(amount, "credit")),
            E::GainClicks if event.cause.is_some() => format!("{who} gains {}", counted(amount, "click")),
            E::LoseClicks => format!("{who} loses {}", counted(amount, "click")),
            E::SpendClicks if event.cause.is_some() || amount > 1 => {
                format!("{who} spends {}", counted(amount, "click"))
            }
            E::Tag => format!("the Runner takes {}", counted(amount, "tag")),
            E::RemoveTag => format!("{who} removes {}", counted(amount, "tag")),
            E::BadPublicity => format!("the Corp takes {amount} bad publicity"),
            E::RemoveBadPublicity => format!("{who} removes {amount} bad publicity"),
            E::Damage => format!("the Runner suffers {amount} {} damage", damage_kind(event.marks)?),
            E::PlaceCounters if !event.marks.contains(Marks::BASIC) => {
                format!("{} gets {}", name()?, counters(amount, event.counter))
            }
            E::RemoveCounters => format!("{} gives up {}", name()?, counters(amount, event.counter)),
            E::Advance => format!("{who} advances {}", name()?),
            E::Purge => format!("{who} purges virus counters"),
            E::Install if event.from.is_hand() => format!("{who} installs {}", name()?),
            E::Install => format!("{who} installs {}, from {}", name()?, event.from.name()),
            E::Play => format!("{who} plays {}", title()?),
            E::Rez => format!("{who} rezzes {}", name()?),
            E::Derez => format!("{who} derezzes {}", name()?),
            // A played card's going to the discard pile is no news.
            E::Trash
                if event.actor.is_none()
                    && self.def(subject?).card_type.is_played()
                    && event.marks.contains(Marks::ACTIVE)
                    && self.top::<crate::operations::play::Play>().is_some() =>
            {
                return None;
            }
            E::Trash if event.actor.is_none() => format!("{} is trashed{origin}", title()?),
            E::Trash => format!("{who} trashes {}{origin}", title()?),
            E::Discard => format!("{who} discards {}", title()?),
            E::Move if self.top::<Draw>().is_some() => return None,
            E::Move if matches!(self[subject?].place, Place::Hosted(_)) => format!("{who} hosts {}", name()?),
            E::Move if (event.from, event.to) == (Zone::Play, Zone::Play) => {
                format!("{who} moves a card{origin}: it is now {}", name()?)
            }
            E::Move => format!("{who} moves {}{origin} to {}", title()?, event.to.name()),
            E::Score => format!("{who} scores {}", title()?),
            E::Steal => format!("{who} steals {}{origin}", title()?),
            E::Forfeit => format!("{who} forfeits {}", title()?),
            E::Swap => format!("{who} swaps a card{origin}: it is now {}", name()?),
            E::Search => format!("{who} searches {} and finds {}", event.from.name(), counted(amount, "card")),
            E::Shuffle if self.turn > 0 => format!("{} is shuffled", Zone::deck(event.actor?).name()),
            E::Reveal => format!("{who} reveals {}", name()?),
            E::Expose => format!("{who} exposes {}", name()?),
            E::Arrange if event.server.is_some() => format!("{who} has arranged the ice protecting {}", event.server?),
            E::Arrange => format!("{who} arranges the top {} of {}", counted(amount, "card"), event.from.name()),
            E::TurnFaceup => format!("{} turns faceup", name()?),
            E::TurnFacedown => format!("{} turns facedown", name()?),
            E::Flip if self.identity_copy[self[subject?].owner] > 0 => {
                format!("{who} flips their identity, which is copy {}", self.identity_copy[self[subject?].owner])
            }
            E::Flip => format!("{who} flips their identity"),
            // Spending a card's credits, or taking its offer, is told as that.
            E::Use if event.counter.is_some() || amount > 0 => return None,
            E::PreventDamage => format!("{} prevents {amount} damage", title()?),
            E::Use => format!("{who} uses {}", title()?),
            E::Run => format!("{who} runs {}", event.server?),
            E::Approach => format!("{who} approaches {}", name()?),
            E::Encounter => format!("{who} encounters {}", title()?),
            E::Bypass => format!("the Runner bypasses {}", title()?),
            E::Pass => format!("{who} passes {}", title()?),
            E::ApproachServer => format!("{who} approaches {}", event.server?),
            E::SuccessfulRun => "the run is successful".into(),
            E::EndRun => format!("{who} ends the run"),
            E::JackOut => format!("{who} jacks out"),
            E::RunEnds => format!("the run on {} is over", event.server?),
            E::Breach => format!("{who} breaches {}", event.server?),
            E::Access => format!("{who} accesses {}", name()?),
            E::Trace => format!("a trace of strength {amount} begins"),
            E::Bid => format!("{who} bid {}", counted(amount, "credit")),
            E::TurnEnds | E::ActionPhaseEnds | E::Action | E::ActionEnds | E::GainClicks | E::SpendClicks => {
                return None;
            }
            E::PlaceCounters | E::Empty | E::Draw | E::Uninstall | E::Resolved | E::Shuffle | E::EncounterEnds => {
                return None;
            }
            E::PassAll | E::UseTrashAbility | E::Setup | E::EncounterAbility | E::BeforeFirstTurn => return None,
            E::Break | E::FullyBreak | E::Subroutine | E::UnsuccessfulRun | E::BreachEnds | E::AccessEnds => {
                return None;
            }
        })
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Points(side) => write!(f, "The {} wins on agenda points.", side.name()),
            Self::Ability(side) => write!(f, "The {} wins by a card's ability.", side.name()),
            Self::Flatline => f.write_str("The Runner is flatlined. The Corp wins."),
            Self::EmptyDeck => f.write_str("The Corp must draw from an empty R&D. The Runner wins."),
            Self::Draw => f.write_str("Both players have enough agenda points. The game is a draw."),
            Self::StepLimit => f.write_str("The game is stopped: its cards went on without end."),
        }
    }
}
