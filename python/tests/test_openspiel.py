import pickle
import random

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import ismcts, mcts

import rulebound.openspiel  # noqa: F401

NETRUNNER = "rulebound_netrunner"
SMALL_DUNE = "rulebound_dune(rules=basic,factions=atreides fremen guild)"
each_game = pytest.mark.parametrize("name", [NETRUNNER, SMALL_DUNE])


def played(name, moves, seed=1):
    state, dice = pyspiel.load_game(name).new_initial_state(), random.Random(seed)
    while moves and not state.is_terminal():
        state.apply_action(dice.choice(state.legal_actions()))
        moves -= 1
    return state


@each_game
def test_random_simulations(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=2, serialize=True, verbose=False)


def test_ismcts_plays_a_game_of_netrunner():
    game, dice = pyspiel.load_game(NETRUNNER, {"asking": "choices_only"}), np.random.RandomState(1)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, dice), 1.5, max_simulations=4, random_state=dice)
    state, searches = game.new_initial_state(), 0
    while not state.is_terminal():
        searches += state.current_player() == 0
        state.apply_action(bot.step(state) if state.current_player() == 0 else dice.choice(state.legal_actions()))
    assert searches > 5
    assert sorted(state.returns()) == [-1, 1]


@each_game
def test_ismcts_searches_for_any_player(name):
    for moves in range(4, 64, 6):
        state, dice = played(name, moves), np.random.RandomState(1)
        bot = ismcts.ISMCTSBot(state.get_game(), Undecided(), 1.5, max_simulations=30, random_state=dice)
        policy = dict(bot.get_policy(state))
        assert (sorted(policy), sum(policy.values())) == (state.legal_actions(), pytest.approx(1))


class Undecided(mcts.RandomRolloutEvaluator):
    def evaluate(self, state):
        return state.returns()


@each_game
def test_a_sample_keeps_one_players_information_and_no_more(name):
    state, dice = played(name, 50), random.Random(1)
    for player in range(state.num_players()):
        sample = state.resample_from_infostate(player, dice.random)
        assert sample.information_state_string(player) == state.information_state_string(player)
        assert sample.observation_tensor(player) == state.observation_tensor(player)
        assert (sample.current_player(), sample.history()) == (state.current_player(), [])
        assert str(sample) != str(state)


def test_recall_is_perfect():
    state, dice, past = played(NETRUNNER, 0), random.Random(2), ["", ""]
    while not state.is_terminal():
        now = [state.information_state_string(player) for player in (0, 1)]
        assert all(map(str.startswith, now, past))
        past, mover = now, state.current_player()
        state.apply_action(dice.choice(state.legal_actions()))
        assert mover < 0 or state.information_state_string(mover) != past[mover]


@each_game
@pytest.mark.parametrize("moves", [2, 40])
def test_clones_serialised_states_and_pickles_go_on_alike(name, moves):
    state = played(name, moves)
    _, deserialised = pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(state.get_game(), state))
    copies, ends = [state.clone(), deserialised, pickle.loads(pickle.dumps(state)), state], []
    for twin in copies:
        for _ in range(20):
            twin.apply_action(twin.legal_actions()[-1])
        ends.append((str(twin), twin.history(), twin.information_state_string(1)))
    assert ends == 4 * ends[:1]
    assert len(state.history()) == moves + 20


def test_a_game_pickles_with_its_parameters():
    game = pickle.loads(pickle.dumps(pyspiel.load_game(SMALL_DUNE)))
    assert game.new_initial_state().information_state_string(2) == "guild\n"


def test_the_reinforcement_learning_wrapper_reaches_the_move_limit():
    environment = rl_environment.Environment(NETRUNNER, move_limit=30)
    step, moves = environment.reset(), 0
    while not step.last():
        step, moves = environment.step([0]), moves + 1
    assert (moves, step.rewards) == (30, [0, 0])
    assert any(step.observations["info_state"][0])


@pytest.mark.parametrize(("parameters", "words"), [({"corp": "missing"}, "no such file"), ({"asking": "x"}, "asking")])
def test_a_bad_parameter_is_refused_on_loading(parameters, words):
    with pytest.raises(ValueError, match=words):
        pyspiel.load_game(NETRUNNER, parameters)
