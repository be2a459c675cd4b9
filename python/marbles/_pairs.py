"""The search for pairs."""

from typing import TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import Array, column, numbers, refuse, squeezed, vectors


class Search(TypedDict, total=False):
    """The keywords of every search. `pairs` describes them."""

    radii: ArrayLike | None
    upper: ArrayLike | None
    tolerance: float
    box: ArrayLike | None
    periodic: ArrayLike
    others: ArrayLike | None
    other_radii: ArrayLike | None
    other_upper: ArrayLike | None
    sort: bool


class _Question:
    """The arguments of a search, checked. The native finder reads the attributes."""

    def __init__(
        self,
        points: ArrayLike,
        cutoff: float | None,
        *,
        radii: ArrayLike | None = None,
        upper: ArrayLike | None = None,
        tolerance: float = 0.0,
        box: ArrayLike | None = None,
        periodic: ArrayLike = True,
        others: ArrayLike | None = None,
        other_radii: ArrayLike | None = None,
        other_upper: ArrayLike | None = None,
        sort: bool = False,
    ) -> None:
        if sum(size is not None for size in (cutoff, radii, upper)) != 1:
            raise TypeError("give exactly one of cutoff, radii and upper")
        if cutoff is not None and tolerance:
            raise TypeError("tolerance goes with radii or upper; with points, raise the cutoff")
        for name, own, other in (("radii", radii, other_radii), ("upper", upper, other_upper)):
            if (other is not None) != (own is not None and others is not None):
                raise TypeError(f"give other_{name} if, and only if, you give others and {name}")
        name, self.tolerance = ("tolerance", float(tolerance)) if cutoff is None else ("cutoff", float(cutoff))
        if not 0.0 <= self.tolerance < 3e38:
            raise ValueError(f"{name} must be finite and not negative, not {self.tolerance}")

        self.first = _bodies("", vectors("points", points, float), radii, upper)
        dimensions = self.first[0].shape[1]
        self.second = None
        if others is not None:
            centres = vectors("others", others, float, (dimensions,))
            self.second = _bodies("other_", centres, other_radii, other_upper)
        self.are_boxes, self.sort, self.is_last = upper is not None, bool(sort), False
        self.edges = _edges(box, periodic, dimensions)

    def may_repeat(self) -> bool:
        """Whether a body may touch two images of another, or one of its own."""
        edges = self.edges[self.edges.any(axis=1)]
        sets = [bodies for bodies in (self.first, self.second) if bodies is not None]
        if not len(edges):
            return False
        if self.are_boxes:
            widest = max((upper - lower).max(initial=0.0) for lower, upper in sets)
            reach = (widest + self.tolerance) * np.sqrt(len(self.edges))
        else:
            reach = 2.0 * max(radii.max(initial=0.0) for _, radii in sets) + self.tolerance
        least_height = 1.0 / np.linalg.norm(np.linalg.pinv(edges, rcond=0.0), axis=0).max()
        return bool(2.001 * reach >= least_height)


def _bodies(prefix: str, points: Array, radii: ArrayLike | None, upper: ArrayLike | None) -> tuple[Array, Array]:
    if upper is None:
        sizes = column(f"{prefix}radii", 0.0 if radii is None else radii, float, len(points))
        return points, np.broadcast_to(sizes, (len(points), 1))
    corners = numbers(f"{prefix}upper", upper, float)
    if corners.shape != points.shape:
        raise ValueError(f"{prefix}upper must have the shape {points.shape}, not {corners.shape}")
    return points, corners


def _edges(box: ArrayLike | None, periodic: ArrayLike, dimensions: int) -> Array:
    """A row for each edge of the cell, which is zero if that edge is not periodic."""
    wraps = np.broadcast_to(column("periodic", periodic, bool, dimensions), (dimensions, 1))
    if box is None:
        if periodic is not True and wraps.any():
            raise TypeError("periodic needs a box")
        return np.zeros((dimensions, dimensions))
    edges = numbers("box", box, float)
    if edges.shape in ((), (dimensions,)):
        refuse("box", wraps[:, 0] & ~(edges > 0.0), "must be a length above zero, since it is periodic")
        edges = np.diag(np.broadcast_to(edges, dimensions))
    elif edges.shape != (dimensions, dimensions):
        raise ValueError(f"box must be {dimensions} lengths, or as many edge vectors, not of shape {edges.shape}")
    refuse("box", wraps[:, 0] & ~edges.any(axis=1), "is zero, and so cannot be periodic")
    return np.where(wraps, edges, 0.0)


