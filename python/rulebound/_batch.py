"""Many games that are stepped together in Rust."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._checks import MOVE_LIMIT, seed_or_random, thread_count, whole
from ._setup import Setup

LARGEST_BATCH = 65_536


@dataclass(frozen=True, eq=False)
class Step:
    """Each game's next decision, and what the last step ended. The arrays are the caller's to keep."""

    observations: NDArray[np.int16]
    """A row for each game, as its acting seat has it."""
    options: NDArray[np.int16]
    """A row of features for each option of each game, the first game's first."""
    option_counts: NDArray[np.int64]
    seats: NDArray[np.int64]
    """Each game's acting seat, as a place in `Setup.seats`."""
    rewards: NDArray[np.float32]
    """By game and seat: 1 for a win and -1 for a loss in the game that has just ended, and otherwise 0."""
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    """The game met the move limit."""

    @property
    def option_starts(self) -> NDArray[np.int64]:
        """The row of `options` at which each game's begin."""
        return np.cumsum(self.option_counts) - self.option_counts

    def padded(self) -> tuple[NDArray[np.int16], NDArray[np.bool_]]:
        """The features by game and option, as wide as the longest list, and a mask of the options that exist."""
        mask = np.arange(self.option_counts.max()) < self.option_counts[:, None]
        features = np.zeros((*mask.shape, self.options.shape[1]), np.int16)
        features[mask] = self.options
        return features, mask


class Batch:
    """`size` games at once. It stops only at real choices of the seats that `bots` leaves to the caller.

    A game that ends gives way to the next in the same step. `threads=None` uses every core, with the same results.
    """

    def __init__(
        self,
        game: Setup | str = "netrunner",
        size: int = 256,
        *,
        bots: Mapping[str, str] | None = None,
        threads: int | None = 1,
        move_limit: int = MOVE_LIMIT,
    ) -> None:
        self.setup = Setup.of(game)
        self.layout = self.setup.layout
        self.size = whole("size", size, 1, LARGEST_BATCH)
        self._plan = {
            "size": self.size,
            "bots": self.setup.seat_bots(bots),
            "threads": thread_count(threads),
            "move_limit": whole("move_limit", move_limit, 1),
        }
        self._games: _native.Batch | None = None

    def reset(self, seed: int | None = None) -> Step:
        self._games = self.setup._lineup.batch(json.dumps({**self._plan, "seed": seed_or_random(seed)}))
        return self._read(self._games)

    def step(self, options: ArrayLike) -> Step:
        """Takes an option in each game, by its index. If one is not on offer, no game changes."""
        if self._games is None:
            raise RuntimeError("the batch must be reset before its first step")
        indices = np.asarray(options)
        if indices.shape != (self.size,) or indices.dtype.kind not in "iu":
            raise ValueError(f"a step takes {self.size} whole numbers, not {indices.dtype} of shape {indices.shape}")
        self._games.step(indices.astype(np.int64, copy=False).tolist())
        return self._read(self._games)

    def _read(self, games: _native.Batch) -> Step:
        observations, options, counts, seats, rewards, terminated, truncated = games.arrays()
        return Step(
            np.frombuffer(observations, np.int16).reshape(self.size, -1),
            np.frombuffer(options, np.int16).reshape(-1, self.layout.option_size),
            np.frombuffer(counts, np.int64),
            np.frombuffer(seats, np.int64),
            np.frombuffer(rewards, np.float32).reshape(self.size, -1),
            np.frombuffer(terminated, np.bool_),
            np.frombuffer(truncated, np.bool_),
        )
