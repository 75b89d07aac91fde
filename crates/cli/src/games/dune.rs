//! Dune at the command line.

use rulebound_bots::BotKind;
use rulebound_cardlang::Library;
use rulebound_core::{Seat, Seated};
use rulebound_dune::{Card, Class, Decision, Dune, Moment, Move, Setup};

use super::Playable;

impl Playable for Dune {
    const BOTS: &'static [BotKind<Self>] = rulebound_bots::dune::BOTS;
    const USUAL_SEAT: Seat = Seat(0);
    const SHARES_WINS: bool = true;

    /// Deals and questions are on offer at every pause, and at the player's own decisions too.
    fn idle_pass(seat: &Seated<Self>) -> Option<Move> {
        let Some(Decision::Interlude { moment }) = seat.view().decision else { return None };
        let idle = |choice: &Move| match choice {
            Move::Pass | Move::Bribe | Move::Gift | Move::Pledge(_) => true,
            Move::Truthtrance(_) => moment != Moment::Battle,
            _ => false,
        };
        seat.options().iter().all(idle).then_some(Move::Pass)
    }

    fn describe_card(_setup: &Setup, _library: &Library, title: &str) -> String {
        match Card::ALL.iter().find(|card| card.to_string().eq_ignore_ascii_case(title)) {
            Some(&card) => format!("{card}\n{}", effect(card)),
            None => "No card has that title.".to_owned(),
        }
    }
}

fn effect(card: Card) -> &'static str {
    match (card.class(), card) {
        (Class::ProjectileWeapon, _) => "A weapon. It kills the opposing leader unless they have a Shield.",
        (Class::PoisonWeapon, _) => "A weapon. It kills the opposing leader unless they have a Snooper.",
        (Class::Lasgun, _) => "A weapon with no defense. With a Shield in either plan, all in the territory die.",
        (Class::ProjectileDefense, _) => "A defense against projectile weapons.",
        (Class::PoisonDefense, _) => "A defense against poison weapons.",
        (Class::CheapHero, _) => "It takes a leader's place in one battle, with no strength.",
        (Class::Worthless, _) => "Worthless. Play it as a weapon or a defense to be rid of it.",
        (_, Card::FamilyAtomics) => "Before the storm moves, with forces at or beside the Shield Wall: destroy it.",
        (_, Card::WeatherControl) => "Before the storm moves: choose how far it goes, from 0 to 10 sectors.",
        (_, Card::Hajr) => "On your turn to move: make one more move.",
        (_, Card::TleilaxuGhola) => "Revive one leader or up to five forces for nothing.",
        (_, Card::Truthtrance) => "Ask another player a question, which they must answer truthfully with yes or no.",
        // The only special card left is the Karama.
        (Class::Special, _) => {
            "Cancel one use of a faction's ability, ship at half price, take a lot for nothing, or in the Advanced \
             game use your special power."
        }
    }
}
