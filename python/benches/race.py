"""Races marbles against SciPy, vesin and freud on one thread, from arrays to an array, and prints Markdown.

Every answer is checked against ours. Each library has its best settings, which its function here explains.
"""

import argparse
import gc
import itertools
import math
import os
import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from typing import Any

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import freud
import marbles
import numpy as np
import vesin
from numpy.typing import NDArray
from scipy.spatial import cKDTree

Array = NDArray[Any]
Call = Callable[[], Array]
CUTOFF = 1.0


@dataclass
class Case:
    """Points that are spread evenly at random, in no order."""

    dimensions: int
    count: int
    neighbours: int
    periodic: bool

    @property
    def side(self) -> float:
        ball = math.pi if self.dimensions == 2 else 4 / 3 * math.pi
        return float((self.count * ball / self.neighbours) ** (1 / self.dimensions))

    @property
    def box(self) -> float | None:
        return self.side if self.periodic else None

    def points(self) -> Array:
        return np.random.default_rng(1).random((self.count, self.dimensions)) * self.side

    def __str__(self) -> str:
        space = "periodic" if self.periodic else "open"
        return f"{self.dimensions}D | {self.count:,} | {self.neighbours} | {space}"


def in_space(points: Array) -> Array:
    return np.pad(points, [(0, 0), (0, 3 - points.shape[1])])


# Each of these converts the points to the library's own form, untimed, and gives the call to time.


def with_marbles(case: Case, points: Array) -> Call:
    return lambda: marbles.pairs(points, CUTOFF, box=case.box, threads=1)


def with_scipy(case: Case, points: Array) -> Call:
    """A tree by sliding midpoints is the quickest to build and to query on even points."""
    tree = partial(cKDTree, points, boxsize=case.box, balanced_tree=False, compact_nodes=False)
    return lambda: tree().query_pairs(CUTOFF, output_type="ndarray")


def with_vesin(case: Case, points: Array, kept: vesin.NeighborList | None = None) -> Call:
    """A half list, unsorted, of the pairs alone, and not copied. The plane is a slab that is open along z."""
    points, box = in_space(points), np.diag([case.side] * case.dimensions + [CUTOFF] * (3 - case.dimensions))
    periodic = [case.periodic and axis < case.dimensions for axis in range(3)]

    def call() -> Array:
        finder = kept or vesin.NeighborList(cutoff=CUTOFF, full_list=False, sorted=False, n_threads=1)
        found = finder.compute(points, box, periodic, quantities="P", copy=False)[0].view(Owning)
        found.owner = finder
        return found

    return call


class Owning(np.ndarray):
    """A view that keeps alive the list whose memory it shows."""

    owner: object


def with_freud(case: Case, points: Array) -> Call:
    """It has only full lists, in float32, and periodic boxes. Open space is a box with a margin.

    Its tree is its default. Its `LinkCell` took over ten minutes for 100,000 points in 3D.
    """
    side = case.side + (0.0 if case.periodic else 2 * CUTOFF)
    box = freud.Box.square(side) if case.dimensions == 2 else freud.Box.cube(side)
    points = in_space(points - case.side / 2).astype(np.float32)
    return lambda: (
        freud.locality.AABBQuery(box, points).query(points, {"r_max": CUTOFF, "exclude_ii": True}).toNeighborList()[:]
    )


def keys(pairs: Array) -> Array:
    first, second = pairs.astype(np.int64).T
    return np.sort(np.minimum(first, second) << 32 | np.maximum(first, second))


def verify(name: str, case: Case, points: Array, answer: Array, ours: Array) -> None:
    """`ours` are keys. Only freud may differ, and only by the rounding of float32."""
    is_freud = name == "freud"
    theirs = keys(answer[answer[:, 0] < answer[:, 1]] if is_freud else answer)
    if np.array_equal(theirs, ours):
        return
    odd = np.setxor1d(theirs, ours, assume_unique=True)
    vectors = points[odd >> 32] - points[odd & 0xFFFFFFFF]
    vectors -= case.periodic * case.side * np.round(vectors / case.side)
    if not (is_freud and np.allclose(np.linalg.norm(vectors, axis=1), CUTOFF, rtol=0, atol=1e-6 * case.side)):
        raise SystemExit(f"{case}: {name} and marbles differ in {len(odd)} pairs")


