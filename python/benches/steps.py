"""Steps a CPU second of `rulebound.Batch` beside OpenSpiel's Hearts, in alternating rounds on one thread.

Each step takes a random option and gives the acting player's observation. Needs a release build and open-spiel.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable, Iterator

import numpy as np
import pyspiel
from open_spiel.python.observation import INFO_STATE_OBS_TYPE, make_observation

import rulebound

BASELINE = "Hearts, information_state_tensor()"


def batch_steps(setup: rulebound.Setup) -> Iterator[int]:
    batch, dice = rulebound.Batch(setup, 256), np.random.default_rng(0)
    step = batch.reset(seed=0)
    while True:
        step = batch.step(dice.integers(step.option_counts))
        yield batch.size


def hearts_steps(in_place: bool) -> Iterator[int]:
    """Dealing is timed and is not counted as steps, as in the batch."""
    game, dice = pyspiel.load_game("hearts"), random.Random(0)
    buffer = make_observation(game, INFO_STATE_OBS_TYPE)
    while True:
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            if not state.is_chance_node():
                steps += 1
                if in_place:
                    buffer.set_from(state, state.current_player())
                else:
                    state.information_state_tensor()
            state.apply_action(dice.choice(state.legal_actions()))
        yield steps


CONTESTANTS: dict[str, Callable[[], Iterator[int]]] = {
    BASELINE: lambda: hearts_steps(in_place=False),
    "Hearts, into one reused buffer": lambda: hearts_steps(in_place=True),
    "Netrunner, gateway decks": lambda: batch_steps(rulebound.Setup()),
    "Netrunner, Worlds 2025 decks": lambda: batch_steps(
        rulebound.Setup(corp="worlds-2025-1st-corp", runner="worlds-2025-1st-runner")
    ),
    "Dune, six factions": lambda: batch_steps(rulebound.Setup("dune")),
}


def rate(steps: Iterator[int], seconds: float) -> float:
    count, started = 0, time.process_time()
    while (spent := time.process_time() - started) < seconds:
        count += next(steps)
    return count / spent


def measure(rounds: int, seconds: float) -> dict[str, tuple[float, float]]:
    """The medians of each contestant's rate, and of its ratio to the baseline in the same round."""
    running = {name: start() for name, start in CONTESTANTS.items()}
    rates = [{name: rate(steps, seconds) for name, steps in running.items()} for _ in range(rounds)]
    return {
        name: (statistics.median(it[name] for it in rates), statistics.median(it[name] / it[BASELINE] for it in rates))
        for name in running
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=2, help="of CPU time, for each contestant in each round")
    arguments = parser.parse_args()
    for name, (steps, ratio) in measure(arguments.rounds, arguments.seconds).items():
        print(f"{name:36} {steps:9,.0f} steps/s {ratio:6.1f} times the first")


if __name__ == "__main__":
    main()
