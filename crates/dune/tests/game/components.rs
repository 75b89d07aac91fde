//! The map, the leaders, the decks and the factions' figures, against the reference data beside the checkout.

use std::collections::BTreeSet;
use std::path::Path;

use crate::table::*;

fn reference(name: &str) -> Option<Value> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/dune").join(name);
    if !path.exists() {
        eprintln!("skipped: there is no ../shared/dune/{name} beside the checkout");
        return None;
    }
    Some(serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap())
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

fn in_base_box(list: &Value) -> Vec<&Value> {
    items(list).filter(|it| it["box"] == "base").collect()
}

fn set(list: &Value) -> BTreeSet<String> {
    items(list).map(Value::to_string).collect()
}

#[test]
fn the_constants_name_their_territories() {
    for (territory, id) in [
        (Territory::ARRAKEEN, "arrakeen"),
        (Territory::CARTHAG, "carthag"),
        (Territory::FALSE_WALL_SOUTH, "false_wall_south"),
        (Territory::FALSE_WALL_WEST, "false_wall_west"),
        (Territory::HABBANYA_SIETCH, "habbanya_sietch"),
        (Territory::IMPERIAL_BASIN, "imperial_basin"),
        (Territory::MOBILE_STRONGHOLD, "hidden_mobile_stronghold"),
        (Territory::POLAR_SINK, "polar_sink"),
        (Territory::SHIELD_WALL, "shield_wall"),
        (Territory::SIETCH_TABR, "sietch_tabr"),
        (Territory::TUEKS_SIETCH, "tueks_sietch"),
    ] {
        assert_eq!(territory.id(), id);
    }
    assert!(Territory::all().filter(|it| it.ground() == Ground::Stronghold).eq(Territory::STRONGHOLDS));
}

#[test]
fn the_map_matches_the_reference() {
    let Some(board) = reference("board.json") else { return };
    let describe = |territory: Territory| {
        json!({
            "id": territory,
            "name": territory.to_string(),
            "kind": if territory.ground() == Ground::Sink { json!("polar_sink") } else { json!(territory.ground()) },
            "storm_protection": match (territory.is_sheltered(true), territory.is_sheltered(false)) {
                (true, true) => "always",
                (true, false) => "until_shield_wall_destroyed",
                (false, _) => "none",
            },
            "sectors": territory.locations().iter().map(Location::sector).collect::<Vec<_>>(),
            "spice_blow": territory.blow().map(|(at, amount)| json!({ "sector": at.sector(), "amount": amount })),
        })
    };
    assert_eq!(set(&Territory::all().map(describe).collect()), set(&board["territories"]));
    assert_eq!(board["adjacency"].as_object().unwrap().len(), Location::everywhere().len());
    for location in Location::everywhere().iter() {
        assert_eq!(set(&json!(location.borders())), set(&board["adjacency"][location.id()]), "{location}");
    }
    let rally: Territories = serde_json::from_value(board["derived"]["fremen_arrival_territories"].clone()).unwrap();
    assert_eq!(Location::rally_points(), rally.locations());
}

#[test]
fn the_decks_match_the_reference() {
    let Some(components) = reference("components.json") else { return };
    let class = |card: Card| match card.class() {
        Class::ProjectileWeapon => "weapon_projectile",
        Class::PoisonWeapon => "weapon_poison",
        Class::Lasgun => "weapon_special",
        Class::ProjectileDefense => "defense_projectile",
        Class::PoisonDefense => "defense_poison",
        Class::CheapHero => "leader",
        Class::Worthless => "worthless",
        Class::SpecialWeapon => "weapon_special",
        Class::SpecialDefense => "defense_special",
        Class::Tactic => "special_battle",
        Class::Special | Class::Named(_) => "special",
    };
    let ours = Card::ALL.iter().map(|&card| json!([card, card.to_string(), class(card), card.copies()]));
    let theirs = in_base_box(&components["treachery_deck"]).into_iter();
    let theirs = theirs.map(|card| json!([card["id"], card["name"], card["class"], card["count"]]));
    assert_eq!(set(&ours.collect()), set(&theirs.collect()));

    let named = |cards: &mut dyn Iterator<Item = Card>| {
        let mut cards: Vec<String> =
            cards.map(|card| json!([card, card.to_string(), class(card)]).to_string()).collect();
        cards.sort();
        cards
    };
    let listed = |list: &Value| {
        let copies = |it: &Value| {
            vec![json!([it["id"], it["name"], it["class"]]).to_string(); it["count"].as_u64().unwrap() as usize]
        };
        let mut cards: Vec<String> = items(list).flat_map(copies).collect();
        cards.sort();
        cards
    };
    let all = Factions::from_iter(Faction::EVERY);
    assert_eq!(named(&mut Card::deck_for(all)), listed(&components["treachery_deck"]));
    assert_eq!(named(&mut Card::cache_for(all)), listed(&components["richese_cache"]));

    let blows = SpiceCard::deck().filter_map(|card| if let SpiceCard::Territory(it) = card { it.blow() } else { None });
    let blows =
        blows.map(|(at, amount)| json!({ "territory": at.territory(), "sector": at.sector(), "amount": amount }));
    assert_eq!(set(&blows.collect()), set(&components["spice_deck"]["territory_cards"]));
    assert_eq!(components["spice_deck"]["base_total"], SpiceCard::deck().count());
}

