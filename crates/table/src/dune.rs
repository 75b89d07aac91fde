//! Dune at the table.

use std::path::PathBuf;

use rulebound_bots::Roster;
use rulebound_core::table::{StandingPass, Tabled};
use rulebound_core::{Game, Key};
use rulebound_dune::{Card, Dune, Faction, HouseRules, Leader, Location, Rules as RuleSet, Setup, Territory};
use serde_json::{Value, json};

use crate::{AnyGame, Kit, Rules, Settings};

/// The default is first.
const RULE_SETS: [RuleSet; 2] = [RuleSet::Advanced, RuleSet::Basic];
const NO_DECKS: &str = "Dune is played without decks";

/// Dune for [`Config::rules`](crate::Config::rules). Its settings are `rules` and `unsettled`.
pub struct DuneRules;

fn rule_set(settings: &Settings) -> Result<RuleSet, String> {
    let Some(name) = settings.get("rules").filter(|name| !name.is_null()) else { return Ok(RULE_SETS[0]) };
    name.as_str().and_then(|name| name.parse().ok()).ok_or_else(|| "`rules` must be advanced or basic".to_owned())
}

fn house_rules(settings: &Settings) -> Result<HouseRules, String> {
    let listed = settings.get("unsettled").filter(|names| !names.is_null()).cloned().unwrap_or(json!([]));
    let names: Vec<String> = serde_json::from_value(listed).map_err(|_| "`unsettled` must be a list of house rules")?;
    HouseRules::leaving_unsettled(names.iter().map(String::as_str))
}

fn set_up<'a>(rules: RuleSet, seats: impl Iterator<Item = &'a str>) -> Result<Setup, String> {
    let factions: Result<Vec<Faction>, _> = seats.map(|seat| format!("{seat:.40}").parse()).collect();
    Setup::new(rules, &factions?)
}

impl Rules for DuneRules {
    fn name(&self) -> &'static str {
        Dune::NAME
    }

    fn seats(&self, asked: &[&str]) -> Result<Vec<&'static str>, String> {
        set_up(RULE_SETS[0], asked.iter().copied()).map(|setup| Dune::seat_names(&setup))
    }

    fn settings(&self, asked: &Settings) -> Result<Settings, String> {
        let mut settings = Settings::from_iter([("rules".to_owned(), json!(rule_set(asked)?))]);
        let unsettled: Vec<&str> = house_rules(asked)?.unsettled().collect();
        if !unsettled.is_empty() {
            settings.insert("unsettled".to_owned(), json!(unsettled));
        }
        Ok(settings)
    }

    fn bots(&self) -> Vec<&'static str> {
        Dune::bot_names()
    }

    fn passes(&self) -> &'static [StandingPass] {
        Dune::PASSES
    }

    fn catalogue(&self) -> Value {
        let faction = |it: Faction| {
            json!({
                "id": it, "name": it.to_string(), "ordinary": it.ordinary_name(), "elite": it.elite_name(),
                "hand_limit": it.hand_limit(), "expansion": Faction::EXPANSIONS.contains(&it),
                "abilities": it.abilities().collect::<Vec<_>>(),
            })
        };
        let leader = |it: Leader| json!({ "id": it, "name": it.to_string(), "faction": it.faction(), "strength": it.strength() });
        let card = |it: &Card| json!({ "id": it, "title": it.to_string(), "class": it.class(), "copies": it.copies(), "text": it.effect() });
        let territory = |it: Territory| {
            json!({
                "id": it, "name": it.to_string(), "ground": it.ground(),
                "sectors": it.locations().iter().map(Location::sector).collect::<Vec<_>>(),
                "blow": it.blow().map(|(location, spice)| json!({ "location": location, "spice": spice })),
            })
        };
        json!({
            "seats": Faction::EVERY,
            "rules": RULE_SETS,
            "house_rules": HouseRules::NAMES,
            "factions": Faction::EVERY.map(faction),
            "leaders": Leader::all().map(leader).collect::<Vec<_>>(),
            "cards": Card::EVERY.iter().map(card).collect::<Vec<_>>(),
            "territories": Territory::all().chain([Territory::MOBILE_STRONGHOLD]).map(territory).collect::<Vec<_>>(),
        })
    }

    fn image(&self, _card: &str) -> Option<PathBuf> {
        None
    }

    fn review_deck(&self, _request: Value) -> Result<Value, String> {
        Err(NO_DECKS.to_owned())
    }

    fn has_decks(&self) -> bool {
        false
    }

    fn accept_deck(&self, _seat: &str, deck: Option<&str>) -> Result<(), String> {
        deck.map_or(Ok(()), |_| Err(NO_DECKS.to_owned()))
    }

    fn set_up(&self, seats: &[(&str, Option<&str>)], settings: &Settings, _key: Key) -> Result<Value, String> {
        let setup = set_up(rule_set(settings)?, seats.iter().map(|seat| seat.0))?;
        Ok(Dune::write_setup(&setup.with_house_rules(house_rules(settings)?)))
    }

    fn engine(&self, stored: &Value, key: Key) -> Result<AnyGame, String> {
        let setup = Dune::read_setup(stored.clone()).map_err(|error| error.0)?;
        Ok(Kit::<Dune> { setup, bots: Dune::BOTS.to_vec(), variants: None }.engine(key))
    }
}
