//! A small game of hidden cards, with faults that can be switched on.
//!
//! Two seats draw from one deck. The leader plays a card for a point, buries one facedown, or boasts of holding a high
//! one. The other seat may take the point for a played card by playing a higher one.

mod audit;

use std::fmt;
use std::sync::atomic::{AtomicU8, Ordering};

use rulebound_core::{Asking, Dice, Game, Key, LoadError, Outcome, Refusal, Seat, Seats, Watching, reborrow};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const CARDS: u8 = 20;
const HIGH: u8 = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Flaw {
    None,
    LosesACard,
    Stalls,
    Panics,
    OffersTwice,
    SharesAMeaning,
    SaveForgetsThePlayedCard,
    AcceptsALowAnswer,
    AcceptsTheWrongSeat,
    OffersAnIllegalBoast,
    RefusalCostsAPoint,
    RefusalsDisagree,
    QuoteLeavesAMark,
    ViewShowsAnIdThatSurvivesTheShuffle,
    EventNamesABuriedCard,
    OptionOrderFollowsTheDeck,
    SkipsThePromptOfAWeakHand,
    RefusalSaysWhereTheCardIs,
    WindowScoresWhenAsked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Move {
    Play(u8),
    Bury(u8),
    Boast,
    Pass,
}

#[derive(Clone, Copy, Debug)]
pub enum Fact {
    Drew(Seat, u8),
    Moved(Seat, Move),
    Scored(Seat),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Stage {
    Draw,
    Lead,
    Answer,
    Score(Seat),
    Window,
    Over,
}

/// State that a quote could change behind `&self`.
#[derive(Debug, Default, Serialize, Deserialize)]
struct Mark(AtomicU8);

impl Clone for Mark {
    fn clone(&self) -> Self {
        Self(self.0.load(Ordering::Relaxed).into())
    }
}

impl PartialEq for Mark {
    fn eq(&self, other: &Self) -> bool {
        self.0.load(Ordering::Relaxed) == other.0.load(Ordering::Relaxed)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Toy {
    flaw: Flaw,
    asking: Asking,
    deck: Vec<u8>,
    hands: [Vec<u8>; 2],
    buried: Vec<u8>,
    played: Vec<u8>,
    to_beat: u8,
    points: [u8; 2],
    leader: Seat,
    stage: Stage,
    asked: Seats,
    options: Vec<Move>,
    mark: Mark,
}

#[derive(Serialize)]
pub struct Text(String);

impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

fn other(seat: Seat) -> Seat {
    Seat(seat.0 ^ 1)
}

fn every_move() -> impl Iterator<Item = Move> {
    (0..CARDS).flat_map(|card| [Move::Play(card), Move::Bury(card)]).chain([Move::Boast, Move::Pass])
}

impl Toy {
    fn decider(&self) -> Seat {
        if self.stage == Stage::Lead { self.leader } else { other(self.leader) }
    }

    fn objection(&self, choice: Move) -> Option<&'static str> {
        let hand = &self.hands[self.decider().index()];
        match (self.stage, choice) {
            (_, Move::Play(card)) if self.flaw == Flaw::RefusalSaysWhereTheCardIs && self.deck.contains(&card) => {
                Some("that card is in the deck")
            }
            (_, Move::Play(card) | Move::Bury(card)) if !hand.contains(&card) => Some("you do not hold that card"),
            (Stage::Lead, Move::Boast) if hand.iter().all(|&card| card < HIGH) => Some("you hold no high card"),
            (Stage::Answer, Move::Play(card)) if card < self.to_beat => Some("that card is too low"),
            (Stage::Lead, Move::Play(_) | Move::Bury(_) | Move::Boast)
            | (Stage::Answer, Move::Play(_))
            | (Stage::Answer | Stage::Window, Move::Pass) => None,
            _ => Some("not now"),
        }
    }

    fn ask(&mut self, observer: Watching<Self>) {
        self.options = every_move().filter(|&choice| self.objection(choice).is_none()).collect();
        match self.flaw {
            Flaw::OffersTwice if self.stage == Stage::Lead => self.options.push(self.options[0]),
            Flaw::OffersAnIllegalBoast if self.stage == Stage::Answer => self.options.push(Move::Boast),
            Flaw::OptionOrderFollowsTheDeck if self.deck.last() > Some(&9) => self.options.reverse(),
            _ => {}
        }
        let stops = match self.asking {
            Asking::Everything => true,
            Asking::Discreet => self.stage != Stage::Window && self.flaw != Flaw::SkipsThePromptOfAWeakHand,
            Asking::ChoicesOnly => false,
        };
        if stops || self.options.len() > 1 {
            self.asked = Seats::only(self.decider());
        } else {
            self.take(self.options[0], observer);
        }
    }

    fn take(&mut self, choice: Move, observer: Watching<Self>) {
        let seat = self.decider();
        if let Move::Play(card) | Move::Bury(card) = choice {
            self.hands[seat.index()].retain(|&held| held != card);
        }
        match choice {
            Move::Play(card) => {
                self.played.push(card);
                self.to_beat = card;
            }
            Move::Bury(card) if self.flaw != Flaw::LosesACard => self.buried.push(card),
            _ => {}
        }
        self.stage = match (self.stage, choice) {
            (Stage::Lead, Move::Play(_)) => Stage::Answer,
            (Stage::Lead, Move::Bury(_)) => Stage::Window,
            (Stage::Answer, Move::Pass) => Stage::Score(self.leader),
            (Stage::Lead | Stage::Answer, _) => Stage::Score(seat),
            _ => {
                self.points[0] += u8::from(self.flaw == Flaw::WindowScoresWhenAsked && !self.asked.is_empty());
                self.leader = other(self.leader);
                Stage::Draw
            }
        };
        (self.asked, self.options) = (Seats::NONE, Vec::new());
        if choice != Move::Pass {
            self.report(Fact::Moved(seat, choice), observer);
        }
    }

    fn report(&self, fact: Fact, observer: Watching<Self>) {
        if let Some(observer) = observer {
            observer.observe(self, &fact);
        }
    }
}

impl Game for Toy {
    const NAME: &'static str = "toy";
    type Setup = Flaw;
    type Move = Move;
    type Fact = Fact;
    type Event = Text;
    type View<'a> = Text;
    type Quote<'a> = ();

    fn new(&flaw: &Flaw, key: Key, asking: Asking) -> Self {
        let mut deck: Vec<u8> = (0..CARDS).collect();
        Dice::new(key, 0).shuffle(&mut deck);
        Self {
            flaw,
            asking,
            deck,
            hands: Default::default(),
            buried: Vec::new(),
            played: Vec::new(),
            to_beat: 0,
            points: [0; 2],
            leader: Seat(0),
            stage: Stage::Draw,
            asked: Seats::NONE,
            options: Vec::new(),
            mark: Mark::default(),
        }
    }

    fn seat_names(_: &Flaw) -> Vec<&'static str> {
        vec!["north", "south"]
    }

    fn asked(&self) -> Seats {
        self.asked
    }

    fn options(&self, seat: Seat) -> &[Move] {
        if self.asked.contains(seat) { &self.options } else { &[] }
    }

    fn quote(&self, seat: Seat, choice: Move) -> Result<(), Refusal> {
        self.mark.0.fetch_or((self.flaw == Flaw::QuoteLeavesAMark && seat != self.leader).into(), Ordering::Relaxed);
        let asked = self.asked.contains(seat) || (self.flaw == Flaw::AcceptsTheWrongSeat && !self.asked.is_empty());
        match if asked { self.objection(choice) } else { Some("you are not asked") } {
            Some("that card is too low") if self.flaw == Flaw::AcceptsALowAnswer => Ok(()),
            Some(reason) => Err(Refusal { rule: "1", reason: reason.into() }),
            None => Ok(()),
        }
    }

    fn label(&self, _: Seat, choice: Move) -> String {
        format!("{choice:?}")
    }

    fn meaning(&self, _: Seat, choice: Move) -> Value {
        match choice {
            Move::Bury(_) if self.flaw == Flaw::SharesAMeaning => json!("Bury"),
            _ => json!(choice),
        }
    }

    fn fingerprint(&self, choice: Move) -> u64 {
        every_move().take_while(|&known| known != choice).count() as u64
    }

    fn commit(&mut self, seat: Seat, choice: Move, observer: Watching<Self>) -> Result<(), Refusal> {
        if let Err(refusal) = self.quote(seat, choice) {
            self.points[0] ^= u8::from(self.flaw == Flaw::RefusalCostsAPoint);
            return Err(if self.flaw == Flaw::RefusalsDisagree { Refusal { rule: "2", ..refusal } } else { refusal });
        }
        self.take(choice, observer);
        Ok(())
    }

    fn step(&mut self, observer: Watching<Self>) -> bool {
        if !self.asked.is_empty() || (self.flaw == Flaw::Stalls && self.deck.len() < 5) {
            return false;
        }
        assert!(self.flaw != Flaw::Panics || self.deck.len() >= 5, "the deck is thin");
        match self.stage {
            Stage::Over => return false,
            Stage::Lead | Stage::Answer | Stage::Window => self.ask(observer),
            Stage::Score(seat) => {
                self.points[seat.index()] += 1;
                self.stage = Stage::Window;
                self.report(Fact::Scored(seat), observer);
            }
            Stage::Draw => match self.deck.pop() {
                None => self.stage = Stage::Over,
                Some(card) => {
                    self.hands[self.leader.index()].push(card);
                    if self.hands[self.leader.index()].len() >= 3 {
                        self.stage = Stage::Lead;
                    }
                    self.report(Fact::Drew(self.leader, card), observer);
                }
            },
        }
        true
    }

    fn settle(&mut self, mut observer: Watching<Self>) {
        while self.step(reborrow(&mut observer)) {}
    }

    fn view(&self, seat: Seat) -> Text {
        let top = self.deck.last().filter(|_| self.flaw == Flaw::ViewShowsAnIdThatSurvivesTheShuffle);
        Text(format!("{:?} {:?} {:?} {top:?}", self.hands.get(seat.index()), self.played, self.points))
    }

    fn tell(&self, &fact: &Fact, seat: Seat) -> Option<Text> {
        Some(Text(match fact {
            Fact::Drew(drawer, _) if drawer != seat => format!("{drawer:?} draws"),
            Fact::Moved(mover, Move::Bury(_)) if mover != seat && self.flaw != Flaw::EventNamesABuriedCard => {
                format!("{mover:?} buries a card")
            }
            Fact::Scored(scorer) => format!("{scorer:?} scores"),
            _ => format!("{fact:?}"),
        }))
    }

    fn outcome(&self) -> Option<Outcome> {
        let ahead = |seat: &Seat| self.points[seat.index()] > self.points[other(*seat).index()];
        let winners = [Seat(0), Seat(1)].into_iter().filter(ahead).collect();
        (self.stage == Stage::Over).then_some(Outcome { winners, reason: "points", finished: true })
    }

    fn set_asking(&mut self, asking: Asking) {
        self.asking = asking;
    }

    fn save(&self) -> Value {
        let to_beat = if self.flaw == Flaw::SaveForgetsThePlayedCard { 0 } else { self.to_beat };
        json!(Self { to_beat, ..self.clone() })
    }

    fn load(_: &Flaw, saved: Value) -> Result<Self, LoadError> {
        serde_json::from_value(saved).map_err(|error| LoadError(error.to_string()))
    }

    fn position(&self) -> Option<Value> {
        (self.stage == Stage::Lead).then(|| self.save())
    }

    fn from_position(flaw: &Flaw, position: Value, asking: Asking) -> Result<Self, LoadError> {
        Ok(Self { asking, ..Self::load(flaw, position)? })
    }

    fn rekey(&mut self, key: Key) {
        Dice::new(key, 0).shuffle(&mut self.deck);
    }

    fn write_setup(flaw: &Flaw) -> Value {
        json!(flaw)
    }

    fn read_setup(stored: Value) -> Result<Flaw, LoadError> {
        serde_json::from_value(stored).map_err(|error| LoadError(error.to_string()))
    }
}
