"""Netrunner and Dune as fast, exact environments.

`rulebound.pettingzoo`, `rulebound.openspiel` and `rulebound.ray` each need the extra of the same name.
"""

from ._batch import Batch, Step
from ._bot import Bot
from ._game import Asking, Game, Observation, Option, Result
from ._layout import Codes, Column, Layout
from ._native import VERSION as __version__
from ._setup import Setup
from ._simulate import Report, merge_reports, simulate

__all__ = [
    "Asking",
    "Batch",
    "Bot",
    "Codes",
    "Column",
    "Game",
    "Layout",
    "Observation",
    "Option",
    "Report",
    "Result",
    "Setup",
    "Step",
    "__version__",
    "merge_reports",
    "simulate",
]
