//! Sets up a position and plays it by real moves.

pub use rulebound_core::{Asking, Game, Key, Seat};
pub use rulebound_dune::Card::*;
pub use rulebound_dune::Faction::*;
pub use rulebound_dune::Move::{Accept, Pass};
pub use rulebound_dune::*;
pub use serde_json::{Value, json};

pub fn at(id: &str) -> Location {
    id.parse().unwrap()
}

pub fn land(id: &str) -> Territory {
    id.parse().unwrap()
}

pub fn leader(id: &str) -> Leader {
    id.parse().unwrap()
}

pub fn troops(ordinary: u8) -> Forces {
    Forces::new(ordinary, 0)
}

pub fn karama(card: Card, spent_on: Use) -> Move {
    Move::Karama { card, spent_on }
}

/// A plan with a dial in whole forces, and no cards.
pub fn plan(id: &str, dial: u8, support: u8) -> Plan {
    Plan { leader: Commander::Leader(leader(id)), dial: 2 * dial, support, ..Plan::default() }
}

/// The first frame of a kind in a save.
pub fn frame<'a>(save: &'a mut Value, kind: &str) -> &'a mut Value {
    let stack = save["state"]["stack"].as_array_mut().unwrap();
    stack.iter_mut().find_map(|frame| frame.get_mut(kind)).unwrap_or_else(|| panic!("no `{kind}` frame"))
}

pub fn list(value: &mut Value) -> &mut Vec<Value> {
    value.as_array_mut().unwrap()
}

pub fn take(from: &mut Value, piece: &Value) -> Value {
    let place = list(from).iter().position(|it| it == piece).unwrap_or_else(|| panic!("no {piece} is left"));
    list(from).remove(place)
}

/// The start of turn 2. The storm is about to enter sector 18, so that storm order is seat order. The board and the
/// hands are empty, nobody is allied, and everyone has 10 spice once charity is over. The treachery deck is in the
/// order of `Card::deck`, and the worms are at the bottom of the spice deck.
#[derive(Clone)]
pub struct Position {
    pub setup: Setup,
    pub state: Value,
}

pub fn advanced() -> Position {
    Position::of(Rules::Advanced, &Faction::ALL)
}

pub fn basic() -> Position {
    Position::of(Rules::Basic, &Faction::ALL)
}

/// A game at its first decision.
pub fn new_game(rules: Rules) -> Table {
    let setup = Setup::new(rules, &Faction::ALL).unwrap();
    Table::around(setup, Dune::new(&setup, Key::from_seed(7), Asking::Everything))
}

impl Position {
    pub fn of(rules: Rules, factions: &[Faction]) -> Self {
        let setup = Setup::new(rules, factions).unwrap();
        let mut state = Dune::new(&setup, Key::from_seed(1), Asking::Everything).save()["state"].take();
        list(&mut state["deck"]).reverse();
        list(&mut state["spice_deck"]).rotate_left(6);
        list(&mut state["spice_deck"]).reverse();
        let mut position = Self { setup, state }.set("stack", json!([])).set("phase", json!("storm"));
        for (place, &faction) in factions.iter().enumerate() {
            let place = if setup.factions().has_expansion() { place } else { faction.index() };
            let charity = if faction == BeneGesserit && rules == Rules::Advanced { 2 } else { 0 };
            position = position.player(faction, "circle", json!(2 + 3 * place)).spice(faction, 10 - charity);
        }
        position.set("turn", json!(2)).set("dialers", json!(factions[..2])).storm(17, 1)
    }

    pub fn set(mut self, field: &str, value: Value) -> Self {
        self.state[field] = value;
        self
    }

    fn of_player(&mut self, faction: Faction, field: &str) -> &mut Value {
        &mut self.state["players"][faction.id()][field]
    }

    pub fn player(mut self, faction: Faction, field: &str, value: Value) -> Self {
        *self.of_player(faction, field) = value;
        self
    }

    pub fn storm(self, from: u8, distance: u8) -> Self {
        self.set("storm", json!(from)).set("storm_card", json!(distance))
    }

    pub fn spice(self, faction: Faction, amount: u16) -> Self {
        self.player(faction, "spice", json!(amount))
    }

    pub fn hand(mut self, faction: Faction, cards: &[Card]) -> Self {
        for card in cards {
            let pile = if *card > Karama && card.is_richese() { "/richese/cache" } else { "/deck" };
            let card = take(self.state.pointer_mut(pile).unwrap(), &json!(card));
            list(self.of_player(faction, "hand")).push(card);
        }
        self
    }

