import dataclasses

import numpy as np
import pytest
from support import GAMES

import rulebound


def steps(batch, count, seed=1):
    step, dice = batch.reset(seed), np.random.default_rng(seed)
    for _ in range(count):
        step = batch.step(dice.integers(step.option_counts))
        yield step


@pytest.mark.parametrize("name", GAMES)
def test_the_first_game_is_the_single_game_of_that_seed(name):
    batch, game = rulebound.Batch(name, 3), rulebound.Game(name, 5, "choices_only")
    step, dice = batch.reset(5), np.random.default_rng(1)
    while game.seat:
        observation, options = game.observe(game.seat)
        assert (game.seats[step.seats[0]], step.terminated[0], step.rewards[0].any()) == (game.seat, False, False)
        assert np.array_equal(step.observations[0], observation)
        assert np.array_equal(step.options[: step.option_counts[0]], options)
        choices = dice.integers(step.option_counts)
        game.apply(choices[0])
        step = batch.step(choices)
    assert (step.terminated[0], step.rewards[0].tolist()) == (True, list(game.rewards.values()))
    assert batch.layout.read(step.observations, "game.turn")[0] <= 1


def test_threads_change_nothing_and_earlier_arrays_are_kept():
    runs = [list(steps(rulebound.Batch(size=40, bots={"corp": "random"}, threads=count), 120)) for count in (1, 3)]
    for one, other in zip(*runs, strict=True):
        assert all(map(np.array_equal, dataclasses.astuple(one), dataclasses.astuple(other)))
    assert sum(step.terminated.sum() for step in runs[0]) > 20
    assert not np.array_equal(runs[0][0].observations, runs[0][-1].observations)


def test_bots_play_their_seats():
    run = list(steps(rulebound.Batch(size=16, bots={"runner": "heuristic"}), 150))
    assert all((step.seats == 0).all() and (step.option_counts > 1).all() for step in run)
    corp, runner = sum(step.rewards.sum(axis=0) for step in run)
    assert runner == -corp > 10


def test_the_move_limit_truncates_with_no_reward():
    run = list(steps(rulebound.Batch(size=2, move_limit=5), 10))
    assert [step.truncated.all() for step in run] == 2 * [False, False, False, False, True]
    assert not any(step.terminated.any() or step.rewards.any() for step in run)


def test_padding_keeps_each_games_options():
    *_, step = steps(rulebound.Batch(size=8), 30)
    features, mask = step.padded()
    assert not features[~mask].any()
    for game, (start, count) in enumerate(zip(step.option_starts, step.option_counts, strict=True)):
        assert np.array_equal(features[game, mask[game]], step.options[start : start + count])


@pytest.mark.parametrize(
    ("options", "words"),
    [([0, 2], "game 1 has no option 2"), ([0, -1], "no option -1"), ([0], "takes 2"), ([0.0, 1.0], "float64")],
)
def test_a_bad_step_changes_no_game(options, words):
    batch, untouched = rulebound.Batch(size=2), rulebound.Batch(size=2)
    batch.reset(1)
    untouched.reset(1)
    with pytest.raises(ValueError, match=words):
        batch.step(options)
    assert np.array_equal(batch.step([1, 1]).observations, untouched.step([1, 1]).observations)
