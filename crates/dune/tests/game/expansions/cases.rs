//! The Karama contract's cases that need an expansion.

use ResponseKind::*;

use super::responses::{audited, retaining};
use super::*;

const TUEKS: &str = "tueks_sietch:5";

fn cancel(card: Card) -> Move {
    karama(card, Use::Cancel)
}

/// The kinds of frame on the stack after each step, with a save at each, until somebody is asked.
fn stacks_while_draining(table: &mut Table) -> Vec<Vec<String>> {
    let mut stacks = Vec::new();
    loop {
        table.reload();
        let frames = table.state("stack");
        stacks.push(frames.as_array().unwrap().iter().flat_map(|it| it.as_object().unwrap().keys().cloned()).collect());
        if !table.game.step(Some(&mut |_: &Dune, fact: &Fact| table.log.push(*fact))) {
            return stacks;
        }
    }
}

/// Checks that one cleanup frame comes, and only after the cost frame has gone.
#[track_caller]
fn drains_through_a_cleanup(table: &mut Table) {
    let stacks = stacks_while_draining(table);
    let steps_with =
        |kind| (0..stacks.len()).filter(|&step| stacks[step].iter().any(|it| it == kind)).collect::<Vec<_>>();
    assert_eq!((steps_with("cost"), steps_with("cleanup").len()), (vec![0], 1));
    assert_ne!(steps_with("cleanup"), [0]);
}

fn declaring_cache(position: impl FnOnce(Position) -> Position) -> Table {
    let mut table =
        position(with(&[Richese, BeneGesserit, Guild]).hand(Guild, &[Karama]).hand(BeneGesserit, &[Baliset])).start();
    table.declare(Richese, Occasion::Cache, Response::RicheseAuction { first: true });
    table
}

// Case 16.
#[test]
fn an_unsettled_cache_auction_cannot_be_cancelled_with_either_form_of_card() {
    let table = declaring_cache(|it| it.unsettled("cancelled_cache"));
    table.refuses(Guild, cancel(Karama), "26.2");
    table.refuses(BeneGesserit, cancel(Baliset), "26.2");
    assert_eq!((table.options(Guild), table.discards()), (&[Pass][..], vec![]));
}

// Case 17.
#[test]
fn a_printed_karama_undoes_a_saved_conversion_aimed_at_an_unsettled_cache_auction() {
    let mut table = declaring_cache(|it| it);
    let window = frame(&mut table.game.save(), "window").take();
    let mut paid = table.paid(BeneGesserit, cancel(Baliset));
    table.round_trip(BeneGesserit, Baliset, Use::Cancel);
    let house = HouseRules::leaving_unsettled(["cancelled_cache"]).unwrap();
    table.setup = table.setup.with_house_rules(house);
    paid.setup = table.setup;
    paid.refuses_state("has not settled", |state| state["house"] = json!(house));

    let mut table = table.edited(|state| state["house"] = json!(house));
    let mut unopposed = table.clone();
    table.cancel(Guild, WorthlessKarama);
    assert_eq!((frame(&mut table.game.save(), "window").take(), table.discards()), (window, vec![Baliset, Karama]));
    unopposed.allow(WorthlessKarama);
    assert_eq!(unopposed.window(), Some(RicheseAuction));
}

// Case 19.
#[test]
fn a_free_lot_stays_free_through_the_ixian_replacement_and_the_bonus() {
    let position = with(&[Harkonnen, Ixians, Emperor]).allies(Harkonnen, Ixians);
    let mut table = position.hand(Harkonnen, &[Karama, Shield, Snooper]).start();
    table.until(Harkonnen, Decision::Bid);
    let lot = table.state("auction")["lots"][0].take();
    let mut moves = vec![(Harkonnen, karama(Karama, Use::Purchase)), (Harkonnen, Move::Declare(Response::IxAllyCard))];
    moves.extend([Harkonnen, Emperor, Ixians, Emperor].map(|faction| (faction, Pass)));
    for (faction, choice) in moves {
        table.commit(faction, choice);
        stacks_while_draining(&mut table);
    }
    assert_eq!((table.hand(Harkonnen).len(), json!(table.discards())), (4, json!([Karama, lot])));
    assert_eq!((table.purses(), table.declared(EmperorIncome), table.declared(HarkonnenBonus)), (vec![10; 3], 0, 1));
}

