//! Every kind of response of the base game, allowed and cancelled.

use crate::branch::{Branch, kinds};
use crate::table::*;

const CARTHAG: &str = "carthag:11";

impl Branch {
    fn position(self) -> Position {
        advanced().hand(self.canceller(), &[Karama])
    }

    fn battle(self, aggressor: Faction, defender: Faction) -> Position {
        self.position().forces(aggressor, CARTHAG, 4, 0).forces(defender, CARTHAG, 4, 0)
    }
}

#[test]
fn every_kind_is_tested() {
    assert_eq!([KINDS, crate::expansions::KINDS].concat(), ResponseKind::ALL);
}

kinds! {
    AtreidesAuction: atreides_auction, AtreidesSpice: atreides_spice, Prescience: prescience, Kwisatz: kwisatz,
    Advisor: advisor, Voice: voice, BgCharity: bg_charity, AdvisorFlip: advisor_flip, WorthlessKarama: worthless_karama,
    EmperorIncome: emperor_income, EmperorGift: emperor_gift, EmperorRevival: emperor_revival,
    EliteStrength: elite_strength, FremenMovement: fremen_movement, WormSurvival: worm_survival,
    WormAllyProtection: worm_ally_protection, StormPeek: storm_peek, WormPlacement: worm_placement,
    StormProtection: storm_protection, FremenSupport: fremen_support,
    GuildIncome: guild_income, GuildTiming: guild_timing, GuildRate: guild_rate, GuildTransport: guild_transport,
    HarkonnenBonus: harkonnen_bonus, HarkonnenTraitor: harkonnen_traitor, Capture: capture,
}

/// In halves.
pub fn highest_dial(table: &mut Table, faction: Faction) -> Option<u8> {
    table.until(faction, Decision::Plan { element: Element::Dial });
    table
        .options(faction)
        .iter()
        .filter_map(|it| if let Move::Plan(Part::Dial(dial)) = *it { Some(dial) } else { None })
        .max()
}

fn atreides_auction(branch: Branch) {
    let mut table = branch.position().start();
    branch.take(&mut table);
    assert_eq!(table.view(Atreides).auction.unwrap().card, branch.either(Some(Crysknife), None));
    assert_eq!(table.view(Guild).auction.unwrap().card, None);
    table.win_lot(Guild, 1);
    table.allow(branch.kind);
    assert_eq!(table.view(Atreides).auction.unwrap().card, Some(MaulaPistol));
}

fn atreides_spice(branch: Branch) {
    let mut table = branch.position().blows(&["old_gap", "south_mesa", "worm"]).start();
    branch.take(&mut table);
    assert_eq!(table.view(Atreides).next_spice_card, branch.either(Some(SpiceCard::ShaiHulud), None));
    assert_eq!(table.view(Guild).next_spice_card, None);
}

fn prescience(branch: Branch) {
    let mut table = branch.battle(Atreides, Guild).hand(Guild, &[Stunner]).start();
    table.on(Atreides, Decision::Prescience { target: Guild }, &[Move::Foresee(Element::Weapon)]);
    branch.take(&mut table);
    let (tell, weapon) = (Decision::Tell { element: Element::Weapon }, Part::Weapon(Some(Stunner)));
    assert_eq!(table.decision(Guild), Some(branch.either(tell, Decision::Interlude { moment: Moment::Battle })));
    if branch.allowed {
        table.play(Guild, &[Move::Plan(weapon)]);
    }
    let heard = |faction| table.view(faction).battle.unwrap().sides[1].told_part;
    assert_eq!((heard(Atreides), heard(Emperor)), (branch.either(Some(weapon), None), None));
    table.seal(Guild, plan("staban_tuek", 0, 0));
    assert_eq!(table.view(Guild).battle.unwrap().sides[1].plan.unwrap().weapon, branch.either(Some(Stunner), None));
}

