use super::*;

type Arms = (Option<Card>, Option<Card>);

const UNARMED: Arms = (None, None);

/// Every box's cards are in the deck. Caid, of the Emperor, faces Esmar Tuek; both have strength 3.
fn duel(emperors: Arms, guilds: Arms, dials: [u8; 2]) -> Table {
    let cards = |arms: Arms| [arms.0, arms.1].into_iter().flatten().collect::<Vec<_>>();
    let position =
        with(&[Emperor, Guild, Ixians, Richese, Ecaz]).hand(Emperor, &cards(emperors)).hand(Guild, &cards(guilds));
    let mut table = position.fight(Emperor, Guild).start();
    table.seal(Emperor, armed(plan("caid", dials[0], dials[0]), emperors.0, emperors.1));
    table.seal(Guild, armed(plan("esmar_tuek", dials[1], dials[1]), guilds.0, guilds.1));
    table
}

fn deaths(table: &mut Table) -> [bool; 2] {
    table.result();
    ["caid", "esmar_tuek"].map(|id| table.leader(id).dead)
}

#[test]
fn each_weapon_kills_unless_its_own_defense_meets_it() {
    for (weapon, defense, dies) in [
        (HunterSeeker, Shield, false),
        (BasiliaWeapon, Shield, true),
        (PoisonBlade, Shield, true),
        (PoisonBlade, Snooper, true),
        (PoisonBlade, ShieldSnooper, false),
        (WeirdingWay, Shield, false),
        (WeirdingWay, Chemistry, true),
        (Chaumas, Chemistry, false),
        (Chaumas, PortableSnooper, false),
    ] {
        assert_eq!(
            deaths(&mut duel((Some(weapon), None), (None, Some(defense)), [0, 0])),
            [false, dies],
            "{weapon}, {defense}"
        );
    }
}

#[test]
fn weirding_way_and_chemistry_change_slots_only_beside_a_real_card() {
    assert_eq!(
        deaths(&mut duel((Some(Chemistry), Some(Snooper)), (Some(Stunner), Some(WeirdingWay)), [0, 0])),
        [true, true]
    );
    assert_eq!(duel((Some(Lasgun), Some(WeirdingWay)), UNARMED, [0, 0]).result().0, Some(Emperor));
    assert_eq!(duel((Some(Lasgun), None), (None, Some(ShieldSnooper)), [0, 0]).result().0, None);
    let mut table =
        with(&[Emperor, Ixians]).hand(Emperor, &[WeirdingWay, Chemistry, Kulon]).fight(Emperor, Ixians).start();
    table.until(Emperor, Decision::Plan { element: Element::Weapon });
    table.refuses(Emperor, Move::Plan(Part::Weapon(Some(Chemistry))), "9.4");
    table.play(Emperor, &[Move::Plan(Part::Weapon(Some(Kulon)))]);
    table.refuses(Emperor, Move::Plan(Part::Defense(Some(WeirdingWay))), "9.4");
}

#[test]
fn the_voice_names_a_special_card_and_never_makes_one_change_slots() {
    for (order, is_forced) in
        [(Class::Named(Chemistry), true), (Class::PoisonDefense, true), (Class::PoisonWeapon, false)]
    {
        let position = with(&[BeneGesserit, Ixians]).hand(Ixians, &[Chemistry, Shield]);
        let mut table = position.fight(BeneGesserit, Ixians).start();
        table.on(BeneGesserit, Decision::Voice { target: Ixians }, &[Move::Voice(Order { play: true, class: order })]);
        table.until(Ixians, Decision::Plan { element: Element::Weapon });
        table.play(Ixians, &[Move::Plan(Part::Weapon(None))]);
        assert_eq!(table.options(Ixians) == [Move::Plan(Part::Defense(Some(Chemistry)))], is_forced, "{order}");
    }
}

#[test]
fn a_poison_tooth_kills_both_if_it_is_used_and_can_be_kept_if_not() {
    let table = duel((Some(PoisonTooth), Some(Chemistry)), (None, Some(Snooper)), [0, 0]);
    for (choice, dead, is_kept) in [(Accept, [false, true], false), (Pass, [false, false], true)] {
        let mut table = table.clone();
        table.on(Emperor, Decision::UseWeapon { card: PoisonTooth }, &[choice]);
        assert_eq!((deaths(&mut table), table.hand(Emperor).contains(&PoisonTooth)), (dead, is_kept));
    }
}

#[test]
fn artillery_kills_the_unshielded_for_nothing_and_no_leader_counts() {
    let mut table = duel((Some(ArtilleryStrike), None), (None, Some(Shield)), [2, 1]);
    assert_eq!((table.result(), deaths(&mut table)), ((Some(Emperor), Some([2, 1])), [true, false]));
    assert_eq!((table.spice(Emperor), table.hand(Emperor)), (8, vec![]));
}

#[test]
fn a_mirror_weapon_copies_the_opponents() {
    assert_eq!(deaths(&mut duel((Some(MirrorWeapon), Some(Shield)), (Some(Stunner), None), [0, 0])), [false, true]);
    assert_eq!(deaths(&mut duel((Some(MirrorWeapon), None), UNARMED, [0, 0])), [false, false]);
}

#[test]
fn under_a_stone_burner_more_undialled_forces_win() {
    let mut table = duel((Some(StoneBurner), None), UNARMED, [2, 1]);
    table.on(Emperor, Decision::UseWeapon { card: StoneBurner }, &[Accept]);
    assert_eq!((table.result(), deaths(&mut table)), ((Some(Guild), Some([3, 2])), [true, true]));
}

#[test]
fn a_portable_snooper_can_be_added_after_the_reveal() {
    let mut table = with(&[Emperor, Richese])
        .hand(Emperor, &[Chaumas])
        .hand(Richese, &[PortableSnooper])
        .fight(Emperor, Richese)
        .start();
    table.battle([(Emperor, armed(plan("caid", 0, 0), Some(Chaumas), None)), (Richese, plan("lady_helena", 0, 0))]);
    assert_eq!((table.decision(Emperor), table.options(Emperor)), (Some(Decision::LateDefense), &[Pass][..]));
    table.on(Richese, Decision::LateDefense, &[Accept]);
    assert_eq!((table.result(), table.hand(Richese)), ((Some(Richese), Some([4, 3])), vec![]));
}

#[test]
fn reinforcements_add_2_for_three_forces_of_the_reserve() {
    let mut table = duel(UNARMED, (None, Some(Reinforcements)), [1, 0]);
    assert_eq!(
        (table.result(), table.player(Guild).tanks, table.hand(Guild)),
        ((Some(Guild), Some([5, 4])), troops(3), vec![])
    );
}

#[test]
fn harass_and_withdraw_saves_a_losers_undialled_forces() {
    let mut table = duel(UNARMED, (Some(HarassAndWithdraw), None), [2, 1]);
    assert_eq!(
        (table.result().0, table.player(Guild).tanks, table.player(Guild).reserve),
        (Some(Emperor), troops(1), troops(19))
    );
}