def timed(call: Call) -> tuple[float, Array]:
    gc.collect()
    start = time.perf_counter()
    answer = call()
    return time.perf_counter() - start, answer


def cold(case: Case, rounds: int) -> dict[str, float]:
    """The median of some interleaved rounds. A peer that takes twice the best one's time is timed once."""
    points = case.points()
    makers = {"marbles": with_marbles, "SciPy": with_scipy, "vesin": with_vesin, "freud": with_freud}
    calls = {name: make(case, points) for name, make in makers.items()}
    ours, times = keys(calls["marbles"]()), {name: [] for name in calls}
    for index in range(rounds):
        best = min((seen[0] for name, seen in times.items() if seen and name != "marbles"), default=math.inf)
        for name, call in calls.items():
            if not index or name == "marbles" or times[name][0] < 2 * best:
                seconds, answer = timed(call)
                times[name].append(seconds)
                if not index:
                    verify(name, case, points, answer, ours)
                del answer
    return {name: statistics.median(seen) for name, seen in times.items()}


def moving(case: Case, frames: int, pace: float) -> dict[str, float]:
    """The mean frame, the first included. Each point keeps its velocity, and is not wrapped into the box."""
    start, finder = case.points(), marbles.Finder(threads=1)
    velocities = np.random.default_rng(2).normal(size=start.shape)
    velocities *= pace * CUTOFF / np.linalg.norm(velocities, axis=1, keepdims=True)
    lists = {
        skin: vesin.NeighborList(cutoff=CUTOFF, full_list=False, sorted=False, n_threads=1, skin=skin * CUTOFF)
        for skin in (0.0, 0.1, 0.2, 0.4)
    }
    totals = dict.fromkeys(["marbles", "SciPy", *lists], 0.0)
    for frame in range(frames):
        points = start + frame * velocities
        calls = {"marbles": partial(finder.pairs, points, CUTOFF, box=case.box)}
        calls["SciPy"] = with_scipy(case, points % case.side if case.periodic else points)
        calls |= {skin: with_vesin(case, points, kept) for skin, kept in lists.items()}
        for name, call in calls.items():
            seconds, answer = timed(call)
            totals[name] += seconds / frames
            ours = keys(answer) if name == "marbles" else ours  # noqa: F821
            verify(str(name), case, points, answer, ours)
    return {"marbles": totals["marbles"], "SciPy": totals["SciPy"], "vesin": min(map(totals.get, lists))}


def table(title: str, rows: Iterator[tuple[Case, dict[str, float]]]) -> None:
    print(f"\n## {title}\n")
    leads = []
    for case, times in rows:
        if not leads:
            print(f"| | points | neighbours | space | {' | '.join(times)} | lead |")
            print("|---|--:|--:|---|" + "--:|" * (len(times) + 1))
        leads.append(min(seconds for name, seconds in times.items() if name != "marbles") / times["marbles"])
        cells = " | ".join(f"{1e3 * seconds:,.1f}" for seconds in times.values())
        print(f"| {case} | {cells} | {leads[-1]:.2f} |", flush=True)
    print(f"\nThe lead is {statistics.geometric_mean(leads):.2f} as a geometric mean, and {min(leads):.2f} at worst.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--points", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--rounds", type=int, default=3, help="of each cold call")
    parser.add_argument("--frames", type=int, default=20, help="of each moving sequence; 0 for none")
    parser.add_argument("--pace", type=float, default=0.01, help="a point's move in a frame, in cutoffs")
    options = parser.parse_args()
    freud.parallel.set_num_threads(1)

    def cases(counts: list[int]) -> Iterator[Case]:
        return itertools.starmap(Case, itertools.product((2, 3), counts, (6, 30, 60), (False, True)))

    peers = ", ".join(f"{name} {version(name)}" for name in ("scipy", "vesin", "freud-analysis"))
    print(f"# From Python\n\nMilliseconds on one thread, and the speed of marbles over the fastest of {peers}.")
    table("One cold call", ((case, cold(case, options.rounds)) for case in cases(options.points)))
    if options.frames:
        title = f"A frame of {options.frames}, with points that move {options.pace} cutoffs a frame"
        table(title, ((case, moving(case, options.frames, options.pace)) for case in cases(options.points[:1])))


if __name__ == "__main__":
    main()
