"""One game in progress."""

import json
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Self, SupportsIndex, get_args

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._checks import place_among, seed_or_random, whole
from ._files import FilePath, read_text
from ._layout import Layout, read_layout
from ._setup import Setup

Asking = Literal["discreet", "choices_only"]
MOST_RECORD_MIB = 64

# The set-up, the seed and whether asking is discreet; or else a record.
_Start = tuple[Setup, int, bool] | str
_layouts: dict[str, Layout] = {}


@dataclass(frozen=True)
class Option:
    index: int
    label: str
    meaning: dict[str, Any]
    """The option in the game's own terms, as records store it."""

    def __index__(self) -> int:
        return self.index


@dataclass(frozen=True)
class Result:
    winners: tuple[str, ...]
    reason: str
    finished: bool
    """False if the game was stopped before its end."""


class Observation(NamedTuple):
    observation: NDArray[np.int16]
    options: NDArray[np.int16]
    """A row of features for each option. It has no rows unless the seat is to act."""


class Game:
    """The referee's copy of a game. Methods that take a seat give only what that seat may know.

    With `asking="discreet"` a seat is asked even when it has one option, unless everyone can tell that it has.
    "choices_only" skips those decisions, so who acts next can give away what a seat holds.
    """

    __slots__ = ("_game", "_start")

    def __init__(self, game: Setup | str = "netrunner", seed: int | None = None, asking: Asking = "discreet") -> None:
        place_among("way of asking", asking, get_args(Asking))
        self._begin((Setup.of(game), seed_or_random(seed), asking == "discreet"))

    @classmethod
    def from_record(cls, record: str) -> Self:
        """Replays the text of a record, checking every event, and stands at its end."""
        if not isinstance(record, str):
            raise TypeError(f"a record is text, not {type(record).__name__}; Game.load takes a path")
        game = cls.__new__(cls)
        game._begin(record.removeprefix("\ufeff"))
        return game

    @classmethod
    def load(cls, path: FilePath) -> Self:
        """Like `from_record`, from a file."""
        text = read_text(path, MOST_RECORD_MIB)
        try:
            return cls.from_record(text)
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(self._game.seats())

    @property
    def seat(self) -> str | None:
        """Who is to act, or `None` at the end. Seats that are asked together act in seat order."""
        acting = self._game.acting()
        return None if acting is None else self._game.seats()[acting]

    @property
    def option_count(self) -> int:
        return self._game.option_count()

    @property
    def result(self) -> Result | None:
        ending = self._game.ending()
        return None if ending is None else Result(tuple(ending[0]), ending[1], ending[2])

    @property
    def rewards(self) -> dict[str, float]:
        """1 for each winner and -1 for the rest. All are 0 until somebody has won."""
        winners = result.winners if (result := self.result) else ()
        return {seat: 0.0 if not winners else 1.0 if seat in winners else -1.0 for seat in self.seats}

    @property
    def layout(self) -> Layout:
        name = self._game.name()
        if name not in _layouts:
            _layouts[name] = read_layout(self._game.layout())
        return _layouts[name]

    def options(self) -> list[Option]:
        return [self.option(index) for index in range(self.option_count)]

    def option(self, index: SupportsIndex) -> Option:
        index = _index(index)
        return Option(index, self._game.label(index), json.loads(self._game.meaning(index)))

    def quote(self, option: SupportsIndex) -> dict[str, Any]:
        """What an option would cost. It changes nothing."""
        return _object(self._game.quote(_index(option)))

    def apply(self, option: SupportsIndex) -> None:
        """Takes an option, or the one with that index, and plays on to the next decision."""
        self._game.apply(_index(option))

    def view(self, seat: str | None) -> dict[str, Any]:
        """What a seat knows now, or with `None` what is public."""
        return _object(self._game.view(self._viewer(seat)))

    def board(self, seat: str | None) -> str:
        """The same as text."""
        return self._game.board(self._viewer(seat))

    def open_board(self) -> str:
        """The board with every secret shown."""
        return self._game.open_board()

    def observe(self, seat: str) -> Observation:
        """The view and the options as numbers, which `layout` names."""
        cells, options = self._game.observe(self._player(seat))
        features = np.frombuffer(options, np.int16).reshape(-1, self.layout.option_size)
        return Observation(np.frombuffer(cells, np.int16), features)

    def events(self, seat: str) -> list[dict[str, Any]]:
        """All that a seat has been told."""
        events: list[dict[str, Any]] = json.loads(self._game.events(self._player(seat)))
        return events

    def information_state(self, seat: str) -> str:
        """All that a seat has been told, has seen at its decisions and has chosen. It only ever grows."""
        return self._game.information_state(self._player(seat))

    def sample(self, seat: str, seed: int | None = None) -> Self:
        """A game that the seat cannot tell from this one, with all that it does not know drawn afresh."""
        return self._with(self._game.sample(self._player(seat), seed_or_random(seed)))

    def record(self) -> str:
        """The game so far, secrets included, as the JSON that `rulebound replay` reads."""
        return self._game.record()

    def copy(self) -> Self:
        return self._with(self._game.copy())

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.copy()

    def __getstate__(self) -> tuple[str, _Start, str]:
        return _native.VERSION, self._start, self._game.trail()

    def __setstate__(self, state: tuple[str, _Start, str]) -> None:
        try:
            version, start, trail = state
            if version != _native.VERSION:
                raise ValueError(f"release {version} wrote it, and this is {_native.VERSION}; keep records instead")
            self._begin(start)
            self._game.follow(trail)
        except (AttributeError, OverflowError, TypeError, ValueError) as error:
            raise ValueError(f"the pickled game cannot be restored: {error}") from None

    def __repr__(self) -> str:
        return f"<Game of {self._game.name()}, {f'{self.seat} to act' if self.seat else 'over'}>"

    def _begin(self, start: _Start) -> None:
        self._start = start
        if isinstance(start, str):
            self._game = _native.Game.resume(start)
        else:
            setup, seed, discreet = start
            self._game = setup._lineup.deal(seed, discreet)

    def _with(self, game: _native.Game) -> Self:
        other = type(self).__new__(type(self))
        other._start, other._game = self._start, game
        return other

    def _player(self, seat: str) -> int:
        return place_among("seat", seat, self._game.seats())

    def _viewer(self, seat: str | None) -> int:
        return len(self._game.seats()) if seat is None else self._player(seat)


def _index(option: SupportsIndex) -> int:
    return whole("an option's index", option, 0, 2**31)


def _object(text: str) -> dict[str, Any]:
    fields: dict[str, Any] = json.loads(text)
    return fields
