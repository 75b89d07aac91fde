//! Finds the options that carry out a step. A step states intent, so one may take several options, or plan for later.

use rulebound_cardlang::{AbilityDef, AbilityId, AbilityKind, Cards, Holder, Op, Quantity, Side, Stat, Verb};

use super::defaults::Plan;
use super::step::{Act, Answer, Named, Source};
use super::table::Table;
use crate::abilities::evaluate::Env;
use crate::abilities::resolve::Resolve;
use crate::costs::payment::Payment;
use crate::run::breach::Breach;
use crate::state::Id;
use crate::{Move, Purse, Question, Slot};

/// How many offers in a row an answer can say yes to on the way to its question.
const OFFER_DEPTH: usize = 3;
/// The most decisions that are taken while looking ahead within one ability.
const LOOKAHEAD_LIMIT: usize = 200;

fn verbs(ability: &AbilityDef) -> impl Iterator<Item = &Verb> {
    ability.code.iter().filter_map(|op| if let Op::Do(effect) = op { Some(&effect.verb) } else { None })
}

impl Table {
    /// The table after the step, if the waiting decision offers it.
    pub fn attempt(&self, side: Side, act: &Act) -> Option<Table> {
        let (asked, question) = self.asked()?;
        if let (Question::PsiBid, true, &Act::Choose(Answer::Number(bid))) = (question, asked != side, act) {
            return self.bid_early(side, bid);
        } else if asked != side {
            return None;
        }
        let simply = |choice| self.offered(choice).map(|choice| self.after(choice));
        let with_card =
            |named, is_verb: fn(Move) -> bool| self.naming(named, is_verb).first().map(|it| self.after(it.0));
        match *act {
            Act::Credit => simply(Move::Credit),
            Act::Draw => simply(Move::Draw),
            Act::Purge => simply(Move::Purge),
            Act::RemoveTag => simply(Move::RemoveTag),
            Act::Run(server) => simply(Move::Run(server)),
            Act::Pass => simply(Move::Pass).or_else(|| simply(Move::No)),
            Act::JackOut => simply(Move::JackOut).or_else(|| simply(Move::Yes).filter(|_| self.offers_to_jack_out())),
            Act::Play(card) => with_card(card, |it| matches!(it, Move::Play(_))),
            Act::Advance(card) => with_card(card, |it| matches!(it, Move::Advance(_))),
            Act::Rez(card) => with_card(card, |it| matches!(it, Move::Rez(_))),
            Act::Score(card) => with_card(card, |it| matches!(it, Move::Score(_))),
            Act::Steal(card) => with_card(card, |it| it == Move::Steal),
            Act::Trash(card) => with_card(card, |it| matches!(it, Move::TrashResource(_) | Move::TrashAccessed)),
            Act::Install(card, site) => {
                let installs = self.naming(card, |it| matches!(it, Move::Install(_)));
                installs.into_iter().find_map(|(choice, _)| self.after(choice).install_at(site))
            }
            Act::AccessNext(server) => simply(Move::AccessNext)
                .filter(|_| self.game.board.top::<Breach>().is_some_and(|it| it.server == server)),
            Act::Access(card) => with_card(card, |it| matches!(it, Move::Access(_))).or_else(|| {
                simply(Move::AccessNext)
                    .filter(|next| next.game.board.accessed().is_some_and(|slot| card.is(&next.game.board, slot)))
            }),
            Act::Use(card, number) => {
                self.use_paid(card, number).or_else(|| self.use_conditional(side, card).filter(|_| number.is_none()))
            }
            Act::Boost(card) => {
                let boosts = |verb: &Verb| {
                    matches!(verb, Verb::Modify { holder: Holder::Cards(Cards::This), stat: Stat::Strength, .. })
                };
                let ability = self
                    .paid_abilities(card)
                    .find(|&(_, _, ability)| verbs(&self.game.board.library()[ability]).any(boosts));
                ability.filter(|_| self.game.board.encounter().is_some()).map(|(choice, ..)| self.after(choice))
            }
            Act::Break(card, ref subroutines) => self.break_with(card, subroutines),
            Act::Choose(Answer::Yes) => self.say_yes(side),
            Act::Choose(Answer::No) => self.say_no(side),
            Act::Choose(answer) => self.answer(side, answer, OFFER_DEPTH),
            Act::Pay(credits, source) => self.pay_from(credits, source),
        }
    }

