//! What the engine makes of each type of card (chapter 3).

use rulebound_cardlang::{
    AbilityId, AbilityKind, Change, Declaration, EventKind, Holder, Period, PrintedCost, Side, Stat, Timing, Topics,
    Verb, Zone,
};

use super::{Inspector, Location};
use crate::abilities::evaluate::Env;
use crate::abilities::lingering::{Lingering, Until};
use crate::abilities::resolve::Resolve;
use crate::costs::bill::Terms;
use crate::costs::payment::Payment;
use crate::event::Cause;
use crate::moves::Legal;
use crate::operations::install::{Install, InstallTerms};
use crate::state::Board;
use crate::turn::action::Basic;
use crate::windows::paid::PaidWindow;
use crate::{CardRef, Event, Object, Slot, Window};

#[derive(Clone, Copy)]
pub struct CardTypes<'g> {
    board: &'g Board,
}

/// The number of the rule by which the engine would refuse something, or `None` if it would not.
type Objection = Option<&'static str>;

/// When a change to a value ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lapse {
    /// With this run's or encounter's frame.
    Frame(u32),
    Turn(u32),
    NextCheckpoint,
    Never,
}

/// All the changes to one card's strength that end together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StrengthChange {
    pub card: Object,
    pub amount: i32,
    pub lapse: Lapse,
}

/// A played card that is being kept in play (8.6.6c).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeptCard {
    pub card: Object,
    /// What it was waiting for has happened.
    pub released: bool,
    /// It waits for a turn to begin, and not for a card to be played.
    pub awaits_turn: bool,
}

/// What goes into the credits of a payment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PriceParts {
    /// The inherent cost, unless there is none or it is X.
    pub inherent: Option<i32>,
    pub x: i32,
    pub increases: i32,
    pub reductions: i32,
    pub waived: bool,
}

impl<'g> Inspector<'g> {
    pub fn card_types(self) -> CardTypes<'g> {
        CardTypes { board: self.board }
    }
}

fn objection<T>(verdict: Legal<T>) -> Objection {
    verdict.err().map(|rule| rule.0)
}

/// What a player may do.
impl<'g> CardTypes<'g> {
    pub fn against_installing(self, card: Slot) -> Objection {
        let terms = InstallTerms::basic(Cause::basic(self.board[card].owner), Terms::NORMAL);
        objection(self.board.may_install(card, &terms))
    }

    pub fn against_playing(self, side: Side, card: Slot) -> Objection {
        objection(self.board.may_play(card, Terms::NORMAL, Cause::basic(side)))
    }

    pub fn against_rezzing(self, card: Slot) -> Objection {
        objection(self.board.may_rez(card, Terms::NORMAL, Cause::player(Side::Corp)))
    }

    pub fn against_paying_trash_cost(self) -> Objection {
        objection(self.board.may_pay_trash_cost())
    }

    pub fn against_trashing_resource(self, card: Slot) -> Objection {
        objection(self.board.may_take(Side::Corp, Basic::TrashResource(self.board.object(card))))
    }

    /// Each active interface ability, with its card.
    pub fn interfaces(self) -> impl Iterator<Item = (Slot, AbilityId, Objection)> + 'g {
        let board = self.board;
        board.active.entries.iter().filter_map(move |entry| {
            let kind = &board.library()[entry.ability].kind;
            matches!(kind, AbilityKind::Paid { timing: Timing::Interface(_), .. })
                .then(|| (entry.context.source.slot, entry.ability, objection(board.may_use(entry, None))))
        })
    }

    pub fn is_advanceable(self, card: Slot) -> bool {
        self.board.is_advanceable(card, 0)
    }

    /// The card that a side's option points to.
    pub fn meant(self, side: Side, reference: CardRef) -> Option<Slot> {
        self.board.find(side, reference)
    }
}

/// What the top frame is doing.
impl CardTypes<'_> {
    pub fn paid_window(self) -> Option<Window> {
        self.board.top::<PaidWindow>().map(|window| window.kind)
    }

    /// The card being installed, and where it is bound.
    pub fn installing(self) -> Option<(Object, Location)> {
        self.board.top::<Install>().map(|install| (install.card, install.destination.into()))
    }

    /// 8.6.6d.
    pub fn play_ends_in_removal(self) -> bool {
        self.board.is_removed_afterwards()
    }

    pub fn resolving(self) -> Option<(Object, AbilityId)> {
        self.board.top::<Resolve>().map(|work| (work.context.source, work.ability))
    }

    /// The changes to strength that the resolving instruction states.
    pub fn stated_strength_changes(self) -> Vec<(Object, i32, Period)> {
        let board = self.board;
        let Some(work) = board.top::<Resolve>() else { return Vec::new() };
        let verb = work.effect(board.library()).map(|effect| &effect.verb);
        let Some(Verb::Modify { holder: Holder::Cards(cards), stat: Stat::Strength, amount, period }) = verb else {
            return Vec::new();
        };
        let amount = board.number(amount, &work.env());
        board.live_cards(cards, &work.env()).iter().map(|&card| (card, amount, *period)).collect()
    }

    pub fn price_parts(self) -> Option<PriceParts> {
        let (board, order) = (self.board, self.board.top::<Payment>()?.order);
        let mut parts = PriceParts {
            inherent: if let Some(PrintedCost::Credits(credits)) = board.inherent(&order).1 {
                Some(credits)
            } else {
                None
            },
            x: order.x.into(),
            increases: 0,
            reductions: order.terms.discount.into(),
            waived: order.terms.waiver != Terms::NORMAL.waiver,
        };
        let event = board.paid_for(&order)?;
        for (declaration, env) in board.declarations(Topics::PRICES).chain(board.restrictions(order.card()?.slot)) {
            if let Declaration::Price { pattern, change, amount, clicks: false } = declaration
                && board.matches(pattern, &event, &env)
            {
                let total = if *change == Change::Lower { &mut parts.reductions } else { &mut parts.increases };
                *total += board.number(amount, &env);
            }
        }
        Some(parts)
    }
}

