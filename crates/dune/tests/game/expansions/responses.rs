//! Every kind of response of the expansions, allowed and cancelled. The Guild holds the Karama.

use super::*;
use crate::branch::{Branch, kinds};
use crate::responses::highest_dial;

kinds! {
    RichesePurchaseIncome: richese_purchase_income,
    IxAuction: ix_auction, IxMovement: ix_movement, IxSubstitution: ix_substitution,
    MobileStronghold: mobile_stronghold, IxTechnology: ix_technology, IxAllyCard: ix_ally_card,
    FaceDancerReplacement: face_dancer_replacement, RevivalIncome: revival_income, RevivalDiscount: revival_discount,
    RevivalLimit: revival_limit, EarlyRevival: early_revival, ForeignGhola: foreign_ghola,
    ChoamCharity: choam_charity, ChoamRevival: choam_revival, ChoamSale: choam_sale, ChoamWorthless: choam_worthless,
    ChoamInflation: choam_inflation, ChoamBattleIncome: choam_battle_income, ChoamBattleAid: choam_battle_aid,
    ChoamAudit: choam_audit,
    RicheseAuction: richese_auction, RicheseBlackMarket: richese_black_market, RicheseNoField: richese_no_field,
    RicheseGift: richese_gift, EcazPlacement: ecaz_placement,
    MoritaniPlacement: moritani_placement, MoritaniAlliance: moritani_alliance, MoritaniDuke: moritani_duke,
    MoritaniRetention: moritani_retention,
}

/// The faction, then the Emperor, then the Guild. CHOAM has 16 spice once charity is over.
fn three(faction: Faction) -> Position {
    with(&[faction, Emperor, Guild]).hand(Guild, &[Karama])
}

fn richese_purchase_income(branch: Branch) {
    let mut table = three(Richese).hand(Richese, &[Karama]).start();
    table.on(
        Richese,
        Decision::Interlude { moment: Moment::Storm },
        &[Move::Power(Power::Cache), Move::Card(StoneBurner)],
    );
    branch.take(&mut table);
    assert_eq!((table.spice(Richese), table.hand(Richese)), (7, vec![StoneBurner]));
    assert_eq!(table.spice(Emperor), branch.either(13, 10));
    assert_eq!(table.decision(Richese), Some(Decision::Interlude { moment: Moment::Storm }));
}

fn ix_auction(branch: Branch) {
    let mut table = three(Ixians).start();
    branch.take(&mut table);
    assert_eq!(table.tokens(Ixians).draft, branch.either(vec![Crysknife, MaulaPistol, SlipTip, Stunner], vec![]));
    assert_eq!(table.tokens(Emperor).draft, []);
    if branch.allowed {
        table.play(Ixians, &[Move::Bury { card: Crysknife, on_top: false }]);
    }
    let mut lots: Vec<Card> = serde_json::from_value(table.state("auction")["lots"].take()).unwrap();
    lots.sort();
    assert_eq!(lots, branch.either([MaulaPistol, SlipTip, Stunner], [Crysknife, MaulaPistol, SlipTip]));
    assert_eq!(table.state("deck")[0] == json!(Crysknife), branch.allowed);
}

fn ix_movement(branch: Branch) {
    let (mut table, party) = (three(Ixians).forces(Ixians, SINK, 2, 1).start(), Forces::new(2, 1));
    table.travel(Ixians, Way::March, "polar_sink", CARTHAG, party);
    branch.take(&mut table);
    assert_eq!(table.forces(Ixians, CARTHAG), branch.either(party, Forces::NONE));
    if !branch.allowed {
        table.play(Ixians, &[Move::Begin(Way::March), Move::Territory(Territory::POLAR_SINK)]);
        table.refuses(Ixians, Move::Location(at(CARTHAG)), "8.3");
    }
}

