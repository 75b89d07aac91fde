//! Games drawn from what one seat knows.

use rulebound_core::audit::Auditable;
use rulebound_core::{Dice, Lists, Sampled, Sampler};

use crate::table::*;

type Witness = <Dune as Auditable>::Witness;

/// Visits about one decision in 12 of some random games, with a seat that may or may not be asked.
fn at_decisions(mut visit: impl FnMut(&Dune, &Witness, Seat, &mut Dice)) {
    let games = std::env::var("DUNE_SAMPLED_GAMES").map_or(6, |games| games.parse().unwrap());
    for seed in 0..games {
        let key = Key::from_seed(seed);
        let mut factions = Faction::EVERY;
        if seed % 3 > 0 {
            Dice::new(key, 1 << 42).shuffle(&mut factions);
        }
        let setup = Setup::new([Rules::Advanced, Rules::Basic][usize::from(seed % 4 == 3)], &factions[..6]).unwrap();
        let (mut game, mut dice) = (Dune::new(&setup, key, Asking::Discreet), Dice::new(key, 1 << 41));
        let mut witness = Witness::default();
        game.settle(Some(&mut witness));
        while let Some(&asked) = dice.pick(&game.asked().iter().collect::<Vec<_>>()) {
            if dice.below(12) == 0 {
                let seat = if dice.below(2) == 0 { asked } else { Seat(dice.below(6) as u8) };
                visit(&game, &witness, seat, &mut dice);
            }
            let choice = *dice.pick(game.options(asked)).unwrap();
            game.apply(asked, choice, Some(&mut witness)).unwrap();
        }
    }
}

fn draw(game: &Dune, seat: Seat, seed: u64) -> Dune {
    let sample = game.sampler(seat, Lists::Closed).draw(&mut Dice::new(Key::from_seed(seed), 0));
    sample.unwrap_or_else(|| panic!("no sample for seat {} of {}", seat.0, game.save()))
}

#[test]
fn a_sample_is_sound_looks_the_same_to_the_seat_and_plays_on() {
    at_decisions(|game, _, seat, dice| {
        let mut sample = draw(game, seat, dice.below(1000) as u64);
        assert_eq!(sample.view(seat), game.view(seat));
        assert_eq!(sample.options(seat), game.options(seat));
        for _ in 0..8 {
            assert_eq!(sample.check(), Ok(()));
            let Some(asked) = sample.asked().first() else { break };
            sample.apply(asked, *dice.pick(sample.options(asked)).unwrap(), None).unwrap();
        }
    });
}

#[test]
fn games_that_a_seat_cannot_tell_apart_give_the_same_samples() {
    let mut disguised = 0;
    at_decisions(|game, witness, seat, dice| {
        let twin = game.disguise(seat, witness, game, witness, dice);
        disguised += usize::from(twin != *game);
        assert_eq!(draw(&twin, seat, 1).save(), draw(game, seat, 1).save());
    });
    assert!(disguised > 300, "{disguised}");
}

#[test]
fn a_sample_has_secrets_and_chance_of_its_own() {
    let table = advanced().hand(Guild, &[Karama, Lasgun]).start();
    let saves = [table.game.save(), draw(&table.game, Seat(0), 1).save(), draw(&table.game, Seat(0), 2).save()];
    for path in ["/state/chance/treachery/key", "/state/deck", "/state/spice_deck", "/state/players/guild/hand"] {
        let [real, one, other] = saves.each_ref().map(|save| save.pointer(path).unwrap());
        assert!(real != one && real != other && one != other, "{path}");
    }
    assert_eq!(saves[1]["asking"], json!(Asking::ChoicesOnly));
}
