//! Random decks that are legal and can play a real game.

use rulebound_cardlang::{
    CardDef, CardId, CardType, DeckRule, Effect, Faction, Library, Op, Pool, Side, Subtype, Verb,
};
use rulebound_core::Dice;

use super::legality::{agenda_points, copy_limit, foreign_agendas, foreign_faction, influence_cost, required_points};
use super::{Deck, DeckError, MAX_CARDS};

/// Early picks can use up the influence that later ones need, and then the draw starts again.
const ATTEMPTS: usize = 64;

const BREAKERS: [Subtype; 3] = [Subtype::Fracter, Subtype::Decoder, Subtype::Killer];

impl Deck {
    /// One random deck. For many, keep a [`RandomDecks`].
    pub fn random(side: Side, pool: Pool, library: &Library, dice: &mut Dice) -> Result<Self, DeckError> {
        RandomDecks::new(library, pool).draw(side, dice)
    }
}

/// The cards of a pool, sorted in advance for each identity.
#[derive(Clone, Debug)]
pub struct RandomDecks {
    pool: Pool,
    recipes: [Vec<Recipe>; 2],
}

impl RandomDecks {
    /// Keep it, since a draw costs much less than this does.
    pub fn new(library: &Library, pool: Pool) -> Self {
        let cards: Vec<&CardDef> = library.cards().iter().filter(|card| card.pools.contains(&pool)).collect();
        let recipes = Side::BOTH.map(|side| {
            let identities = cards.iter().filter(|card| card.card_type == CardType::Identity && card.side() == side);
            identities.filter_map(|identity| Recipe::new(identity, &cards, library)).collect()
        });
        Self { pool, recipes }
    }

    /// Each identity for which the pool can make a deck is as likely as another.
    pub fn draw(&self, side: Side, dice: &mut Dice) -> Result<Deck, DeckError> {
        let mut untried: Vec<&Recipe> = self.recipes[side as usize].iter().collect();
        while !untried.is_empty() {
            let recipe = untried.swap_remove(dice.below(untried.len()));
            if let Some(deck) = (0..ATTEMPTS).find_map(|_| recipe.attempt(dice)) {
                return Ok(deck);
            }
        }
        Err(DeckError::PoolTooSmall { pool: self.pool, side })
    }
}

/// A card that one identity's decks can hold.
#[derive(Clone, Copy, Debug)]
struct Candidate {
    card: CardId,
    influence: u32,
    limit: u32,
    points: i32,
    /// For another faction's agenda.
    foreign: Option<Faction>,
}

/// Cards of one kind, of which a deck needs `least` and tries for up to `most`.
#[derive(Clone, Debug)]
struct Quota {
    /// Places in the recipe's candidates.
    choices: Vec<usize>,
    least: u32,
    most: u32,
}

#[derive(Clone, Debug)]
struct Recipe {
    identity: CardId,
    side: Side,
    size: u32,
    influence: u32,
    candidates: Vec<Candidate>,
    agendas: Vec<usize>,
    quotas: Vec<Quota>,
    /// What fills the rest: neither agendas nor ice, whose shares are settled.
    others: Vec<usize>,
    non_agendas: Vec<usize>,
    /// The most different agendas of each other faction.
    foreign_agendas: u32,
}

