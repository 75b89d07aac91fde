"""Reads deck lists, cards and records as people save them."""

import os
from pathlib import Path

from . import _native

FilePath = str | os.PathLike[str]


def read_text(path: FilePath, most_mib: int) -> str:
    with Path(path).open("rb") as file:
        data = file.read((most_mib << 20) + 1)
    if len(data) > most_mib << 20:
        raise ValueError(f"{path}: the file is over the limit of {most_mib} MiB")
    return _native.decode_text(data)


def read_source(path: Path) -> dict[str, str]:
    return {"name": str(path).encode(errors="replace").decode(), "text": read_text(path, most_mib=1)}


def read_deck(deck: FilePath) -> str | dict[str, str]:
    """A name is passed on as it is, for the engine to know or refuse."""
    if not isinstance(deck, str | os.PathLike):
        raise TypeError(f"a deck is a name, a path or the text of a list, not {deck!r}")
    if isinstance(deck, str) and ("\n" in deck or deck.startswith(("<", "{"))):
        return {"name": "deck", "text": deck}
    if isinstance(deck, str) and (deck in _native.deck_names() or not Path(deck).exists()):
        return deck
    return read_source(Path(deck))


def read_cards(cards: FilePath) -> list[dict[str, str]]:
    if not isinstance(cards, str | os.PathLike):
        raise TypeError(f"cards must be the path of a .card file or of a folder, not {cards!r}")
    root = Path(cards)
    if not root.is_dir():
        return [read_source(root)]
    paths = sorted(path for path in root.rglob("*") if path.suffix.lower() == ".card" and path.is_file())
    if not paths:
        raise ValueError(f"{root}: there is no .card file here")
    return [read_source(path) for path in paths]
