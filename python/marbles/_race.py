"""The lab's race of the strategies, on frames in memory."""

import html
import json
import os
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import Array, column, refuse, vectors


class Report:
    """The results of `race`. It prints as a table, and a notebook shows it as a page."""

    def __init__(self, results: _native.Results) -> None:
        self._results = results

    @property
    def rows(self) -> list[dict[str, Any]]:
        """A row for each strategy and count of threads, with the keys of `results.json`."""
        rows: list[dict[str, Any]] = json.loads(self.json())["rows"]
        return rows

    def json(self) -> str:
        """The text of `results.json`."""
        return self._results.json()

    def html(self) -> str:
        """The report as one page that needs no other file."""
        return self._results.html()

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Writes the page, the results and the tables to a folder, as `marbles compare` does."""
        self._results.save(folder)

    def __str__(self) -> str:
        return self._results.text()

    def _repr_html_(self) -> str:
        return f'<iframe srcdoc="{html.escape(self.html())}" width="100%" height="800"></iframe>'


def race(
    frames: Iterable[ArrayLike],
    cutoff: float | None = None,
    *,
    radii: ArrayLike | None = None,
    strategies: Iterable[str] = tuple(_native.STRATEGIES),
    threads: int | Iterable[int] = 1,
    time_limit: float | None = None,
    name: str = "frames",
) -> Report:
    """Races the broad phases on the bodies' bounding boxes, in open space, and verifies every answer.

    Args:
        frames: Of shape (frames, N, 2) or (frames, N, 3), or a list of such frames.
        cutoff: The greatest distance between the points of a pair.
        radii: In place of a cutoff: one radius or N.
        strategies: Some of `STRATEGIES`. All by default.
        threads: The counts of threads to race with.
        time_limit: A strategy that would take more seconds than this is skipped.
        name: What the report calls the input.
    """
    if (cutoff is None) == (radii is None):
        raise TypeError("give exactly one of cutoff and radii")
    boxes: list[tuple[Array, Array]] = []
    for index, frame in enumerate(frames):
        points = vectors(f"frame {index}", frame, float, (boxes[0][0].shape[1],) if boxes else (2, 3))
        halves = column("radii", (cutoff or 0.0) / 2 if radii is None else radii, float, len(points))
        refuse("radii", ~(halves >= 0.0), "is negative or NaN, or the cutoff is")
        with np.errstate(over="ignore"):
            boxes.append(((points - halves).astype(np.float32), (points + halves).astype(np.float32)))
    if not boxes:
        raise ValueError("there are no frames")
    names = [strategies] if isinstance(strategies, str) else list(strategies)
    counts = list(threads) if isinstance(threads, Iterable) else [threads]
    return Report(_native.race(name, boxes, names, counts, time_limit))
