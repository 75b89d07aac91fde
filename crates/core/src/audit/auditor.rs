//! Drives one game a step at a time, checking it on the way.

use super::sample::{Pick, Sampler, dice_for};
use super::secrecy::Fork;
use super::{Auditable, Check, Counts, Coverage, Depth, Fault, Findings, options, pace, refusal, reload, secrecy};
use crate::{Asking, Key, Observer, Seat, Watching, catch_panic, seats};

/// A game that takes this many steps without offering a real choice is taken to be spinning.
const MOST_STEPS_WITHOUT_A_MOVE: u64 = 1_000_000;

/// The game cannot go on. The auditor's findings say why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the audited game cannot go on")]
pub struct Halted;

/// A game under [`Asking::Discreet`], with the audit around it. Nothing that the audit does affects the game.
///
/// Call [`Auditor::start`], then [`Auditor::apply`] at each decision, then [`Auditor::finish`].
pub struct Auditor<'a, G: Auditable> {
    setup: &'a G::Setup,
    key: Key,
    seats: Vec<Seat>,
    game: G,
    witness: G::Witness,
    moves: Vec<(Seat, G::Move)>,
    step_of_last_move: u64,
    sampler: Sampler<'a>,
    /// Set by a sampled decision, or by a new kind of frame on the way from that decision to the next.
    secrecy_due: bool,
    ledger: Ledger,
}

#[derive(Clone, Copy, Default)]
struct Position {
    step: u64,
    moves: usize,
    frame: &'static str,
}

/// Runs checks and keeps what they find.
#[derive(Default)]
struct Ledger {
    position: Position,
    findings: Findings,
}

impl Ledger {
    fn failed(&self, check: Check) -> bool {
        self.findings.faults.iter().any(|fault| fault.check == check)
    }

    fn run(&mut self, check: Check, work: impl FnOnce(&mut Counts) -> Result<(), String>) {
        self.run_at(self.position, check, work);
    }

    fn run_at(&mut self, position: Position, check: Check, work: impl FnOnce(&mut Counts) -> Result<(), String>) {
        // A broken state would fail the dear checks too, and bury the cause.
        if self.failed(check) || (self.failed(Check::Invariants) && !matches!(check, Check::Play | Check::Options)) {
            return;
        }
        let counts = &mut self.findings.counts;
        counts.count(check);
        if let Ok(Err(message)) | Err(message) = catch_panic(|| work(counts)) {
            let Position { step, moves, frame } = position;
            self.findings.faults.push(Fault { check, step, moves, frame, message });
        }
    }

    fn may_go_on(&self) -> Result<(), Halted> {
        if self.failed(Check::Play) { Err(Halted) } else { Ok(()) }
    }
}

impl<'a, G: Auditable> Auditor<'a, G> {
    /// `key` deals the game and seeds the audit's own dice. `coverage` can be kept for the next game.
    pub fn new(setup: &'a G::Setup, key: Key, depth: Depth, coverage: &'a mut Coverage) -> Self {
        Self {
            setup,
            key,
            seats: seats::<G>(setup),
            game: G::new(setup, key, Asking::Discreet),
            witness: G::Witness::default(),
            moves: Vec::new(),
            step_of_last_move: 0,
            sampler: Sampler::new(depth, coverage, key),
            secrecy_due: false,
            ledger: Ledger::default(),
        }
    }

    /// The game as it stands, secrets included.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Plays to the first decision.
    pub fn start(&mut self, mut observer: Watching<G>) -> Result<(), Halted> {
        self.step_to_decision(&mut observer)?;
        self.inspect_stop()
    }

