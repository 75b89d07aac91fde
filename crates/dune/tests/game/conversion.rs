//! Cancelling a Worthless card's conversion (17.11).

use crate::table::*;
use crate::uses::{Declaration, against_income, for_payment, for_purchase, for_shipment};
use ResponseKind::{EmperorIncome, WorthlessKarama};

fn armed() -> Position {
    advanced().hand(Emperor, &[Karama])
}

fn cancelled(declaration: Declaration) -> Table {
    let mut table = declaration.round_trip();
    table.cancel(Emperor, WorthlessKarama);
    table
}

// Case 12.
#[test]
fn a_cancelled_conversion_reopens_the_older_window_with_its_passes() {
    let mut declaration = against_income(armed(), BeneGesserit, Baliset);
    declaration.table.play(Fremen, &[Pass]);
    let waiting = declaration.table.public().asked;
    let mut table = cancelled(declaration);
    assert_eq!(table.discards(), [Baliset, Karama]);
    assert_eq!((table.window(), table.public().asked), (Some(EmperorIncome), waiting));
    table.allow(EmperorIncome);
    assert_eq!(table.spice(Emperor), 14);
}

// Case 13.
#[test]
fn a_cancelled_conversion_leaves_a_shipment_or_an_auction_as_it_was() {
    let mut table = cancelled(for_shipment(armed(), BeneGesserit, Kulon, BeneGesserit));
    table.ship(BeneGesserit, "imperial_basin:10", troops(3));
    table.until(BeneGesserit, Decision::March);
    assert_eq!(table.purses(), [10, 4, 10, 10, 16, 10]);

    let table = cancelled(for_purchase(armed(), BeneGesserit, JubbaCloak));
    let auction = table.public().auction.unwrap();
    assert_eq!((auction.number, auction.bid), (1, Some((Atreides, 3))));
    assert_eq!((table.decision(BeneGesserit), table.hand(BeneGesserit)), (Some(Decision::Bid), vec![Shield, Snooper]));
}

// Case 14.
#[test]
fn a_cancelled_payment_is_asked_again_or_the_lot_is_auctioned_afresh() {
    let table = cancelled(for_payment(armed(), BeneGesserit, LaLaLa, 9));
    assert_eq!(table.options(BeneGesserit), [Accept]);
    let table = cancelled(for_payment(armed().hand(BeneGesserit, &[Kulon]), BeneGesserit, LaLaLa, 2));
    assert_eq!(table.options(BeneGesserit), [karama(Kulon, Use::AuctionPayment)]);

    let mut table = for_payment(armed(), BeneGesserit, LaLaLa, 2).round_trip();
    let lots = table.state("auction")["lots"].take();
    table.paid(Emperor, karama(Karama, Use::Cancel)).refuses_edit("every hand filled", |save| {
        let mut deck = save["state"]["deck"].as_array().unwrap().clone();
        // The deck is three cards short of that, so three lots are taken too.
        deck.extend(save["state"]["auction"]["lots"].as_array_mut().unwrap().drain(3..));
        save["state"]["auction"]["dealt"] = json!(3);
        for faction in Faction::ALL {
            save["state"]["players"][faction.id()]["hand"] = deck.drain(..faction.hand_limit()).collect();
        }
        save["state"]["deck"] = json!(deck);
    });
    table.cancel(Emperor, WorthlessKarama);
    assert_eq!(table.options(BeneGesserit), [Move::Forfeit]);
    table.play(BeneGesserit, &[Move::Forfeit]);
    let auction = table.view(BeneGesserit).auction.unwrap();
    assert_eq!((auction.number, auction.bid, auction.card, auction.passed), (1, None, None, Factions::NONE));
    assert_eq!((table.decision(Atreides), table.state("auction")["lots"].take()), (Some(Decision::Bid), lots));
    assert_eq!((table.spice(BeneGesserit), table.hand(BeneGesserit)), (2, vec![]));
}

// Case 15.
#[test]
fn a_second_conversion_cannot_start_during_the_first() {
    let table = against_income(advanced().hand(BeneGesserit, &[Kulon]), BeneGesserit, Baliset).round_trip();
    table.refuses(BeneGesserit, karama(Kulon, Use::Cancel), "17.11");
}
