//! Arguments that take one of a few words, which `--help` then lists.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use rulebound_bots::{BotKind, dune, netrunner};
use rulebound_cardlang::Pool;
use rulebound_core::Game;
use rulebound_dune::{Faction, Rules};
use strum::VariantArray;

pub fn pool() -> impl TypedValueParser<Value = Pool> {
    PossibleValuesParser::new(Pool::VARIANTS.iter().map(<&str>::from)).try_map(|name| name.parse::<Pool>())
}

pub fn rules() -> impl TypedValueParser<Value = Rules> {
    PossibleValuesParser::new(["basic", "advanced"]).try_map(|name| name.parse::<Rules>())
}

pub fn bot_of<G: Game>(bots: &[BotKind<G>]) -> PossibleValuesParser {
    PossibleValuesParser::new(bots.iter().map(|kind| kind.name))
}

/// The name of a bot of any game.
pub fn bot() -> PossibleValuesParser {
    let mut names: Vec<_> = netrunner::BOTS.iter().map(|kind| kind.name).collect();
    for kind in dune::BOTS {
        if !names.contains(&kind.name) {
            names.push(kind.name);
        }
    }
    PossibleValuesParser::new(names)
}

/// The name of a seat of any game.
pub fn seat() -> PossibleValuesParser {
    PossibleValuesParser::new(["corp", "runner"].into_iter().chain(Faction::EVERY.map(Faction::id)))
}
