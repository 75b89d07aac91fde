//! Rebuilds a game from its record, trusting none of it.

use serde_json::Value;

use super::{Cause, Ending, Entry, Part, Record, Recorder, Told};
use crate::{Asking, Digest, Game, GameHash, Seat, Seated, answer_forced, catch_panic, seats};

/// A game rebuilt under [`Asking::ChoicesOnly`], or [`Asking::Discreet`] if every answer is listed, ready to go on.
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct Replayed<G: Game> {
    pub setup: G::Setup,
    pub game: G,
    /// Holds the record so far.
    pub recorder: Recorder,
    /// Of the moves that were replayed, and the result.
    pub digest: Digest,
}

/// The first place at which a record and the rules part ways.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{part}: {cause}")]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct Divergence {
    pub part: Part,
    pub cause: String,
}

impl Record {
    /// Plays the moves again, and requires all that the seats were told, and the result, to come out as recorded.
    pub fn replay<G: Game>(&self) -> Result<Replayed<G>, Divergence> {
        self.replay_showing(|_| {})
    }

    /// Like [`Record::replay`], and shows each decision to `watcher` as the seat that made it had it.
    pub fn replay_showing<G: Game>(&self, watcher: impl FnMut(&Seated<G>)) -> Result<Replayed<G>, Divergence> {
        let mut part = Part::Game;
        let rebuilt = catch_panic(|| self.rebuild(&mut part, watcher));
        rebuilt.and_then(|rebuilt| rebuilt).map_err(|cause| Divergence { part, cause })
    }

    /// Keeps `part` at whatever is being checked, so that even a panic has a place.
    fn rebuild<G: Game>(&self, part: &mut Part, mut watcher: impl FnMut(&Seated<G>)) -> Result<Replayed<G>, String> {
        if self.game != G::NAME {
            return Err(format!("this is a game of {:?}, not of {:?}", self.game, G::NAME));
        }
        *part = Part::Setup;
        let setup = G::read_setup(self.setup.clone()).map_err(|error| error.to_string())?;
        let asking = if self.every_answer { Asking::Discreet } else { Asking::ChoicesOnly };
        let mut game = G::new(&setup, self.key, asking);
        let mut recorder = Recorder::new::<G>(&setup, self.key);
        recorder.list_every_answer(self.every_answer);

        *part = Part::Seats;
        if self.seats != recorder.record().seats {
            return Err(format!("they should be {}", recorder.record().seats.join(", ")));
        }
        let named: Vec<(Seat, &String)> = seats::<G>(&setup).into_iter().zip(&self.seats).collect();
        for &(seat, name) in &named {
            self.players.get(name).inspect(|player| recorder.set_player(seat, player));
        }

        let seat_named = |name: &String| {
            let found = named.iter().find(|(_, known)| *known == name);
            found.map(|&(seat, _)| seat).ok_or_else(|| format!("there is no seat {name:?}"))
        };

        *part = Part::Entry(0);
        if self.entries.first().is_none_or(|first| first.cause != Cause::Start) {
            return Err("the first entry must be the start".to_owned());
        }
        let first = self.entries.iter().rposition(|entry| matches!(entry.cause, Cause::Position { .. })).unwrap_or(0);
        if first > 0 {
            recorder.inherit(&self.entries[..first]);
        }
        let (mut hash, mut line) = (GameHash::default(), Line::from(&game));
        for (index, entry) in self.entries.iter().enumerate().skip(first) {
            *part = Part::Entry(index);
            if !matches!(entry.cause, Cause::Start | Cause::Move { .. } | Cause::Answer { .. }) {
                recorder.note(&entry.cause);
            }
            let played = match &entry.cause {
                Cause::Start if index == 0 => recorder.start(&mut game),
                Cause::Start => return Err("the game has already started".to_owned()),
                Cause::Unknown => return Err("this release does not know this kind of entry".to_owned()),
                Cause::Move { seat: name, meaning, .. } => {
                    let seat = seat_named(name)?;
                    let choice = find_move(&game, seat, name, meaning)?;
                    watcher(&Seated::new(&game, seat));
                    hash.add_move(seat, game.fingerprint(choice));
                    line.moves.push((seat, choice));
                    recorder.play(&mut game, seat, choice)
                }
                Cause::Answer { seat: name } => {
                    let seat = seat_named(name)?;
                    let &[only] = game.options(seat) else {
                        return Err(format!("{name} does not have just one option here"));
                    };
                    line.moves.push((seat, only));
                    recorder.play(&mut game, seat, only)
                }
                Cause::Undo { moves, .. } => {
                    game = line.take_back(*moves, self.every_answer)?;
                    recorder.start(&mut game)
                }
                Cause::Position { position } => {
                    game = match position {
                        Value::Null => G::new(&setup, self.key, asking),
                        _ => G::from_position(&setup, position.clone(), asking).map_err(|it| it.0)?,
                    };
                    line = Line::from(&game);
                    recorder.start(&mut game)
                }
                Cause::Rekey { key } => {
                    game.rekey(*key);
                    line = Line::from(&game);
                    Ok(())
                }
                Cause::Stop { .. } if index + 1 == self.entries.len() => Ok(()),
                Cause::Stop { .. } => return Err("entries follow the one that stopped the game".to_owned()),
            };
            played.map_err(|refusal| refusal.to_string())?;
            let replayed = recorder.record().entries.get(index).ok_or("the move is not a choice")?;
            let next = self.entries.get(index + 1).map(|next| &next.cause);
            compare_entries(entry, replayed, matches!(next, Some(Cause::Undo { .. } | Cause::Stop { .. })))?;
        }

        *part = Part::Result;
        let replayed = &recorder.record().result;
        if self.result != *replayed {
            let words = |result: &Option<Ending>| result.as_ref().map_or("no result".to_owned(), Ending::to_string);
            return Err(format!("the record has {}, but the moves give {}", words(&self.result), words(replayed)));
        }
        Ok(Replayed { digest: hash.finish(game.outcome()), setup, game, recorder })
    }
}