    /// The options of one kind that are about a card, the first copy written first.
    fn naming(&self, named: Named, is_verb: impl Fn(Move) -> bool) -> Vec<(Move, Slot)> {
        let about = |(choice, card): (Move, Option<Slot>)| {
            Some((choice, card?)).filter(|it| is_verb(choice) && named.is(&self.game.board, it.1))
        };
        let mut options: Vec<_> = self.options().filter_map(about).collect();
        options.sort_by_key(|(_, slot)| slot.index());
        options
    }

    fn offers_to_jack_out(&self) -> bool {
        let board = &self.game.board;
        let effect = board.top::<Resolve>().and_then(|work| work.next().effect(board.library()));
        self.question() == Some(Question::May) && effect.is_some_and(|effect| effect.verb == Verb::JackOut)
    }

    fn declining_leads_to_modes(&self) -> bool {
        self.after(Move::No).question() == Some(Question::Mode)
    }

    fn install_at(mut self, site: Option<Answer>) -> Option<Table> {
        let Some(site) = site else { return Some(self) };
        for _ in 0..LOOKAHEAD_LIMIT {
            match self.question()? {
                Question::InstallSite => return self.plain_answer(site).map(|choice| self.after(choice)),
                Question::PaidWindow => break,
                _ => self.take(self.default_move()?),
            }
        }
        None
    }

    fn paid_abilities(&self, named: Named) -> impl Iterator<Item = (Move, Slot, AbilityId)> {
        let options = self.naming(named, |it| matches!(it, Move::Use { .. })).into_iter();
        options.filter_map(
            |(choice, slot)| if let Move::Use { ability, .. } = choice { Some((choice, slot, ability)) } else { None },
        )
    }

    /// The paid abilities in a card's source, in the order in which they are written.
    fn written_paid(&self, named: Named) -> impl Iterator<Item = AbilityId> {
        let abilities = (0..).zip(self.game.board.library().abilities());
        abilities
            .filter(move |(_, it)| it.card == named.def && matches!(it.kind, AbilityKind::Paid { .. }))
            .map(|(ability, _)| AbilityId { ability })
    }

    fn use_paid(&self, named: Named, number: Option<usize>) -> Option<Table> {
        let wanted = |ability| number.is_none_or(|number| self.written_paid(named).nth(number) == Some(ability));
        self.paid_abilities(named).find(|&(_, _, ability)| wanted(ability)).map(|(choice, ..)| self.after(choice))
    }

    fn use_conditional(&self, side: Side, named: Named) -> Option<Table> {
        let board = &self.game.board;
        let is_its = |source: Slot, ability: AbilityId| {
            named.is(board, source) || (board.library()[ability].card == named.def && board[source].def != named.def)
        };
        if matches!(self.question()?, Question::May | Question::NestedCost) {
            let work = board.top::<Resolve>().filter(|work| is_its(work.context.source.slot, work.ability))?;
            return self.clone().accepting(work.context.scope, side);
        }
        self.options().find_map(|(choice, source)| {
            let Move::Trigger { ability, .. } = choice else { return None };
            // An ability that would resolve now in any case is not what is meant by using a card with a paid one.
            let automatic = self.only_option().is_some()
                && !self.makes_offer(ability, side)
                && self.written_paid(named).next().is_some();
            (is_its(source?, ability) && !automatic).then(|| self.trigger_and_accept(side, choice))?
        })
    }

    fn makes_offer(&self, ability: AbilityId, side: Side) -> bool {
        let mut ops = self.game.board.library()[ability].code.iter();
        ops.any(|op| matches!(op, Op::May { who, .. } | Op::Pay { who, .. } if who.is_none_or(|who| who == side)))
    }

