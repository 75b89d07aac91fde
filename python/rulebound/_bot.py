"""The engine's own players."""

from typing import Any

from . import _native
from ._checks import seed_or_random
from ._game import Game


class Bot:
    """Plays any seat of either game from what that seat knows. `Setup.bots` has the names.

    It starts afresh in each new game, and a copy or a pickle starts afresh from the seed.
    """

    def __init__(self, name: str = "heuristic", seed: int | None = None) -> None:
        self.name = str(name)
        self._seed = seed_or_random(seed)
        self._player = _native.Player(self.name, self._seed)

    def choose(self, game: Game) -> int:
        """The index of the option that it would take for the seat that is to act."""
        if not isinstance(game, Game):
            raise TypeError(f"a bot chooses in a Game, not in {game!r}")
        return self._player.choose(game._game)

    def __reduce__(self) -> tuple[Any, ...]:
        return Bot, (self.name, self._seed)

    def __repr__(self) -> str:
        return f"Bot({self.name!r}, seed={self._seed})"
