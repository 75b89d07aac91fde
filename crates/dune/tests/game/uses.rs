//! The four uses of a Karama in both card forms, and what binds a payment to its opportunity.

use crate::table::*;
use ResponseKind::{EmperorIncome, HarkonnenBonus, HarkonnenTraitor, WorthlessKarama};

/// A table at which a card is about to be spent.
pub struct Declaration {
    pub table: Table,
    pub actor: Faction,
    pub card: Card,
    pub spent_on: Use,
}

impl Declaration {
    pub fn choice(&self) -> Move {
        karama(self.card, self.spent_on)
    }

    pub fn paid(&self) -> Table {
        self.table.paid(self.actor, self.choice())
    }

    pub fn round_trip(mut self) -> Table {
        self.table.round_trip(self.actor, self.card, self.spent_on);
        self.table
    }

    /// Goes on through a save in the conversion's window.
    fn converted(self) -> Table {
        let mut table = self.round_trip();
        assert_eq!(table.window(), Some(WorthlessKarama));
        table.reload();
        table.allow(WorthlessKarama);
        table
    }
}

/// The Atreides have paid 4 for the first lot.
pub fn against_income(position: Position, actor: Faction, card: Card) -> Declaration {
    let mut table = position.hand(actor, &[card]).start();
    table.win_lot(Atreides, 4);
    table.play(Atreides, &[Accept]);
    Declaration { table, actor, card, spent_on: Use::Cancel }
}

pub fn for_shipment(position: Position, actor: Faction, card: Card, recipient: Faction) -> Declaration {
    let mut table = position.hand(actor, &[card]).start();
    table.idle_until(|table| table.public().active == Some(recipient) && table.decision(actor).is_some());
    Declaration { table, actor, card, spent_on: Use::Shipment(recipient) }
}

/// The Atreides have bid 3, and the actor holds three cards.
pub fn for_purchase(position: Position, actor: Faction, card: Card) -> Declaration {
    let mut table = position.hand(actor, &[card, Shield, Snooper]).start();
    table.on(Atreides, Decision::Bid, &[Move::Bid(3)]);
    table.until(actor, Decision::Bid);
    Declaration { table, actor, card, spent_on: Use::Purchase }
}

/// The actor has won the first lot for 9.
pub fn for_payment(position: Position, actor: Faction, card: Card, spice: u16) -> Declaration {
    let charity = if actor == BeneGesserit { 2 } else { 0 };
    let mut table = position.hand(actor, &[card]).spice(actor, spice - charity).start();
    table.win_lot(actor, 9);
    Declaration { table, actor, card, spent_on: Use::AuctionPayment }
}

/// Those of cases 1 to 8.
pub fn declarations() -> [Declaration; 8] {
    [
        against_income(advanced(), Guild, Karama),
        against_income(advanced(), BeneGesserit, Baliset),
        for_shipment(advanced(), Atreides, Karama, Emperor),
        for_shipment(advanced(), BeneGesserit, Kulon, BeneGesserit),
        for_purchase(advanced(), Guild, Karama),
        for_purchase(advanced(), BeneGesserit, JubbaCloak),
        for_payment(advanced(), Fremen, Karama, 2),
        for_payment(advanced(), BeneGesserit, LaLaLa, 2),
    ]
}

fn lot_number(table: &Table) -> u8 {
    table.public().auction.unwrap().number
}

// Case 1.
#[test]
fn a_karama_sends_the_emperors_income_to_the_bank() {
    let table = against_income(advanced(), Guild, Karama).round_trip();
    assert_eq!(table.purses(), [6, 10, 10, 10, 10, 10]);
    assert_eq!((table.hand(Atreides), table.hand(Guild)), (vec![Crysknife], vec![]));
    assert_eq!((table.discards(), lot_number(&table)), (vec![Karama], 2));
}

// Case 2.
#[test]
fn a_worthless_card_sends_the_emperors_income_to_the_bank() {
    let table = against_income(advanced(), BeneGesserit, Baliset).converted();
    assert_eq!(table.purses(), [6, 10, 10, 10, 10, 10]);
    assert_eq!((table.hand(Atreides), table.hand(BeneGesserit)), (vec![Crysknife], vec![]));
    assert_eq!((table.discards(), lot_number(&table)), (vec![Baliset], 2));
}

// Case 3.
#[test]
fn a_karama_halves_another_players_shipment_and_the_bank_is_paid() {
    let mut table = for_shipment(advanced(), Atreides, Karama, Emperor).round_trip();
    assert!(table.public().karama_rate && table.player(Emperor).groups.is_empty());
    assert_eq!(table.purses(), [10; 6]);
    table.ship(Emperor, "habbanya_sietch:17", troops(5));
    table.until(Emperor, Decision::March);
    assert_eq!(table.forces(Emperor, "habbanya_sietch:17"), troops(5));
    assert_eq!(table.purses(), [10, 10, 7, 10, 10, 10]);
}