fn kwisatz(branch: Branch) {
    let mut table = branch.battle(Atreides, Guild).set("kwisatz", json!({ "losses": 7 })).start();
    branch.take(&mut table);
    table.seal(Atreides, Plan { kwisatz: true, ..plan("gurney_halleck", 0, 0) });
    table.seal(Guild, plan("staban_tuek", 0, 0));
    table.end_turn();
    let (winner, totals) = branch.either((Atreides, [12, 10]), (Guild, [10, 8]));
    assert_eq!(table.count(|it| it == Happening::BattleEnds { winner: Some(winner), totals: Some(totals) }), 1);
}

fn advisor(branch: Branch) {
    let mut table = branch.position().start();
    table.ship(Atreides, CARTHAG, troops(2));
    table.on(BeneGesserit, Decision::SendAdvisor, &[Move::Location(at(CARTHAG))]);
    branch.take(&mut table);
    assert_eq!(table.forces(BeneGesserit, CARTHAG), troops(branch.either(1, 0)));
    assert_eq!(table.player(BeneGesserit).advisors.contains(Territory::CARTHAG), branch.allowed);
    assert_eq!(table.spice(BeneGesserit), 10);
}

fn voice(branch: Branch) {
    let mut table = branch.battle(BeneGesserit, Guild).hand(Guild, &[Stunner]).start();
    let order = Order { play: false, class: Class::ProjectileWeapon };
    table.on(BeneGesserit, Decision::Voice { target: Guild }, &[Move::Voice(order)]);
    branch.take(&mut table);
    table.until(Guild, Decision::Plan { element: Element::Weapon });
    assert_eq!(table.options(Guild).contains(&Move::Plan(Part::Weapon(Some(Stunner)))), !branch.allowed);
}

fn bg_charity(branch: Branch) {
    let mut table = branch.position().spice(BeneGesserit, 1).start();
    branch.take(&mut table);
    assert_eq!(table.spice(BeneGesserit), branch.either(3, 1));
    assert_eq!(table.options(BeneGesserit).contains(&Accept), !branch.allowed);
}

fn advisor_flip(branch: Branch) {
    let advising = |table: &Table| table.player(BeneGesserit).advisors.contains(Territory::CARTHAG);
    let mut table = branch.position().forces(BeneGesserit, CARTHAG, 2, 0).start();
    table.ship(Atreides, CARTHAG, troops(2));
    table.on(BeneGesserit, Decision::BecomeAdvisors { territory: Territory::CARTHAG }, &[Accept]);
    branch.take(&mut table);
    assert_eq!((advising(&table), table.decision(BeneGesserit)), (branch.allowed, Some(Decision::SendAdvisor)));

    let mut table = branch.position().advisors(CARTHAG, 2).forces(Guild, CARTHAG, 1, 0).start();
    table.on(BeneGesserit, Decision::Muster, &[Move::Territory(Territory::CARTHAG)]);
    branch.take(&mut table);
    assert_eq!((advising(&table), table.window()), (!branch.allowed, Some(ResponseKind::AtreidesSpice)));
}

fn worthless_karama(branch: Branch) {
    let mut table = branch.position().hand(BeneGesserit, &[Kulon]).start();
    table.on(BeneGesserit, Decision::Bid, &[karama(Kulon, Use::Purchase)]);
    branch.take(&mut table);
    assert_eq!(table.hand(BeneGesserit), branch.either(vec![Crysknife], vec![]));
    assert_eq!(table.discards()[0], Kulon);
}

fn emperor_income(branch: Branch) {
    let mut table = branch.position().start();
    table.win_lot(Guild, 3);
    branch.take(&mut table);
    assert_eq!((table.spice(Emperor), table.spice(Guild)), (branch.either(13, 10), 7));
}

fn emperor_gift(branch: Branch) {
    let mut table = branch.position().allies(Emperor, Guild).start();
    table.on(Emperor, Decision::Bid, &[Move::Gift, Move::Amount(4)]);
    branch.take(&mut table);
    assert_eq!((table.spice(Emperor), table.spice(Guild)), branch.either((6, 14), (10, 10)));
    assert_eq!(table.options(Emperor).contains(&Move::Gift), branch.allowed);
    table.until(Emperor, Decision::Ship);
    assert!(table.options(Emperor).contains(&Move::Gift));
}

