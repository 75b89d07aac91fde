//! A game between a person and a bot, with its record.

use std::path::Path;

use rulebound_bots::netrunner::{by_name, default_bot};
use rulebound_bots::{Bot, BotKind};
use rulebound_core::record::{Cause, Replayed};
use rulebound_core::{Asking, Dice, Game, Key, Record, Recorder, Seat, Seated, catch_panic};
use rulebound_netrunner::{Move, Netrunner, Setup};

use crate::Failure;
use crate::decks::Pairing;
use crate::files::RecordFile;

/// What a record calls the player who is not a bot.
const PERSON: &str = "person";
const RUNNER: Seat = Seat(1);

/// Above the streams that the game's own chance uses.
const DECK_STREAM: u64 = 1 << 41;
const BOT_STREAM: u64 = 1 << 42;

pub struct Table {
    pub setup: Setup,
    game: Netrunner,
    recorder: Recorder,
    person: Seat,
    bot: Box<dyn Bot<Netrunner>>,
}

fn opponent(seat: Seat) -> Seat {
    Seat(seat.0 ^ 1)
}

/// The bot gets a key of its own, so that it never holds the game's.
fn make_bot(kind: BotKind<Netrunner>, key: Key) -> Box<dyn Bot<Netrunner>> {
    (kind.make)(Dice::new(Dice::new(key, BOT_STREAM).key(), 0))
}

fn name_players(recorder: &mut Recorder, person: Seat, bot: BotKind<Netrunner>) {
    recorder.set_player(person, PERSON);
    recorder.set_player(opponent(person), bot.name);
}

impl Table {
    pub fn deal(
        pairing: &Pairing,
        key: Key,
        person: Option<Seat>,
        bot: Option<BotKind<Netrunner>>,
    ) -> Result<Self, Failure> {
        let (person, bot) = (person.unwrap_or(RUNNER), bot.unwrap_or_else(default_bot));
        let setup = pairing.setup(&mut Dice::new(key, DECK_STREAM)).map_err(Failure::new)?;
        // A bot learns nothing from the person's being asked, so there is no need to stop at single options.
        let mut game = Netrunner::new(&setup, key, Asking::ChoicesOnly);
        let mut recorder = Recorder::new::<Netrunner>(&setup, key);
        name_players(&mut recorder, person, bot);
        recorder.start(&mut game).map_err(Failure::new)?;
        Ok(Self { setup, game, recorder, person, bot: make_bot(bot, key) })
    }

    pub fn resume(path: &Path, person: Option<Seat>, bot: Option<BotKind<Netrunner>>) -> Result<Self, Failure> {
        let file = RecordFile::read(path)?;
        let record = &file.record;
        if let Some(Cause::Stop { result }) = record.entries.last().map(|entry| &entry.cause) {
            return Err(Failure::in_file(path, format_args!("this game was stopped as {result}")));
        }
        let player = |seat: Seat| Some(record.players.get(record.seats.get(seat.index())?)?.as_str());
        let person = person.unwrap_or(if player(opponent(RUNNER)) == Some(PERSON) { opponent(RUNNER) } else { RUNNER });
        let kind = bot.or_else(|| by_name(player(opponent(person))?)).unwrap_or_else(default_bot);

        // The bot thinks through its past decisions again, so that its dice and its memory are where they were.
        let mut bot = make_bot(kind, record.key);
        let replayed = record.replay_showing(|seat| {
            if seat.seat() != person {
                bot.choose(seat);
            }
        });
        let Replayed { setup, game, mut recorder, .. } = replayed.map_err(|divergence| file.locate(&divergence))?;
        name_players(&mut recorder, person, kind);
        Ok(Self { setup, game, recorder, person, bot })
    }

    pub fn record(&self) -> &Record {
        self.recorder.record()
    }

    /// The game as the person has it.
    pub fn seat(&self) -> Seated<'_, Netrunner> {
        Seated::new(&self.game, self.person)
    }

    pub fn seat_name(&self) -> &str {
        &self.record().seats[self.person.index()]
    }

    /// Makes the person's move.
    pub fn play(&mut self, choice: Move) -> Result<(), Failure> {
        self.make_move(self.person, choice)
    }

    /// If the engine fails, the record goes back to before the move, so that it can still be saved and resumed.
    fn make_move(&mut self, seat: Seat, choice: Move) -> Result<(), Failure> {
        let before = self.recorder.clone();
        let played = catch_panic(|| self.recorder.play(&mut self.game, seat, choice));
        played.and_then(|played| played.map_err(|refusal| refusal.to_string())).map_err(|cause| {
            self.recorder = before;
            Failure::new(format_args!("the game cannot go on after {choice:?}: {cause}"))
        })
    }

    /// Plays on until the person has something to decide or the game is over.
    pub fn play_to_person(&mut self, autopass: bool) -> Result<(), Failure> {
        while let Some(seat) = self.game.asked().first() {
            let choice = match seat == self.person {
                true if autopass && self.only_passing_matters() => Move::Pass,
                true => break,
                false => self.bot.choose(&Seated::new(&self.game, seat)),
            };
            self.make_move(seat, choice)?;
        }
        Ok(())
    }

    fn only_passing_matters(&self) -> bool {
        let seat = self.seat();
        let idle = |&choice: &Move| choice == Move::Pass || seat.quote(choice).is_ok_and(|quote| quote.idle);
        seat.options().contains(&Move::Pass) && seat.options().iter().all(idle)
    }
}