    pub fn traitor(mut self, faction: Faction, id: &str) -> Self {
        let card = take(&mut self.state["traitor_deck"], &json!(id));
        list(self.of_player(faction, "traitors")).push(card);
        self
    }

    fn leave_reserve(mut self, faction: Faction, forces: Forces) -> Self {
        let reserve: Forces = serde_json::from_value(self.of_player(faction, "reserve").take()).unwrap();
        self.player(faction, "reserve", json!(reserve - forces))
    }

    pub fn forces(mut self, faction: Faction, location: &str, ordinary: u8, elite: u8) -> Self {
        let forces = Forces::new(ordinary, elite);
        list(self.of_player(faction, "groups")).push(json!({ "location": location, "forces": forces }));
        self.leave_reserve(faction, forces)
    }

    pub fn advisors(mut self, location: &str, count: u8) -> Self {
        list(self.of_player(BeneGesserit, "advisors")).push(json!(at(location).territory()));
        self.forces(BeneGesserit, location, count, 0)
    }

    pub fn tanks(self, faction: Faction, ordinary: u8, elite: u8) -> Self {
        let forces = Forces::new(ordinary, elite);
        self.player(faction, "tanks", json!(forces)).leave_reserve(faction, forces)
    }

    pub fn fate(mut self, id: &str, fate: Value) -> Self {
        self.state["leaders"][id] = fate;
        self
    }

    pub fn dead(self, ids: &[&str], deaths: u8) -> Self {
        ids.iter().fold(self, |position, id| position.fate(id, json!({ "dead": true, "deaths": deaths })))
    }

    pub fn allies(self, one: Faction, other: Faction) -> Self {
        self.player(one, "ally", json!(other)).player(other, "ally", json!(one))
    }

    /// Puts cards on top of the spice deck, in the order in which they are turned.
    pub fn blows(mut self, cards: &[&str]) -> Self {
        for &id in cards.iter().rev() {
            let card = if id == "worm" { SpiceCard::ShaiHulud } else { SpiceCard::Territory(land(id)) };
            let card = take(&mut self.state["spice_deck"], &json!(card));
            list(&mut self.state["spice_deck"]).push(card);
        }
        self
    }

    /// The first spice card is a worm, which strikes here.
    pub fn worm_in(self, territory: &str) -> Self {
        self.set("last_blows", json!([territory, null])).blows(&["worm"])
    }

    pub fn start(mut self) -> Table {
        let held = self.state["players"].as_object().unwrap().values().map(|player| &player["spice"]);
        let piles = self.state["spice"].as_array().unwrap().iter().map(|pile| &pile[1]);
        self.state["issued"] = json!(held.chain(piles).map(|it| it.as_u64().unwrap()).sum::<u64>());
        let position = json!({ "format": 1, "state": self.state });
        Table::around(self.setup, Dune::from_position(&self.setup, position, Asking::Everything).unwrap())
    }
}

#[derive(Clone)]
pub struct Table {
    pub setup: Setup,
    pub game: Dune,
    pub log: Vec<Fact>,
    /// The game as the last Spice Collection began.
    uncollected: Option<Dune>,
}

impl Table {
    pub fn around(setup: Setup, game: Dune) -> Self {
        let mut table = Self { setup, game, log: Vec::new(), uncollected: None };
        table.settle();
        table
    }

    pub fn seat(&self, faction: Faction) -> Seat {
        self.game.seat(faction).unwrap()
    }

    pub fn view(&self, faction: Faction) -> View {
        self.game.view(self.seat(faction))
    }

    pub fn public(&self) -> View {
        self.game.view(Seat(0))
    }

    pub fn player(&self, faction: Faction) -> PlayerView {
        self.view(faction).player(faction).unwrap().clone()
    }

    pub fn spice(&self, faction: Faction) -> u16 {
        self.player(faction).secrets.unwrap().spice
    }

    pub fn purses(&self) -> Vec<u16> {
        self.setup.factions().iter().map(|faction| self.spice(faction)).collect()
    }

    pub fn hand(&self, faction: Faction) -> Vec<Card> {
        self.player(faction).secrets.unwrap().hand
    }

    pub fn forces(&self, faction: Faction, location: &str) -> Forces {
        self.player(faction).groups.iter().filter(|it| it.location == at(location)).map(|it| it.forces).sum()
    }

    pub fn leader(&self, id: &str) -> LeaderView {
        self.player(leader(id).faction()).leaders.into_iter().find(|it| it.leader == leader(id)).unwrap()
    }

    pub fn state(&self, field: &str) -> Value {
        self.game.save()["state"][field].take()
    }

    pub fn discards(&self) -> Vec<Card> {
        serde_json::from_value(self.state("discards")).unwrap()
    }

