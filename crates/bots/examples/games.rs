//! Plays a fixed set of games between `random` bots on one thread, for a profiler, and prints their decisions and digest.
//!
//!     cargo run --release -p rulebound-bots --example games -- SET GAMES
//!
//! `SET` is `dune`, or a built-in deck's name without its side. The games are those of `rulebound sim`.

use std::error::Error;

use rulebound_bots::{Hooks, Match, Measured, RandomBot, Report};
use rulebound_core::Lists;
use rulebound_dune::{Dune, Faction, Rules};
use rulebound_netrunner::deck::Deck;
use rulebound_netrunner::{Netrunner, Setup, cards};

fn play<G: Measured>(setup: G::Setup, games: u64) -> Result<Report, Box<dyn Error>>
where
    G::Setup: Clone + Sync,
{
    let (setup, bots) = (&|_: &mut _| Ok(setup.clone()), &[RandomBot::kind::<G>(); Faction::COUNT]);
    let (lists, move_limit) = (Lists::Closed, 20_000);
    Ok(Match { setup, bots, seed: 0, lists, games: 0..games, threads: 1, move_limit, audit: None }
        .run(Hooks::default())?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [set, games] = &arguments[..] else { return Err("give SET GAMES".into()) };
    let report = if set == "dune" {
        play::<Dune>(rulebound_dune::Setup::new(Rules::Advanced, &Faction::ALL)?, games.parse()?)?
    } else {
        let library = cards::library();
        let deck = |side| Deck::builtin(&format!("{set}-{side}"), &library).ok_or(format!("there is no set `{set}`"));
        play::<Netrunner>(Setup::new(library.clone(), deck("corp")?, deck("runner")?)?, games.parse()?)?
    };
    println!("{} {}", report.decisions, report.digest);
    Ok(())
}
