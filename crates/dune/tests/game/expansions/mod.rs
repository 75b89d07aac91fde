//! The six expansion factions. In a table of `with`, storm order is the order in which the factions are named.

mod cards;
mod cases;
mod choam;
mod ecaz;
mod ixians;
mod moritani;
mod responses;
mod richese;
mod secrets;
mod tleilaxu;
mod weapons;

pub use responses::KINDS;

use crate::table::*;

const CARTHAG: &str = "carthag:11";
const MOBILE: &str = "hidden_mobile_stronghold:0";
const SINK: &str = "polar_sink:0";

fn with(factions: &[Faction]) -> Position {
    under(Rules::Advanced, factions)
}

fn under(rules: Rules, factions: &[Faction]) -> Position {
    let mut position = Position::of(rules, factions);
    if factions.contains(&Ixians) {
        position = position.token("ixians", "gate", json!(SINK));
    }
    if factions.contains(&Ecaz) {
        position = position.token("ecaz", "supply", json!([Ecaz, Atreides, BeneGesserit, Emperor, Guild, Tleilaxu]));
    }
    position
}

impl Position {
    fn token(mut self, owner: &str, field: &str, value: Value) -> Self {
        self.state[owner][field] = value;
        self
    }

    fn unsettled(mut self, rule: &str) -> Self {
        let house = HouseRules::leaving_unsettled([rule]).unwrap();
        self.setup = self.setup.with_house_rules(house);
        self.set("house", json!(house))
    }

    /// Four forces each.
    fn fight(self, one: Faction, other: Faction) -> Self {
        self.forces(one, CARTHAG, 4, 0).forces(other, CARTHAG, 4, 0)
    }

    /// Takes all but `left` cards of the cache out of the game.
    fn cache_of(mut self, left: usize) -> Self {
        let removed = list(&mut self.state["richese"]["cache"]).split_off(left);
        self.set("removed", json!(removed))
    }

    fn ambassador(mut self, token: Faction, territory: &str) -> Self {
        let supply = list(&mut self.state["ecaz"]["supply"]);
        let place = supply.iter().position(|it| *it == json!(token)).unwrap_or(1);
        supply.remove(place);
        self.token("ecaz", "placed", json!([[territory, token]]))
    }

    fn terror(mut self, token: Terror, territory: &str) -> Self {
        take(&mut self.state["moritani"]["supply"], &json!(token));
        self.token("moritani", "placed", json!([[territory, token]]))
    }
}

impl Table {
    fn tokens(&self, faction: Faction) -> ExpansionView {
        self.view(faction).expansion.unwrap()
    }

    #[track_caller]
    fn declare(&mut self, faction: Faction, occasion: Occasion, response: Response) {
        self.on(faction, Decision::Offer { occasion }, &[Move::Declare(response)]);
    }

    /// Declares an ability, and all let it happen.
    #[track_caller]
    fn invoke(&mut self, faction: Faction, occasion: Occasion, response: Response) {
        self.declare(faction, occasion, response);
        self.allow(response.kind());
    }

    #[track_caller]
    fn as_it_opens(&mut self, phase: Phase, faction: Faction, choices: &[Move]) {
        self.until_phase(phase);
        self.on(faction, Decision::Interlude { moment: Moment::Opening }, choices);
    }

    #[track_caller]
    fn battle(&mut self, plans: [(Faction, Plan); 2]) {
        plans.into_iter().for_each(|(faction, plan)| self.seal(faction, plan));
    }

    /// The winner and the totals of the last battle, in whole forces.
    #[track_caller]
    fn result(&mut self) -> (Option<Faction>, Option<[u8; 2]>) {
        let last = |table: &Self| {
            table.log.iter().rev().find_map(|fact| match fact.happening {
                Happening::BattleEnds { winner, totals } => {
                    Some((winner, totals.map(|it| it.map(|halves| halves / 2))))
                }
                _ => None,
            })
        };
        self.idle_until(|table| last(table).is_some());
        last(self).unwrap()
    }

    /// Goes to the end of the Battle phase, and gives the table as it was then.
    #[track_caller]
    fn after_battles(&mut self) -> Self {
        self.end_turn();
        self.before_collection()
    }

    /// The Richese put a card of their hand on the Black Market.
    #[track_caller]
    fn black_market(&mut self, style: Style, card: Card) {
        self.invoke(Richese, Occasion::BlackMarket, Response::RicheseBlackMarket);
        self.play(Richese, &[Move::Style(style), Move::Card(card)]);
    }

    #[track_caller]
    fn revive(&mut self, faction: Faction, revival: Revival) {
        self.on(faction, Decision::Revive, &[Move::Revive(revival)]);
    }

    #[track_caller]
    fn ship_no_field(&mut self, faction: Faction, to: &str, value: u16) {
        self.on(faction, Decision::Ship, &[Move::Begin(Way::NoField), Move::Location(at(to))]);
        self.on(faction, Decision::NoField, &[Move::Amount(value)]);
    }

    fn sights(&self, faction: Faction) -> Vec<Sight> {
        let private = self.log.iter().filter(|fact| fact.audience.is_some_and(|it| it.contains(faction)));
        private
            .filter_map(|fact| if let Happening::Seen { sight } = fact.happening { Some(sight) } else { None })
            .collect()
    }

    #[track_caller]
    fn edited(&self, edit: impl FnOnce(&mut Value)) -> Self {
        let mut save = self.game.save();
        edit(&mut save["state"]);
        Self::around(self.setup, Dune::load(&self.setup, save).unwrap())
    }

    /// No Karama can be spent in a save that does not load.
    #[track_caller]
    fn refuses_state(&self, cause: &str, edit: impl FnOnce(&mut Value)) {
        let mut save = self.game.save();
        edit(&mut save["state"]);
        let error = Dune::load(&self.setup, save).expect_err(cause);
        assert!(error.0.contains(cause), "{error}");
    }
}

fn armed(plan: Plan, weapon: Option<Card>, defense: Option<Card>) -> Plan {
    Plan { weapon, defense, ..plan }
}

fn trick(trick: Trick) -> Response {
    Response::ChoamWorthless(trick)
}

fn forces_back(count: u8) -> Revival {
    Revival::Forces(troops(count))
}
