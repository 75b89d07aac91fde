"""Matches between bots."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, TypedDict

from . import _native
from ._checks import MOST_GAMES, MOVE_LIMIT, thread_count, whole
from ._setup import Setup


class Report(TypedDict):
    """The keys that it shares with `rulebound sim --json` have the same values."""

    games: int
    wins: dict[str, int]
    seated: dict[str, int]
    draws: int
    unfinished: int
    decisions: int
    faults: int
    digest: str
    endings: list[dict[str, Any]]
    audit: dict[str, Any] | None
    first_faults: list[dict[str, Any]]


def simulate(
    game: Setup | str = "netrunner",
    games: int = 100,
    *,
    bots: str | Mapping[str, str] = "heuristic",
    seed: int = 0,
    first: int = 0,
    threads: int | None = None,
    move_limit: int = MOVE_LIMIT,
    audit: bool = False,
) -> Report:
    """Plays the games numbered from `first`. Each follows from the seed and its number, whatever the threads.

    `bots` is one name for all seats, or names by seat with `heuristic` for the rest. Ctrl-C lets the games in hand end.
    """
    setup = Setup.of(game)
    named = dict.fromkeys(setup.seats, bots) if isinstance(bots, str) else bots
    first = whole("first", first, 0, MOST_GAMES)
    simulation = {
        "bots": [bot or "heuristic" for bot in setup.seat_bots(named)],
        "seed": whole("seed", seed, 0),
        "games": {"start": first, "end": first + whole("games", games, 0, MOST_GAMES)},
        "threads": thread_count(threads),
        "move_limit": whole("move_limit", move_limit, 1),
        "audit": bool(audit),
    }
    return _report(setup._lineup.simulate(json.dumps(simulation)))


def merge_reports(reports: Iterable[Report]) -> Report:
    """The report of one run, from those of its adjacent ranges of games in order."""
    return _report(_native.merge_reports([json.dumps(report) for report in reports]))


def _report(text: str) -> Report:
    report: Report = json.loads(text)
    return report
