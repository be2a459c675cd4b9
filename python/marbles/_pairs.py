"""The search for pairs."""

from collections.abc import Sequence
from typing import Any, Literal, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._arrays import Array


class Search(TypedDict, total=False):
    """The keywords of every search. `pairs` describes them."""

    radii: ArrayLike | None
    upper: ArrayLike | None
    tolerance: float
    box: ArrayLike | None
    periodic: ArrayLike | None
    others: ArrayLike | None
    other_radii: ArrayLike | None
    other_upper: ArrayLike | None
    sort: bool | Literal["i"]
    full_list: bool
    index_dtype: DTypeLike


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

    def pairs(
        self, points: ArrayLike, cutoff: float | None = None, **search: Unpack[Search]
    ) -> NDArray[np.signedinteger]:
        """As `marbles.pairs`."""
        return self._native.find(points, cutoff, None, search)[0]

    def neighbours(
        self, points: ArrayLike, cutoff: float | None = None, *, quantities: str = "ijS", **search: Unpack[Search]
    ) -> tuple[Array, ...]:
        """As `marbles.neighbours`."""
        return self._native.find(points, cutoff, quantities, search)


def pairs(
    points: ArrayLike,
    cutoff: float | None = None,
    *,
    threads: int | None = None,
    pair_limit: int = _native.PAIR_LIMIT,
    **search: Unpack[Search],
) -> NDArray[np.signedinteger]:
    """The pairs of points that are at most `cutoff` apart, as rows `(i, j)` with `i < j`.

    It answers as SciPy's `query_pairs` does: each pair once, however many of its images touch. Distances
    are compared in float64, which holds any float32 exactly.

    Args:
        points: Of shape (N, 2) or (N, 3), with any strides. They may lie outside the box.
        cutoff: The greatest distance.
        radii: In place of a cutoff: one radius or N. Two bodies pair if they touch.
        upper: In place of a cutoff: the upper corners of boxes, whose lower corners are `points`.
        tolerance: With radii or boxes, the widest gap that counts as touching.
        box: The periodic cell: the lengths of its sides, a matrix whose rows are its edges, such as ASE's
            `atoms.cell`, or three lengths and three angles in degrees.
        periodic: Whether each edge of the box repeats, such as ASE's `atoms.pbc`. By default, all do but
            those of zero or infinite length, as with SciPy's `boxsize`.
        others: A second set. Each pair is then a row `i` of `points` and a row `j` of `others`.
        other_radii: The radii of that set.
        other_upper: The upper corners of that set.
        sort: Whether to order the pairs by `i`, then `j`. With "i" they are ordered by that alone, which is quicker.
        full_list: Whether to give each pair of one set both ways.
        index_dtype: `np.int64`, or `np.int32`, which is quicker.
        threads: As for a `Finder`.
        pair_limit: As for a `Finder`.

    Raises:
        ValueError: For a wrong shape, a bad number, whose row it names, or too many pairs.
        TypeError: For arguments that do not go together, or an array that is not of real numbers.
    """
    return _native.find(points, cutoff, None, search, threads, pair_limit)[0]


def neighbours(
    points: ArrayLike,
    cutoff: float | None = None,
    *,
    quantities: str = "ijS",
    threads: int | None = None,
    pair_limit: int = _native.PAIR_LIMIT,
    **search: Unpack[Search],
) -> tuple[Array, ...]:
    """Every periodic image that touches, as in vesin's lists, with an array for each of `quantities`.

    Within one set `i < j`, or `i == j` for a body that touches its own image, unless you ask for the
    `full_list`. The other arguments are those of `pairs`. The quantities are:

        i, j: The two rows.
        P: Both, side by side.
        S: The shift: how many of each edge of the box are added to `points[j]`.
        D: The vector `points[j] - points[i] + S @ box`. For boxes it joins their centres.
        d: Its length.

    >>> shifts, distances = neighbours([[0.5, 5.0], [9.75, 5.0]], 1.0, box=10, quantities="Sd")
    >>> shifts.tolist(), distances.tolist()
    ([[-1, 0]], [0.75])
    """
    return _native.find(points, cutoff, quantities, search, threads, pair_limit)


def batch_neighbours(
    structures: Sequence[ArrayLike],
    cutoff: float,
    *,
    boxes: Sequence[ArrayLike | None] | None = None,
    periodic: Sequence[ArrayLike | None] | bool | None = None,
    quantities: str = "ijS",
    full_list: bool = False,
    sort: bool | Literal["i"] = False,
    index_dtype: DTypeLike = np.int64,
    threads: int | None = None,
    pair_limit: int = _native.PAIR_LIMIT,
) -> tuple[Array, ...]:
    """The `neighbours` of many structures, on all cores: an array of `starts`, and then one for each quantity.

    The pairs of structure `k` are the rows `starts[k]:starts[k + 1]` of each. Their `i` and `j` count that
    structure's own points. The other arguments are those of `neighbours`.

    Args:
        structures: The points of each.
        boxes: A `box` for each, or None for one in open space.
        periodic: A `periodic` for each, or one boolean for all.
        pair_limit: The most pairs of one structure.

    >>> batch_neighbours([[[0, 0], [9, 0]]] * 2, 1.0, boxes=[None, 10], quantities="d")
    (array([0, 0, 1]), array([1.]))
    """
    count = len(structures)
    cells = [None] * count if boxes is None else boxes
    flags: Any = [periodic] * count if periodic is None or isinstance(periodic, bool | np.bool_) else periodic
    for name, given in (("boxes", cells), ("periodic", flags)):
        if len(given) != count:
            raise ValueError(f"{name} has {len(given)} items, and needs one for each of {count} structures")
    keywords = {"full_list": full_list, "sort": sort, "index_dtype": index_dtype}
    return _native.find_batch(
        list(zip(structures, cells, flags, strict=True)), cutoff, quantities, keywords, threads, pair_limit
    )