class Finder:
    """A search to keep from frame to frame. It reuses its memory, and the last frame where that helps.

    Any input may follow any other. One thread at a time may use it.

    Args:
        threads: The most to use. By default, one for each core.
        strategy: A broad phase from `STRATEGIES`, in place of the search that suits the input. All give the same pairs.
        pair_limit: A search with more pairs, or pairs of bounding boxes, raises ValueError before it fills the memory.
    """

    def __init__(
        self, *, threads: int | None = None, strategy: str | None = None, pair_limit: int = _native.PAIR_LIMIT
    ) -> None:
        self._arguments = (strategy, pair_limit, threads)
        self._native = _native.Finder(*self._arguments)

    def __getstate__(self) -> tuple[str | None, int, int | None]:
        return self._arguments

    def __setstate__(self, arguments: tuple[str | None, int, int | None]) -> None:
        self._arguments, self._native = arguments, _native.Finder(*arguments)

    def pairs(self, points: ArrayLike, cutoff: float | None = None, **search: Unpack[Search]) -> NDArray[np.int64]:
        """As `marbles.pairs`."""
        return self._pairs(_Question(points, cutoff, **search))

    def _pairs(self, question: _Question) -> NDArray[np.int64]:
        [found] = self._native.find("P", question)
        if not question.may_repeat():
            return found
        return np.unique(found if question.second else found[found[:, 0] != found[:, 1]], axis=0)

    def neighbours(
        self, points: ArrayLike, cutoff: float | None = None, *, quantities: str = "ijS", **search: Unpack[Search]
    ) -> tuple[Array, ...]:
        """As `marbles.neighbours`."""
        if unknown := set(quantities) - set("ijPSdD"):
            raise ValueError(f"unknown quantity {min(unknown)!r}; expected i, j, P, S, d or D")
        return tuple(map(squeezed, self._native.find(quantities, _Question(points, cutoff, **search))))


def pairs(
    points: ArrayLike,
    cutoff: float | None = None,
    *,
    threads: int | None = None,
    pair_limit: int = _native.PAIR_LIMIT,
    **search: Unpack[Search],
) -> NDArray[np.int64]:
    """The pairs of points that are at most `cutoff` apart, as rows `(i, j)` with `i < j`.

    It answers as SciPy's `query_pairs` does: each pair once, however many of its images touch. Distances
    are compared in float64, which holds any float32 exactly.

    Args:
        points: Of shape (N, 2) or (N, 3), with any strides. They may lie outside the box.
        cutoff: The greatest distance.
        radii: In place of a cutoff: one radius or N. Two bodies pair if they touch.
        upper: In place of a cutoff: the upper corners of boxes, whose lower corners are `points`.
        tolerance: With radii or boxes, the widest gap that counts as touching.
        box: The periodic cell: the lengths of its sides, or a matrix whose rows are its edges.
        periodic: Whether each edge of the box repeats. All do by default.
        others: A second set. Each pair is then a row `i` of `points` and a row `j` of `others`.
        other_radii: The radii of that set.
        other_upper: The upper corners of that set.
        sort: Whether to order the pairs by `i`, then `j`.
        threads: As for a `Finder`.
        pair_limit: As for a `Finder`.

    Raises:
        ValueError: For a wrong shape, a bad number, whose row it names, or too many pairs.
        TypeError: For arguments that do not go together, or an array that is not of real numbers.
    """
    question = _Question(points, cutoff, **search)
    question.is_last = True
    return Finder(threads=threads, pair_limit=pair_limit)._pairs(question)


def neighbours(
    points: ArrayLike,
    cutoff: float | None = None,
    *,
    quantities: str = "ijS",
    threads: int | None = None,
    pair_limit: int = _native.PAIR_LIMIT,
    **search: Unpack[Search],
) -> tuple[Array, ...]:
    """Every periodic image that touches, as in vesin's half list, with an array for each of `quantities`.

    Within one set `i < j`, or `i == j` for a body that touches its own image. The other arguments are those
    of `pairs`. The quantities are:

        i, j: The two rows.
        P: Both, side by side.
        S: The shift: how many of each edge of the box are added to `points[j]`.
        D: The vector `points[j] - points[i] + S @ box`. For boxes it joins their centres.
        d: Its length.

    >>> shifts, distances = neighbours([[0.5, 5.0], [9.75, 5.0]], 1.0, box=10, quantities="Sd")
    >>> shifts.tolist(), distances.tolist()
    ([[-1, 0]], [0.75])
    """
    finder = Finder(threads=threads, pair_limit=pair_limit)
    return finder.neighbours(points, cutoff, quantities=quantities, **search)