// Case 4.
#[test]
fn a_worthless_card_halves_its_owners_shipment() {
    let mut table = for_shipment(advanced(), BeneGesserit, Kulon, BeneGesserit).converted();
    table.ship(BeneGesserit, "imperial_basin:10", troops(3));
    table.until(BeneGesserit, Decision::March);
    assert_eq!(table.forces(BeneGesserit, "imperial_basin:10"), troops(3));
    assert_eq!(table.purses(), [10, 7, 10, 10, 10, 10]);
}

// Case 5.
#[test]
fn a_karama_takes_the_lot_over_a_standing_bid() {
    let table = for_purchase(advanced(), Guild, Karama).round_trip();
    assert_eq!(table.hand(Guild), [Crysknife, Shield, Snooper]);
    assert_eq!(table.purses(), [10; 6]);
    assert_eq!((table.declared(EmperorIncome), lot_number(&table)), (0, 2));
}

// Case 6.
#[test]
fn a_lot_stays_unsold_and_hidden_until_the_conversion_is_allowed() {
    let mut table = for_purchase(advanced(), BeneGesserit, JubbaCloak).round_trip();
    let auction = table.view(BeneGesserit).auction.unwrap();
    assert_eq!((auction.number, auction.card, auction.bid), (1, None, Some((Atreides, 3))));
    assert_eq!(table.hand(BeneGesserit), [Shield, Snooper]);
    table.reload();
    table.allow(WorthlessKarama);
    assert_eq!(table.hand(BeneGesserit), [Crysknife, Shield, Snooper]);
    assert_eq!((table.purses(), table.declared(EmperorIncome)), (vec![10; 6], 0));
}

// Case 7.
#[test]
fn a_karama_pays_a_bid_beyond_the_winners_means() {
    let declaration = for_payment(advanced(), Fremen, Karama, 2);
    assert_eq!(declaration.table.options(Fremen), [declaration.choice()]);
    let table = declaration.round_trip();
    assert_eq!((table.hand(Fremen), table.purses()), (vec![Crysknife], vec![10, 10, 10, 2, 10, 10]));
}

// Case 8.
#[test]
fn a_worthless_card_pays_a_bid_beyond_the_winners_means() {
    let table = for_payment(advanced(), BeneGesserit, LaLaLa, 2).converted();
    assert_eq!((table.hand(BeneGesserit), table.purses()), (vec![Crysknife], vec![10, 2, 10, 10, 10, 10]));
}

// Case 9.
#[test]
fn an_edited_cost_frame_is_refused() {
    for declaration in declarations() {
        let table = declaration.paid();
        let mut edits = vec![
            ("/card", json!(TripToGamont)),
            ("/card", json!(if declaration.card == Karama { Baliset } else { Karama })),
            ("/actor", json!(Harkonnen)),
            ("/opportunity/parent", json!("phase")),
            ("/opportunity/turn", json!(3)),
            ("/opportunity/phase", json!("battle")),
        ];
        table.refuses_edit("the game's turn", |save| save["state"]["turn"] = json!(3));
        match declaration.spent_on {
            Use::Cancel => {
                let bonus = json!(Response::HarkonnenBonus);
                table.refuses_edit("the window", |save| frame(save, "window")["response"] = bonus.clone());
                table.refuses_edit("the passes", |save| frame(save, "window")["waiting"] = json!([declaration.actor]));
                table.refuses_edit("the buyer", |save| frame(save, "sale")["buyer"] = json!(Fremen));
                edits.extend([("/bound/window/response", bonus), ("/opportunity/parent/sale/number", json!(2))]);
            }
            Use::Shipment(_) => edits.push(("/spent_on/shipment", json!(Harkonnen))),
            Use::Purchase | Use::AuctionPayment => {
                table.refuses_edit("the lots", |save| {
                    save["state"]["auction"]["lots"].as_array_mut().unwrap().swap(0, 1)
                });
                edits.extend([("/bound/lot", json!(Lasgun)), ("/opportunity/parent/lot/number", json!(2))]);
            }
        }
        for (path, value) in edits {
            table.refuses_edit(path, |save| *frame(save, "cost").pointer_mut(path).unwrap() = value);
        }
    }
}