fn emperor_revival(branch: Branch) {
    let mut table = branch.position().allies(Emperor, Guild).tanks(Guild, 8, 0).start();
    table.on(Emperor, Decision::Revive, &[Move::Sponsor(troops(2))]);
    branch.take(&mut table);
    assert_eq!((table.spice(Emperor), table.player(Guild).tanks), branch.either((6, troops(6)), (10, troops(8))));
    assert_eq!(table.options(Emperor).contains(&Move::Sponsor(troops(1))), branch.allowed);
    assert!(!table.options(Emperor).contains(&Move::Sponsor(troops(2))));
    table.on(Guild, Decision::Revive, &[Move::Revive(Revival::Forces(troops(3)))]);
    assert_eq!(table.player(Guild).tanks, troops(branch.either(3, 5)));
}

fn elite_strength(branch: Branch) {
    for owner in [Emperor, Fremen] {
        let mut table = branch.position().forces(owner, CARTHAG, 1, 2).forces(Guild, CARTHAG, 1, 0).start();
        branch.take(&mut table);
        assert_eq!(highest_dial(&mut table, owner), Some(branch.either(10, 6)));
    }
}

fn fremen_movement(branch: Branch) {
    let mut table = branch.position().forces(Fremen, "sietch_tabr:14", 3, 0).start();
    table.travel(Fremen, Way::March, "sietch_tabr", "the_great_flat:15", troops(3));
    branch.take(&mut table);
    assert_eq!(table.forces(Fremen, branch.either("the_great_flat:15", "sietch_tabr:14")), troops(3));
    assert_eq!(table.options(Fremen).contains(&Move::Begin(Way::March)), !branch.allowed);
    if !branch.allowed {
        table.play(Fremen, &[Move::Begin(Way::March), Move::Territory(Territory::SIETCH_TABR)]);
        table.refuses(Fremen, Move::Location(at("the_great_flat:15")), "8.3");
        table.play(Fremen, &[Move::Location(at("plastic_basin:14")), Move::Forces(troops(3))]);
        assert_eq!(table.forces(Fremen, "plastic_basin:14"), troops(3));
    }
}

fn worm_survival(branch: Branch) {
    let mut table = branch.position().forces(Fremen, "red_chasm:7", 3, 0).worm_in("red_chasm").start();
    branch.take(&mut table);
    assert_eq!(table.forces(Fremen, "red_chasm:7"), troops(branch.either(3, 0)));
}

fn worm_ally_protection(branch: Branch) {
    let position = branch.position().forces(Guild, "red_chasm:7", 3, 0).allies(Fremen, Guild);
    let mut table = position.worm_in("red_chasm").start();
    table.on(Fremen, Decision::SpareAlly { territory: land("red_chasm") }, &[Accept]);
    branch.take(&mut table);
    assert_eq!(table.forces(Guild, "red_chasm:7"), troops(branch.either(3, 0)));
}

fn storm_peek(branch: Branch) {
    let mut table = branch.position().start();
    branch.take(&mut table);
    let card = table.state("storm_card").as_u64().map(|it| it as u8);
    assert_eq!([Fremen, Guild].map(|it| table.view(it).storm_distance), [branch.either(card, None), None]);
    table.end_turn();
    assert!(card.is_some() && table.public().storm_distance == card);
}

fn worm_placement(branch: Branch) {
    let position = branch.position().forces(Guild, "old_gap:10", 2, 0);
    let mut table = position.blows(&["worm"]).worm_in("red_chasm").start();
    table.on(Fremen, Decision::SendWorm, &[Move::Territory(land("old_gap"))]);
    branch.take(&mut table);
    assert_eq!(table.forces(Guild, "old_gap:10"), troops(branch.either(0, 2)));
}

fn storm_protection(branch: Branch) {
    let mut table = branch.position().forces(Fremen, "cielago_west:18", 4, 1).start();
    branch.take(&mut table);
    table.until_phase(Phase::Charity);
    assert_eq!(table.forces(Fremen, "cielago_west:18"), branch.either(Forces::new(1, 1), Forces::NONE));

    let mut table = branch.position().start();
    table.ship(Fremen, "cielago_west:18", troops(5));
    branch.take(&mut table);
    table.until(Fremen, Decision::March);
    assert_eq!(table.forces(Fremen, "cielago_west:18"), troops(branch.either(2, 0)));
}

