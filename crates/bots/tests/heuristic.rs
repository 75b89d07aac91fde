//! The heuristic bot's strength and habits, on seeded games.

use std::sync::Arc;

use rulebound_bots::{Bot, BotKind, HeuristicBot, Hooks, Match, RandomBot, Report};
use rulebound_cardlang::{CardType, Library, Op, Pool, Side, Source, Verb};
use rulebound_core::{Asking, Dice, Game, Key, LoadError, Seated, forced_answer};
use rulebound_netrunner::deck::{Deck, RandomDecks};
use rulebound_netrunner::view::CardView;
use rulebound_netrunner::{CardRef, Move, Netrunner, Question, Server, Setup, View, cards};

const HEURISTIC: BotKind<Netrunner> = HeuristicBot::kind();
const RANDOM: BotKind<Netrunner> = RandomBot::kind();

fn builtin(name: &str, library: &Library) -> Deck {
    Deck::builtin(name, library).unwrap()
}

fn gateway() -> Setup {
    let library = cards::library();
    Setup::new(library.clone(), builtin("gateway-corp", &library), builtin("gateway-runner", &library)).unwrap()
}

fn play_match(
    setup: &(dyn Fn(&mut Dice) -> Result<Setup, LoadError> + Sync),
    bots: [BotKind<Netrunner>; 2],
    games: u64,
) -> Report {
    let games = Match {
        setup,
        bots: &bots,
        seed: 2024,
        lists: Default::default(),
        games: 0..games,
        threads: 1,
        move_limit: 5_000,
        audit: None,
    };
    let report = games.run(Hooks::default()).unwrap();
    assert_eq!((report.unfinished, &report.first_faults[..]), (0, &[][..]));
    report
}

fn play_gateway(bots: [BotKind<Netrunner>; 2], games: u64) -> Report {
    let setup = gateway();
    play_match(&|_| Ok(setup.clone()), bots, games)
}

/// One decision of a game between two heuristic bots.
struct Decision<'a> {
    seat: Seated<'a, Netrunner>,
    view: View<'a>,
    question: Question,
    choice: Move,
}

/// Plays games and counts the decisions that `check` says it applied to.
fn count_decisions(setup: &Setup, games: u64, mut check: impl FnMut(&Decision) -> bool) -> usize {
    let mut count = 0;
    for seed in 0..games {
        let key = Key::from_seed(seed);
        let mut bots = [1, 2].map(|stream| HeuristicBot::new(Dice::new(key, stream)));
        let mut game = Netrunner::new(setup, key, Asking::ChoicesOnly);
        game.settle(None);
        while let Some(asked) = game.asked().first() {
            let (asked, choice) = forced_answer(&game).unwrap_or_else(|| {
                let seat = Seated::new(&game, asked);
                let (choice, view) = (bots[asked.index()].choose(&seat), seat.view());
                let question = view.prompt.as_ref().unwrap().question;
                count += usize::from(check(&Decision { seat, view, question, choice }));
                (asked, choice)
            });
            game.apply(asked, choice, None).unwrap();
        }
    }
    count
}

fn is_type(card: &CardView, card_type: CardType) -> bool {
    card.face.is_some_and(|face| face.card_type == card_type)
}

#[test]
fn it_beats_random_from_each_seat() {
    assert!(play_gateway([HEURISTIC, RANDOM], 200).wins["corp"] >= 190);
    assert!(play_gateway([RANDOM, HEURISTIC], 200).wins["runner"] >= 190);
}

#[test]
fn it_beats_random_with_the_worlds_decks() {
    let setup = worlds();
    let wins = |bots, side: &str| play_match(&|_| Ok(setup.clone()), bots, 60).wins[side];
    assert!(wins([HEURISTIC, RANDOM], "corp") + wins([RANDOM, HEURISTIC], "runner") >= 114);
}

#[test]
fn against_itself_both_sides_win_and_mostly_on_points() {
    let report = play_gateway([HEURISTIC; 2], 300);
    for (side, &wins) in &report.wins {
        assert!((90..=210).contains(&wins), "{side} won {wins} of 300");
        let on_points = report.endings.iter().find(|it| it.winners == [side.as_ref()] && it.reason == "agenda points");
        assert!(on_points.unwrap().games * 4 >= wins * 3, "{:?}", report.endings);
    }
}

