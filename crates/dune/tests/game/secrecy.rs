//! A preflight changes nothing, and neither a cost frame nor a window gives a secret away.

use crate::table::*;
use crate::uses::{declarations, for_purchase};

// Case 43. `round_trip` and `refuses` make the same check of every other case.
#[test]
fn a_preflight_gives_one_answer_and_changes_nothing() {
    for declaration in declarations() {
        let (table, choice) = (&declaration.table, declaration.choice());
        let quote = table.preflight(declaration.actor, choice).unwrap();
        assert_eq!((quote.card, quote.spice), (Some(declaration.card), 0));
        assert_eq!(json!(quote.opportunity), frame(&mut declaration.paid().game.save(), "cost")["opportunity"]);
        assert_eq!(table.preflight(Harkonnen, choice).unwrap_err().rule, "14.1");
    }
}

// Case 45.
#[test]
fn a_cost_frame_shows_only_what_was_declared() {
    for declaration in declarations() {
        let (paid, actor) = (declaration.paid(), declaration.actor);
        for faction in Faction::ALL {
            let (mut expected, view) = (declaration.table.view(faction), paid.view(faction));
            (expected.asked, expected.decision, expected.prompt) = (Factions::NONE, None, None);
            expected.spent = vec![Spent { faction: actor, card: declaration.card, spent_on: declaration.spent_on }];
            expected.treachery_discards += 1;
            let payer = expected.players.iter_mut().find(|it| it.faction == actor).unwrap();
            payer.cards -= 1;
            payer.secrets.iter_mut().for_each(|it| it.hand.retain(|&card| card != declaration.card));
            assert_eq!(view, expected);
        }
    }
    // The first lot is the Crysknife in one game and the Maula Pistol in the other.
    let [one, other] =
        [Hajr, Crysknife].map(|card| for_purchase(advanced().hand(Atreides, &[card]), Guild, Karama).paid());
    assert_ne!(one.state("stack"), other.state("stack"));
    assert!(Faction::ALL[1..].iter().all(|&faction| one.view(faction) == other.view(faction)));
}

// Case 46.
#[test]
fn windows_do_not_depend_on_who_holds_a_karama() {
    for asking in [Asking::Everything, Asking::Discreet] {
        let seen = |guilds: Card, harkonnens: Card| {
            let position = advanced().hand(Guild, &[guilds]).hand(Harkonnen, &[harkonnens]).worm_in("red_chasm");
            let position = position.forces(Fremen, "red_chasm:7", 2, 1).forces(Emperor, "carthag:11", 2, 1);
            let mut table = position.forces(Fremen, "carthag:11", 2, 1).start();
            table.game.set_asking(asking);
            let (others, mut views) = ([Atreides, BeneGesserit, Emperor, Fremen], Vec::new());
            while table.public().turn == 2 {
                views.push(others.map(|it| (table.view(it), table.options(it).to_vec())));
                table.idle();
            }
            assert_eq!(table.count(|it| matches!(it, Happening::Declared { .. })), 7);
            let told = |it| table.log.iter().filter_map(|fact| table.game.tell(fact, table.seat(it))).collect();
            let events: [Vec<Event>; 4] = others.map(told);
            (views, events)
        };
        let nobody = seen(Hajr, WeatherControl);
        assert!(nobody == seen(Karama, WeatherControl) && nobody == seen(Hajr, Karama));
    }
}