    pub fn decision(&self, faction: Faction) -> Option<Decision> {
        self.game.decision(self.seat(faction))
    }

    pub fn options(&self, faction: Faction) -> &[Move] {
        self.game.options(self.seat(faction))
    }

    pub fn window(&self) -> Option<ResponseKind> {
        self.public().windows.last().map(|response| response.kind())
    }

    pub fn count(&self, is_wanted: impl Fn(Happening) -> bool) -> usize {
        self.log.iter().filter(|fact| is_wanted(fact.happening)).count()
    }

    pub fn declared(&self, kind: ResponseKind) -> usize {
        self.count(|it| matches!(it, Happening::Declared { response, .. } if response.kind() == kind))
    }

    pub fn before_collection(&self) -> Self {
        Self { game: self.uncollected.clone().expect("no Spice Collection has begun"), ..self.clone() }
    }

    pub fn settle(&mut self) {
        self.game.settle(Some(&mut |game: &Dune, fact: &Fact| {
            self.log.push(*fact);
            if matches!(fact.happening, Happening::PhaseBegins { phase: Phase::Collection, .. }) {
                self.uncollected = Some(game.clone());
            }
        }));
    }

    #[track_caller]
    pub fn commit(&mut self, faction: Faction, choice: Move) {
        let (seat, decision) = (self.seat(faction), self.decision(faction));
        if let Err(refusal) = self.game.commit(seat, choice, Some(&mut |_: &Dune, fact: &Fact| self.log.push(*fact))) {
            panic!("{faction} cannot play {choice:?} at {decision:?}: {refusal}");
        }
    }

    #[track_caller]
    pub fn play(&mut self, faction: Faction, choices: &[Move]) {
        for &choice in choices {
            self.commit(faction, choice);
            self.settle();
        }
    }

    /// Asks for a quote 100 times, and checks that the answers agree and that nothing, chance included, has changed.
    #[track_caller]
    pub fn preflight(&self, faction: Faction, choice: Move) -> Result<Quote, rulebound_core::Refusal> {
        let (before, first) = (self.game.save(), self.game.quote(self.seat(faction), choice));
        assert!((1..100).all(|_| self.game.quote(self.seat(faction), choice) == first));
        assert_eq!(self.game.save(), before);
        first
    }

    /// Checks that a move is refused under a rule, and that it changes and tells nothing.
    #[track_caller]
    pub fn refuses(&self, faction: Faction, choice: Move, rule: &str) {
        let (mut game, mut told) = (self.game.clone(), 0);
        let refusal = game.commit(self.seat(faction), choice, Some(&mut |_: &Dune, _: &Fact| told += 1)).unwrap_err();
        assert_eq!(refusal.rule, rule, "{refusal}");
        assert_eq!(self.preflight(faction, choice), Err(refusal));
        assert!(game == self.game && told == 0);
    }

    /// Saves the game as text and carries on from that.
    #[track_caller]
    pub fn reload(&mut self) {
        let loaded = Dune::load(&self.setup, serde_json::from_str(&self.game.save().to_string()).unwrap()).unwrap();
        assert!(loaded == self.game);
        self.game = loaded;
    }

    #[track_caller]
    pub fn refuses_edit(&self, what: &str, edit: impl FnOnce(&mut Value)) {
        let mut save = self.game.save();
        Dune::load(&self.setup, save.clone()).unwrap();
        edit(&mut save);
        let error = Dune::load(&self.setup, save).err().unwrap_or_else(|| panic!("a save loads with {what} edited"));
        assert!(!error.0.starts_with("this is no game"), "the edit of {what} is malformed: {error}");
    }

    /// A copy of the table, stopped at the cost frame of a Karama.
    #[track_caller]
    pub fn paid(&self, faction: Faction, choice: Move) -> Self {
        let mut paid = self.clone();
        paid.commit(faction, choice);
        assert!(paid.game.is_at_cost_frame());
        paid
    }

    /// Spends a Karama by way of a save at its cost frame, and compares that with an uninterrupted run.
    #[track_caller]
    pub fn round_trip(&mut self, faction: Faction, card: Card, spent_on: Use) {
        let (choice, mut uninterrupted, mut discards) = (karama(card, spent_on), self.clone(), self.discards());
        assert_eq!(self.preflight(faction, choice).unwrap().card, Some(card));
        uninterrupted.play(faction, &[choice]);
        *self = self.paid(faction, choice);
        discards.push(card);
        assert_eq!(self.discards(), discards);
        self.reload();
        self.settle();
        assert!(self.game == uninterrupted.game);
        assert_eq!(self.log, uninterrupted.log);
    }

