"""A game with its decks or factions chosen."""

import functools
import json
from collections.abc import Mapping, Sequence
from typing import Any, Self

from . import _native
from ._checks import place_among
from ._files import FilePath, read_cards, read_deck
from ._layout import Layout, read_layout

DEFAULTS: dict[str, dict[str, Any]] = {
    "netrunner": {
        "corp": "gateway-corp",
        "runner": "gateway-runner",
        "pool": "gateway",
        "cards": [],
        "open_lists": False,
    },
    "dune": {
        "rules": "advanced",
        "factions": ["atreides", "bene-gesserit", "emperor", "fremen", "guild", "harkonnen"],
    },
}


class Setup:
    """All that is fixed before the first shuffle.

    Netrunner takes `corp` and `runner` (a built-in name, "random", a path, or the text of a list), `pool` for random
    decks, `cards` (a .card file or a folder of them) and `open_lists`. Dune takes `rules` and `factions`.
    Files are read at once, so a pickled set-up needs none.
    """

    def __init__(
        self,
        game: str = "netrunner",
        *,
        corp: FilePath | None = None,
        runner: FilePath | None = None,
        pool: str | None = None,
        cards: FilePath | None = None,
        open_lists: bool | None = None,
        rules: str | None = None,
        factions: str | Sequence[str] | None = None,
    ) -> None:
        place_among("game", game, list(DEFAULTS))
        given = {
            "corp": None if corp is None else read_deck(corp),
            "runner": None if runner is None else read_deck(runner),
            "pool": None if pool is None else str(pool),
            "cards": None if cards is None else read_cards(cards),
            "open_lists": None if open_lists is None else bool(open_lists),
            "rules": None if rules is None else str(rules),
            "factions": None if factions is None else _faction_names(factions),
        }
        chosen = {name: value for name, value in given.items() if value is not None}
        for name in chosen:
            if name not in DEFAULTS[game]:
                raise ValueError(f"{game} has no setting {name!r}; it has {', '.join(DEFAULTS[game])}")
        self.__setstate__(json.dumps({"game": game, **DEFAULTS[game], **chosen}))

    @classmethod
    def of(cls, game: "Self | str") -> Self:
        """A set-up as it is, or the usual one of a game that is named."""
        return game if isinstance(game, cls) else cls(game)  # type: ignore[arg-type]

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(self._lineup.seats())

    @property
    def bots(self) -> tuple[str, ...]:
        """The names of the bots that play this game."""
        return tuple(self._lineup.bots())

    @functools.cached_property
    def layout(self) -> Layout:
        return read_layout(self._lineup.layout())

    def seat_bots(self, bots: Mapping[str, str] | None) -> list[str | None]:
        """For each seat in order, its bot's name if it has one."""
        if not isinstance(bots, Mapping | None):
            raise TypeError(f"bots must map seats to the names of bots, and cannot be {bots!r}")
        named = bots or {}
        for seat, bot in named.items():
            place_among("seat", seat, self.seats)
            place_among("bot", bot, self.bots)
        return [named.get(seat) for seat in self.seats]

    def __getstate__(self) -> str:
        return self._settings

    def __setstate__(self, settings: str) -> None:
        self._lineup = _line_up(settings)
        self._settings = settings
        self.game: str = json.loads(settings)["game"]

    def __repr__(self) -> str:
        return f"<Setup of {self.game} for {', '.join(self.seats)}>"


def _faction_names(factions: str | Sequence[str]) -> list[str]:
    names = factions.replace(",", " ").split() if isinstance(factions, str) else factions
    return [str(name).lower() for name in names]


# Every unpickled game and every Ray task asks again, and a designer's cards take a while to compile.
@functools.lru_cache(maxsize=8)
def _line_up(settings: str) -> _native.Lineup:
    return _native.Lineup(settings)