/// Abilities, values and lingering effects.
impl<'g> CardTypes<'g> {
    pub fn is_unrezzed(self, card: Slot) -> bool {
        self.board[card].is_unrezzed()
    }

    pub fn is_ability_active(self, card: Object, ability: AbilityId) -> bool {
        self.board.active.entries.iter().any(|entry| (entry.context.source, entry.ability) == (card, ability))
    }

    pub fn has_lost_abilities(self, card: Slot) -> bool {
        self.board.active.is_blank(card)
    }

    /// Whether a restriction of the card on itself applies now (9.1.8c-f).
    pub fn applies(self, card: Slot, restriction: &Declaration) -> bool {
        self.board.restrictions(card).any(|(applied, _)| applied == restriction)
    }

    pub fn value(self, card: Slot, stat: Stat) -> i32 {
        self.board.stat(card, stat)
    }

    /// How much lower a player's score would be without the card.
    pub fn share_of_score(self, side: Side, card: Slot) -> i32 {
        let mut without = self.board.clone();
        without.piles[Zone::scored(side) as usize].retain(|other| *other != card);
        self.board.points(side) - without.points(side)
    }

    /// How much lower its strength would be without any [`StrengthChange`].
    pub fn strength_gained(self, card: Slot) -> i32 {
        let mut without = self.board.clone();
        without.modifiers.clear();
        self.board.stat(card, Stat::Strength) - without.stat(card, Stat::Strength)
    }

    pub fn strength_changes(self) -> impl Iterator<Item = StrengthChange> + 'g {
        self.board.modifiers.iter().filter(|it| it.stat == Stat::Strength).map(|it| StrengthChange {
            card: it.holder,
            amount: it.amount,
            lapse: match it.until {
                Until::Frame(id) | Until::ProlongedInRun(id) => Lapse::Frame(id.0),
                Until::Turn(turn) | Until::Prolonged(turn) => Lapse::Turn(turn),
                Until::NextCheckpoint => Lapse::NextCheckpoint,
                Until::Forever => Lapse::Never,
            },
        })
    }

    /// Whether an ability is making boosts outlast their durations, or has (9.10.5).
    pub fn prolongs_boosts(self) -> bool {
        self.board.declarations(Topics::PROLONGS).next().is_some()
            || self.board.modifiers.iter().any(|it| matches!(it.until, Until::Prolonged(_)))
    }

    pub fn subroutines(self, card: Slot) -> Vec<AbilityId> {
        self.board.subroutines(card).iter().map(|subroutine| subroutine.ability).collect()
    }

    pub fn encountered(self) -> Option<Slot> {
        self.board.encountered()
    }

    pub fn accessed(self) -> Option<Slot> {
        self.board.accessed()
    }

    pub fn kept_cards(self) -> impl Iterator<Item = KeptCard> + 'g {
        self.retentions().map(move |it| KeptCard {
            card: it.context.source,
            released: it.until == Until::NextCheckpoint,
            awaits_turn: self.board.library()[it.ability]
                .retention_patterns()
                .any(|it| it.kind == EventKind::TurnBegins),
        })
    }

    /// Whether this is an event that a kept card waits for.
    pub fn releases(self, event: &Event, card: Object) -> bool {
        self.retentions().filter(|it| it.context.source == card).any(|it| {
            let env = Env::new(it.context);
            self.board.library()[it.ability]
                .retention_patterns()
                .any(|pattern| self.board.matches(pattern, event, &env))
        })
    }

    fn retentions(self) -> impl Iterator<Item = &'g Lingering> {
        self.board.lingering.iter().filter(|it| it.retains)
    }
}

/// Memory (1.20).
impl<'g> CardTypes<'g> {
    /// Each installed program, with the memory that it claims.
    pub fn memory_claims(self) -> impl Iterator<Item = (Object, i32)> + 'g {
        let board = self.board;
        board.programs().map(move |program| (board.object(program), board.memory_cost(program)))
    }

    /// Reserved memory included.
    pub fn memory_limit(self) -> i32 {
        self.board.free_memory(0) + self.memory_claims().map(|(_, claim)| claim).sum::<i32>()
    }

    pub fn has_reserved_memory(self) -> bool {
        self.board.declarations(Topics::RESERVED_MEMORY).next().is_some()
    }

    pub fn memory_fits(self, added: Option<Slot>, trashed: &[Object]) -> bool {
        self.board.memory_fits(added, trashed)
    }
}
