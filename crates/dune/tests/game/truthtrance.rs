//! Questions of fact, and promises about battle plans (15).

use crate::battles::facing;
use crate::table::*;

const YES: Move = Move::Answer(Answer::Yes);
const NO: Move = Move::Answer(Answer::No);

fn asked_of_plan(position: Position, claim: Claim) -> Table {
    let mut table = facing(position, Emperor, Guild).hand(Emperor, &[Truthtrance]).start();
    let question = [Move::Truthtrance(Guild), Move::Topic(Topic::Plan), Move::Claim(claim)];
    table.on(Emperor, Decision::Interlude { moment: Moment::Battle }, &question);
    table
}

#[test]
fn a_fact_has_one_answer() {
    let position = basic().hand(Guild, &[Truthtrance]).hand(BeneGesserit, &[Chaumas]).traitor(BeneGesserit, "caid");
    let table = position.set("prediction", json!({ "faction": Fremen, "turn": 4 })).start();
    for (topic, truth, falsehood) in [
        (Topic::Cards, Claim::Holds(Chaumas), Claim::Holds(Chaumurky)),
        (Topic::Cards, Claim::HoldsClass(Class::PoisonWeapon), Claim::HoldsClass(Class::Worthless)),
        (Topic::Traitors, Claim::HasTraitor(leader("caid")), Claim::HasTraitor(leader("alia"))),
        (Topic::Spice, Claim::SpiceAtLeast(10), Claim::SpiceAtLeast(11)),
        (Topic::Spice, Claim::SpiceAtMost(10), Claim::SpiceAtMost(9)),
        (Topic::Prediction, Claim::PredictedFaction(Fremen), Claim::PredictedFaction(Guild)),
        (Topic::Prediction, Claim::PredictedTurn(4), Claim::PredictedTurn(5)),
    ] {
        let [truth, falsehood] = [truth, falsehood].map(|claim| vec![Move::Topic(topic), Move::Claim(claim)]);
        let joined = |connective| [truth.clone(), vec![Move::Join(connective)], falsehood.clone()].concat();
        let [and, or] = [Connective::And, Connective::Or].map(joined);
        for (question, answer) in [(truth, YES), (falsehood, NO), (and, NO), (or, YES)] {
            let mut table = table.clone();
            table.play(Guild, &[&[Move::Truthtrance(BeneGesserit)], &question[..], &[Accept]].concat());
            assert_eq!(table.options(BeneGesserit), [answer]);
            table.play(BeneGesserit, &[answer]);
            assert_eq!(table.discards(), [Truthtrance]);
        }
    }
}

#[test]
fn the_asker_keeps_the_card_if_the_answer_cannot_be_known() {
    let mut table = basic().hand(Guild, &[Truthtrance]).start();
    table.play(Guild, &[Move::Truthtrance(Fremen), Move::Topic(Topic::Spoken)]);
    table.play(Fremen, &[Move::Answer(Answer::Unknown)]);
    assert_eq!(table.hand(Guild), [Truthtrance]);
}

#[test]
fn a_promise_about_a_plan_binds_either_way() {
    for (answer, defense) in [(YES, Some(Shield)), (NO, None)] {
        let mut table = asked_of_plan(basic().hand(Guild, &[Shield]), Claim::Plays(Shield));
        table.play(Guild, &[answer]);
        table.until(Guild, Decision::Plan { element: Element::Defense });
        assert_eq!(table.options(Guild), [Move::Plan(Part::Defense(defense))]);
        table.end_turn();
        assert_eq!(table.count(|it| matches!(it, Happening::PromiseKept { .. })), 1);
    }
}

#[test]
fn only_what_can_be_kept_is_promised() {
    asked_of_plan(basic(), Claim::Plays(Shield)).refuses(Guild, YES, "15.1");
    asked_of_plan(advanced().spice(Guild, 2), Claim::DialsAtLeast(8)).refuses(Guild, YES, "15.1");
    let staban = Claim::Fields(Commander::Leader(leader("staban_tuek")));
    asked_of_plan(basic().dead(&["staban_tuek"], 1), staban).refuses(Guild, YES, "15.1");

    let mut table = asked_of_plan(basic().dead(&["staban_tuek"], 1).hand(Guild, &[TleilaxuGhola]), staban);
    table.play(Guild, &[YES]);
    table.until_plan(Guild);
    assert_eq!(table.options(Guild), [Move::Ghola(Revival::Leader(leader("staban_tuek")))]);
}

#[test]
fn spice_promised_in_support_cannot_go_on_a_bribe() {
    let mut table = asked_of_plan(advanced().spice(Guild, 5), Claim::SupportsAtLeast(4));
    table.play(Guild, &[YES, Move::Bribe, Move::Faction(Fremen)]);
    table.refuses(Guild, Move::Amount(2), "15.7");
    assert_eq!(table.options(Guild), [Move::Amount(1)]);
}
