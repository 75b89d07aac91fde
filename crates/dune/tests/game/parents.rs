//! Cancellations that resume a battle, a storm or a worm.

use crate::table::*;
use ResponseKind::{HarkonnenTraitor, StormPeek, StormProtection, WormAllyProtection, WormPlacement, WormSurvival};

const TUEKS: &str = "tueks_sietch:5";

fn armed() -> Position {
    advanced().hand(Harkonnen, &[Karama])
}

/// The plans are revealed, and the Guild has declined to call a traitor.
fn battle_with_a_traitor() -> Table {
    let position = advanced().forces(Emperor, TUEKS, 6, 0).forces(Guild, TUEKS, 5, 0).allies(Guild, Harkonnen);
    let mut table = position.traitor(Harkonnen, "caid").hand(Atreides, &[Karama]).start();
    table.seal(Emperor, plan("caid", 4, 4));
    table.seal(Guild, plan("staban_tuek", 2, 2));
    table.play(Guild, &[Pass]);
    table
}

fn assert_the_emperor_wins(mut table: Table) {
    table.end_turn();
    let table = table.before_collection();
    assert_eq!(table.count(|it| it == Happening::BattleEnds { winner: Some(Emperor), totals: Some([14, 14]) }), 1);
    assert_eq!((table.forces(Emperor, TUEKS), table.spice(Emperor)), (troops(2), 6));
    assert_eq!((table.forces(Guild, TUEKS), table.spice(Guild)), (troops(0), 8));
    assert!(!table.leader("caid").dead && !table.leader("staban_tuek").dead);
}

// Case 28.
#[test]
fn a_cancelled_traitor_leaves_the_battle_to_its_plans() {
    let mut table = battle_with_a_traitor();
    table.play(Emperor, &[Pass]);
    table.play(Harkonnen, &[Accept]);
    table.cancel(Atreides, HarkonnenTraitor);
    assert_the_emperor_wins(table);
}

// Case 29.
#[test]
fn a_battle_waits_for_the_other_traitor_calls_after_a_cancelled_one() {
    let mut table = battle_with_a_traitor();
    table.play(Harkonnen, &[Accept]);
    table.refuses_edit("the dial", |save| save["state"]["battle"]["sides"][0]["plan"]["dial"] = json!(11));
    table.cancel(Atreides, HarkonnenTraitor);
    assert_eq!(table.decision(Emperor), Some(Decision::CallTraitor { leader: leader("staban_tuek") }));
    assert_eq!(table.count(|it| matches!(it, Happening::BattleEnds { .. })), 0);
    assert_the_emperor_wins(table);
}

fn in_the_storms_path() -> Table {
    let mut table = armed().storm(18, 3).forces(Fremen, "cielago_south:2", 4, 1).start();
    table.until_window(StormProtection);
    table
}

fn arriving_in_the_storm() -> Table {
    // The storm takes two of the four on its way in.
    let mut table = armed().storm(14, 1).forces(Fremen, "the_great_flat:15", 4, 0).start();
    table.ship(Fremen, "the_great_flat:15", Forces::new(3, 1));
    table
}

fn worm_in_red_chasm() -> Table {
    let position = armed().forces(Fremen, "red_chasm:7", 3, 0).forces(Atreides, "red_chasm:7", 2, 0);
    let mut table = position.allies(Fremen, Atreides).worm_in("red_chasm").start();
    table.on(Fremen, Decision::SpareAlly { territory: land("red_chasm") }, &[Accept]);
    table
}

fn second_worm() -> Table {
    let position = armed().forces(Guild, "old_gap:10", 2, 0).set("spice", json!([["old_gap:10", 6]]));
    let mut table = position.blows(&["worm"]).worm_in("red_chasm").start();
    table.on(Fremen, Decision::SendWorm, &[Move::Territory(land("old_gap"))]);
    table
}

fn called_worm() -> Table {
    let mut table = armed().hand(Fremen, &[Karama]).forces(Fremen, "old_gap:10", 3, 0).start();
    table.on(Fremen, Decision::Interlude { moment: Moment::Blow }, &[Move::Power(Power::Worm(land("old_gap")))]);
    table
}

