//! The card language's expressions, answered from a view. What the view cannot answer is `None`.

use rulebound_cardlang::{
    CardFigure, Cards, Condition, Counter, EventKind, Number, PlayerFigure, Servers, Side, Trait, Zone,
};
use rulebound_netrunner::view::CardView;
use rulebound_netrunner::{CardRef, Server};

use super::table::{Table, points, printed_cost};

/// Far above real amounts, and low enough that sums and products of them cannot overflow.
const LARGEST_AMOUNT: i32 = 999;

/// The circumstances in which an ability would resolve.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub controller: Side,
    pub source: Option<&'a CardView<'a>>,
    /// What the Runner will have by then.
    pub means: Means,
    /// What the Runner loses if the run ends.
    pub stake: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Means {
    pub credits: i32,
    pub clicks: i32,
    pub cards: i32,
}

impl<'a> Table<'a> {
    pub fn means(&self) -> Means {
        let runner = &self.view.runner;
        Means { credits: runner.credits.min(LARGEST_AMOUNT), clicks: runner.clicks, cards: runner.hand.count as i32 }
    }

    /// The present circumstances, for an ability of `source`.
    pub fn scene(&self, source: Option<&'a CardView<'a>>) -> Scene<'a> {
        let controller = source.and_then(|card| card.face).map_or(self.side, |face| face.side());
        Scene { controller, source, means: self.means(), stake: 0.0 }
    }

    /// A number, taken as 1 if it cannot be told.
    pub fn amount(&self, number: &Number, scene: &Scene<'a>) -> i32 {
        self.number(number, scene).unwrap_or(1)
    }

    fn number(&self, number: &Number, scene: &Scene<'a>) -> Option<i32> {
        let pair = |pair: &[Number; 2]| Some((self.number(&pair[0], scene)?, self.number(&pair[1], scene)?));
        let amount = match number {
            Number::Literal(amount) => *amount,
            Number::Sum(parts) => pair(parts).map(|(a, b)| a + b)?,
            Number::Difference(parts) => pair(parts).map(|(a, b)| a - b)?,
            Number::Product(parts) => pair(parts).map(|(a, b)| a * b)?,
            Number::Quotient(parts) => pair(parts).and_then(|(a, b)| a.checked_div_euclid(b))?,
            Number::If(test, parts) => self.number(&parts[usize::from(!self.holds(test, scene)?)], scene)?,
            Number::Of(_, CardFigure::Position | CardFigure::Copy) => return None,
            Number::Of(cards, figure) => self.cards(cards, scene)?.iter().map(|it| card_figure(it, *figure)).sum(),
            Number::Player(side, figure) => self.player_figure(*side, *figure, scene),
            Number::Count(cards) => self.cards(cards, scene)?.len() as i32,
            Number::Threat => self.view.corp.points.max(self.view.runner.points),
            Number::Var(_)
            | Number::X
            | Number::Times(_)
            | Number::Total(..)
            | Number::EventAmount
            | Number::Tally(_) => return None,
        };
        Some(amount.clamp(-LARGEST_AMOUNT, LARGEST_AMOUNT))
    }

    fn player_figure(&self, side: Side, figure: PlayerFigure, scene: &Scene) -> i32 {
        let (view, player) = (self.view, self.view.player(side));
        match figure {
            PlayerFigure::Credits if side == Side::Runner => scene.means.credits,
            PlayerFigure::Clicks if side == Side::Runner => scene.means.clicks,
            PlayerFigure::Credits => player.credits,
            PlayerFigure::Clicks => player.clicks,
            PlayerFigure::Tags => view.tags,
            PlayerFigure::BadPublicity => view.bad_publicity,
            PlayerFigure::Points => player.points,
            PlayerFigure::Link => view.link,
            PlayerFigure::MaxHand => player.max_hand,
            PlayerFigure::FreeMemory => view.free_memory,
            PlayerFigure::CoreDamage => view.core_damage,
        }
    }

    pub fn holds(&self, condition: &Condition, scene: &Scene<'a>) -> Option<bool> {
        self.test(condition, scene, None)
    }

    fn test(&self, condition: &Condition, scene: &Scene<'a>, it: Option<&CardView>) -> Option<bool> {
        // One part with the deciding answer settles the whole, however unsure the others are.
        let settle = |parts: &[Condition], deciding: bool| {
            let mut verdict = Some(!deciding);
            for part in parts {
                match self.test(part, scene, it) {
                    Some(answer) if answer == deciding => return Some(deciding),
                    answer => verdict = answer.and(verdict),
                }
            }
            verdict
        };
        match condition {
            Condition::All(parts) => settle(parts, false),
            Condition::Any(parts) => settle(parts, true),
            Condition::Not(part) => self.test(part, scene, it).map(|holds| !holds),
            Condition::Compare(numbers, comparison) => {
                Some(comparison.holds(self.number(&numbers[0], scene)?, self.number(&numbers[1], scene)?))
            }
            Condition::Odd(number) => Some(self.number(number, scene)? % 2 != 0),
            Condition::Exists(cards) => Some(!self.cards(cards, scene)?.is_empty()),
            Condition::It(quality) => has_trait(it?, *quality, scene),
            Condition::During(pattern) if pattern.kind == EventKind::Run && self.view.run.is_none() => Some(false),
            Condition::Turn(side) => Some(self.view.active_side == *side),
            _ => None,
        }
    }

    /// The visible cards of a set. Those that might pass a filter are counted in.
    pub fn cards(&self, cards: &Cards, scene: &Scene<'a>) -> Option<Vec<&'a CardView<'a>>> {
        let view = self.view;
        Some(match cards {
            Cards::This => vec![scene.source?],
            Cards::Encountered => vec![view.encounter.as_ref()?],
            Cards::Accessed => vec![view.accessed.as_ref()?],
            Cards::Installed => self.installed().collect(),
            Cards::Zone(zone) => {
                let pile = match zone {
                    Zone::Hq => &view.corp.hand.known,
                    Zone::Grip => &view.runner.hand.known,
                    Zone::Archives => &view.corp.discard.known,
                    Zone::Heap => &view.runner.discard.known,
                    Zone::CorpScored => &view.corp.scored,
                    Zone::RunnerScored => &view.runner.scored,
                    _ => return None,
                };
                pile.iter().collect()
            }
            Cards::Union(parts) => {
                parts.iter().map(|part| self.cards(part, scene)).collect::<Option<Vec<_>>>()?.concat()
            }
            Cards::Filter(cards, filter) => {
                let mut cards = self.cards(cards, scene)?;
                cards.retain(|card| self.test(filter, scene, Some(card)) != Some(false));
                cards
            }
            _ => return None,
        })
    }

    /// The credits on the Runner's cards that pass a filter.
    pub fn credits_on(&self, filter: &Condition, scene: &Scene<'a>) -> i32 {
        let cards = self.rig.iter().filter(|card| self.test(filter, scene, Some(card)) == Some(true));
        cards.map(|card| card.counters.get(Counter::Credit)).sum()
    }

    /// Whether a server might be one of a set.
    pub fn may_include(&self, servers: &Servers, server: Server) -> bool {
        match servers {
            Servers::Hq => server == Server::HQ,
            Servers::Rd => server == Server::RD,
            Servers::Archives => server == Server::ARCHIVES,
            Servers::Central => !server.is_remote(),
            Servers::Remote => server.is_remote(),
            Servers::Mark => self.view.mark.map_or(!server.is_remote(), |mark| mark == server),
            Servers::Union(parts) => parts.iter().any(|part| self.may_include(part, server)),
            Servers::Filter(servers, _) => self.may_include(servers, server),
            _ => true,
        }
    }
}

