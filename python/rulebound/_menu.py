"""A game behind a fixed number of actions, as PettingZoo and OpenSpiel need."""

import numpy as np
from numpy.typing import NDArray

from ._checks import whole
from ._game import Game

ACTIONS = 128


class Menu:
    """An action is a place in the list of options.

    A list of more than `ACTIONS` comes in pages. The last action of a page passes over it, and has zeros for features.
    """

    def __init__(self, game: Game, move_limit: int) -> None:
        self.game = game
        self.passed_over = 0
        self.moves_left = move_limit

    @property
    def seat(self) -> str | None:
        """`None` at the end of the game or of its moves."""
        return self.game.seat if self.moves_left else None

    @property
    def action_count(self) -> int:
        return min(self.game.option_count - self.passed_over, ACTIONS) if self.moves_left else 0

    def label(self, action: int) -> str:
        option = self._option(action)
        return "See more options" if option is None else self.game.option(option).label

    def take(self, action: int) -> None:
        option = self._option(action)
        if option is None:
            self.passed_over += ACTIONS - 1
            self.moves_left -= 1
        else:
            self.apply(option)

    def apply(self, option: int) -> None:
        """Takes an option by its place in the whole list."""
        self.game.apply(option)
        self.passed_over = 0
        self.moves_left -= 1

    def observe(self, seat: str) -> dict[str, NDArray[np.int16] | NDArray[np.int8]]:
        observation, options = self.game.observe(seat)
        count = self.action_count if seat == self.seat else 0
        page = options[self.passed_over :][: min(count, self._options_on_page())]
        features = np.zeros((ACTIONS, options.shape[1]), np.int16)
        features[: len(page)] = page
        mask = (np.arange(ACTIONS) < count).astype(np.int8)
        return {"observation": observation, "options": features, "action_mask": mask}

    def _options_on_page(self) -> int:
        left = self.game.option_count - self.passed_over
        return left if left <= ACTIONS else ACTIONS - 1

    def _option(self, action: int) -> int | None:
        if not self.action_count:
            raise ValueError("the game is over")
        action = whole("the action", action, 0, self.action_count - 1)
        return self.passed_over + action if action < self._options_on_page() else None