    #[track_caller]
    pub fn cancel(&mut self, faction: Faction, kind: ResponseKind) {
        self.until_window(kind);
        self.round_trip(faction, Karama, Use::Cancel);
    }

    #[track_caller]
    pub fn allow(&mut self, kind: ResponseKind) {
        self.until_window(kind);
        self.public().asked.iter().for_each(|faction| self.play(faction, &[Pass]));
    }

    /// The first player who is asked passes, or else takes their first option. The Guild keeps to storm order.
    #[track_caller]
    pub fn idle(&mut self) {
        let view = self.public();
        let faction = view.asked.first().expect("the game is over");
        let next = view.players.iter().map(|it| it.faction).find(|&it| view.yet_to_ship.contains(it));
        let choice = match self.options(faction) {
            _ if self.decision(faction) == Some(Decision::GuildTiming) && next == Some(Guild) => Accept,
            options if options.contains(&Pass) => Pass,
            options => options[0],
        };
        self.play(faction, &[choice]);
    }

    /// Idles until something holds, which must be in this turn or as the next begins.
    #[track_caller]
    pub fn idle_until(&mut self, holds: impl Fn(&Self) -> bool) {
        let turn = self.public().turn;
        while !holds(self) {
            assert_eq!(self.public().turn, turn, "the turn ended first");
            self.idle();
        }
    }

    #[track_caller]
    pub fn until(&mut self, faction: Faction, decision: Decision) {
        self.idle_until(|table| table.decision(faction) == Some(decision));
    }

    #[track_caller]
    pub fn until_window(&mut self, kind: ResponseKind) {
        self.idle_until(|table| table.window() == Some(kind));
    }

    #[track_caller]
    pub fn until_phase(&mut self, phase: Phase) {
        self.idle_until(|table| table.public().phase == phase);
    }

    #[track_caller]
    pub fn end_turn(&mut self) {
        let turn = self.public().turn;
        self.idle_until(|table| table.public().turn > turn || table.game.outcome().is_some());
    }

    /// Idles until a decision, and answers it.
    #[track_caller]
    pub fn on(&mut self, faction: Faction, decision: Decision, choices: &[Move]) {
        self.until(faction, decision);
        self.play(faction, choices);
    }

    /// Bids, and stops when the bidder must pay.
    #[track_caller]
    pub fn win_lot(&mut self, faction: Faction, price: u16) {
        self.on(faction, Decision::Bid, &[Move::Bid(price)]);
        self.until(faction, Decision::Pay { price });
    }

    #[track_caller]
    pub fn ship(&mut self, faction: Faction, to: &str, forces: Forces) {
        let way = if faction == Fremen { Way::Rally } else { Way::Ship };
        self.on(faction, Decision::Ship, &[Move::Begin(way), Move::Location(at(to)), Move::Forces(forces)]);
    }

    #[track_caller]
    pub fn travel(&mut self, faction: Faction, way: Way, from: &str, to: &str, forces: Forces) {
        let decision = if way == Way::March { Decision::March } else { Decision::Ship };
        let route = [Move::Begin(way), Move::Territory(land(from)), Move::Location(at(to)), Move::Forces(forces)];
        self.on(faction, decision, &route);
    }

    #[track_caller]
    pub fn until_plan(&mut self, faction: Faction) {
        self.idle_until(|table| matches!(table.decision(faction), Some(Decision::Plan { .. })));
    }

    #[track_caller]
    pub fn seal(&mut self, faction: Faction, plan: Plan) {
        self.until_plan(faction);
        while let Some(Decision::Plan { element }) = self.decision(faction) {
            self.play(faction, &[Move::Plan(plan.part(element))]);
        }
    }

    /// The asker, who is being asked something, has the target promise to ship 6 to Habbanya Sietch.
    #[track_caller]
    pub fn extract_promise(&mut self, asker: Faction, target: Faction) {
        let place = Move::Territory(Territory::HABBANYA_SIETCH);
        self.play(asker, &[Move::Truthtrance(target), Move::Topic(Topic::Shipment), place, Move::Amount(6)]);
        self.play(target, &[Move::Answer(Answer::Yes)]);
    }
}

/// The JSON pointer of a value and of everything in it.
pub fn paths(value: &Value) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(fields) => fields.iter().map(|(key, child)| (key.clone(), child)).collect(),
        Value::Array(items) => items.iter().enumerate().map(|(place, child)| (place.to_string(), child)).collect(),
        _ => Vec::new(),
    };
    let below = children.iter().flat_map(|(key, child)| paths(child).into_iter().map(move |it| format!("/{key}{it}")));
    below.chain([String::new()]).collect()
}
