import copy
import json
import pickle

import pytest
from support import GAMES, ROOT, everything, play_on, played

import rulebound

each_game = pytest.mark.parametrize("name", GAMES)
each_asking = pytest.mark.parametrize("asking", ["discreet", "choices_only"])


@each_game
def test_a_seed_repeats_a_game_and_no_seed_does_not(name):
    assert played(name, 60).record() == played(name, 60).record() != played(name, 60, seed=2).record()
    assert rulebound.Game(name).record() != rulebound.Game(name).record()


@each_game
def test_a_game_ends_with_a_result_and_rewards(name):
    game = played(name)
    assert game.result.finished
    assert game.result.winners
    assert game.rewards == {seat: 1 if seat in game.result.winners else -1 for seat in game.seats}
    assert (game.seat, game.options()) == (None, [])
    with pytest.raises(ValueError, match="the game is over"):
        game.apply(0)


def test_a_quote_changes_nothing_and_is_what_is_paid():
    game = rulebound.Game(seed=1, asking="choices_only")
    while not (credit := [option for option in game.options() if option.meaning == {"do": "credit"}]):
        game.apply(0)
    before, corp = everything(game), game.view("corp")["corp"]
    assert game.quote(credit[0])["clicks"] == 1
    assert everything(game) == before
    game.apply(credit[0])
    after = game.view("corp")["corp"]
    assert (after["clicks"], after["credits"]) == (corp["clicks"] - 1, corp["credits"] + 1)


def test_a_hand_is_shown_to_its_owner_alone():
    game = rulebound.Game(seed=1)
    hand = [card["title"] for card in game.view("corp")["corp"]["hand"]["known"]]
    assert len(hand) == 5
    assert all(title in game.board("corp") and title in game.open_board() for title in hand)
    hidden_from = [game.view("runner"), game.view(None), game.board(None), game.events("runner")]
    assert not [title for title in hand if title in json.dumps([*hidden_from, game.information_state("runner")])]


@each_game
def test_only_discreet_asking_stops_at_single_options(name):
    def fewest_options(game):
        return min(play_on(game, 1, seed).option_count or 2 for seed in range(100))

    assert fewest_options(rulebound.Game(name, 1)) == 1
    assert fewest_options(rulebound.Game(name, 1, "choices_only")) == 2


@each_game
@each_asking
@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_or_a_pickle_is_the_same_game_and_goes_its_own_way(name, asking, duplicate):
    game = played(name, 40, asking=asking)
    before, twin = everything(game), duplicate(game)
    assert everything(twin) == before
    play_on(twin, 30)
    assert everything(game) == before != everything(twin)
    assert everything(play_on(game, 30)) == everything(twin)


@each_game
@each_asking
def test_a_record_replays_and_goes_on(name, asking):
    game = played(name, 70, asking=asking)
    resumed = rulebound.Game.from_record(game.record())
    for seat in game.seats:
        assert (resumed.view(seat), resumed.events(seat)) == (game.view(seat), game.events(seat))
    resumed = pickle.loads(pickle.dumps(play_on(resumed, 5)))
    assert play_on(resumed, 200).record() == play_on(play_on(game, 5), 200).record()


def test_a_record_of_the_first_release_loads():
    path = ROOT / "crates/cli/tests/commands/fixtures/0.1.0/dune.json"
    assert list(rulebound.Game.load(path).result.winners) == json.loads(path.read_text())["result"]["winners"]


def test_a_conceded_record_is_over():
    record = json.loads(played(moves=20).record())
    record["result"] = {"winners": ["runner"], "reason": "concession", "finished": True}
    record["entries"].append({"kind": "stop", "result": record["result"], "told": []})
    game = rulebound.Game.from_record(json.dumps(record))
    assert (game.seat, game.rewards, len(game.observe("corp").options)) == (None, {"corp": -1, "runner": 1}, 0)


@each_game
def test_an_information_state_only_grows_and_has_each_choice(name):
    game = rulebound.Game(name, 3)
    for seed in range(150):
        seat, before = game.seat, {seat: game.information_state(seat) for seat in game.seats}
        outcomes = set()
        for option in game.options()[:4]:
            branch = game.copy()
            branch.apply(option)
            outcomes.add(branch.information_state(seat))
        assert len(outcomes) == min(4, game.option_count)
        play_on(game, 1, seed)
        assert all(game.information_state(seat).startswith(past) for seat, past in before.items())


@each_game
@each_asking
def test_a_sample_looks_the_same_to_its_seat_and_can_be_played_out(name, asking):
    game = played(name, 60, asking=asking)
    seat = game.seat
    samples = [game.sample(seat, seed) for seed in range(4)]
    for sample in samples:
        assert (sample.view(seat), sample.options()) == (game.view(seat), game.options())
        assert sample.information_state(seat) == game.information_state(seat)
    assert len({it.open_board() for it in [game, *samples]}) == 5
    assert game.sample(seat, 0).open_board() == samples[0].open_board()
    assert everything(pickle.loads(pickle.dumps(play_on(samples[0], 9)))) == everything(samples[0])
    assert play_on(samples[1]).result.finished
    with pytest.raises(ValueError, match="a sample has no record"):
        samples[2].record()


def test_a_sample_does_not_tell_the_opponents_real_past():
    game = rulebound.Game(seed=1)
    assert game.events("runner")
    assert game.sample("corp", 1).events("runner") == []


@each_game
def test_every_bot_chooses_an_option_and_repeats_with_its_seed(name):
    game = played(name, 30, asking="choices_only")
    for bot in rulebound.Setup(name).bots:
        assert rulebound.Bot(bot, 1).choose(game) == rulebound.Bot(bot, 1).choose(game) < game.option_count


def test_one_bot_plays_game_after_game_and_beats_random():
    bots, wins = {"corp": rulebound.Bot("random", 1), "runner": rulebound.Bot("heuristic", 1)}, 0
    for seed in range(10):
        game = rulebound.Game(seed=seed)
        # A resumed game has a library of its own, in which the cards have other numbers.
        game = rulebound.Game.from_record(game.record()) if seed % 2 else game
        while game.seat:
            game.apply(bots[game.seat].choose(game))
        wins += game.result.winners == ("runner",)
    assert wins >= 9