fn ix_substitution(branch: Branch) {
    let mut table = three(Ixians).forces(Ixians, CARTHAG, 3, 2).forces(Emperor, CARTHAG, 1, 0).start();
    table.battle([(Ixians, plan("ctair_pilru", 4, 2)), (Emperor, plan("bashar", 0, 0))]);
    table.declare(Ixians, Occasion::Losses, Response::IxSubstitution { count: 2 });
    branch.take(&mut table);
    assert_eq!(table.forces(Ixians, CARTHAG), branch.either(Forces::new(1, 2), troops(3)));
    assert_eq!(table.player(Ixians).tanks, branch.either(troops(2), Forces::new(0, 2)));
}

fn mobile_stronghold(branch: Branch) {
    let position = three(Ixians).forces(Ixians, MOBILE, 1, 1).token("ixians", "gate", json!("old_gap:10"));
    let mut table = position.set("spice", json!([["old_gap:10", 6], ["sihaya_ridge:9", 3]])).start();
    table.declare(Ixians, Occasion::Voyage, Response::MobileStronghold);
    branch.take(&mut table);
    if branch.allowed {
        table.play(Ixians, &[Move::Location(at("basin:9")), Move::Location(at("sihaya_ridge:9")), Pass]);
    }
    assert_eq!(table.tokens(Guild).gate, Some(at(branch.either("sihaya_ridge:9", "old_gap:10"))));
    assert_eq!(table.spice(Ixians), branch.either(17, 10));
    assert_eq!(table.decision(Ixians), Some(Decision::Interlude { moment: Moment::Storm }));
}

fn ix_technology(branch: Branch) {
    let mut table = with(&[Ixians, Atreides, Guild]).hand(Guild, &[Karama]).hand(Ixians, &[Kulon]).start();
    table.declare(Ixians, Occasion::Lot, Response::IxTechnology);
    branch.take(&mut table);
    if branch.allowed {
        table.play(Ixians, &[Move::Card(Kulon)]);
    }
    table.allow(ResponseKind::AtreidesAuction);
    assert_eq!(table.view(Atreides).auction.unwrap().card == Some(Kulon), branch.allowed);
    assert_eq!(table.hand(Ixians) == [Kulon], !branch.allowed);
    table.win_lot(Guild, 1);
    table.play(Guild, &[Accept]);
    assert_eq!(table.window(), Some(ResponseKind::AtreidesAuction));
}

fn ix_ally_card(branch: Branch) {
    let mut table = three(Ixians).allies(Ixians, Emperor).start();
    table.win_lot(Emperor, 2);
    table.play(Emperor, &[Accept]);
    let won = table.hand(Emperor);
    table.declare(Emperor, Occasion::Won { buyer: Emperor }, Response::IxAllyCard);
    branch.take(&mut table);
    assert_eq!(table.hand(Emperor), branch.either(vec![Crysknife], won.clone()));
    assert_eq!((table.discards(), table.spice(Emperor)), (branch.either(won, vec![Karama]), 8));
}

fn face_dancer_replacement(branch: Branch) {
    let mut table =
        three(Tleilaxu).traitor(Tleilaxu, "caid").traitor(Tleilaxu, "bashar").traitor(Tleilaxu, "wykk").start();
    table.declare(Tleilaxu, Occasion::Dancers, Response::FaceDancerReplacement);
    branch.take(&mut table);
    if branch.allowed {
        table.play(Tleilaxu, &[Move::Leader(leader("wykk"))]);
    }
    let dancers = table.player(Tleilaxu).secrets.unwrap().traitors;
    assert_eq!((dancers.len(), dancers.contains(&leader("wykk")), table.public().turn), (3, !branch.allowed, 3));
}

fn revival_income(branch: Branch) {
    let mut table = three(Tleilaxu).tanks(Emperor, 3, 0).start();
    table.revive(Emperor, forces_back(3));
    branch.take(&mut table);
    assert_eq!((table.spice(Emperor), table.player(Emperor).tanks), (6, Forces::NONE));
    assert_eq!(table.spice(Tleilaxu), branch.either(15, 10));
}

fn revival_discount(branch: Branch) {
    let mut table = three(Tleilaxu).allies(Tleilaxu, Emperor).tanks(Emperor, 3, 0).start();
    table.revive(Emperor, forces_back(3));
    branch.take(&mut table);
    assert_eq!((table.spice(Emperor), table.player(Emperor).tanks), (branch.either(8, 6), Forces::NONE));
}