/// The moves that still stand, since the last point that no undo can pass.
struct Line<G: Game> {
    start: G,
    moves: Vec<(Seat, G::Move)>,
}

impl<G: Game> Line<G> {
    fn from(start: &G) -> Self {
        Self { start: start.clone(), moves: Vec::new() }
    }

    fn take_back(&mut self, count: usize, every_answer: bool) -> Result<G, String> {
        let standing = self.moves.len();
        let kept = standing.checked_sub(count).ok_or_else(|| format!("only {standing} moves can be taken back"))?;
        self.moves.truncate(kept);
        let mut game = self.start.clone();
        let go_on = |game: &mut G| {
            game.settle(None);
            if every_answer { Ok(()) } else { answer_forced(game, None) }
        };
        let played = go_on(&mut game).and_then(|()| {
            self.moves
                .iter()
                .try_for_each(|&(seat, choice)| game.apply(seat, choice, None).and_then(|()| go_on(&mut game)))
        });
        played.map(|()| game).map_err(|refusal| refusal.to_string())
    }
}

fn find_move<G: Game>(game: &G, seat: Seat, name: &str, meaning: &Value) -> Result<G::Move, String> {
    if game.outcome().is_some() {
        return Err("the game is already over".to_owned());
    }
    let options = game.options(seat);
    if options.is_empty() {
        return Err(format!("{name} is not asked here"));
    }
    options.iter().copied().find(|&option| game.meaning(seat, option) == *meaning).ok_or_else(|| {
        let offered: Vec<String> = options.iter().map(|&option| game.meaning(seat, option).to_string()).collect();
        format!("{name} cannot play {:.200} here; the options are {}", meaning.to_string(), offered.join(", "))
    })
}

/// An entry is `cut_short` by an undo or a stop, which can come while a player has yet to answer a single option.
fn compare_entries(recorded: &Entry, replayed: &Entry, cut_short: bool) -> Result<(), String> {
    if matches!((&recorded.cause, &replayed.cause), (Cause::Move { .. }, Cause::Answer { .. })) {
        return Err("the move is not a choice".to_owned());
    }
    if let (Cause::Move { label: old, .. }, Cause::Move { label: new, .. }) = (&recorded.cause, &replayed.cause)
        && old != new
    {
        return Err(format!("the record calls the move {old:?}, but the replay calls it {new:?}"));
    }
    let mut places = 0..recorded.told.len().max(if cut_short { 0 } else { replayed.told.len() });
    let Some(place) = places.find(|&place| recorded.told.get(place) != replayed.told.get(place)) else {
        return Ok(());
    };
    let (old, new) = (recorded.told.get(place), replayed.told.get(place));
    let same_text = old.zip(new).is_some_and(|(old, new)| old.text == new.text);
    let words = |told: Option<&Told>| match told {
        None => "nothing more".to_owned(),
        Some(told) if same_text => format!("{} {:.200}", told.to.join(" and "), told.event.to_string()),
        Some(told) => format!("{} \"{:.200}\"", told.to.join(" and "), told.text),
    };
    Err(format!("at event {}, the record tells {}, but the replay tells {}", place + 1, words(old), words(new)))
}