// Case 10, as far as it does not need a store.
#[test]
fn a_declaration_is_taken_once_and_its_frame_drains_once() {
    for declaration in declarations() {
        let mut paid = declaration.paid();
        paid.refuses(declaration.actor, declaration.choice(), "14.1");
        paid.log.clear();
        let [mut one, other] = [(); 2].map(|()| {
            let mut worker = paid.clone();
            worker.reload();
            worker.settle();
            worker
        });
        assert!(!one.game.is_at_cost_frame() && !one.game.step(None));
        assert!(one.game == other.game);
        assert_eq!((&one.log, one.discards()), (&other.log, vec![declaration.card]));
    }
}

// Case 10: only the frame stands in the way of a holder of two Karamas.
#[test]
fn a_second_karama_cannot_repeat_a_declaration_at_its_cost_frame() {
    let spare = |actor| advanced().hand(actor, &[Karama]);
    for (declaration, rule) in [
        (against_income(spare(Guild), Guild, Karama), "14.2"),
        (for_shipment(spare(Atreides), Atreides, Karama, Emperor), "13.10"),
        (for_payment(spare(Fremen), Fremen, Karama, 2), "14.5"),
    ] {
        declaration.paid().refuses(declaration.actor, declaration.choice(), rule);
    }
}

// Case 11.
#[test]
fn a_karama_out_of_place_is_refused() {
    against_income(advanced(), Emperor, Karama).table.refuses(Emperor, karama(Karama, Use::Cancel), "14.2");

    let rate = karama(Karama, Use::Shipment(Emperor));
    let mut table = for_shipment(advanced().hand(Emperor, &[Karama]), Atreides, Karama, Emperor).table;
    table.refuses(Atreides, karama(Karama, Use::Shipment(Harkonnen)), "14.3");
    let mut halved = table.clone();
    halved.play(Atreides, &[rate]);
    halved.until(Emperor, Decision::Ship);
    halved.refuses(Emperor, rate, "14.3");
    table.ship(Emperor, "carthag:11", troops(1));
    table.until(Emperor, Decision::March);
    table.refuses(Emperor, rate, "14.3");

    let mut table = advanced().hand(Guild, &[Karama, Shield, Snooper, Hajr]).start();
    table.until(Fremen, Decision::Bid);
    table.refuses(Guild, karama(Karama, Use::Purchase), "14.4");

    let table = for_payment(advanced().hand(Guild, &[Karama]), Fremen, Karama, 2).table;
    table.refuses(Guild, karama(Karama, Use::AuctionPayment), "14.5");

    against_income(advanced(), Guild, Baliset).table.refuses(Guild, karama(Baliset, Use::Cancel), "17.11");
    against_income(basic(), BeneGesserit, Baliset).table.refuses(BeneGesserit, karama(Baliset, Use::Cancel), "17.11");

    let position = advanced().forces(BeneGesserit, "carthag:11", 1, 0).forces(Guild, "carthag:11", 1, 0);
    let mut table =
        position.allies(Guild, Harkonnen).traitor(Harkonnen, "alia").hand(BeneGesserit, &[Baliset, Kulon]).start();
    table.seal(BeneGesserit, Plan { weapon: Some(Baliset), ..plan("alia", 0, 0) });
    table.on(Harkonnen, Decision::CallTraitor { leader: leader("alia") }, &[Accept]);
    assert_eq!(table.window(), Some(HarkonnenTraitor));
    table.refuses(BeneGesserit, karama(Baliset, Use::Cancel), "13.10");
    assert!(table.preflight(BeneGesserit, karama(Kulon, Use::Cancel)).is_ok());
}

// Case 18.
#[test]
fn a_lot_taken_with_a_karama_still_earns_the_harkonnen_bonus() {
    let mut table = for_purchase(advanced(), Harkonnen, Karama).round_trip();
    table.allow(HarkonnenBonus);
    // Six lots were dealt, so the bonus is the seventh card.
    assert_eq!(table.hand(Harkonnen), [Crysknife, EllacaDrug, Shield, Snooper]);
    assert_eq!(table.purses(), [10; 6]);
}

// Case 20.
#[test]
fn the_income_and_the_bonus_of_one_sale_are_cancelled_apart() {
    let mut table = advanced().hand(Guild, &[Karama]).hand(Fremen, &[Karama]).start();
    table.win_lot(Harkonnen, 5);
    let deck = table.state("deck");
    table.play(Harkonnen, &[Accept]);
    table.cancel(Guild, EmperorIncome);
    table.cancel(Fremen, HarkonnenBonus);
    assert_eq!((table.hand(Harkonnen), table.purses()), (vec![Crysknife], vec![10, 10, 10, 10, 10, 5]));
    assert_eq!((table.state("deck"), lot_number(&table)), (deck, 2));
}