/// Plays out the phase, in which each pile must have had one blow, and there must have been one Nexus and no more.
fn assert_the_blow_resumes(table: &mut Table) {
    table.until_phase(Phase::Charity);
    assert_eq!(table.count(|it| matches!(it, Happening::Blow { .. })), 2);
    assert_eq!(table.count(|it| it == Happening::Nexus), 1);
}

// Case 33.
#[test]
fn without_protection_the_storm_kills_all_the_fremen_in_its_path() {
    let mut table = in_the_storms_path();
    let mut allowed = table.clone();
    table.cancel(Harkonnen, StormProtection);
    assert_eq!((table.player(Fremen).tanks, table.public().storm), (Forces::new(4, 1), Some(3)));
    assert_eq!(table.declared(StormPeek), 1);
    allowed.until_window(StormPeek);
    assert_eq!(
        (table.state("chance"), table.state("storm_card")),
        (allowed.state("chance"), allowed.state("storm_card"))
    );
}

// Case 34.
#[test]
fn without_protection_only_the_arriving_fremen_die() {
    let mut table = arriving_in_the_storm();
    let tanks = table.player(Fremen).tanks;
    table.cancel(Harkonnen, StormProtection);
    assert_eq!(table.forces(Fremen, "the_great_flat:15"), troops(2));
    assert_eq!(table.player(Fremen).tanks, tanks + Forces::new(3, 1));
}

// Case 35.
#[test]
fn the_fremen_and_their_ally_face_a_worm_in_separate_windows() {
    let ride = Decision::Ride { territory: land("red_chasm") };
    for (kind, left, rides) in [(WormAllyProtection, [3, 0], true), (WormSurvival, [0, 2], false)] {
        let mut table = worm_in_red_chasm();
        table.cancel(Harkonnen, kind);
        table.idle_until(|table| table.decision(Fremen) == Some(ride) || table.public().phase == Phase::Charity);
        assert_eq!(table.decision(Fremen) == Some(ride), rides);
        assert_eq!([Fremen, Atreides].map(|it| table.forces(it, "red_chasm:7")), left.map(troops));
        assert_the_blow_resumes(&mut table);
    }
}

// Case 36.
#[test]
fn a_blow_resumes_after_a_cancelled_placement_or_a_called_worm() {
    let mut table = second_worm();
    table.cancel(Harkonnen, WormPlacement);
    assert_the_blow_resumes(&mut table);
    assert_eq!(table.forces(Guild, "old_gap:10"), troops(2));
    assert!(table.public().spice.contains(&(at("old_gap:10"), 6)));

    let mut table = called_worm();
    let deck = table.state("spice_deck");
    table.cancel(Harkonnen, WormSurvival);
    assert_eq!((table.player(Fremen).tanks, table.state("spice_deck")), (troops(3), deck));
    assert_eq!(table.decision(Fremen), Some(Decision::Interlude { moment: Moment::Blow }));
    assert_the_blow_resumes(&mut table);
}

// Case 37.
#[test]
fn a_window_with_the_wrong_storm_or_worm_is_refused() {
    let with_cost_frame = |table: Table| [table.paid(Harkonnen, karama(Karama, Use::Cancel)), table];
    let (sweep, arrival) = (in_the_storms_path(), arriving_in_the_storm());
    for (table, other) in [(&sweep, &arrival), (&arrival, &sweep)] {
        let theirs = other.state("stack").as_array().unwrap().clone();
        let depth = table.state("stack").as_array().unwrap().len();
        for table in with_cost_frame(table.clone()) {
            for (what, back) in [("the window", 1), ("the parent", 2)] {
                table.refuses_edit(what, |save| {
                    save["state"]["stack"][depth - back] = theirs[theirs.len() - back].clone()
                });
            }
        }
    }
    for table in with_cost_frame(arrival) {
        table.refuses_edit("the Fedaykin", |save| {
            frame(save, "arrival")["forces"]["elite"] = json!(2);
            frame(save, "window")["response"]["of"]["arrival"]["forces"]["elite"] = json!(2);
        });
    }
    let mut survival = worm_in_red_chasm();
    survival.until_window(WormSurvival);
    for table in [worm_in_red_chasm(), survival, second_worm(), called_worm()].into_iter().flat_map(with_cost_frame) {
        table.refuses_edit("the worm", |save| frame(save, "worm")["territory"] = json!("basin"));
        table.refuses_edit("the window", |save| frame(save, "window")["response"]["of"]["territory"] = json!("basin"));
    }
}
