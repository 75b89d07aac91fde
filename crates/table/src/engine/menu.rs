//! What a person is offered: the game's own options, those of a decision that a standing pass would lead to, and
//! shortcuts.

use rulebound_bots::Bot;
use rulebound_core::table::{Denial, Passing, Tabled};
use rulebound_core::{Seat, Seated};
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::game::Chair;
use crate::journal::{By, raw};

/// The most standing passes between two decisions that are offered as one.
const LOOK_AHEAD: usize = 32;

#[derive(Clone, Copy, Debug)]
pub enum Pick {
    Option(usize),
    Shortcut(usize),
}

#[derive(Serialize)]
pub struct Menu {
    options: Vec<Entry>,
    shortcuts: Box<RawValue>,
}

#[derive(Serialize)]
struct Entry {
    label: String,
    meaning: Value,
    quote: Box<RawValue>,
}

/// The seat's next decision, which passes alone lead to.
pub(super) struct Ahead<G: Tabled> {
    passes: Vec<(Seat, G::Move)>,
    pub game: G,
}

fn passing<G: Tabled>(game: &G, seat: Seat, chairs: &[Chair]) -> Option<Passing<G::Move>> {
    let chair = chairs.get(seat.index())?;
    game.standing_pass(seat, &|name| match chair.bot {
        Some(_) => G::PASSES.iter().any(|pass| pass.for_bots && pass.name == name),
        None => !chair.passes.hold && chair.passes.standing.iter().any(|set| set == name),
    })
}

/// A pass that is made for a seat at once.
pub(super) fn standing_pass<G: Tabled>(game: &G, chairs: &[Chair]) -> Option<(Seat, G::Move)> {
    game.asked().iter().find_map(|seat| match passing(game, seat, chairs)? {
        Passing::Now(choice) => Some((seat, choice)),
        Passing::WithNext(_) => None,
    })
}

pub(super) fn look_ahead<G: Tabled>(game: &G, seat: Seat, chairs: &[Chair]) -> Option<Ahead<G>> {
    let Passing::WithNext(own) = passing(game, seat, chairs)? else { return None };
    let (mut ahead, mut next) = (Ahead { passes: Vec::new(), game: game.clone() }, Some((seat, own)));
    while let Some((passer, choice)) = next.filter(|_| ahead.passes.len() < LOOK_AHEAD) {
        let mut eventful = false;
        let mut watch = |game: &G, fact: &G::Fact| eventful |= game.discloses(fact) || game.tell(fact, seat).is_some();
        ahead.game.apply(passer, choice, Some(&mut watch)).ok()?;
        if eventful {
            return None;
        }
        ahead.passes.push((passer, choice));
        next = standing_pass(&ahead.game, chairs);
    }
    (ahead.game.asked().contains(seat) && !ahead.game.has_learned(game, seat)).then_some(ahead)
}

/// Each option, with the game in which it is one.
fn options<'a, G: Tabled>(game: &'a G, seat: Seat, ahead: Option<&'a Ahead<G>>) -> Vec<(&'a G, G::Move)> {
    let put_off = ahead.and_then(|ahead| Some(ahead.passes.first()?.1));
    let later = ahead.into_iter().flat_map(|ahead| ahead.game.options(seat).iter().map(|&it| (&ahead.game, it)));
    later.chain(game.options(seat).iter().filter(|&&it| Some(it) != put_off).map(|&it| (game, it))).collect()
}

pub(super) fn key<G: Tabled>(game: &G, seat: Seat, chairs: &[Chair]) -> Vec<u64> {
    let ahead = look_ahead(game, seat, chairs);
    options(game, seat, ahead.as_ref()).into_iter().map(|(game, choice)| game.fingerprint(choice)).collect()
}

pub(super) fn describe<G: Tabled>(game: &G, seat: Seat, chairs: &[Chair]) -> Option<Menu> {
    let ahead = look_ahead(game, seat, chairs);
    let entry = |(game, choice): (&G, G::Move)| Entry {
        label: game.label(seat, choice),
        meaning: game.meaning(seat, choice),
        quote: raw(&game.quote(seat, choice).ok()),
    };
    let options: Vec<_> = options(game, seat, ahead.as_ref()).into_iter().map(entry).collect();
    (!options.is_empty()).then(|| Menu { options, shortcuts: raw(&game.shortcuts(seat)) })
}

pub(super) fn advice<G: Tabled>(game: &G, seat: Seat, chairs: &[Chair], bot: &mut dyn Bot<G>) -> Option<usize> {
    let ahead = look_ahead(game, seat, chairs);
    let menu = options(game, seat, ahead.as_ref());
    // If the bot takes the pass that is put off, it is asked the decision that follows.
    std::iter::once(game).chain(ahead.as_ref().map(|ahead| &ahead.game)).find_map(|asked| {
        let choice = match *asked.options(seat) {
            [] => return None,
            [only] => only,
            _ => bot.choose(&Seated::new(asked, seat)),
        };
        menu.iter().position(|&(game, option)| std::ptr::eq(game, asked) && option == choice)
    })
}

/// The moves that an entry of the menu stands for.
pub(super) fn steps<G: Tabled>(game: &G, seat: Seat, pick: Pick, chairs: &[Chair]) -> Option<Vec<(Seat, G::Move, By)>> {
    match pick {
        Pick::Shortcut(index) => {
            let by = std::iter::once(By::Hand).chain(std::iter::repeat(By::Shortcut));
            Some(
                game.shortcuts(seat).get(index)?.moves.iter().zip(by).map(|(&choice, by)| (seat, choice, by)).collect(),
            )
        }
        Pick::Option(index) => {
            let ahead = look_ahead(game, seat, chairs);
            let &(_, choice) = options(game, seat, ahead.as_ref()).get(index)?;
            let passes = ahead.filter(|ahead| index < ahead.game.options(seat).len()).map(|ahead| ahead.passes);
            let passes = passes.into_iter().flatten().map(|(seat, pass)| (seat, pass, By::StandingPass));
            Some(passes.chain([(seat, choice, By::Hand)]).collect())
        }
    }
}

pub(super) fn denials<G: Tabled>(game: &G, seat: Seat, chairs: &[Chair]) -> Vec<Value> {
    let mut denials = game.denials(seat);
    if let Some(ahead) = look_ahead(game, seat, chairs) {
        let later = ahead.game.denials(seat);
        // Only what both decisions refuse is not allowed, and the reason is that of the decision where it belongs.
        let reason = |now: Denial<G::Move>| {
            let then = later.iter().find(|then| then.choice == now.choice)?;
            Some(if now.untimely { then.clone() } else { now })
        };
        denials = denials.into_iter().filter_map(reason).collect();
    }
    let entry = |Denial { choice, label, refusal, .. }| json!({ "label": label, "meaning": game.meaning(seat, choice), "reason": refusal.reason, "rule": refusal.rule });
    denials.into_iter().map(entry).collect()
}
