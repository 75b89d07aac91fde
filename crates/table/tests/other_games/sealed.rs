//! Three seats each bid in secret, all at once, and the highest wins. A bid of 3 makes the rules panic.

use std::fmt;
use std::path::PathBuf;

use rulebound_core::table::{Denial, Passing, Shortcut, Stage, StandingPass, Tabled};
use rulebound_core::{Asking, Game, Key, LoadError, Outcome, Refusal, Seat, Seats, Watching};
use rulebound_table::{AnyGame, Kit, Rules};
use serde::Serialize;
use serde_json::{Value, json};

pub const SEATS: [&str; 3] = ["north", "east", "west"];

#[derive(Clone, Default, PartialEq)]
pub struct Sealed([Option<u8>; 3]);

#[derive(Serialize)]
pub struct Words {
    kind: &'static str,
    text: String,
}

impl fmt::Display for Words {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl Sealed {
    fn seats(&self, test: impl Fn(Option<u8>) -> bool) -> Seats {
        (0..3).map(Seat).filter(|seat| test(self.0[seat.index()])).collect()
    }
}

impl Game for Sealed {
    const NAME: &'static str = "sealed";
    type Setup = ();
    type Move = u8;
    type Fact = Seat;
    type Event = Words;
    type View<'a> = Words;
    type Quote<'a> = ();

    fn new((): &(), _: Key, _: Asking) -> Self {
        Self::default()
    }
    fn seat_names((): &()) -> Vec<&'static str> {
        SEATS.to_vec()
    }
    fn asked(&self) -> Seats {
        self.seats(|bid| bid.is_none())
    }
    fn options(&self, seat: Seat) -> &[u8] {
        if self.asked().contains(seat) { &[0, 1, 2, 3] } else { &[] }
    }
    fn quote(&self, seat: Seat, bid: u8) -> Result<(), Refusal> {
        self.options(seat).contains(&bid).then_some(()).ok_or(Refusal { rule: "1", reason: "no such bid".into() })
    }
    fn label(&self, _: Seat, bid: u8) -> String {
        format!("Bid {bid}")
    }
    fn meaning(&self, _: Seat, bid: u8) -> Value {
        json!(bid)
    }
    fn fingerprint(&self, bid: u8) -> u64 {
        bid.into()
    }
    fn commit(&mut self, seat: Seat, bid: u8, observer: Watching<Self>) -> Result<(), Refusal> {
        self.quote(seat, bid)?;
        self.0[seat.index()] = Some(bid);
        assert!(bid < 3, "the bids were {:?}", self.0);
        observer.into_iter().for_each(|observer| observer.observe(self, &seat));
        Ok(())
    }
    fn step(&mut self, _: Watching<Self>) -> bool {
        false
    }
    fn settle(&mut self, _: Watching<Self>) {}
    fn view(&self, seat: Seat) -> Words {
        Words { kind: "view", text: format!("{:?}", self.0.get(seat.index()).copied().flatten()) }
    }
    fn tell(&self, bidder: &Seat, _: Seat) -> Option<Words> {
        Some(Words { kind: "bid", text: format!("{} has bid.", SEATS[bidder.index()]) })
    }
    fn outcome(&self) -> Option<Outcome> {
        let winners = self.seats(|bid| Some(&bid) == self.0.iter().max());
        self.asked().is_empty().then_some(Outcome { winners, reason: "highest bid", finished: true })
    }
    fn set_asking(&mut self, _: Asking) {}
    fn save(&self) -> Value {
        json!(self.0)
    }
    fn load((): &(), saved: Value) -> Result<Self, LoadError> {
        serde_json::from_value(saved).map(Self).map_err(|error| LoadError(error.to_string()))
    }
    fn position(&self) -> Option<Value> {
        Some(self.save())
    }
    fn from_position((): &(), position: Value, _: Asking) -> Result<Self, LoadError> {
        Self::load(&(), position)
    }
    fn rekey(&mut self, _: Key) {}
    fn write_setup((): &()) -> Value {
        Value::Null
    }
    fn read_setup(_: Value) -> Result<(), LoadError> {
        Ok(())
    }
}

impl Tabled for Sealed {
    const PASSES: &'static [StandingPass] = &[];

    fn stage(&self) -> Stage {
        Stage { turn: 1, phase: "Bidding", step: "bid", rule: "1" }
    }
    fn is_between_actions(&self) -> bool {
        true
    }
    fn standing_pass(&self, _: Seat, _: &dyn Fn(&str) -> bool) -> Option<Passing<u8>> {
        None
    }
    fn discloses(&self, _: &Seat) -> bool {
        false
    }
    fn has_learned(&self, _: &Self, _: Seat) -> bool {
        false
    }
    fn shortcuts(&self, _: Seat) -> Vec<Shortcut<u8>> {
        Vec::new()
    }
    fn denials(&self, _: Seat) -> Vec<Denial<u8>> {
        Vec::new()
    }
    fn unveiled(&self) -> Self {
        self.clone()
    }
    fn scenario(&self) -> String {
        self.save().to_string()
    }
}

pub struct SealedRules;

impl Rules for SealedRules {
    fn name(&self) -> &'static str {
        Sealed::NAME
    }
    fn seats(&self, _: &[&str]) -> Result<Vec<&'static str>, String> {
        Ok(SEATS.to_vec())
    }
    fn bots(&self) -> Vec<&'static str> {
        Vec::new()
    }
    fn passes(&self) -> &'static [StandingPass] {
        Sealed::PASSES
    }
    fn catalogue(&self) -> Value {
        json!({ "seats": SEATS })
    }
    fn image(&self, _: &str) -> Option<PathBuf> {
        None
    }
    fn review_deck(&self, _: Value) -> Result<Value, String> {
        Err("this game has no decks".into())
    }
    fn accept_deck(&self, _: &str, _: Option<&str>) -> Result<(), String> {
        Ok(())
    }
    fn set_up(&self, _: &[(&str, Option<&str>)], _: &rulebound_table::Settings, _: Key) -> Result<Value, String> {
        Ok(Value::Null)
    }
    fn engine(&self, _: &Value, key: Key) -> Result<AnyGame, String> {
        Ok(Kit::<Sealed> { setup: (), bots: Vec::new(), variants: None }.engine(key))
    }
}