fn revival_limit(branch: Branch) {
    let mut table = three(Tleilaxu).tanks(Emperor, 6, 0).start();
    table.revive(Emperor, forces_back(5));
    table.on(Tleilaxu, Decision::RaiseLimit { faction: Emperor }, &[Accept]);
    branch.take(&mut table);
    assert_eq!((table.spice(Emperor), table.player(Emperor).tanks), branch.either((2, troops(1)), (10, troops(6))));
    table.until(Emperor, Decision::Revive);
    table.refuses(Emperor, Move::Revive(forces_back(4)), "7.1");
    assert_eq!(table.options(Emperor).contains(&Move::Revive(forces_back(3))), !branch.allowed);
}

fn early_revival(branch: Branch) {
    let (mut table, caid) = (three(Tleilaxu).dead(&["caid"], 1).start(), leader("caid"));
    table.on(Emperor, Decision::Revive, &[Move::Petition(caid)]);
    table.on(Tleilaxu, Decision::NamePrice { faction: Emperor, leader: caid }, &[Move::Amount(7)]);
    table.play(Emperor, &[Accept]);
    branch.take(&mut table);
    table.until(Emperor, Decision::Revive);
    assert_eq!(
        (table.leader("caid").dead, table.spice(Emperor), table.spice(Tleilaxu)),
        branch.either((false, 3, 17), (true, 10, 10))
    );
    assert!(!table.options(Emperor).contains(&Move::Petition(caid)));
}

fn foreign_ghola(branch: Branch) {
    let (mut table, ghola) =
        (three(Tleilaxu).dead(&["blin", "caid", "bashar"], 1).start(), Revival::Leader(leader("caid")));
    table.revive(Tleilaxu, ghola);
    branch.take(&mut table);
    table.until(Tleilaxu, Decision::Revive);
    assert_eq!((table.leader("caid").master, table.spice(Tleilaxu)), branch.either((Some(Tleilaxu), 8), (None, 10)));
    table.refuses(Tleilaxu, Move::Revive(Revival::Leader(leader("bashar"))), "7.1");
}

fn choam_charity(branch: Branch) {
    let mut table = three(Choam).spice(Emperor, 0).start();
    branch.take(&mut table);
    table.play(Emperor, &[Accept]);
    assert_eq!((table.spice(Choam), table.spice(Emperor)), (branch.either(14, 10), 2));
}

fn choam_revival(branch: Branch) {
    let mut table = three(Choam).tanks(Choam, 9, 0).start();
    table.revive(Choam, forces_back(3));
    branch.take(&mut table);
    assert_eq!((table.spice(Choam), table.player(Choam).tanks), (branch.either(13, 10), troops(6)));
    assert_eq!(table.options(Choam).contains(&Move::Revive(forces_back(6))), branch.allowed);
}

fn choam_sale(branch: Branch) {
    let (mut table, sale) =
        (three(Choam).hand(Choam, &[Shield, Shield, Kulon]).start(), Response::ChoamSale { card: Shield });
    table.declare(Choam, Occasion::Market, sale);
    branch.take(&mut table);
    assert_eq!((table.spice(Choam), table.hand(Choam).len()), branch.either((13, 2), (10, 3)));
    assert_eq!(table.options(Choam), [Pass, Move::Declare(Response::ChoamSale { card: Kulon })]);
}

fn choam_worthless(branch: Branch) {
    let mut table = three(Choam).hand(Choam, &[JubbaCloak]).forces(Choam, "habbanya_ridge_flat:18", 3, 0).start();
    table.declare(Choam, Occasion::Storm, trick(Trick::JubbaCloak { territory: land("habbanya_ridge_flat") }));
    branch.take(&mut table);
    assert_eq!(
        (table.player(Choam).tanks, table.hand(Choam)),
        branch.either((Forces::NONE, vec![]), (troops(3), vec![JubbaCloak]))
    );
    assert_eq!(table.count(|it| matches!(it, Happening::StormMoved { .. })), 1);
}