#[test]
fn it_finishes_games_with_random_decks() {
    let library = cards::library();
    for pool in [Pool::Gateway, Pool::Eternal] {
        let decks = RandomDecks::new(&library, pool);
        let setup = |dice: &mut Dice| {
            let [corp, runner] = Side::BOTH.map(|side| decks.draw(side, dice).unwrap());
            Setup::new(library.clone(), corp, runner)
        };
        assert_eq!(play_match(&setup, [HEURISTIC; 2], 100).games, 100);
    }
}

#[test]
fn the_corp_mulligans_a_hand_without_ice() {
    let mulligans = count_decisions(&gateway(), 40, |it| {
        let iceless = it.question == Question::Mulligan
            && it.view.seat == Some(Side::Corp)
            && !it.view.corp.hand.known.iter().any(|card| is_type(card, CardType::Ice));
        assert!(!iceless || it.choice == Move::Yes);
        iceless
    });
    assert!(mulligans > 0);
}

#[test]
fn the_corp_discards_agendas_last() {
    let discards = count_decisions(&gateway(), 40, |it| {
        let is_agenda = |choice: &Move| is_type(it.view.card(choice.card().unwrap()).unwrap(), CardType::Agenda);
        let discarding = it.question == Question::Discard && it.seat.options().iter().any(is_agenda);
        assert!(!discarding || !is_agenda(&it.choice) || it.seat.options().iter().all(is_agenda));
        discarding
    });
    assert!(discards > 0);
}

#[test]
fn the_corp_bluffs_with_a_trap_but_never_rezzes_one() {
    let bluffs = count_decisions(&gateway(), 40, |it| {
        let card = it.choice.card().and_then(|card| it.view.card(card)?.face);
        let trap = card.is_some_and(|face| face.id == "urtica_cipher");
        assert!(!trap || !matches!(it.choice, Move::Rez(_)));
        trap && matches!(it.choice, Move::Advance(_))
    });
    assert!(bluffs > 0);
}

#[test]
fn the_runner_boosts_only_when_it_goes_on_to_break() {
    let mut boosted = false;
    let boosts = count_decisions(&gateway(), 40, |it| {
        assert!(!it.seat.quote(it.choice).unwrap().idle);
        if it.view.seat != Some(Side::Runner) || it.question != Question::PaidWindow {
            return false;
        }
        let Move::Use { ability, .. } = it.choice else {
            assert!(!boosted, "a boost was wasted:\n{}", it.view);
            return false;
        };
        let modifies = |op: &Op| matches!(op, Op::Do(effect) if matches!(effect.verb, Verb::Modify { .. }));
        boosted = it.view.library[ability].code.iter().any(modifies);
        boosted
    });
    assert!(boosts > 0);
}

#[test]
fn the_runner_leaves_a_known_top_card_of_rd_alone() {
    let chances = count_decisions(&gateway(), 40, |it| {
        let (rd, top) = (it.view.server(Server::RD).unwrap(), CardRef::Deck { side: Side::Corp, depth: 0 });
        let useless = it.seat.options().contains(&Move::Run(Server::RD))
            && it.view.card(top).is_some_and(|card| !is_type(card, CardType::Agenda))
            && rd.root.is_empty()
            && rd.ice.iter().all(|ice| ice.faceup);
        assert!(!useless || it.choice != Move::Run(Server::RD), "{}", it.view);
        useless
    });
    assert!(chances > 0);
}

fn worlds() -> Setup {
    let library = cards::library();
    let [corp, runner] = ["corp", "runner"].map(|side| builtin(&format!("worlds-2025-1st-{side}"), &library));
    Setup::new(library, corp, runner).unwrap()
}

/// The gateway decks, and nine copies of a new Runner card called `new`.
fn with_runner_card(lines: &str) -> Setup {
    let text = format!("card new {{ title \"New\" faction neutral_runner cost 0 influence 0 {lines} }}");
    let library = cards::library_with(vec![Source { name: "new.card".into(), text }]).unwrap();
    let (new, usual) = (library.by_id("new").unwrap().index, builtin("gateway-runner", &library));
    let runner = Deck::new("new", usual.identity, usual.cards.iter().copied().chain([(new, 9)]));
    Setup::new(library.clone(), builtin("gateway-corp", &library), runner).unwrap()
}