// Case 21.
#[test]
fn a_black_market_sale_is_paid_once_when_the_replacement_is_cancelled() {
    let position = with(&[Richese, Emperor, Ixians, Guild]).allies(Emperor, Ixians);
    let mut table = position.hand(Guild, &[Karama]).hand(Richese, &[Kulon]).start();
    table.black_market(Style::Open, Kulon);
    table.play(Emperor, &[Move::Bid(4)]);
    table.declare(Emperor, Occasion::Won { buyer: Emperor }, Response::IxAllyCard);
    table.cancel(Guild, IxAllyCard);
    assert_eq!((table.spice(Emperor), table.hand(Emperor), table.spice(Richese)), (6, vec![Kulon], 14));
}

/// The Guild, with 2 spice and 2 more pledged, has bought the card that the Atreides would look at.
fn sold_before_the_look() -> Table {
    let position = with(&[Richese, Atreides, BeneGesserit, Emperor, Guild]).allies(Emperor, Guild).spice(Guild, 2);
    let mut table = position.hand(Emperor, &[Karama]).hand(BeneGesserit, &[Baliset]).hand(Richese, &[Lasgun]).start();
    table.as_it_opens(Phase::Bidding, Emperor, &[Move::Pledge(2)]);
    table.black_market(Style::Open, Lasgun);
    table.edited(|state| {
        state["richese"]["lot"]["bid"] = json!([Guild, 4]);
        state["richese"]["lot"]["waiting"] = json!([]);
    })
}

// Case 22.
#[test]
fn the_look_at_a_sold_black_market_lot_is_cancelled_only_if_it_can_be_settled() {
    let table = sold_before_the_look();
    table.refuses_state("have no such lot", |state| {
        state["richese"]["lot"] = Value::Null;
        state["players"]["richese"]["hand"] = json!([Lasgun]);
    });
    let cause = "may not bid, or cannot pay";
    table.refuses_state(cause, |state| {
        state["players"]["guild"]["hand"] = list(&mut state["deck"]).drain(..4).collect()
    });
    table.refuses_state(cause, |state| state["richese"]["lot"]["bid"] = json!([Richese, 4]));
    for (faction, field) in [("guild", "spice"), ("emperor", "pledge")] {
        table.refuses_state(cause, |state| {
            state["players"][faction][field] = json!(1);
            state["players"]["atreides"]["spice"] = json!(11);
        });
    }
    for (actor, card) in [(Emperor, Karama), (BeneGesserit, Baliset)] {
        let mut table = table.clone();
        table.round_trip(actor, card, Use::Cancel);
        table.until(Richese, Decision::Offer { occasion: Occasion::Cache });
        assert_eq!((table.hand(Guild), table.purses()), (vec![Lasgun], vec![10, 10, 8, 0, 14]));
        assert_eq!(table.sights(Atreides), []);
    }
}

/// The Black Market's window, and then that of the look at a card for which nobody has room.
fn black_market_windows(cache: usize) -> [Table; 2] {
    let position = with(&[Richese, Atreides, Guild]).unsettled("empty_cache").cache_of(cache).hand(Richese, &[Lasgun]);
    let mut table = position.hand(Atreides, &[Shield; 4]).hand(Guild, &[Karama, Snooper, Snooper, Snooper]).start();
    let mut declared = table.clone();
    declared.declare(Richese, Occasion::BlackMarket, Response::RicheseBlackMarket);
    table.black_market(Style::Open, Lasgun);
    assert_eq!(table.window(), Some(AtreidesAuction));
    [declared, table]
}

// Case 23.
#[test]
fn an_unsettled_empty_cache_refuses_the_cancellations_that_lead_to_it() {
    black_market_windows(0).iter().for_each(|table| table.refuses(Guild, cancel(Karama), "26.5"));
    for mut table in black_market_windows(1) {
        table.round_trip(Guild, Karama, Use::Cancel);
        assert_eq!(
            (table.hand(Richese), table.decision(Richese)),
            (vec![Lasgun], Some(Decision::Offer { occasion: Occasion::Cache }))
        );
    }
}