fn choam_inflation(branch: Branch) {
    let mut table = three(Choam).start();
    table.declare(Choam, Occasion::Mentat, Response::ChoamInflation(Face::Double));
    branch.take(&mut table);
    assert_eq!(table.public().turn, 3);
    assert_eq!(table.tokens(Guild).inflation, branch.either(Inflation::Placed(Face::Double), Inflation::Unused));
}

fn choam_battle_income(branch: Branch) {
    let mut table = three(Choam).fight(Emperor, Guild).start();
    table.battle([(Emperor, plan("caid", 4, 4)), (Guild, plan("esmar_tuek", 3, 3))]);
    branch.take(&mut table);
    assert_eq!(table.spice(Choam), branch.either(19, 16));
}

fn choam_battle_aid(branch: Branch) {
    let mut table = three(Choam).allies(Choam, Emperor).spice(Emperor, 2).fight(Emperor, Guild).start();
    table.declare(Choam, Occasion::Aid, Response::ChoamBattleAid);
    branch.take(&mut table);
    if branch.allowed {
        table.play(Choam, &[Move::Amount(3)]);
    }
    assert_eq!(highest_dial(&mut table, Emperor), Some(branch.either(8, 6)));
    let dial = branch.either(4, 3);
    table.battle([(Emperor, plan("caid", dial, 2 * dial - 4)), (Guild, plan("esmar_tuek", 0, 0))]);
    let after = table.after_battles();
    assert_eq!((after.spice(Choam), after.spice(Emperor)), branch.either((13, 1), (17, 0)));
}

pub fn audited() -> Table {
    let mut table = three(Choam).hand(Emperor, &[Hajr, Kulon, Shield]).fight(Choam, Emperor).start();
    table.battle([(Choam, plan("auditor", 0, 0)), (Emperor, armed(plan("caid", 0, 0), None, Some(Shield)))]);
    table.on(Emperor, Decision::KeepCard { card: Shield }, &[Accept]);
    table
}

fn choam_audit(branch: Branch) {
    let mut table = audited();
    branch.take(&mut table);
    table.end_turn();
    let seen = [Kulon, Hajr, Shield].map(|card| table.sights(Choam).contains(&Sight::Held { faction: Emperor, card }));
    assert_eq!(seen, [branch.allowed, branch.allowed, false]);
}

fn richese_auction(branch: Branch) {
    let mut table = three(Richese).start();
    table.declare(Richese, Occasion::Cache, Response::RicheseAuction { first: false });
    branch.take(&mut table);
    assert_eq!(table.public().auction.unwrap().lots, branch.either(2, 3));
    table.until_phase(Phase::Revival);
    assert_eq!(table.tokens(Guild).cache_size, branch.either(9, 10));
}

fn richese_black_market(branch: Branch) {
    let mut table = three(Richese).hand(Richese, &[Lasgun]).start();
    table.declare(Richese, Occasion::BlackMarket, Response::RicheseBlackMarket);
    branch.take(&mut table);
    if branch.allowed {
        table.play(Richese, &[Move::Style(Style::Silent), Move::Card(Lasgun)]);
        table.play(Emperor, &[Move::Bid(3)]);
    }
    table.invoke(Richese, Occasion::Cache, Response::RicheseAuction { first: true });
    assert_eq!((table.hand(Richese), table.spice(Richese)), branch.either((vec![], 13), (vec![Lasgun], 10)));
    assert_eq!(table.public().auction.unwrap().lots, branch.either(1, 2));
}

fn richese_no_field(branch: Branch) {
    let mut table = three(Richese).start();
    table.on(Richese, Decision::Ship, &[Move::Begin(Way::NoField), Move::Location(at(CARTHAG))]);
    branch.take(&mut table);
    if branch.allowed {
        table.on(Richese, Decision::NoField, &[Move::Amount(5)]);
    } else {
        table.refuses(Richese, Move::Begin(Way::NoField), "26.6");
        assert!(table.options(Richese).contains(&Move::Begin(Way::Ship)));
    }
    assert_eq!(
        (table.tokens(Richese).no_field, table.spice(Richese)),
        branch.either((Some((at(CARTHAG), Some(5))), 9), (None, 10))
    );
}

