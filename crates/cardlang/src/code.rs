//! The flat instruction table that the engine runs, and how a statement tree becomes one.
//!
//! A resolving ability is just an index into its table, so it can be copied and saved at any point.

use crate::{
    Binding, Block, Cards, Condition, Cost, Effect, EventKind, EventKinds, Number, Side, Statement, Token, Var, Verb,
    Zone,
};

/// An index into an ability's table. The end of the table is the end of the ability.
pub type Address = u16;

/// One entry of an ability's instruction table. The engine goes on to the next unless an op says otherwise.
#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
#[expect(missing_docs, reason = "each follows the `Statement` that it is compiled from")]
pub enum Op {
    /// Announces target `target` of the effect at `effect` (1.15.2).
    Announce {
        effect: Address,
        target: u8,
    },
    /// Announces the subroutines that the effect at `effect` will break.
    AnnounceSubroutines {
        effect: Address,
    },
    /// Has each player who draws by the effect at `effect` say how many cards (8.4.4a).
    AnnounceDraws {
        effect: Address,
    },
    /// The next `effects` ops become imminent, and an interrupt window opens (9.9.4).
    Imminent {
        effects: u16,
    },
    Do(Effect),
    /// The end of an instruction (10.3.5).
    Checkpoint,
    Let(Var, Binding),
    Jump(Address),
    JumpUnless(Condition, Address),
    /// Goes on after a yes, and to `otherwise` after a no.
    May {
        who: Option<Side>,
        then: Block,
        otherwise: Address,
    },
    /// Goes on once the cost is paid, and to `unpaid` if it is not.
    Pay {
        who: Option<Side>,
        ways: Vec<Cost>,
        unpaid: Address,
        forced: bool,
    },
    /// Goes to a mode, which comes back here, or to `end`.
    Modes {
        who: Option<Side>,
        most: Number,
        modes: Vec<(Address, Block)>,
        taken: Var,
        end: Address,
        forced: bool,
        exact: bool,
    },
    /// Takes 1 from a binding and goes on, or goes to `end` if it holds no more than 0.
    CountDown {
        left: Var,
        end: Address,
    },
    /// Goes to `end` if the trace is prevented.
    Trace {
        base: Number,
        result: Var,
        end: Address,
    },
    Psi {
        result: Var,
    },
}

/// The table for one ability's body.
pub(crate) fn lower(body: &Block) -> Vec<Op> {
    let mut table = Table(Vec::new());
    table.block(body);
    table.0
}

struct Table(Vec<Op>);

impl Table {
    fn here(&self) -> Address {
        self.0.len() as Address
    }

    /// Keeps a place for an op whose jump is not yet known.
    fn reserve(&mut self) -> usize {
        self.0.push(Op::Checkpoint);
        self.0.len() - 1
    }

