"""Matches between bots on a Ray cluster. Ray does the scheduling and the retries."""

from collections.abc import Mapping
from typing import Any

import ray

from . import _simulate
from ._checks import MOST_GAMES, MOVE_LIMIT, whole
from ._setup import Setup
from ._simulate import Report, merge_reports

__all__ = ["simulate"]

DEFAULT_SHARDS = 256


def simulate(
    game: Setup | str = "netrunner",
    games: int = 100,
    *,
    bots: str | Mapping[str, str] = "heuristic",
    seed: int = 0,
    first: int = 0,
    move_limit: int = MOVE_LIMIT,
    audit: bool = False,
    shards: int = DEFAULT_SHARDS,
    **task_options: Any,
) -> Report:
    """Gives the report that `rulebound.simulate` does, from up to `shards` tasks of one core each.

    Further keywords are Ray's options for the tasks, such as `max_retries`. Every node needs this package.
    """
    setup = Setup.of(game)
    match: dict[str, Any] = {"bots": bots, "seed": seed, "move_limit": move_limit, "audit": audit, "threads": 1}
    # A match of no games refuses bad arguments here, and not in every task.
    nothing = _simulate.simulate(setup, 0, first=first, **match)
    games = whole("games", games, 0, MOST_GAMES)
    shards = min(whole("shards", shards, 1), games)
    play: Any = ray.remote(_simulate.simulate).options(**{"name": "rulebound.simulate", **task_options})
    shared_setup = ray.put(setup)
    tasks = []
    try:
        for shard in range(shards):
            start, end = games * shard // shards, games * (shard + 1) // shards
            tasks.append(play.remote(shared_setup, end - start, first=first + start, **match))
        return merge_reports([nothing, *ray.get(tasks)])
    except BaseException:
        for task in tasks:
            ray.cancel(task)
        raise
