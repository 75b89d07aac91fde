"""Reads observations and options' features by name."""

import functools
import json
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._checks import place_among

Number = TypeVar("Number", bound=np.generic)


@dataclass(frozen=True)
class Codes:
    """The values of a column that names one of several things. They are below `size`, and 0 is none or unknown."""

    size: int
    names: tuple[str, ...] = field(repr=False)

    def code(self, name: str) -> int:
        return place_among("name", name, self.names) + 1

    def name(self, code: int) -> str | None:
        """`None` for 0, and for a code with no name, such as a remote server's or a designer's card's."""
        return self.names[code - 1] if 0 < code <= len(self.names) else None


@dataclass(frozen=True)
class Column:
    meaning: str
    codes: Codes | None
    """`None` for a quantity or a flag."""
    rows: tuple[int, ...]
    """The shape of its table, apart from the columns."""
    cells: slice
    """Where it lies in an observation, or in an option's features."""


@dataclass(frozen=True)
class Layout:
    version: int
    size: int
    """How many numbers an observation has."""
    option_size: int
    """How many features an option has."""
    columns: Mapping[str, Column] = field(repr=False)
    """By "table.column". An option's features are the table "option"."""

    def read(self, array: NDArray[Number], name: str) -> NDArray[Number]:
        """One column of observations, or of options' features, with any leading axes kept."""
        column = self._column(name)
        size = self.option_size if name.startswith("option.") else self.size
        if array.shape[-1:] != (size,):
            raise ValueError(f"{name} is read from an array whose last axis has {size} numbers, not {array.shape}")
        return array[..., column.cells].reshape(array.shape[:-1] + column.rows)

    def codes(self, name: str) -> Codes:
        codes = self._column(name).codes
        if codes is None:
            raise ValueError(f"{name} is a quantity or a flag, and has no codes")
        return codes

    def _column(self, name: str) -> Column:
        if name not in self.columns:
            table = str(name).partition(".")[0] + "."
            place_among("column", name, [it for it in self.columns if it.startswith(table)] or list(self.columns))
        return self.columns[name]


@functools.cache
def read_layout(text: str) -> Layout:
    described = json.loads(text)
    columns: dict[str, Column] = {}

    def add_table(name: str, rows: list[int], members: list[dict[str, Any]], start: int) -> int:
        end = start + math.prod(rows) * len(members)
        for place, member in enumerate(members):
            codes = member["codes"] and Codes(member["codes"]["size"], tuple(member["codes"]["names"]))
            cells = slice(start + place, end, len(members))
            columns[f"{name}.{member['name']}"] = Column(member["meaning"], codes, tuple(rows), cells)
        return end

    size = 0
    for table in described["tables"]:
        size = add_table(table["name"], table["rows"], table["columns"], size)
    option_size = add_table("option", [], [member for part in described["option"] for member in part], 0)
    return Layout(described["version"], size, option_size, columns)