// Case 24.
#[test]
fn a_cancelled_retention_discards_both_cards_in_a_frame_of_their_own() {
    let table = retaining();
    let mut paid = table.paid(Guild, cancel(Karama));
    drains_through_a_cleanup(&mut paid);
    assert_eq!((paid.hand(Emperor), paid.discards()), (vec![], vec![Karama, Crysknife, Shield]));
    for card in [Crysknife, Shield] {
        table.refuses_state("not in its hand", |state| {
            let card = take(&mut state["players"]["emperor"]["hand"], &json!(card));
            list(&mut state["deck"]).push(card);
        });
        table.refuses_state("not in its hand", |state| {
            list(&mut state["sequel"]["played"]).push(json!([Emperor, card]))
        });
        table.refuses_state("appeared or vanished", |state| {
            list(&mut state["players"]["emperor"]["hand"]).push(json!(card))
        });
    }
}

/// The Guild flies 4 forces in with CHOAM, which answers with Baliset.
fn challenged(position: Position, from: &str, to: &str) -> Table {
    let position = position.hand(Guild, &[Ornithopter]).hand(Choam, &[Baliset]).hand(Emperor, &[Karama]);
    let mut table = position.forces(Guild, from, 4, 0).forces(Choam, to, 1, 0).start();
    table.on(Guild, Decision::March, &[Move::Play(Play::Ornithopter { far: true })]);
    table.travel(Guild, Way::March, at(from).territory().id(), to, troops(4));
    table.declare(Choam, Occasion::March { mover: Guild }, trick(Trick::Baliset { mover: Guild }));
    table
}

fn flight_to_the_basin() -> Table {
    challenged(with(&[Guild, Emperor, Choam, Richese]), TUEKS, "imperial_basin:9")
}

// Case 25.
#[test]
fn a_cancelled_baliset_lets_the_last_ornithopter_move_arrive_before_its_card_is_discarded() {
    let mut table = flight_to_the_basin().paid(Emperor, cancel(Karama));
    drains_through_a_cleanup(&mut table);
    assert_eq!(
        (table.forces(Guild, "imperial_basin:9"), table.count(|it| matches!(it, Happening::Travelled { .. }))),
        (troops(4), 1)
    );
    assert_eq!((table.hand(Choam), table.discards()), (vec![Baliset], vec![Karama, Ornithopter]));
}

// Case 26.
#[test]
fn a_cancelled_baliset_may_end_in_no_move() {
    let mut table = flight_to_the_basin().edited(|state| {
        state["players"]["guild"]["groups"] = json!([]);
        state["players"]["guild"]["tanks"] = json!(troops(4));
    });
    table.round_trip(Emperor, Karama, Use::Cancel);
    assert_eq!(
        (table.player(Guild).groups, table.discards(), table.decision(Guild)),
        (vec![], vec![Karama], Some(Decision::March))
    );
}

fn flight_into_tokens(position: impl FnOnce(Position) -> Position) -> Table {
    let tokens = with(&[Guild, Emperor, Choam, Richese, Ecaz, Moritani])
        .ambassador(Emperor, "arrakeen")
        .terror(Terror::Robbery, "arrakeen");
    challenged(position(tokens), "shield_wall:9", "arrakeen:10")
}

// Case 27.
#[test]
fn an_unsettled_order_of_tokens_refuses_the_cancellation_that_would_meet_both() {
    flight_into_tokens(|it| it.unsettled("arrival_order")).refuses(Emperor, cancel(Karama), "8.8");
    let mut table = flight_into_tokens(|it| it);
    table.round_trip(Emperor, Karama, Use::Cancel);
    assert_eq!(table.decision(Ecaz), Some(Decision::Ambassador { token: Emperor, entrant: Guild }));
    table.play(Ecaz, &[Pass]);
    assert_eq!(table.decision(Moritani), Some(Decision::Terror { entrant: Guild, territory: Territory::ARRAKEEN }));
    let alone =
        with(&[Guild, Emperor, Choam, Richese, Ecaz]).ambassador(Emperor, "arrakeen").unsettled("arrival_order");
    assert!(challenged(alone, "shield_wall:9", "arrakeen:10").preflight(Emperor, cancel(Karama)).is_ok());
}

