"""Races marbles against linkcell, vesin and SciPy on one thread, from arrays to arrays, and prints Markdown.

Every answer is checked against ours. Each library has its best settings, which its function here explains.
"""

import argparse
import itertools
import math
import os
import statistics
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from typing import Any

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = os.environ["RAYON_NUM_THREADS"] = "1"

import linkcell
import marbles
import numpy as np
import vesin
from numpy.typing import NDArray
from scipy.spatial import cKDTree

Array = NDArray[Any]
Call = Callable[[], Any]
CUTOFF = 1.0
SHEAR = np.array([[1.0, 0.0, 0.0], [0.2, 1.0, 0.0], [0.1, -0.3, 1.0]])


@dataclass
class Case:
    """Points at random and in no order: spread evenly, or in drops that fill an eighth of the space."""

    count: int
    neighbours: int
    periodic: bool
    even: bool

    def structure(self, seed: int) -> tuple[Array, Array]:
        random = np.random.default_rng(seed)
        volume = self.count * 4 / 3 * math.pi / self.neighbours * (1 if self.even else 8)
        cell, shares = volume ** (1 / 3) * SHEAR, random.random((self.count, 3))
        if not self.even:
            drops = random.random((min(30, 1 + self.count // 200), 3))
            spread = (1 / 8 / len(drops)) ** (1 / 3) / math.sqrt(4 * math.pi)
            shares = (random.choice(drops, self.count) + spread * random.normal(size=shares.shape)) % 1
        return shares @ cell, cell

    def __str__(self) -> str:
        space = ("periodic" if self.periodic else "open") + (", even" if self.even else ", drops")
        return f"{self.count:,} | {self.neighbours} | {space}"


# Each of these gives the call to time. It answers with i and j, and with the shifts if the space is periodic.


def with_marbles(points: Array, cell: Array | None) -> Call:
    """With its default indices, which are twice as wide as linkcell's."""
    quantities = "ij" if cell is None else "ijS"
    return lambda: marbles.neighbours(points, CUTOFF, box=cell, quantities=quantities, threads=1)


def with_linkcell(points: Array, cell: Array | None) -> Call:
    """A half list, which always has shifts and distances. Open space is a cell with a margin, found untimed."""
    wanted = 2 if cell is None else 3
    if cell is None:
        points, cell = points - points.min(axis=0), np.ptp(points, axis=0) + 1.01 * CUTOFF
    return lambda: [np.from_dlpack(part) for part in linkcell.pairs_within(points, cell, CUTOFF, half=True)[:wanted]]


def with_vesin(points: Array, cell: Array | None, kept: vesin.NeighborList | None = None) -> Call:
    """A kept list, half and unsorted, whose arrays are not copied."""
    finder = kept or vesin.NeighborList(cutoff=CUTOFF, full_list=False, sorted=False, n_threads=1)
    box, quantities = (np.zeros((3, 3)), "ij") if cell is None else (cell, "ijS")
    return lambda: finder.compute(points, box, cell is not None, quantities=quantities, copy=False)


def with_scipy(points: Array, _: None) -> Call:
    """Sliding midpoints make its quickest tree. It has no shifts, and no sheared cells."""
    tree = partial(cKDTree, points, balanced_tree=False, compact_nodes=False)
    return lambda: tree().query_pairs(CUTOFF, output_type="ndarray").T


def keys(answer: Any) -> Array:
    """A number for each pair, which is the same whichever way round it is given."""
    i, j = (np.asarray(side, np.int64) for side in answer[:2])
    shift = answer[2].astype(np.int64) @ [1 << 12, 1 << 6, 1] if len(answer) > 2 else 0
    return np.sort(np.minimum((i << 41) + (j << 19) + shift, (j << 41) + (i << 19) - shift))


def race(label: object, calls: dict[str, Call], rounds: int) -> dict[str, float]:
    """The median seconds of some interleaved rounds. A round repeats a call for a few milliseconds."""
    ours, repeats, times = keys(calls["marbles"]()), {}, {name: [] for name in calls}
    for name, call in calls.items():
        start, answer = time.perf_counter(), call()
        repeats[name] = range(min(200, math.ceil(0.003 / (time.perf_counter() - start))))
        if not np.array_equal(keys(answer), ours):
            raise SystemExit(f"{label}: {name} and marbles differ")
    del answer, ours
    for _, (name, call) in itertools.product(range(rounds), calls.items()):
        start = time.perf_counter()
        for _ in repeats[name]:
            call()
        times[name].append((time.perf_counter() - start) / len(repeats[name]))
    return {name: statistics.median(seen) for name, seen in times.items()}


def single(case: Case, seed: int, rounds: int) -> dict[str, float]:
    points, cell = case.structure(seed)
    makers = {"marbles": with_marbles, "linkcell": with_linkcell, "vesin": with_vesin}
    makers |= {} if case.periodic else {"SciPy": with_scipy}
    return race(case, {name: make(points, cell if case.periodic else None) for name, make in makers.items()}, rounds)


def batch(case: Case, seed: int, rounds: int) -> dict[str, float]:
    """A structure's share of a batch of 500, from half to all of the case's points. A peer's loop keeps its answers."""
    sizes = np.random.default_rng(seed).integers(case.count // 2, case.count, 500, endpoint=True)
    structures = [Case(size, case.neighbours, True, True).structure(seed + index) for index, size in enumerate(sizes)]
    points, cells = map(list, zip(*structures, strict=True))
    finder = vesin.NeighborList(cutoff=CUTOFF, full_list=False, sorted=False, n_threads=1)
    loop = [with_linkcell(*structure) for structure in structures]
    calls = {
        "marbles": lambda: marbles.batch_neighbours(points, CUTOFF, boxes=cells, threads=1),
        "linkcell": lambda: [call() for call in loop],
        "vesin": lambda: [finder.compute(*structure, True, quantities="ijS") for structure in structures],
    }
    starts, *joined = calls["marbles"]()
    for name in ("linkcell", "vesin"):
        for ends, theirs in zip(itertools.pairwise(starts), calls[name](), strict=True):
            if not np.array_equal(keys(theirs), keys([array[slice(*ends)] for array in joined])):
                raise SystemExit(f"a batch of {case}: {name} and marbles differ")
    times = {name: [] for name in calls}
    for _, (name, call) in itertools.product(range(rounds), calls.items()):
        start = time.perf_counter()
        call()
        times[name].append((time.perf_counter() - start) / len(sizes))
    return {name: statistics.median(seen) for name, seen in times.items()}


def moving(case: Case, seed: int, frames: int = 12, pace: float = 0.01) -> dict[str, float]:
    """The mean frame, the first included, against vesin's best skin. Each point keeps its velocity."""
    (start, cell), finder = case.structure(seed), marbles.Finder(threads=1)
    velocities = np.random.default_rng(seed).normal(size=start.shape)
    velocities *= pace * CUTOFF / np.linalg.norm(velocities, axis=1, keepdims=True)
    lists = {
        skin: vesin.NeighborList(cutoff=CUTOFF, full_list=False, sorted=False, n_threads=1, skin=skin * CUTOFF)
        for skin in (0.0, 0.1, 0.2, 0.4)
    }
    totals = dict.fromkeys(["marbles", "linkcell", *lists], 0.0)
    for frame in range(frames):
        points, ours = start + frame * velocities, None
        calls = {
            "marbles": partial(finder.neighbours, points, CUTOFF, box=cell),
            "linkcell": with_linkcell(points, cell),
        }
        for name, call in (calls | {skin: with_vesin(points, cell, kept) for skin, kept in lists.items()}).items():
            before, answer = time.perf_counter(), call()
            totals[name] += (time.perf_counter() - before) / frames
            ours = keys(answer) if ours is None else ours
            if not np.array_equal(keys(answer), ours):
                raise SystemExit(f"frame {frame} of {case}: {name} and marbles differ")
    return {"marbles": totals["marbles"], "linkcell": totals["linkcell"], "vesin": min(map(totals.get, lists))}


def table(title: str, rows: Iterable[tuple[Case, dict[str, float]]]) -> None:
    names, leads = ("marbles", "linkcell", "vesin", "SciPy"), []
    print(f"\n## {title}\n\n| points | neighbours | space | {' | '.join(names)} | lead |\n|--:|--:|---|{'--:|' * 5}")
    for case, times in rows:
        leads.append(min(seconds for name, seconds in times.items() if name != "marbles") / times["marbles"])
        cells = " | ".join(f"{1e6 * times[name]:,.1f}" if name in times else "" for name in names)
        print(f"| {case} | {cells} | {leads[-1]:.2f} |", flush=True)
    print(f"\nThe lead is {statistics.geometric_mean(leads):.2f} as a geometric mean, and {min(leads):.2f} at worst.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--points", type=int, nargs="+", default=[2, 8, 50, 500, 5_000, 100_000, 1_000_000])
    parser.add_argument(
        "--tables", nargs="+", choices=["single", "batch", "moving"], default=["single", "batch", "moving"]
    )
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    seed, rounds, both = options.seed, options.rounds, (True, False)

    def cases(
        counts: Iterable[int], periodic: Iterable[bool] = (True,), even: Iterable[bool] = (True,)
    ) -> Iterator[Case]:
        return itertools.starmap(Case, itertools.product(counts, (6, 30, 100), periodic, even))

    tables = {
        "single": ("One call", ((case, single(case, seed, rounds)) for case in cases(options.points, both, both))),
        "batch": ("A structure of a batch", ((case, batch(case, seed, rounds)) for case in cases((4, 16, 64, 200)))),
        "moving": ("A frame of points that move", ((case, moving(case, seed)) for case in cases((20_000,)))),
    }
    peers = ", ".join(f"{name} {version(name)}" for name in ("linkcell", "vesin", "scipy"))
    print(f"# From Python\n\nMicroseconds on one thread, and the speed of marbles over the fastest of {peers}.")
    for name in options.tables:
        table(*tables[name])


if __name__ == "__main__":
    main()