    fn trigger_and_accept(&self, side: Side, trigger: Move) -> Option<Table> {
        let Move::Trigger { nth, ability } = trigger else { return None };
        let board = &self.game.board;
        let frame = board.pending_of(side).nth(nth.into()).filter(|it| !board.is_dormant(it))?.context.scope;
        let def = &self.game.board.library()[ability];
        let accepted_by_triggering = def.optional && matches!(def.code.first(), Some(Op::May { .. }));
        let table = self.after(trigger);
        if accepted_by_triggering || !self.makes_offer(ability, side) {
            Some(table)
        } else {
            table.accepting(frame, side)
        }
    }

    /// Plans to accept the first offer of the ability in `frame`, if it will make one that can be accepted.
    fn accepting(mut self, frame: Id, side: Side) -> Option<Table> {
        self.plans.push(Plan::Accept(frame, side));
        let mut ahead = self.clone();
        for _ in 0..LOOKAHEAD_LIMIT {
            let board = &ahead.game.board;
            if board.top_id() == frame
                && matches!(ahead.asked()?, (asked, Question::May | Question::NestedCost) if asked == side)
            {
                ahead.planned()?;
                self.follow_plans();
                return Some(self);
            }
            board.stack.iter().find(|other| other.id == frame)?;
            let choice = ahead.default_move().or(ahead.game.offers.moves.first().copied())?;
            ahead.take(choice);
        }
        None
    }

    fn break_with(&self, named: Named, subroutines: &[u16]) -> Option<Table> {
        let board = &self.game.board;
        let unbroken: Vec<u16> = board.unbroken().map(|(index, _)| index as u16).collect();
        let (choice, ..) = self.paid_abilities(named).find(|&(_, slot, ability)| {
            let fits = |quantity: &Quantity| {
                let most = board.most(quantity, &Env::new(board.context_of(slot))).min(unbroken.len());
                let distinct = unbroken.iter().filter(|index| subroutines.contains(index)).count();
                let enough = distinct == most || (distinct < most && !matches!(quantity, Quantity::Exactly(_)));
                subroutines.is_empty()
                    || (distinct == subroutines.len() && enough && board.allows_breaks(subroutines, slot))
            };
            verbs(&board.library()[ability]).any(|verb| matches!(verb, Verb::Break { quantity, .. } if fits(quantity)))
        })?;
        let (depth, mut table) = (board.stack.len(), self.after(choice));
        table
            .plans
            .extend(table.game.board.stack.iter().nth(depth).map(|frame| Plan::Break(frame.id, subroutines.to_vec())));
        table.follow_plans();
        Some(table)
    }

    fn optional_triggers(&self) -> impl Iterator<Item = Move> {
        let optional = |choice: &Move| matches!(choice, Move::Trigger { ability, .. } if self.game.board.library()[*ability].optional);
        self.options().map(|(choice, _)| choice).filter(optional)
    }

    /// The one option besides passing.
    fn sole_alternative(&self) -> Option<Move> {
        if let [Move::Pass, other] | [other @ Move::Card(_)] = *self.game.offers.moves.as_slice() {
            Some(other)
        } else {
            None
        }
    }

    fn say_yes(&self, side: Side) -> Option<Table> {
        match self.question()? {
            Question::May | Question::NestedCost => self.clone().accepting(self.game.board.top_id(), side),
            Question::Reaction | Question::Interrupt => self.trigger_and_accept(side, self.optional_triggers().next()?),
            Question::Mode | Question::PartPayment => Some(self.after(self.sole_alternative()?)),
            _ => Some(self.after(self.offered(Move::Yes)?)),
        }
    }

    fn say_no(&self, side: Side) -> Option<Table> {
        match self.question()? {
            // Passing would decline every optional ability in the window, and this declines one.
            Question::Reaction | Question::Interrupt => {
                let Move::Trigger { nth, .. } = self.optional_triggers().next()? else { return None };
                let (scope, mut table) =
                    (self.game.board.pending_of(side).nth(nth.into())?.context.scope, self.clone());
                table.game.drive(None, |machine| machine.drop_pending(|_, pending| pending.context.scope == scope));
                table.game.board.asked = None;
                table.game.offers.clear();
                table.play_on(None);
                Some(table)
            }
            Question::Mode | Question::PartPayment => Some(self.after(self.offered(Move::Pass)?)),
            _ => Some(self.after(self.offered(Move::No)?)),
        }
    }