    /// Answers a decision, even one with a single option, and plays on to the next.
    pub fn apply(&mut self, seat: Seat, choice: G::Move, mut observer: Watching<G>) -> Result<(), Halted> {
        self.ledger.may_go_on()?;
        let fork = Fork { game: self.game.clone(), witness: self.witness.clone(), answer: (seat, choice) };
        let at_fork = self.ledger.position;
        self.advance(&mut observer, |game, both| {
            game.commit(seat, choice, Some(both)).map_err(|refusal| format!("{choice:?} is refused: {refusal}"))?;
            Ok(true)
        })?;
        if fork.game.options(seat).len() > 1 {
            self.moves.push((seat, choice));
            self.ledger.position.moves += 1;
            self.step_of_last_move = self.ledger.position.step;
        }
        self.step_to_decision(&mut observer)?;
        if self.secrecy_due {
            let mut dice = dice_for(self.key, Check::Secrecy, at_fork.step);
            self.ledger.run_at(at_fork, Check::Secrecy, |counts| secrecy::check(&fork, &self.seats, &mut dice, counts));
        }
        self.inspect_stop()
    }

    /// Runs the check that needs the whole game, whether or not that has ended.
    pub fn finish(mut self) -> Findings {
        if self.ledger.may_go_on().is_ok() && !self.ledger.failed(Check::Options) && self.sampler.pick_game() {
            self.ledger.run(Check::Pace, |_| pace::check(&self.game, self.setup, self.key, &self.seats, &self.moves));
        }
        self.ledger.findings
    }

    fn step_to_decision(&mut self, observer: &mut Watching<G>) -> Result<(), Halted> {
        loop {
            let mut stopped = true;
            self.ledger.run(Check::Play, |_| {
                stopped = !self.game.asked().is_empty() || self.game.outcome().is_some();
                Ok(())
            });
            if stopped {
                return self.ledger.may_go_on();
            }
            self.secrecy_due |= self.inspect(false) == Pick::FirstOfKind;
            if !self.advance(observer, |game, both| Ok(game.step(Some(both))))? {
                return Ok(());
            }
        }
    }

    /// Makes one change to the real game, with the witness and the caller's observer both listening. `change` says
    /// whether it did anything.
    fn advance(
        &mut self,
        observer: &mut Watching<G>,
        change: impl FnOnce(&mut G, &mut dyn Observer<G>) -> Result<bool, String>,
    ) -> Result<bool, Halted> {
        let mut both = |game: &G, fact: &G::Fact| {
            self.witness.observe(game, fact);
            if let Some(observer) = observer {
                observer.observe(game, fact);
            }
        };
        let spinning = self.ledger.position.step - self.step_of_last_move >= MOST_STEPS_WITHOUT_A_MOVE;
        let mut changed = false;
        self.ledger.run(Check::Play, |_| {
            if spinning {
                return Err(format!("no choice and no result in {MOST_STEPS_WITHOUT_A_MOVE} steps"));
            }
            changed = change(&mut self.game, &mut both)?;
            Ok(())
        });
        self.ledger.position.step += u64::from(changed);
        self.ledger.may_go_on().map(|()| changed)
    }

    fn inspect_stop(&mut self) -> Result<(), Halted> {
        self.secrecy_due = self.inspect(true) != Pick::Skipped;
        self.ledger.run(Check::Options, |_| options::check(&self.game, &self.seats));
        self.ledger.may_go_on()
    }

    /// The checks that fit any step.
    fn inspect(&mut self, stopped: bool) -> Pick {
        let mut frame = "unknown";
        self.ledger.run(Check::Play, |_| {
            frame = self.game.frame_kind();
            Ok(())
        });
        self.ledger.position.frame = frame;
        self.ledger.run(Check::Invariants, |_| self.game.check());

        let pick = self.sampler.pick_step(frame, stopped);
        if pick != Pick::Skipped {
            self.ledger.findings.counts.frame_kinds.insert(frame.into());
            let mut dice = dice_for(self.key, Check::Reload, self.ledger.position.step);
            self.ledger.run(Check::Reload, |_| reload::check(&self.game, self.setup, &self.seats, &mut dice));
            self.ledger.run(Check::Refusal, |_| refusal::check(&self.game, &self.seats));
        }
        pick
    }
}
