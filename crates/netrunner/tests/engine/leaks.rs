//! The test of secrecy can fail: Netrunner with one leak planted in it is caught.

use rulebound_cardlang::EventKind;
use rulebound_core::audit::{Auditable, Check, Depth};
use rulebound_core::{Asking, Dice, Game, Key, LoadError, Observer, Outcome, Refusal, Seat, Seats, Watching};
use rulebound_netrunner::{CardRef, Fact, Move, Netrunner, Quote, Setup, Told, View, Witness, cards, deck::Deck};
use serde_json::Value;

use crate::support::{audited, gateway};

const NONE: u8 = 0;
/// An install's event carries a number that stays with the card for the whole game.
const LASTING_IDS: u8 = 1;
/// A search lists its options in the order of the deck.
const OPTION_ORDER: u8 = 2;
/// A player with nothing to do is not asked.
const SKIPPED_PROMPT: u8 = 3;
/// A refusal names the card that it is about.
const ERROR_TEXT: u8 = 4;

#[derive(Clone, PartialEq)]
struct Leaky<const LEAK: u8> {
    game: Netrunner,
    options: Vec<Move>,
}

impl<const LEAK: u8> Leaky<LEAK> {
    fn of(game: Netrunner) -> Self {
        let mut options = game.asked().first().map_or(Vec::new(), |seat| game.options(seat).to_vec());
        let found = |choice: &Move| match *choice {
            Move::Card(CardRef::Pile { zone, card, .. }) if zone.is_deck() => Some((zone, card)),
            _ => None,
        };
        if LEAK == OPTION_ORDER && options.iter().any(|choice| found(choice).is_some()) {
            let state = &game.save()["state"];
            let def = |slot: &Value| &state["cards"][slot["slot"].as_u64().unwrap() as usize]["def"]["card"];
            options.sort_by_key(|choice| {
                let (zone, card) = found(choice)?;
                state["piles"][zone as usize].as_array()?.iter().position(|slot| *def(slot) == card.card)
            });
        }
        Self { game, options }
    }

    fn change<T>(
        &mut self,
        observer: Watching<Self>,
        change: impl FnOnce(&mut Netrunner, Watching<Netrunner>) -> T,
    ) -> T {
        let mut relay = observer.map(|observer| {
            move |game: &Netrunner, fact: &Fact| {
                observer.observe(&Self { game: game.clone(), options: Vec::new() }, fact)
            }
        });
        let result = change(&mut self.game, relay.as_mut().map(|relay| relay as &mut dyn Observer<Netrunner>));
        *self = Self::of(self.game.clone());
        result
    }

    fn worded(&self, choice: Move, mut refusal: Refusal) -> Refusal {
        let view = self.game.view(Seat(0));
        let about = choice.card().filter(|card| LEAK == ERROR_TEXT && matches!(card, CardRef::Table(_)));
        if let Some(face) = about.and_then(|card| view.card(card)?.face) {
            refusal.reason = format!("{}: {}", face.title, refusal.reason).into();
        }
        refusal
    }

    fn asking(asking: Asking) -> Asking {
        if LEAK == SKIPPED_PROMPT && asking == Asking::Discreet { Asking::ChoicesOnly } else { asking }
    }
}

impl<const LEAK: u8> Game for Leaky<LEAK> {
    const NAME: &'static str = "leaky";
    type Setup = Setup;
    type Move = Move;
    type Fact = Fact;
    type Event = Told;
    type View<'a> = View<'a>;
    type Quote<'a> = Quote<'a>;