    /// The option that an answer names outright.
    fn plain_answer(&self, answer: Answer) -> Option<Move> {
        match answer {
            Answer::Card(named) => {
                let card =
                    self.naming(named, |it| matches!(it, Move::Card(_) | Move::Access(_))).first().map(|it| it.0);
                card.or(self.offered(Move::Name(named.def)))
            }
            Answer::Server(server) => self.offered(Move::Server(server)),
            Answer::Subtype(subtype) => {
                let index = self.game.board.subtypes_in_question().iter().position(|&it| it == subtype)?;
                self.offered(Move::Mode(index as u8))
            }
            Answer::Type(card_type) => {
                let index = self.game.board.types_in_question().iter().position(|&it| it == card_type)?;
                self.offered(Move::Mode(index as u8))
            }
            Answer::NewRemote => self.offered(Move::NewRemote),
            Answer::Number(number) => self.offered(Move::Number(number)),
            Answer::Alternative(index) => {
                let small = u8::try_from(index).unwrap_or(u8::MAX);
                [Move::Mode(small), Move::Pay(small), Move::Subroutine(index)]
                    .into_iter()
                    .find_map(|choice| self.offered(choice))
            }
            Answer::Yes | Answer::No => None,
        }
    }

    /// Gives an answer here, or at a question that accepting an offer leads straight to.
    fn answer(&self, side: Side, answer: Answer, depth: usize) -> Option<Table> {
        let (asked, question) = self.asked()?;
        if let Some(choice) = self.plain_answer(answer).filter(|_| asked == side) {
            let mut table = self.after(choice);
            table.follow_plans();
            return Some(table);
        }
        let leads_on = |choice: Move| match (choice, answer) {
            (Move::Pay(_) | Move::Mode(_), Answer::Alternative(_)) => false,
            (Move::Yes, _) => matches!(question, Question::May | Question::AdditionalCost),
            (Move::No, _) => question == Question::May && self.declining_leads_to_modes(),
            _ => matches!(choice, Move::Pay(_) | Move::Mode(_)) || self.optional_triggers().any(|it| it == choice),
        };
        let mut offers: Vec<Move> = self
            .options()
            .map(|(choice, _)| choice)
            .filter(|&choice| depth > 0 && asked == side && leads_on(choice))
            .collect();
        // Declining is the default, so it comes first where it leads to the same question.
        offers.sort_by_key(|&choice| choice != Move::No);
        offers.into_iter().map(|choice| self.after(choice)).find_map(|mut table| {
            for _ in 0..LOOKAHEAD_LIMIT {
                if table.game.board.top::<Payment>().is_none() {
                    table.game.board.asking_ability()?;
                }
                if let Some(answered) = table.answer(side, answer, depth - 1) {
                    return Some(answered);
                }
                let paying = table.question() == Some(Question::CreditSource);
                table.take(table.only_option().or(table.default_move().filter(|_| paying))?);
            }
            None
        })
    }

    fn bid_early(&self, side: Side, bid: i32) -> Option<Table> {
        let frame = self.game.board.top_id();
        let later = self.after(Move::Number(0));
        later
            .offered(Move::Number(bid))
            .filter(|_| later.game.board.top_id() == frame && later.asked() == Some((side, Question::PsiBid)))?;
        let mut table = self.clone();
        table.plans.push(Plan::Bid(frame, side, bid));
        Some(table)
    }

    fn pay_from(&self, amount: i32, source: Source) -> Option<Table> {
        let board = &self.game.board;
        let is_source = |purse| match source {
            Source::Pool => purse == Purse::Pool,
            Source::BadPublicity => purse == Purse::BadPublicity,
            Source::Card(named) => board.purse_card(purse).is_some_and(|slot| named.is(board, slot)),
        };
        let mut moves = self.options().map(|(choice, _)| choice);
        let choice = moves.find(
            |&choice| matches!(choice, Move::PayFrom { purse, credits } if credits == amount && is_source(purse)),
        );
        let mut table = self.after(choice?);
        table.follow_plans();
        Some(table)
    }
}
