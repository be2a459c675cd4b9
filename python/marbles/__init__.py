"""Exact neighbour search for NumPy, and worlds of circles and spheres as arrays.

>>> import marbles
>>> marbles.pairs([[0.5, 5.0], [9.75, 5.0], [5.0, 5.0]], cutoff=1.0, box=[10, 10]).tolist()
[[0, 1]]
"""

from . import _native
from ._pairs import Finder, Search, batch_neighbours, neighbours, pairs
from ._race import Report, race
from ._touches import Contacts, Events, Hits
from ._world import StepReport, World

__version__: str = _native.VERSION
STRATEGIES: tuple[str, ...] = tuple(_native.STRATEGIES)
"""The names of the broad phases."""

__all__ = [
    "STRATEGIES",
    "Contacts",
    "Events",
    "Finder",
    "Hits",
    "Report",
    "Search",
    "StepReport",
    "World",
    "batch_neighbours",
    "neighbours",
    "pairs",
    "race",
]