fn fremen_support(branch: Branch) {
    let mut table = branch.battle(Fremen, Guild).spice(Fremen, 0).start();
    branch.take(&mut table);
    assert_eq!(highest_dial(&mut table, Fremen), Some(branch.either(8, 4)));
}

fn guild_income(branch: Branch) {
    let mut table = branch.position().start();
    table.ship(Atreides, CARTHAG, troops(3));
    branch.take(&mut table);
    assert_eq!((table.spice(Guild), table.spice(Atreides)), (branch.either(13, 10), 7));
    assert_eq!(table.forces(Atreides, CARTHAG), troops(3));
}

fn guild_timing(branch: Branch) {
    let order = |table: &Table| -> Vec<Faction> {
        let turn =
            |fact: &Fact| if let Happening::TurnTaken { faction } = fact.happening { Some(faction) } else { None };
        table.log.iter().filter_map(turn).collect()
    };
    let mut table = branch.position().start();
    table.on(Guild, Decision::GuildTiming, &[Accept]);
    branch.take(&mut table);
    table.end_turn();
    assert_eq!(order(&table), branch.either([Guild, Atreides, BeneGesserit, Emperor, Fremen, Harkonnen], Faction::ALL));

    let mut table = branch.position().start();
    table.on(Fremen, Decision::March, &[Pass]);
    table.play(Guild, &[Pass]);
    branch.take(&mut table);
    table.end_turn();
    assert_eq!(order(&table)[4..], branch.either([Harkonnen, Guild], [Guild, Harkonnen]));
}

fn guild_rate(branch: Branch) {
    for shipper in [Guild, Atreides] {
        let mut table = branch.position().allies(Guild, Atreides).start();
        table.ship(shipper, CARTHAG, troops(5));
        branch.take(&mut table);
        if !branch.allowed {
            assert_eq!((table.forces(shipper, CARTHAG), table.spice(shipper)), (troops(0), 10));
            table.ship(shipper, CARTHAG, troops(5));
        }
        table.until(shipper, Decision::March);
        assert_eq!((table.forces(shipper, CARTHAG), table.spice(shipper)), (troops(5), branch.either(7, 5)));
    }
}

fn guild_transport(branch: Branch) {
    let mut table = branch.position().forces(Guild, "tueks_sietch:5", 5, 0).start();
    table.travel(Guild, Way::Cross, "tueks_sietch", CARTHAG, troops(5));
    branch.take(&mut table);
    assert_eq!((table.forces(Guild, CARTHAG), table.spice(Guild)), branch.either((troops(5), 7), (troops(0), 10)));
    assert_eq!(table.options(Guild).contains(&Move::Begin(Way::Ship)), !branch.allowed);
    assert!(!table.options(Guild).contains(&Move::Begin(Way::Cross)));
}

fn harkonnen_bonus(branch: Branch) {
    let mut table = branch.position().start();
    table.win_lot(Harkonnen, 1);
    branch.take(&mut table);
    assert_eq!(table.hand(Harkonnen).len(), branch.either(2, 1));
}

fn harkonnen_traitor(branch: Branch) {
    let mut table = branch.battle(Emperor, Guild).allies(Guild, Harkonnen).traitor(Harkonnen, "caid").start();
    table.seal(Emperor, plan("caid", 0, 0));
    table.seal(Guild, plan("soo_soo_sook", 0, 0));
    table.play(Harkonnen, &[Accept]);
    branch.take(&mut table);
    table.end_turn();
    assert_eq!([Emperor, Guild].map(|it| table.forces(it, CARTHAG).count()), branch.either([0, 4], [4, 0]));
    assert_eq!(table.leader("caid").dead, branch.allowed);
}

fn capture(branch: Branch) {
    let mut table = branch.battle(Guild, Harkonnen).start();
    table.on(Harkonnen, Decision::Capture { loser: Guild }, &[Accept]);
    branch.take(&mut table);
    table.end_turn();
    assert_eq!(table.player(Guild).captured, branch.either(1, 0));
}
