import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test
from support import GAMES, WINDFALL

from rulebound.pettingzoo import ACTIONS, env

# The tests advise on taste too: they would have agents numbered, and observations that are bare arrays.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test")


def play_out(environment):
    """The last reward, termination and truncation of each agent."""
    dice, endings = np.random.default_rng(1), {}
    for agent in environment.agent_iter():
        observation, *endings[agent], _ = environment.last()
        environment.step(None if any(endings[agent][1:]) else dice.integers(observation["action_mask"].sum()))
    return endings


@pytest.mark.parametrize("name", GAMES)
def test_api(name):
    api_test(env(game=name), num_cycles=1000)


@pytest.mark.parametrize("name", GAMES)
def test_seeds(name):
    seed_test(lambda: env(game=name), num_cycles=200)


def test_bots_take_their_seats_out_of_the_agents():
    api_test(env(bots={"corp": "heuristic"}, asking="choices_only"))
    environment = env("dune", factions=["fremen", "guild", "emperor"], bots={"guild": "heuristic"})
    environment.reset(seed=1)
    endings, winners = play_out(environment), environment.unwrapped.game.result.winners
    assert endings == {agent: [1 if agent in winners else -1, True, False] for agent in ("emperor", "fremen")}


def test_the_move_limit_truncates():
    environment = env(move_limit=20)
    environment.reset(seed=1)
    assert play_out(environment) == {"corp": [0, False, True], "runner": [0, False, True]}


def test_only_the_acting_agent_has_actions_and_a_bad_one_changes_nothing():
    environment = env(render_mode="ansi")
    environment.reset(seed=1)
    assert [environment.observe(agent)["action_mask"].sum() for agent in ("corp", "runner")] == [2, 0]
    assert not environment.observe("runner")["options"].any()
    board = environment.render()
    for action in (2, -1, None):
        with pytest.raises(ValueError, match="action"):
            environment.step(action)
    assert (environment.agent_selection, environment.render()) == ("corp", board)


def test_resets_after_a_seed_repeat_and_so_do_pickles():
    def records(environment):
        for _ in range(2):
            environment.reset()
            yield environment.game.record()

    environment = env(bots={"corp": "random"}).unwrapped
    environment.reset(seed=3)
    first, second = records(pickle.loads(pickle.dumps(environment)))
    assert list(records(environment)) == [first, second]
    assert first != second


def test_a_long_list_of_options_comes_in_pages(tmp_path):
    (tmp_path / "windfall.card").write_text(WINDFALL)
    environment = env(corp="Haas-Bioroid: Precision Design\n40 Windfall\n", cards=tmp_path).unwrapped
    environment.reset(seed=1)
    while environment.game.option_count <= ACTIONS:
        environment.step(next((it.index for it in environment.game.options() if it.meaning["do"] == "play"), 0))
    offered = []
    while True:
        seen = environment.observe("corp")
        page = seen["options"][seen["action_mask"] == 1]
        offered += environment.layout.read(page[page.any(axis=1)], "option.number").tolist()
        environment.step(len(page) - 1)
        if page[-1].any():
            break
    assert offered == list(range(301))
    assert environment.game.view(None)["corp"]["credits"] == 305
