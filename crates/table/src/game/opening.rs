//! Making a game and filling its seats.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rulebound_core::Seat;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::requests::{checked_passes, plain_text};
use super::{Change, Draft, Status, Table};
use crate::Settings;
use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::journal::{Deed, Passes, Terms};
use crate::limits::{NAME_CHARS, TOKENS_PER_GAME};
use crate::secret::{self, Hashed};

const TIMER_SECONDS: RangeInclusive<u32> = 10..=86_400;
const SLOWEST_PACE: u32 = 5_000;
/// A join that is sent again gets a token for its `request` alone, so that must be as hard to guess.
const JOIN_REQUEST_CHARS: usize = 16;

#[derive(Deserialize)]
pub struct Plan {
    pub game: Option<String>,
    seats: BTreeMap<String, SeatPlan>,
    listed: Option<bool>,
    timer: Option<u32>,
    pace: Option<u32>,
    #[serde(flatten)]
    settings: Settings,
}

/// The point of another game that a new one goes on from.
pub struct Earlier {
    pub engine: Box<dyn Engine>,
    pub status: Status,
}

#[derive(Deserialize)]
struct SeatPlan {
    #[serde(flatten)]
    person: Person,
    bot: Option<String>,
    open: Option<bool>,
}

#[derive(Deserialize)]
struct Person {
    deck: Option<String>,
    name: Option<String>,
    passes: Option<StandingPasses>,
}

/// A list of names, or the same with `hold`.
#[derive(Deserialize)]
#[serde(untagged, expecting = "`passes` must be a list of names")]
enum StandingPasses {
    Names(Vec<String>),
    Whole(Passes),
}

#[derive(Deserialize)]
pub struct Joining {
    seat: String,
    invite: Option<String>,
    request: Option<String>,
    #[serde(flatten)]
    person: Person,
}

impl Table {
    /// The first change of a new game, and the answer to its maker. With `from`, it goes on from that game.
    pub fn open(&self, plan: &Plan, from: Option<&Earlier>) -> Result<(Change, Value)> {
        let asked: Vec<&str> = plan.seats.keys().map(String::as_str).collect();
        let seats = self.rules.seats(&asked).map_err(Error::invalid)?;
        let mut draft = self.plain_draft();
        let names: Vec<_> = seats.iter().map(|&seat| seat.to_owned()).collect();
        let settings = match from.map(|earlier| &earlier.status) {
            Some(earlier) if earlier.seat_names() != names => {
                let needed = earlier.seat_names().join(", ");
                return Err(Error::invalid(format_args!("`seats` must be those of the earlier game: {needed}")));
            }
            Some(earlier) => Settings::clone(&earlier.settings),
            None => self.rules.settings(&plan.settings).map_err(Error::invalid)?,
        };
        draft.add(Deed::Open { game: self.rules.name().to_owned(), seats: names, terms: terms(plan)?, settings });
        if let Some(earlier) = from {
            let mut deeds = Vec::new();
            draft.start(earlier.engine.branch(secret::key()?, &mut deeds)?, deeds);
            draft.notify("A new game goes on from here.".into());
        }
        let (mut tokens, mut invites) = (Map::new(), Map::new());
        for (seat, name) in (0..).map(Seat).zip(seats) {
            let wanted = plan.seats.get(name).ok_or_else(|| Error::invalid(format_args!("`seats` lacks `{name}`")))?;
            let open = wanted.open == Some(true);
            if !open || wanted.person.deck.is_some() {
                self.bring_deck(&mut draft, seat, wanted.person.deck.as_deref())?;
            }
            match &wanted.bot {
                Some(_) if open => {
                    return Err(Error::invalid(format_args!("`{name}` cannot be both open and a bot's")));
                }
                Some(bot) => draft.add(Deed::Sit { seat, name: None, bot: Some(self.known_bot(bot)?) }),
                None if open => {
                    let code = secret::token()?;
                    draft.add(Deed::Invite { seat, code: Hashed::of(&code) });
                    invites.insert(name.to_owned(), code.into());
                }
                None => _ = tokens.insert(name.to_owned(), self.seat_person(&mut draft, seat, &wanted.person)?.into()),
            }
        }
        let mut answer = json!({ "id": self.id, "tokens": tokens, "invites": invites });
        if draft.status.people().next().is_none() {
            answer["spectator"] = draft.grant(None)?.into();
        }
        self.start_if_full(&mut draft)?;
        Ok((draft.finish()?, answer))
    }