#[test]
fn the_factions_match_the_reference() {
    let Some(components) = reference("components.json") else { return };
    let sheets = in_base_box(&components["factions"]);
    assert_eq!(sheets.len(), Faction::COUNT);
    for (faction, sheet) in Faction::ALL.into_iter().zip(sheets) {
        assert_eq!(sheet["id"], faction.id().replace('-', "_"));
        let leaders =
            Leader::of(faction).map(|it| json!({ "id": it, "name": it.to_string(), "strength": it.strength() }));
        assert_eq!(set(&leaders.collect()), set(&sheet["leaders"]));
        assert_eq!(sheet["hand_limit"], faction.hand_limit());

        let mut table = basic().tanks(faction, 3, 0).start();
        table.until(faction, Decision::Revive);
        let price = table.preflight(faction, Move::Revive(Revival::Forces(troops(3)))).unwrap().spice;
        assert_eq!(sheet["free_revivals"], 3 - price / 2);
        table.until(faction, Decision::Ship);
        assert_eq!(sheet["reserve_is_off_planet"], table.options(faction).contains(&Move::Begin(Way::Ship)));

        let elites = advanced().start().player(faction).reserve.elite;
        assert_eq!(sheet["elite"]["count"].as_u64().unwrap_or(0), u64::from(elites));

        let mut table = new_game(Rules::Basic);
        table.until_phase(Phase::Storm);
        let (player, start) = (table.player(faction), &sheet["on_board"][0]);
        assert_eq!(sheet["starting_spice"], table.spice(faction));
        assert_eq!(sheet["starting_treachery_cards"], player.cards);
        assert_eq!(sheet["traitors_kept"], player.secrets.unwrap().traitors.len());
        assert_eq!(sheet["in_reserve"], player.reserve.count());
        let placed: u64 = player.groups.iter().map(|group| u64::from(group.forces.count())).sum();
        assert_eq!(start["forces"].as_u64().unwrap_or(0), placed);
        assert!(player.groups.iter().all(|group| items(&start["locations"]).any(|it| *it == group.location.id())));
    }
}

#[test]
fn the_expansion_factions_match_the_reference() {
    let Some(components) = reference("components.json") else { return };
    let setup = Setup::new(Rules::Basic, &Faction::EXPANSIONS).unwrap();
    let mut table = Table::around(setup, Dune::new(&setup, Key::from_seed(7), Asking::Everything));
    table.until_phase(Phase::Storm);
    for faction in Faction::EXPANSIONS {
        let sheet = items(&components["factions"]).find(|it| it["id"] == faction.id()).unwrap();
        let ours = Leader::of(faction).map(|it| json!([it, it.to_string(), it.strength()]));
        let theirs =
            items(&sheet["leaders"]).map(|it| json!([it["id"], it["name"], it["strength"].as_u64().unwrap_or(0)]));
        assert_eq!(set(&ours.collect()), set(&theirs.collect()));
        let player = table.player(faction);
        let traitors = sheet.get("face_dancers").unwrap_or(&sheet["traitors_kept"]);
        assert_eq!(
            json!([
                sheet["starting_spice"],
                sheet["hand_limit"],
                sheet["in_reserve"],
                sheet["starting_treachery_cards"],
                traitors
            ]),
            json!([
                table.spice(faction),
                faction.hand_limit(),
                player.reserve.count(),
                player.cards,
                player.secrets.unwrap().traitors.len()
            ]),
        );
    }
}