    fn block(&mut self, block: &Block) {
        let mut searched = None;
        for statement in block {
            let effects = if let Statement::Instruction(effects) = statement { &effects[..] } else { &[] };
            // Searches of one zone in a row are one search, and no checkpoint comes before its shuffle (8.7.3).
            if searched.is_some() && searched == effects.first().and_then(|effect| effect.verb.searched_zone()) {
                self.0.pop_if(|op| *op == Op::Checkpoint);
            }
            self.statement(statement);
            searched = effects.last().and_then(|effect| effect.verb.searched_zone());
        }
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Instruction(effects) => self.instruction(effects),
            Statement::Let { var, value } => self.0.push(Op::Let(*var, value.clone())),
            Statement::If { condition, then, otherwise } => {
                self.branch(then, otherwise, |second| Op::JumpUnless(condition.clone(), second));
            }
            Statement::May { who, then, otherwise } => {
                self.branch(then, otherwise, |second| Op::May { who: *who, then: then.clone(), otherwise: second });
            }
            Statement::Pay { who, ways, paid, unpaid, forced } => {
                self.branch(paid, unpaid, |second| Op::Pay {
                    who: *who,
                    ways: ways.clone(),
                    unpaid: second,
                    forced: *forced,
                });
            }
            Statement::Modes { who, most, modes, taken, forced, exact } => {
                self.0.push(Op::Let(*taken, Binding::Number(Number::Literal(0))));
                let choice = self.reserve();
                let mut starts = Vec::new();
                for mode in modes {
                    starts.push((self.here(), mode.clone()));
                    self.block(mode);
                    self.0.push(Op::Jump(choice as Address));
                }
                let end = self.here();
                self.0[choice] = Op::Modes {
                    who: *who,
                    most: most.clone(),
                    modes: starts,
                    taken: *taken,
                    end,
                    forced: *forced,
                    exact: *exact,
                };
            }
            Statement::Repeat { times, body, left } => {
                self.0.push(Op::Let(*left, Binding::Number(times.clone())));
                let test = self.reserve();
                self.block(body);
                self.0.push(Op::Jump(test as Address));
                self.0[test] = Op::CountDown { left: *left, end: self.here() };
            }
            Statement::Again => self.0.push(Op::Jump(0)),
            Statement::Trace { base, success, failure, result } => {
                let start = self.0.len();
                self.contest(Op::Checkpoint, *result, success, failure);
                self.0[start] = Op::Trace { base: base.clone(), result: *result, end: self.here() };
            }
            Statement::Psi { differ, matched, result } => {
                self.contest(Op::Psi { result: *result }, *result, differ, matched);
            }
        }
    }

    fn contest(&mut self, contest: Op, result: Var, won: &Block, lost: &Block) {
        self.0.extend([contest, Op::Checkpoint]);
        self.branch(won, lost, |second| Op::JumpUnless(Condition::Odd(Box::new(Number::Var(result))), second));
    }

    /// `fork` makes the op that falls through to `first` or jumps to `second`.
    fn branch(&mut self, first: &Block, second: &Block, fork: impl FnOnce(Address) -> Op) {
        let test = self.reserve();
        self.block(first);
        let skip = (!second.is_empty()).then(|| self.reserve());
        self.0[test] = fork(self.here());
        self.block(second);
        if let Some(skip) = skip {
            self.0[skip] = Op::Jump(self.here());
        }
    }

    fn instruction(&mut self, effects: &[Effect]) {
        let mut announcements = Vec::new();
        for (index, effect) in effects.iter().enumerate() {
            for (target, found) in effect.verb.targets().into_iter().enumerate() {
                if found.is_some_and(|found| found.pick.is_some()) {
                    announcements.push((index as Address, Some(target as u8)));
                }
            }
            if matches!(effect.verb, Verb::Break { .. } | Verb::Draw { up_to: true, .. }) {
                announcements.push((index as Address, None));
            }
        }
        let interruptible = effects.iter().any(|effect| !effect.verb.expected().is_empty());
        let first = self.here() + announcements.len() as Address + Address::from(interruptible);
        self.0.extend(announcements.into_iter().map(|(index, target)| match target {
            Some(target) => Op::Announce { effect: first + index, target },
            None if matches!(effects[usize::from(index)].verb, Verb::Draw { .. }) => {
                Op::AnnounceDraws { effect: first + index }
            }
            None => Op::AnnounceSubroutines { effect: first + index },
        }));
        if interruptible {
            self.0.push(Op::Imminent { effects: effects.len() as u16 });
        }
        self.0.extend(effects.iter().cloned().map(Op::Do));
        if !effects.iter().all(|effect| effect.verb.only_chooses()) {
            self.0.push(Op::Checkpoint);
        }
    }
}

impl Verb {
    /// The zone that it looks through, if it is a search.
    pub fn searched_zone(&self) -> Option<Zone> {
        let Self::Search(target) = self else { return None };
        let mut cards = &target.cards;
        while let Cards::Filter(inner, _) = cards {
            cards = inner;
        }
        if let Cards::Zone(zone) = cards { Some(*zone) } else { None }
    }

    /// The kinds of event that interrupts see when this verb is imminent. A breach and a subroutine open their own
    /// windows.
    pub fn expected(&self) -> EventKinds {
        EventKinds::of(match self {
            Self::Gain(Token::Credits, _) => &[EventKind::GainCredits],
            Self::Gain(Token::Tags, _) => &[EventKind::Tag],
            Self::Gain(Token::BadPublicity, _) => &[EventKind::BadPublicity],
            Self::Damage(..) => &[EventKind::Damage],
            Self::Draw { .. } => &[EventKind::Draw],
            Self::Trash(_) => &[EventKind::Trash],
            Self::Add(..) | Self::Swap(..) | Self::Steal(_) => &[EventKind::Move],
            Self::EndRun => &[EventKind::EndRun],
            _ => &[],
        })
    }
}
