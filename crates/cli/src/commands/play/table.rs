//! A game between a person and bots, with its record.

use rulebound_bots::{Bot, BotKind};
use rulebound_core::record::{Cause, Replayed};
use rulebound_core::{Asking, Dice, Key, Record, Recorder, Seat, Seated, catch_panic};

use crate::Failure;
use crate::files::RecordFile;
use crate::games::Playable;

/// What a record calls the player who is not a bot.
const PERSON: &str = "person";

/// Above the streams that the game's own chance and the set-up use.
const BOT_STREAM: u64 = 1 << 42;

pub struct Table<G: Playable> {
    pub setup: G::Setup,
    game: G,
    recorder: Recorder,
    person: Seat,
    bots: Bots<G>,
}

/// By seat, with none for the person.
struct Bots<G: Playable>(Vec<Option<Player<G>>>);

type Player<G> = (BotKind<G>, Box<dyn Bot<G>>);

impl<G: Playable> Bots<G> {
    /// Each bot gets a key of its own, so that it never holds the game's or another's.
    fn new(kinds: impl Iterator<Item = BotKind<G>>, person: Seat, key: Key) -> Self {
        let mut keys = Dice::new(key, BOT_STREAM);
        let mut make = |kind: BotKind<G>| (kind, (kind.make)(Dice::new(keys.key(), 0)));
        Self(kinds.enumerate().map(|(seat, kind)| (seat != person.index()).then(|| make(kind))).collect())
    }

    /// `None` for the person's seat.
    fn choose(&mut self, seat: &Seated<G>) -> Option<G::Move> {
        self.0.get_mut(seat.seat().index())?.as_mut().map(|(_, bot)| bot.choose(seat))
    }

    fn name_players(&self, recorder: &mut Recorder) {
        for (seat, bot) in (0..).map(Seat).zip(&self.0) {
            recorder.set_player(seat, bot.as_ref().map_or(PERSON, |(kind, _)| kind.name));
        }
    }
}

fn find_seat<G: Playable>(seats: &[String], name: Option<&str>) -> Result<Seat, Failure> {
    let Some(name) = name else { return Ok(G::USUAL_SEAT) };
    let found = (0..=u8::MAX).zip(seats).find(|(_, known)| *known == name);
    found
        .map(|(seat, _)| Seat(seat))
        .ok_or_else(|| Failure::new(format_args!("this game has no seat {name:?}; its seats are {}", seats.join(", "))))
}

impl<G: Playable> Table<G> {
    pub fn deal(setup: G::Setup, key: Key, person: Option<&str>, bot: Option<&str>) -> Result<Self, Failure> {
        let mut recorder = Recorder::new::<G>(&setup, key);
        let seats = &recorder.record().seats;
        let person = find_seat::<G>(seats, person)?;
        let bots = Bots::new(std::iter::repeat_n(G::bot_or_usual(bot)?, seats.len()), person, key);
        bots.name_players(&mut recorder);
        // A bot learns nothing from the person's being asked, so there is no need to stop at single options.
        let mut game = G::new(&setup, key, Asking::ChoicesOnly);
        recorder.start(&mut game).map_err(Failure::new)?;
        Ok(Self { setup, game, recorder, person, bots })
    }

    pub fn resume(file: &RecordFile, person: Option<&str>, bot: Option<&str>) -> Result<Self, Failure> {
        let record = &file.record;
        if let Some(Cause::Stop { result }) = record.entries.last().map(|entry| &entry.cause) {
            return Err(Failure::in_file(file.path, format_args!("this game was stopped as {result}")));
        }
        let player = |seat: &str| record.players.get(seat).map(String::as_str);
        let seats = || record.seats.iter().map(String::as_str);
        let person = find_seat::<G>(&record.seats, person.or(seats().find(|seat| player(seat) == Some(PERSON))))?;
        let usual = G::bot_or_usual(bot)?;
        let kinds = seats().map(|seat| G::bot_or_usual(bot.or(player(seat))).unwrap_or(usual));

        // The bots think through their past decisions again, so that their dice and memories are where they were.
        let mut bots = Bots::new(kinds, person, record.key);
        let replayed = record.replay_showing(|seat| _ = bots.choose(seat));
        let Replayed { setup, game, mut recorder, .. } = replayed.map_err(|divergence| file.locate(&divergence))?;
        bots.name_players(&mut recorder);
        Ok(Self { setup, game, recorder, person, bots })
    }

    pub fn record(&self) -> &Record {
        self.recorder.record()
    }

    /// The game as the person has it.
    pub fn seat(&self) -> Seated<'_, G> {
        Seated::new(&self.game, self.person)
    }

    pub fn seat_name(&self) -> &str {
        &self.record().seats[self.person.index()]
    }

    /// Makes the person's move.
    pub fn play(&mut self, choice: G::Move) -> Result<(), Failure> {
        self.or_roll_back(|table| table.make_move(table.person, choice))
    }

    /// Plays on until the person has something to decide or the game is over. The recorder gives the forced answers,
    /// and of several asked seats the lowest goes first.
    pub fn play_to_person(&mut self, autopass: bool) -> Result<(), Failure> {
        self.or_roll_back(|table| {
            while let Some(seat) = table.game.asked().first() {
                let seated = Seated::new(&table.game, seat);
                let choice = table.bots.choose(&seated).or_else(|| G::idle_pass(&seated).filter(|_| autopass));
                let Some(choice) = choice else { break };
                table.make_move(seat, choice)?;
            }
            Ok(())
        })
    }

    /// If the engine fails, the record goes back to before these moves, so that it can still be saved and resumed.
    fn or_roll_back(&mut self, moves: impl FnOnce(&mut Self) -> Result<(), Failure>) -> Result<(), Failure> {
        let before = self.recorder.clone();
        moves(self).inspect_err(|_| self.recorder = before)
    }

    fn make_move(&mut self, seat: Seat, choice: G::Move) -> Result<(), Failure> {
        let played = catch_panic(|| self.recorder.play(&mut self.game, seat, choice));
        let played = played.and_then(|played| played.map_err(|refusal| refusal.to_string()));
        played.map_err(|cause| Failure::new(format_args!("the game cannot go on after {choice:?}: {cause}")))
    }
}