impl Recipe {
    fn new(identity: &CardDef, pool: &[&CardDef], library: &Library) -> Option<Self> {
        if identity.deck_rules.contains(&DeckRule::StarterOnly) {
            return None;
        }
        let (influence, side) = (identity.influence_limit.unwrap_or(u32::MAX), identity.side());
        let minimum = identity.minimum_deck.unwrap_or(0);
        // A Corp takes the most cards that need no more agenda points, as players do.
        let size = if side == Side::Corp { (minimum / 5 * 5).saturating_add(4) } else { minimum };
        let (cards, candidates): (Vec<&CardDef>, Vec<Candidate>) = pool
            .iter()
            .filter_map(|&card| {
                let influence = influence_cost(card, identity)?;
                Some((
                    card,
                    Candidate {
                        card: card.index,
                        influence,
                        limit: copy_limit(card, identity),
                        points: agenda_points(card),
                        foreign: foreign_faction(card, identity),
                    },
                ))
            })
            .unzip();
        if size as usize > MAX_CARDS {
            return None;
        }
        let those = |test: &dyn Fn(&CardDef) -> bool| (0..cards.len()).filter(|&at| test(cards[at])).collect();
        let quotas = match side {
            Side::Corp => {
                let economy = those(&|card| {
                    matches!(card.card_type, CardType::Operation | CardType::Asset)
                        && (card.has(Subtype::Transaction) || card.has(Subtype::Advertisement))
                });
                let ice = those(&|card| card.card_type == CardType::Ice);
                vec![
                    Quota { choices: economy, least: size / 8, most: size / 5 },
                    Quota { choices: ice, least: size * 3 / 10, most: size * 2 / 5 },
                ]
            }
            Side::Runner => Vec::from(BREAKERS.map(|breaker| Quota {
                choices: those(&|card| card.has(breaker) && breaks_subroutines(card, library)),
                least: 2,
                most: 3,
            })),
        };
        Some(Self {
            identity: identity.index,
            side,
            size,
            influence,
            candidates,
            agendas: those(&|card| card.card_type == CardType::Agenda),
            quotas,
            others: those(&|card| !matches!(card.card_type, CardType::Agenda | CardType::Ice)),
            non_agendas: those(&|card| card.card_type != CardType::Agenda),
            foreign_agendas: foreign_agendas(identity).unwrap_or(u32::MAX),
        })
    }

    fn attempt(&self, dice: &mut Dice) -> Option<Deck> {
        let copies = vec![0; self.candidates.len()];
        let mut draft = Draft { candidates: &self.candidates, copies, room: self.size, influence: self.influence };
        if self.side == Side::Corp {
            let (least, most) = required_points(self.size).into_inner();
            let points = draft.fill(&self.agendas, least, most, |agenda| agenda.points, dice);
            let foreign = || {
                self.agendas.iter().filter(|&&at| draft.copies[at] > 0).filter_map(|&at| self.candidates[at].foreign)
            };
            let fits = foreign()
                .all(|faction| foreign().filter(|&other| other == faction).count() as u32 <= self.foreign_agendas);
            (points >= least && fits).then_some(())?;
        }
        // One card goes in while all the influence is left, so that the dearest are drawn too.
        draft.fill_cards(&self.others, 1, dice);
        for quota in &self.quotas {
            let wanted = quota.least + dice.below((quota.most - quota.least + 1) as usize) as u32;
            (draft.fill_cards(&quota.choices, wanted, dice) >= quota.least).then_some(())?;
        }
        draft.fill_cards(&self.others, draft.room, dice);
        draft.fill_cards(&self.non_agendas, draft.room, dice);
        let cards = self.candidates.iter().map(|candidate| candidate.card).zip(draft.copies);
        (draft.room == 0).then(|| Deck::new("random", self.identity, cards))
    }
}

/// Some icebreakers get past ice in other ways, and cannot be a deck's only answer to it.
fn breaks_subroutines(card: &CardDef, library: &Library) -> bool {
    let mut code = card.abilities.iter().flat_map(|&ability| &library[ability].code);
    code.any(|op| matches!(op, Op::Do(Effect { verb: Verb::Break { .. }, .. })))
}

/// A deck under construction, with the room and influence that it has left.
struct Draft<'a> {
    candidates: &'a [Candidate],
    copies: Vec<u32>,
    room: u32,
    influence: u32,
}

impl Draft<'_> {
    /// Adds up to `wanted` cards, and returns how many.
    fn fill_cards(&mut self, choices: &[usize], wanted: u32, dice: &mut Dice) -> u32 {
        self.fill(choices, wanted as i32, wanted as i32, |_| 1, dice) as u32
    }

    /// Adds random cards, a few copies at a time, until their worth reaches `least` or no more fit. Returns that
    /// worth, which is never over `most`.
    fn fill(&mut self, choices: &[usize], least: i32, most: i32, worth: fn(&Candidate) -> i32, dice: &mut Dice) -> i32 {
        let (mut open, mut total) = (choices.to_vec(), 0_i32);
        while total < least && self.room > 0 && !open.is_empty() {
            let pick = dice.below(open.len());
            let (candidate, copies) = (&self.candidates[open[pick]], &mut self.copies[open[pick]]);
            for _ in 0..=dice.below(3) {
                let after = total.saturating_add(worth(candidate));
                if *copies == candidate.limit || candidate.influence > self.influence || self.room == 0 || after > most
                {
                    open.swap_remove(pick);
                    break;
                }
                *copies += 1;
                self.room -= 1;
                self.influence -= candidate.influence;
                total = after;
            }
        }
        total
    }
}
