"""Checks on arguments, with errors that name them."""

import operator
import secrets
from collections.abc import Sequence
from typing import SupportsIndex

MOVE_LIMIT = 20_000
MOST_GAMES = 2**48
MOST_THREADS = 1024


def whole(name: str, value: SupportsIndex, least: int, most: int = 2**64 - 1) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {number}")
    return number


def seed_or_random(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else whole("seed", seed, 0)


def thread_count(threads: int | None) -> int:
    """The native module takes 0 for one on each core."""
    return 0 if threads is None else whole("threads", threads, 1, MOST_THREADS)


def place_among(kind: str, name: object, known: Sequence[str]) -> int:
    if not isinstance(name, str) or name not in known:
        raise ValueError(f"there is no {kind} {name!r}; choose from {', '.join(known)}")
    return known.index(name)
