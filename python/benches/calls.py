"""The cost of every call on a world from Python, on the worlds of `cargo bench --bench calls`."""

import statistics
import time
from collections.abc import Callable

import marbles
import numpy as np

TILE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])


def stage(bodies: int, tiles: int) -> marbles.World:
    world, columns = marbles.World(2, threads=1, sleep=False), bodies // 10
    world.add_container([0, -1], [columns, 99])
    for x in range(tiles):
        world.add_chain(TILE + np.array([x, -1]), closed=True, solid=True)
    world.add(np.indices((10, columns)).reshape(2, -1).T[:, ::-1] + 0.5, 0.49)
    world.step(steps=30)
    return world


def calls(world: marbles.World) -> dict[str, Callable[[], object]]:
    shape, snapshot, still = world.shapes[5], world.snapshot(), np.zeros((len(world), 2), np.float32)
    return {
        "step": world.step,
        "add, remove the last": lambda: world.remove(world.add([[5, 12]], 0.5)),
        "add, remove the first": lambda: (world.add([[5, 12]], 0.5), world.remove(0)),
        "get of one": lambda: world.get("position", 5),
        "set of one": lambda: world.set(5, friction=0.4),
        "get of all": lambda: world.get("mass"),
        "positions": lambda: world.positions,
        "set of all velocities": lambda: world.set(velocity=still),
        "apply_forces": lambda: world.apply_forces(still),
        "configure": lambda: world.configure(substeps=4),
        "hash": world.hash,
        "kinetic_energy": world.kinetic_energy,
        "link, remove_links": lambda: world.remove_links(world.link([[5, 6]])),
        "add_chain, remove_shape": lambda: world.remove_shape(world.add_chain(TILE + 20, closed=True, solid=True)),
        "set_shape": lambda: world.set_shape(shape, friction=0.9),
        "get_shape of the force": lambda: world.get_shape(shape, "force"),
        "cast": lambda: world.cast([5, 12], [3, -20]),
        "events": lambda: world.events,
        "contacts": lambda: world.contacts,
        "snapshot": world.snapshot,
        "restore": lambda: world.restore(snapshot),
    }


def median(call: Callable[[], object]) -> float:
    times: list[float] = []
    while len(times) < 5 or (len(times) < 101 and sum(times) < 0.1):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return 1e6 * statistics.median(times)


if __name__ == "__main__":
    stages = [calls(stage(bodies, tiles)) for bodies in (200, 100_000) for tiles in (20, 50_000)]
    print("| µs | 200 bodies | among 50,000 tiles | 100,000 bodies | among 50,000 tiles |\n|---|--:|--:|--:|--:|")
    for name in stages[0]:
        print(f"| {name} |", " | ".join(f"{median(each[name]):.1f}" for each in stages), "|")