fn richese_gift(branch: Branch) {
    let mut table = three(Richese).allies(Richese, Emperor).hand(Richese, &[Lasgun, MirrorWeapon, StoneBurner]).start();
    table.play(Richese, &[Move::Declare(Response::RicheseGift)]);
    branch.take(&mut table);
    if branch.allowed {
        assert_eq!(table.options(Richese), [MirrorWeapon, StoneBurner].map(Move::Card));
        table.play(Richese, &[Move::Card(MirrorWeapon)]);
    }
    assert_eq!(table.hand(Emperor), branch.either(vec![MirrorWeapon], vec![]));
    assert_eq!(table.options(Richese).contains(&Move::Declare(Response::RicheseGift)), branch.allowed);
}

fn ecaz_placement(branch: Branch) {
    let mut table = three(Ecaz).start();
    table.declare(
        Ecaz,
        Occasion::Ambassadors,
        Response::EcazPlacement { token: Emperor, territory: Territory::CARTHAG },
    );
    branch.take(&mut table);
    assert_eq!((table.tokens(Guild).ambassadors.len(), table.spice(Ecaz)), branch.either((1, 9), (0, 10)));
    assert_eq!(table.public().phase, branch.either(Phase::Revival, Phase::Shipment));
}

fn moritani_placement(branch: Branch) {
    let mut table = three(Moritani).start();
    table.declare(Moritani, Occasion::Terror, Response::MoritaniPlacement { from: None, to: Territory::CARTHAG });
    branch.take(&mut table);
    if branch.allowed {
        table.play(Moritani, &[Move::Terror(Terror::Robbery)]);
    }
    assert_eq!(
        (table.tokens(Guild).terror, table.public().turn),
        (branch.either(vec![(Territory::CARTHAG, None)], vec![]), 3)
    );
}

fn moritani_alliance(branch: Branch) {
    let (mut table, choice) = (
        three(Moritani).terror(Terror::Atomics, "carthag").start(),
        Decision::Terror { entrant: Emperor, territory: Territory::CARTHAG },
    );
    table.ship(Emperor, CARTHAG, troops(2));
    table.on(Moritani, choice, &[Move::Propose(Emperor)]);
    branch.take(&mut table);
    if branch.allowed {
        table.on(Emperor, Decision::Alliance { with: Moritani }, &[Accept]);
    } else {
        assert_eq!((table.decision(Moritani), table.options(Moritani)), (Some(choice), &[Pass, Accept][..]));
    }
    assert_eq!(
        (table.player(Moritani).ally, table.tokens(Guild).terror_supply.len()),
        branch.either((Some(Emperor), 6), (None, 5))
    );
}

fn moritani_duke(branch: Branch) {
    let position = three(Moritani).fight(Moritani, Emperor).forces(Moritani, "arrakeen:10", 1, 0).forces(
        Guild,
        "arrakeen:10",
        1,
        0,
    );
    let mut table = position.start();
    branch.take(&mut table);
    assert_eq!(table.public().phase, Phase::Battle);
    table.until_plan(Moritani);
    assert_eq!(
        table.options(Moritani).contains(&Move::Plan(Part::Leader(Commander::Leader(Leader::DUKE)))),
        branch.allowed
    );
    table.end_turn();
    assert_eq!(table.player(Moritani).leaders.len(), 5);
}

/// The Moritani's ally has lost with Crysknife and Shield, and asks to keep the Shield.
pub fn retaining() -> Table {
    let mut table =
        three(Moritani).allies(Moritani, Emperor).hand(Emperor, &[Crysknife, Shield]).fight(Emperor, Guild).start();
    table.battle([
        (Emperor, armed(plan("bashar", 0, 0), Some(Crysknife), Some(Shield))),
        (Guild, plan("esmar_tuek", 3, 3)),
    ]);
    table.declare(Emperor, Occasion::Retention, Response::MoritaniRetention { card: Shield });
    table
}

fn moritani_retention(branch: Branch) {
    let mut table = retaining();
    branch.take(&mut table);
    assert_eq!(table.hand(Emperor), branch.either(vec![Shield], vec![]));
}