    pub fn join(&self, joining: &Joining) -> Result<(Change, Value)> {
        let found = self.status.seats().find(|(_, chair)| chair.seat == joining.seat && chair.invite.is_some());
        let (seat, chair) = found.ok_or_else(|| Error::invalid("that seat was never open"))?;
        if !self.status.terms.listed && joining.invite.as_deref().map(Hashed::of) != chair.invite {
            return Err(Error::forbidden("this game needs its invitation"));
        }
        if joining.request.as_ref().is_some_and(|request| request.len() < JOIN_REQUEST_CHARS) {
            return Err(Error::invalid(format_args!(
                "a join's `request` needs {JOIN_REQUEST_CHARS} random characters"
            )));
        }
        let mut draft = self.draft();
        draft.request = joining.request.as_ref().map(|request| Hashed::of(&format!("join {} {request}", seat.0)));
        let token = if draft.request.is_some_and(|request| self.requests.contains(&request)) {
            draft.grant(Some(seat))?
        } else if chair.taken || self.status.result.is_some() {
            return Err(Error::conflict(if chair.taken { "that seat is taken" } else { "the game was called off" }));
        } else {
            if chair.deck.is_none() {
                self.bring_deck(&mut draft, seat, joining.person.deck.as_deref())?;
            }
            let token = self.seat_person(&mut draft, seat, &joining.person)?;
            self.start_if_full(&mut draft)?;
            token
        };
        Ok((draft.finish()?, json!({ "seat": joining.seat, "token": token })))
    }

    fn known_bot(&self, name: &str) -> Result<String> {
        let bots = self.rules.bots();
        let known = bots.contains(&name).then(|| name.to_owned());
        known.ok_or_else(|| Error::invalid(format_args!("there is no bot {name:.40?}; there are {}", bots.join(", "))))
    }

    fn bring_deck(&self, draft: &mut Draft, seat: Seat, deck: Option<&str>) -> Result<()> {
        if !draft.status.started {
            self.rules.accept_deck(draft.status.seat_name(seat), deck).map_err(Error::invalid)?;
            deck.into_iter().for_each(|deck| draft.add(Deed::Deck { seat, deck: deck.to_owned() }));
        }
        Ok(())
    }

    /// Returns the person's token.
    fn seat_person(&self, draft: &mut Draft, seat: Seat, person: &Person) -> Result<String> {
        let name = person.name.as_deref().map(|name| plain_text(name, "a name", NAME_CHARS)).transpose()?;
        draft.add(Deed::Sit { seat, name: name.filter(|name| !name.is_empty()), bot: None });
        let passes = match &person.passes {
            Some(StandingPasses::Names(standing)) => Passes { standing: standing.clone(), hold: false },
            Some(StandingPasses::Whole(passes)) => passes.clone(),
            None => Passes::default(),
        };
        draft.add(Deed::Passes { seat, passes: checked_passes(&passes, &*self.rules)? });
        draft.grant(Some(seat))
    }

    fn start_if_full(&self, draft: &mut Draft) -> Result<()> {
        if draft.status.started || draft.status.is_waiting() {
            return Ok(());
        }
        let seats: Vec<_> = draft.status.chairs.iter().map(|it| (it.seat.as_str(), it.deck.as_deref())).collect();
        let setup = self.rules.set_up(&seats, &draft.status.settings, secret::key()?).map_err(Error::invalid)?;
        let key = secret::key()?;
        let mut engine = self.rules.engine(&setup, key).map_err(Error::invalid)?.0;
        let told = engine.begin(None)?;
        draft.start(engine, vec![Deed::Start { setup, key, told }]);
        Ok(())
    }
}

impl Draft {
    /// Makes a token for a seat, or with none for a spectator.
    pub(super) fn grant(&mut self, seat: Option<Seat>) -> Result<String> {
        if self.status.tokens.iter().filter(|token| token.1 == seat).count() >= TOKENS_PER_GAME {
            return Err(Error::conflict(format_args!("a game gives out at most {TOKENS_PER_GAME} such tokens")));
        }
        let token = secret::token()?;
        self.add(Deed::Grant { seat, token: Hashed::of(&token) });
        Ok(token)
    }
}

fn terms(plan: &Plan) -> Result<Terms> {
    let terms = Terms { listed: plan.listed.unwrap_or(false), timer: plan.timer, pace: plan.pace.unwrap_or(0) };
    if terms.timer.is_some_and(|seconds| !TIMER_SECONDS.contains(&seconds)) {
        let (least, most) = TIMER_SECONDS.into_inner();
        return Err(Error::invalid(format_args!("`timer` must be from {least} to {most} seconds")));
    } else if terms.pace > SLOWEST_PACE {
        return Err(Error::invalid(format_args!("`pace` can be at most {SLOWEST_PACE} milliseconds")));
    }
    Ok(terms)
}