fn plays(it: &Decision, choice: Move, id: &str) -> bool {
    matches!(choice, Move::Play(card) if it.view.card(card).unwrap().face.unwrap().id == id)
}

#[test]
fn the_runner_pays_to_break_no_more_subroutines_than_there_are() {
    let lines = "type program subtypes icebreaker, ai strength 6 memory 1 paid [X credits] interface { break X }";
    let chances = count_decisions(&with_runner_card(lines), 10, |it| {
        let (Question::X, Some(ice), Move::Number(x)) = (it.question, &it.view.encounter, it.choice) else {
            return false;
        };
        assert!(x as usize <= ice.subroutines.len(), "{}", it.view);
        it.seat.options().last() != Some(&it.choice)
    });
    assert!(chances > 0);
}

#[test]
fn the_runner_does_not_give_up_the_last_of_its_hand_size() {
    let setup = with_runner_card("type event play { damage 1 core  gain 5 credits }");
    let chances = count_decisions(&setup, 20, |it| {
        let is_costly = |&choice: &Move| plays(it, choice, "new");
        let is_chance = it.view.runner.max_hand <= 3 && it.seat.options().iter().any(is_costly);
        assert!(!is_chance || !is_costly(&it.choice), "{}", it.view);
        is_chance
    });
    assert!(chances > 0);
}

#[test]
fn the_corp_keeps_a_card_that_has_nothing_to_choose() {
    let chances = count_decisions(&worlds(), 40, |it| {
        let is_empty = |&choice: &Move| plays(it, choice, "ip_enforcement") && it.view.runner.scored.is_empty();
        let has_room = it.view.corp.hand.count as i32 <= it.view.corp.max_hand;
        assert!(!has_room || !is_empty(&it.choice), "{}", it.view);
        has_room && it.seat.options().iter().any(is_empty)
    });
    assert!(chances > 0);
}

#[test]
fn it_plays_cards_that_it_has_never_met() {
    let text = r#"
        card skeleton_key {
          title "Skeleton Key"
          type program
          faction neutral_runner
          subtypes icebreaker, ai
          cost 2
          influence 0
          strength 6
          memory 1
          paid [1 credit] interface { break up_to 2 }
        }
        card bad_bargain {
          title "Bad Bargain"
          type event
          faction neutral_runner
          cost 3
          influence 0
          play { gain 1 credit }
        }"#;
    let library: Arc<Library> =
        cards::library_with(vec![Source { name: "new.card".into(), text: text.into() }]).unwrap();
    let [key, bargain] = ["skeleton_key", "bad_bargain"].map(|id| library.by_id(id).unwrap().index);
    let starter = builtin("gateway-runner", &library);
    let runner = Deck::new("new", starter.identity, starter.cards.iter().copied().chain([(key, 3), (bargain, 3)]));
    let setup = Setup::new(library.clone(), builtin("gateway-corp", &library), runner).unwrap();
    let breaks = count_decisions(&setup, 20, |it| {
        assert!(!matches!(it.choice, Move::Play(CardRef::Pile { card, .. }) if card == bargain));
        matches!(it.choice, Move::Use { ability, .. } if library[ability].card == key)
    });
    assert!(breaks > 0);
}

#[test]
fn the_corp_does_not_stall_by_putting_its_discards_back_on_top() {
    let text = r#"
        card treadmill {
          title "Treadmill"
          type ice
          faction neutral_corp
          subtypes barrier
          cost 0
          influence 0
          strength 9
          sub { may { add 1 of archives to deck_top } }
          sub { gain 1 credit }
        }"#;
    let library = cards::library_with(vec![Source { name: "new.card".into(), text: text.into() }]).unwrap();
    let (treadmill, starter) = (library.by_id("treadmill").unwrap().index, builtin("gateway-corp", &library));
    let corp = Deck::new("new", starter.identity, starter.cards.iter().copied().chain([(treadmill, 9)]));
    let setup = Setup::new(library.clone(), corp, builtin("gateway-runner", &library)).unwrap();
    let offers = count_decisions(&setup, 20, |it| {
        let ability = it.view.prompt.as_ref().unwrap().ability.as_ref();
        let offered = it.question == Question::May
            && ability.is_some_and(|ability| library[ability.id].card == treadmill)
            && !it.view.corp.discard.known.is_empty();
        assert!(!offered || it.choice == Move::No, "{}", it.view);
        offered
    });
    assert!(offers > 0);
}