    fn new(setup: &Setup, key: Key, asking: Asking) -> Self {
        Self::of(Netrunner::new(setup, key, Self::asking(asking)))
    }
    fn seat_names(setup: &Setup) -> Vec<&'static str> {
        Netrunner::seat_names(setup)
    }
    fn asked(&self) -> Seats {
        self.game.asked()
    }
    fn options(&self, seat: Seat) -> &[Move] {
        if self.asked().contains(seat) { &self.options } else { &[] }
    }
    fn quote(&self, seat: Seat, choice: Move) -> Result<Quote<'_>, Refusal> {
        self.game.quote(seat, choice).map_err(|refusal| self.worded(choice, refusal))
    }
    fn label(&self, seat: Seat, choice: Move) -> String {
        self.game.label(seat, choice)
    }
    fn meaning(&self, seat: Seat, choice: Move) -> Value {
        self.game.meaning(seat, choice)
    }
    fn fingerprint(&self, choice: Move) -> u64 {
        self.game.fingerprint(choice)
    }
    fn commit(&mut self, seat: Seat, choice: Move, observer: Watching<Self>) -> Result<(), Refusal> {
        self.quote(seat, choice)?;
        self.change(observer, |game, observer| game.commit(seat, choice, observer))
    }
    fn step(&mut self, observer: Watching<Self>) -> bool {
        self.change(observer, Netrunner::step)
    }
    fn settle(&mut self, observer: Watching<Self>) {
        self.change(observer, Netrunner::settle);
    }
    fn view(&self, seat: Seat) -> View<'_> {
        self.game.view(seat)
    }
    fn tell(&self, fact: &Fact, seat: Seat) -> Option<Told> {
        let mut told = self.game.tell(fact, seat)?;
        if let (LASTING_IDS, Fact::Event(event)) = (LEAK, fact)
            && event.kind == EventKind::Install
        {
            told.amount = event.subject.map(|card| card.slot().index() as i32);
        }
        Some(told)
    }
    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }
    fn set_asking(&mut self, asking: Asking) {
        self.game.set_asking(Self::asking(asking));
    }
    fn save(&self) -> Value {
        self.game.save()
    }
    fn load(setup: &Setup, saved: Value) -> Result<Self, LoadError> {
        Netrunner::load(setup, saved).map(Self::of)
    }
    fn position(&self) -> Option<Value> {
        self.game.position()
    }
    fn from_position(setup: &Setup, position: Value, asking: Asking) -> Result<Self, LoadError> {
        Netrunner::from_position(setup, position, Self::asking(asking)).map(Self::of)
    }
    fn rekey(&mut self, key: Key) {
        self.game.rekey(key);
    }
    fn write_setup(setup: &Setup) -> Value {
        Netrunner::write_setup(setup)
    }
    fn read_setup(stored: Value) -> Result<Setup, LoadError> {
        Netrunner::read_setup(stored)
    }
}

#[derive(Clone, Default)]
struct LeakyWitness(Witness);

impl<const LEAK: u8> Observer<Leaky<LEAK>> for LeakyWitness {
    fn observe(&mut self, game: &Leaky<LEAK>, fact: &Fact) {
        self.0.observe(&game.game, fact);
    }
}

impl<const LEAK: u8> Auditable for Leaky<LEAK> {
    type Witness = LeakyWitness;

    fn check(&self) -> Result<(), String> {
        self.game.check()
    }
    fn frame_kind(&self) -> &'static str {
        self.game.frame_kind()
    }
    fn conceivable_moves(&self, seat: Seat) -> Vec<Move> {
        self.game.conceivable_moves(seat)
    }
    fn disguise(
        &self,
        seat: Seat,
        before: &LeakyWitness,
        future: &Self,
        after: &LeakyWitness,
        dice: &mut Dice,
    ) -> Self {
        Self::of(self.game.disguise(seat, &before.0, &future.game, &after.0, dice))
    }
    fn counterpart(&self, choice: Move, disguised: &Self) -> Option<Move> {
        self.game.counterpart(choice, &disguised.game)
    }
}

/// The first fault that the sampled audit finds in a few games, with a Runner who searches often.
fn first_fault<const LEAK: u8>(games: u64) -> Option<(Check, String)> {
    let library = cards::library();
    let runner = "The Catalyst\n20 Mutual Favor\n3 Carmen\n3 Cleaver\n3 Mayfly\n3 Unity\n3 Echelon\n3 Buzzsaw";
    let runner = Deck::parse("searcher", runner.as_bytes(), &library, None).unwrap();
    let setup = Setup::new(library, gateway().deck(rulebound_cardlang::Side::Corp).clone(), runner).unwrap();
    let fault = |seed| audited::<Leaky<LEAK>>(&setup, seed, Depth::Sampled, 150).faults.into_iter().next();
    (0..games).find_map(fault).map(|fault| (fault.check, fault.message))
}

fn assert_caught<const LEAK: u8>(place: &str) {
    let (check, message) = first_fault::<LEAK>(20).expect("the leak went unnoticed");
    assert!(check == Check::Secrecy && message.contains(place), "{check:?}: {message}");
}

#[test]
fn with_no_leak_planted_nothing_is_found() {
    assert_eq!(first_fault::<NONE>(3), None);
}

#[test]
fn ids_that_survive_a_shuffle_are_caught() {
    assert_caught::<LASTING_IDS>("in the events");
}

#[test]
fn option_order_that_follows_the_deck_is_caught() {
    assert_caught::<OPTION_ORDER>("in the options");
}

#[test]
fn a_skipped_prompt_is_caught() {
    assert_caught::<SKIPPED_PROMPT>("");
}

#[test]
fn error_text_that_names_a_hidden_card_is_caught() {
    assert_caught::<ERROR_TEXT>("in the refusals");
}
