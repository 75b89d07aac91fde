//! Decks of Netrunner, and the fields that are made of them.

use std::sync::Arc;

use rulebound_cardlang::{CardDef, Library, Pool, Side};
use rulebound_core::{GameHash, LoadError, Seat};
use rulebound_netrunner::Netrunner;
use rulebound_netrunner::deck::Deck;

use super::line_up::line_up;
use super::{DeckList, Design, Field, Pairing};

/// A deck, under the name that a report gives it.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct Entrant {
    pub name: String,
    pub side: Side,
    /// `None` for a new random deck in each game.
    pub deck: Option<Deck>,
}

impl Entrant {
    /// A deck that is the same in every game.
    pub fn listed(name: impl Into<String>, deck: Deck, library: &Library) -> Self {
        Self { name: name.into(), side: deck.side(library), deck: Some(deck) }
    }

    /// A new random deck in each game, named `random-corp` or `random-runner`.
    pub fn random(side: Side) -> Self {
        Self { name: format!("random-{}", side.word()), side, deck: None }
    }

    fn list(&self, library: &Library) -> DeckList {
        let mut hash = GameHash::default();
        let mut absorb = |card: &CardDef, number: u32| {
            // Line ends follow the platform on which a file was checked out.
            let source = card.source.bytes().filter(|&byte| byte != b'\r').map(u64::from);
            source.chain([number.into()]).for_each(|word| hash.add_move(Seat(0), word));
        };
        match &self.deck {
            Some(deck) => {
                absorb(&library[deck.identity], deck.points_to_win.into());
                deck.cards.iter().for_each(|&(card, copies)| absorb(&library[card], copies));
            }
            None => library.cards().iter().filter(|card| card.side() == self.side).for_each(|card| absorb(card, 0)),
        }
        let cards = self.deck.iter().flat_map(|deck| &deck.cards);
        DeckList {
            name: self.name.clone(),
            seat: self.side.word().to_owned(),
            identity: self.deck.as_ref().map(|deck| library[deck.identity].title.clone()),
            cards: cards.map(|&(card, copies)| (library[card].title.clone(), copies)).collect(),
            fingerprint: hash.finish(None).to_string(),
        }
    }
}

/// In each of these, random decks are drawn from `pool`.
impl Field<Netrunner> {
    /// One match. It fails if the decks are of one side, or if one cannot be set up.
    pub fn duel(library: &Arc<Library>, corp: Entrant, runner: Entrant, pool: Pool) -> Result<Self, LoadError> {
        Self::of_decks(Design::Match, library, &[corp, runner], pool, None)
    }

    /// Every Corp deck against every Runner deck.
    pub fn gauntlet(library: &Arc<Library>, mut entrants: Vec<Entrant>, pool: Pool) -> Result<Self, LoadError> {
        if let Some(side) = Side::BOTH.into_iter().find(|&side| entrants.iter().all(|entrant| entrant.side != side)) {
            return Err(LoadError(format!("the gauntlet has no {} deck", side.name())));
        }
        entrants.sort_by_key(|entrant| entrant.side);
        Self::of_decks(Design::Gauntlet, library, &entrants, pool, None)
    }

    /// Two versions of a deck against each opponent, on the same seeds.
    ///
    /// With `lined_up`, B's cards are put in the order that deals most like A. A record or a save cannot hold such an
    /// order, so those games cannot be recorded or audited.
    pub fn ab(
        library: &Arc<Library>,
        [a, b]: [Entrant; 2],
        opponents: Vec<Entrant>,
        pool: Pool,
        lined_up: bool,
    ) -> Result<Self, LoadError> {
        let side = a.side;
        let (Some(a_deck), Some(_), false) = (a.deck.clone(), &b.deck, opponents.is_empty()) else {
            return Err(LoadError("an A/B test needs two deck lists and an opponent".to_owned()));
        };
        if b.side != side {
            let sides = format!("{} is a {} deck, and {} a {} deck", a.name, side.name(), b.name, b.side.name());
            return Err(LoadError(format!("the two versions must be of one side: {sides}")));
        }
        let entrants = [vec![a, b], opponents].concat();
        let field = Self::of_decks(Design::Ab, library, &entrants, pool, lined_up.then_some(a_deck))?;
        Ok(field.with_setting("deals", if lined_up { "lined up" } else { "not lined up" }))
    }

    /// `model` is the deck with which the second entrant is lined up.
    fn of_decks(
        design: Design,
        library: &Arc<Library>,
        entrants: &[Entrant],
        pool: Pool,
        model: Option<Deck>,
    ) -> Result<Self, LoadError> {
        let mut field = Self::new(design, entrants.iter().map(|entrant| entrant.list(library)).collect());
        for places in field.matchups().filter_map(|matchup| matchup.decks) {
            let [one, other] = places.map(|place| &entrants[place]);
            if one.side == other.side {
                return Err(LoadError(format!("{} and {} are both {} decks", one.name, other.name, one.side.name())));
            }
            let seated = if one.side == Side::Corp { [one, other] } else { [other, one] };
            let pairing = Pairing::new(library, seated.map(|entrant| entrant.deck.clone()), pool)?;
            let side = one.side;
            match model.clone().filter(|_| places[0] == 1) {
                Some(model) => field.add_setup(move |dice| line_up(&pairing.setup(dice)?, side, &model)),
                None => field.add_setup(move |dice| pairing.setup(dice)),
            }
        }
        let has_random = entrants.iter().any(|entrant| entrant.deck.is_none());
        Ok(if has_random { field.with_setting("pool", <&str>::from(pool)) } else { field })
    }
}
