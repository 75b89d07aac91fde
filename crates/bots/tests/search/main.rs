//! The search bot, on seeded games and small budgets.

mod play;
mod samples;
mod tuning;

use std::sync::Arc;

use rulebound_cardlang::Library;
use rulebound_netrunner::Setup;
use rulebound_netrunner::deck::Deck;

/// The gateway decks, with three copies of each of these cards added on its side.
fn gateway(library: &Arc<Library>, added: &[&str]) -> Setup {
    let [corp, runner] = ["gateway-corp", "gateway-runner"].map(|name| {
        let deck = Deck::builtin(name, library).unwrap();
        let added = added.iter().map(|id| library.by_id(id).unwrap()).filter(|card| card.side() == deck.side(library));
        Deck::new(name, deck.identity, deck.cards.iter().copied().chain(added.map(|card| (card.index, 3))))
    });
    Setup::new(library.clone(), corp, runner).unwrap()
}
