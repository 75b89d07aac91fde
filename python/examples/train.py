"""Trains a Corp for Netrunner by REINFORCE, with NumPy alone, and plays it against `random`.

The policy is linear: an option's score is a sum of weights that its features pick out.
"""

import argparse
import time

import numpy as np
from numpy.typing import NDArray

import rulebound

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

GAMES_AT_ONCE = 128
LEARNING_RATE = 0.05
WEIGHTS = 1 << 16
# Each group of features picks one weight for each combination of their values.
FEATURE_GROUPS = [
    ["option.kind", "game.question"],
    ["option.kind", "game.question", "option.card"],
    ["option.kind", "option.card_type", "option.advancements"],
    ["option.kind", "option.card_type", "option.server_ice"],
    ["option.kind", "game.subject_type", "option.server", "option.server_root"],
    ["option.kind", "players.credits"],
]


def pick_weights(layout: rulebound.Layout, step: rulebound.Step) -> Ints:
    """For each option, the index of its weight in each group."""
    picked = []
    for number, group in enumerate(FEATURE_GROUPS):
        key = np.full(len(step.options), number, np.int64)
        for name in group:
            if name.startswith("option."):
                values = layout.read(step.options, name)
            else:
                first_row = layout.read(step.observations, name).reshape(len(step.seats), -1)[:, 0]
                values = np.repeat(first_row, step.option_counts)
            key = (key * 8191 + values) % 1_000_000_007
        picked.append(key % WEIGHTS)
    return np.stack(picked, axis=1)


def play(weights: Floats, runner: str, seed: int, games: int = GAMES_AT_ONCE) -> tuple[Floats, Floats]:
    """Plays that many games to the end. Returns the Corp's rewards and the policy gradient."""
    batch, dice = rulebound.Batch("netrunner", games, bots={"runner": runner}), np.random.default_rng(seed)
    step, playing, rewards = batch.reset(seed), np.ones(games, bool), np.zeros(games)
    history = []
    while playing.any():
        picked, starts = pick_weights(batch.layout, step), step.option_starts
        game = np.repeat(np.arange(games), step.option_counts)
        scores = weights[picked].sum(axis=1)
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[game])
        chances = odds / np.add.reduceat(odds, starts)[game]
        # Each game's chances add up to 1, so game i has the stretch from i to i + 1 of their running sum.
        drawn = np.searchsorted(np.cumsum(chances), np.arange(games) + dice.random(games)) - starts
        choices = drawn.clip(0, step.option_counts - 1)
        slopes = -chances
        slopes[starts + choices] += 1
        counted = playing[game]
        history.append((picked[counted], slopes[counted], game[counted]))
        step = batch.step(choices)
        rewards += playing * step.rewards[:, 0]
        playing &= ~(step.terminated | step.truncated)
    picked, slopes, game = (np.concatenate(parts) for parts in zip(*history, strict=True))
    pulls = np.repeat(slopes * (rewards - rewards.mean())[game], len(FEATURE_GROUPS))
    return rewards, np.bincount(picked.ravel(), pulls, WEIGHTS).astype(np.float64)


def train(rounds: int, runner: str) -> Floats:
    weights, squares = np.zeros(WEIGHTS), np.zeros(WEIGHTS)
    for round_number in range(1, rounds + 1):
        rewards, gradient = play(weights, runner, seed=round_number)
        squares = 0.9 * squares + 0.1 * gradient**2
        weights += LEARNING_RATE * gradient / (np.sqrt(squares) + 1)
        if round_number % 50 == 0:
            print(f"round {round_number}: won {np.mean(rewards > 0):.0%}")
    return weights


def win_rate(weights: Floats, runner: str, games: int) -> float:
    """On a seed that training never uses. Zero weights play as `random` does."""
    return float(np.mean(play(weights, runner, seed=0, games=games)[0] > 0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=300, help=f"each has {GAMES_AT_ONCE} games")
    parser.add_argument("--runner", default="random", choices=rulebound.Setup().bots, help="the Runner's bot")
    arguments, started = parser.parse_args(), time.process_time()
    weights = train(arguments.rounds, arguments.runner)
    print(f"Training took {time.process_time() - started:.0f} CPU seconds.")
    for name, policy in [("random", np.zeros(WEIGHTS)), ("trained", weights)]:
        print(f"The {name} Corp wins {win_rate(policy, arguments.runner, 2000):.1%} of 2000 games.")


if __name__ == "__main__":
    main()
