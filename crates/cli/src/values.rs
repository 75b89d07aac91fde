//! Arguments that take one of a few words, which `--help` then lists.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use rulebound_bots::Roster;
use rulebound_cardlang::Pool;
use rulebound_dune::{Dune, Faction, Rules};
use rulebound_netrunner::Netrunner;
use strum::VariantArray;

pub fn pool() -> impl TypedValueParser<Value = Pool> {
    PossibleValuesParser::new(Pool::VARIANTS.iter().map(<&str>::from)).try_map(|name| name.parse::<Pool>())
}

pub fn rules() -> impl TypedValueParser<Value = Rules> {
    PossibleValuesParser::new(["basic", "advanced"]).try_map(|name| name.parse::<Rules>())
}

pub fn bot_of<G: Roster>() -> PossibleValuesParser {
    PossibleValuesParser::new(G::bot_names())
}

/// The name of a bot of any game.
pub fn bot() -> PossibleValuesParser {
    let mut names = Netrunner::bot_names();
    for name in Dune::bot_names() {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    PossibleValuesParser::new(names)
}

/// The name of a seat of any game.
pub fn seat() -> PossibleValuesParser {
    PossibleValuesParser::new(["corp", "runner"].into_iter().chain(Faction::EVERY.map(Faction::id)))
}