fn betrayed_under_a_stone_burner() -> Table {
    let position = with(&[Emperor, Guild, Harkonnen, Choam, Richese, Moritani])
        .allies(Guild, Harkonnen)
        .traitor(Harkonnen, "caid");
    let mut table =
        position.hand(Emperor, &[Karama, StoneBurner]).forces(Emperor, TUEKS, 6, 0).forces(Guild, TUEKS, 5, 0).start();
    table.battle([(Emperor, armed(plan("caid", 2, 2), Some(StoneBurner), None)), (Guild, plan("staban_tuek", 2, 2))]);
    table.on(Harkonnen, Decision::CallTraitor { leader: leader("caid") }, &[Accept]);
    table
}

// Case 30.
#[test]
fn an_allys_traitor_is_cancelled_only_if_the_battle_can_be_resolved() {
    let mut table = betrayed_under_a_stone_burner();
    table.refuses_state("`window` frame does not fit", |state| state["battle"]["sides"][0]["lethal"] = Value::Null);
    table.refuses_state("nobody to finish", |state| state["sequel"] = json!({ "audit": 2 }));
    table.refuses_state("nobody to finish", |state| state["sequel"] = json!({ "retention": true }));
    table.cancel(Emperor, HarkonnenTraitor);
    assert_eq!(table.result(), (Some(Emperor), Some([4, 3])));
}

// Case 31.
#[test]
fn a_cancelled_audit_drains_with_no_card_seen_and_no_spice_paid() {
    let mut table = audited();
    let (purses, told) = (table.purses(), table.log.len());
    table.cancel(Guild, ChoamAudit);
    assert!(table.log[told..].iter().all(|fact| fact.audience.is_none()));
    assert_eq!(table.after_battles().purses(), purses);
}

fn short_of_the_usual_price() -> Table {
    let mut table = with(&[Choam, Guild]).hand(Guild, &[Karama]).spice(Choam, 0).tanks(Choam, 3, 0).start();
    table.win_lot(Choam, 1);
    table.revive(Choam, forces_back(3));
    table
}

// Case 32.
#[test]
fn a_cancelled_choam_revival_may_end_in_no_revival() {
    let mut table = short_of_the_usual_price();
    table.cancel(Guild, ChoamRevival);
    assert_eq!((table.spice(Choam), table.player(Choam).tanks, table.discards()), (3, troops(3), vec![Karama]));
}

// Case 44. `round_trip` and `refuses` make the same check of the rest.
#[test]
fn an_expansions_preflight_gives_one_answer_and_changes_nothing() {
    let [market, look] = black_market_windows(0);
    for (table, actor, is_accepted) in [
        (declaring_cache(|it| it.unsettled("cancelled_cache")), Guild, false),
        (sold_before_the_look(), Emperor, true),
        (market, Guild, false),
        (look, Guild, false),
        (retaining(), Guild, true),
        (flight_to_the_basin(), Emperor, true),
        (flight_into_tokens(|it| it.unsettled("arrival_order")), Emperor, false),
        (betrayed_under_a_stone_burner(), Emperor, true),
        (audited(), Guild, true),
        (short_of_the_usual_price(), Guild, true),
    ] {
        assert_eq!(table.preflight(actor, cancel(Karama)).is_ok(), is_accepted);
    }
}

// Case 47.
#[test]
fn what_follows_a_cost_frame_does_not_depend_on_who_holds_semuta_drug() {
    for asking in [Asking::Everything, Asking::Discreet] {
        let seen = |emperors: Card, fremens: Card| {
            let position = with(&[Atreides, Guild, Emperor, Fremen, Richese])
                .player(Richese, "power_used", json!(true))
                .cache_of(0);
            let mut position = position.hand(Guild, &[Karama]);
            for (faction, card) in [(Emperor, emperors), (Fremen, fremens)] {
                let card = take(&mut position.state["removed"], &json!(card));
                position = position.player(faction, "hand", json!([card]));
            }
            let mut table = position.start();
            table.game.set_asking(asking);
            table.until_window(AtreidesAuction);
            table.commit(Guild, cancel(Karama));
            let mut views = Vec::new();
            while table.public().turn == 2 {
                views.push([Atreides, Guild, Richese].map(|it| (table.view(it), table.options(it).to_vec())));
                if table.game.is_at_cost_frame() { table.settle() } else { table.idle() }
            }
            (views, table.log)
        };
        let nobody = seen(MirrorWeapon, StoneBurner);
        assert!(nobody == seen(SemutaDrug, StoneBurner) && nobody == seen(MirrorWeapon, SemutaDrug));
    }
}
