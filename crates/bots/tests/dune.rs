//! The Dune bot's strength and habits, on seeded games.

use rulebound_bots::dune::HeuristicBot;
use rulebound_bots::{Bot, BotKind, Hooks, Match, RandomBot, Report};
use rulebound_core::{Asking, Dice, Game, Key, Seated, forced_answer};
use rulebound_dune::{Class, Decision, Dune, Faction, Move, Rules, Setup, View};

fn wins(rules: Rules, faction: Faction, bot: BotKind<Dune>, games: u64) -> u64 {
    among_random_bots(rules, faction, bot, games).wins[faction.id()]
}

fn among_random_bots(rules: Rules, faction: Faction, bot: BotKind<Dune>, games: u64) -> Report {
    let table = if Faction::ALL.contains(&faction) { Faction::ALL } else { Faction::EXPANSIONS };
    let setup = Setup::new(rules, &table).unwrap();
    let bots = table.map(|seated| if seated == faction { bot } else { RandomBot::kind() });
    let setup = &|_: &mut Dice| Ok(setup);
    let games = Match {
        setup,
        bots: &bots,
        seed: 7,
        lists: Default::default(),
        games: 0..games,
        threads: 1,
        move_limit: 20_000,
        audit: None,
    };
    let report = games.run(Hooks::default()).unwrap();
    assert_eq!((report.unfinished, &report.first_faults[..]), (0, &[][..]));
    report
}

/// Counts the decisions that `check` says it applied to. Each is made by a new bot, as after a restart.
fn count_decisions(mut check: impl FnMut(&View, &[Move], Move) -> bool) -> usize {
    let mut count = 0;
    for (seed, rules) in (0..10).zip([Rules::Basic, Rules::Advanced].into_iter().cycle()) {
        let key = Key::from_seed(seed);
        let mut game = Dune::new(&Setup::new(rules, &Faction::ALL).unwrap(), key, Asking::ChoicesOnly);
        game.settle(None);
        while let Some(asked) = game.asked().first() {
            let (asked, choice) = forced_answer(&game).unwrap_or_else(|| {
                let seat = Seated::new(&game, asked);
                let choice = HeuristicBot::new(Dice::new(key, 1)).choose(&seat);
                count += usize::from(check(&seat.view(), seat.options(), choice));
                (asked, choice)
            });
            game.apply(asked, choice, None).unwrap();
        }
        assert!(game.outcome().unwrap().finished);
    }
    count
}

#[test]
fn among_five_random_bots_it_wins_far_more_often_than_a_sixth() {
    for rules in [Rules::Basic, Rules::Advanced] {
        let by_faction = |bot| Faction::ALL.map(|faction| wins(rules, faction, bot, 20));
        let (heuristic, random) = (by_faction(HeuristicBot::kind()), by_faction(RandomBot::kind()));
        println!("{rules}: heuristic {heuristic:?}, random {random:?}");
        assert!(heuristic.iter().sum::<u64>() >= 2 * random.iter().sum::<u64>());
        assert!(heuristic.iter().zip(random).all(|(&better, worse)| better >= worse));
    }
}

#[test]
fn it_plays_each_expansion_faction_better_than_chance_does() {
    // With neither the Fremen nor the Guild, random games mostly end in a tie that all share.
    let conquests = |faction: Faction, bot| -> u64 {
        let endings = among_random_bots(Rules::Advanced, faction, bot, 12).endings.into_iter();
        endings
            .filter(|it| it.reason == "strongholds" && it.winners.iter().any(|it| it == faction.id()))
            .map(|it| it.games)
            .sum()
    };
    let by_faction = |bot| Faction::EXPANSIONS.map(|faction| conquests(faction, bot));
    let (heuristic, random) = (by_faction(HeuristicBot::kind()), by_faction(RandomBot::kind()));
    println!("expansions: heuristic {heuristic:?}, random {random:?}");
    assert!(heuristic.iter().zip(random).all(|(&better, worse)| better >= worse + 6));
}

#[test]
fn it_claims_charity_calls_traitors_and_never_bribes() {
    let chances = count_decisions(|view, options, choice| {
        let free = matches!(view.decision, Some(Decision::Charity | Decision::CallTraitor { .. }));
        assert!(choice != Move::Bribe && (!free || choice == Move::Accept), "{options:?}");
        free
    });
    assert!(chances > 0);
}

#[test]
fn it_bids_only_what_it_has_and_never_for_a_card_that_it_knows_is_worthless() {
    let bids = count_decisions(|view, _, choice| {
        let Move::Bid(amount) = choice else { return false };
        assert!(amount <= view.player(view.me.unwrap()).unwrap().secrets.as_ref().unwrap().spice);
        assert!(view.auction.unwrap().card.is_none_or(|card| card.class() != Class::Worthless));
        true
    });
    assert!(bids > 0);
}

#[test]
fn it_never_plays_a_lasgun_with_its_own_shield() {
    let plans = count_decisions(|view, _, _| {
        let own = view.battle.iter().flat_map(|battle| &battle.sides).find(|side| Some(side.faction) == view.me);
        let Some(plan) = own.and_then(|side| side.plan) else { return false };
        assert!(!(plan.plays(Class::Lasgun) && plan.plays(Class::ProjectileDefense)));
        true
    });
    assert!(plans > 0);
}