fn card_figure(card: &CardView, figure: CardFigure) -> i32 {
    match figure {
        CardFigure::Counters(counter) => card.counters.get(counter),
        CardFigure::Strength => card.strength.unwrap_or(0),
        CardFigure::Requirement => card.requirement.unwrap_or(0),
        CardFigure::Points | CardFigure::PrintedPoints => points(card),
        CardFigure::Subroutines => card.subroutines.len() as i32,
        CardFigure::PrintedCost => printed_cost(card),
        // A card's view does not give these.
        CardFigure::Position | CardFigure::Copy => 0,
    }
}

fn has_trait(card: &CardView, quality: Trait, scene: &Scene) -> Option<bool> {
    // A card on the table that this seat cannot see is nearly always the Corp's.
    let side = card.face.map_or(Side::Corp, |face| face.side());
    Some(match quality {
        Trait::Type(card_type) => card.face.is_some_and(|face| face.card_type == card_type),
        Trait::Subtype(subtype) => card.face.is_some_and(|face| face.has(subtype)),
        Trait::Side(wanted) => side == wanted,
        Trait::Installed => matches!(card.reference, CardRef::Table(_)),
        Trait::Rezzed | Trait::Faceup | Trait::Active => card.faceup,
        Trait::Unrezzed | Trait::Facedown => !card.faceup,
        Trait::Unique => card.face?.unique,
        Trait::Flipped => card.flipped,
        Trait::New => card.new,
        Trait::Other => scene.source?.reference != card.reference,
        Trait::HasTrashCost => card.face?.trash_cost.is_some(),
        Trait::In(_)
        | Trait::Advanceable
        | Trait::Named(_)
        | Trait::ChosenSubtype(_)
        | Trait::ChosenType(_)
        | Trait::HasTrashAbility
        | Trait::Outermost
        | Trait::AdvancedThisTurn => return None,
    })
}
