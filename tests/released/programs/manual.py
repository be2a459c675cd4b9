"""The Python programs in the docs of the last release."""

from pathlib import Path

import numpy as np
import marbles

HOPPER = Path(__file__).parents[3] / "examples/hopper.stl"

random = np.random.default_rng(1)
points = random.random((10_000, 3)) * 20

pairs = marbles.pairs(points, cutoff=1.0)  # Rows (i, j) with i < j, as from SciPy's query_pairs.
wrapped = marbles.pairs(points, cutoff=1.0, box=[20, 20, 20])
touching = marbles.pairs(points, radii=random.uniform(0.1, 0.5, len(points)))
overlapping = marbles.pairs(points, upper=points + 0.8)  # Boxes, by their corners.
across = marbles.pairs(points[:100], 1.0, others=points[100:])

sheared = [[20, 0, 0], [5, 20, 0], [0, 0, 20]]  # Each row is an edge.
i, j, shifts, distances = marbles.neighbours(points, 1.0, box=sheared, periodic=[True, True, False], quantities="ijSd")

from ase.build import bulk, fcc111, molecule

dataset = [bulk("Cu"), bulk("Si"), fcc111("Pt", (2, 2, 3)), molecule("C6H6")]
starts, i, j, shifts = marbles.batch_neighbours(
    [atoms.positions for atoms in dataset],
    cutoff=3.0,
    boxes=[atoms.cell for atoms in dataset],
    periodic=[atoms.pbc for atoms in dataset],
    full_list=True,
)
assert starts[1] == 12  # The pairs of structure k are the rows starts[k]:starts[k + 1].

side, radius = 24.0, 0.5
lattice = (np.indices((21, 21, 21)).reshape(3, -1).T + 0.5) * side / 21

world = marbles.World(3, gravity=[0, 0, 0], sleep=False)
world.add_container([0, 0, 0], [side] * 3)
world.add(lattice, radius, velocity=random.normal(size=lattice.shape), restitution=1, friction=0)
world.step(steps=200)

import matplotlib.pyplot as plt

reach, finder = 4.0, marbles.Finder()
edges = np.linspace(0.0, reach, 81)
counts, centres = np.zeros(80), 0
for _ in range(5):
    world.step(steps=20)
    positions = world.positions
    inner = positions[(abs(positions - side / 2) < 6).all(axis=1)]
    [d] = finder.neighbours(inner, reach, others=positions, quantities="d")
    counts += np.histogram(d[d > 0], edges)[0]
    centres += len(inner)

density = centres / 5 / 12**3
r, g = (edges[1:] + edges[:-1]) / 2, counts / (centres * density * 4 / 3 * np.pi * np.diff(edges**3))
plt.figure(figsize=(6, 3), layout="tight")
plt.plot(r, g)
plt.xlabel("r, in diameters")
plt.ylabel("g(r)")
plt.savefig("rdf.png")

import pickle

sheet = marbles.World(2, substeps=8)  # Or marbles.World.open("examples/machine.toml").
sheet.add_floor(-30.0)
grid = np.indices((20, 20)).reshape(2, -1).T
sheet.add(grid, radius=0.2, mass=0.1)
sheet.link(marbles.pairs(grid, 1.0), kind="rope")
sheet.pin(grid[:, 1] == 19)

sheet.set(grid[:, 1] < 5, velocity=[4.0, 0.0])
sheet.step(steps=60)
print(sheet.positions.min(axis=0), sheet.get_links("force").max())
sheet.record("sheet.xyz", steps=60, every=10)  # For OVITO or ASE. `write` takes no steps.
assert pickle.loads(pickle.dumps(sheet)).hash() == sheet.hash()

frames = points + 0.01 * np.arange(10)[:, None, None] * random.normal(size=points.shape)
report = marbles.race(frames, cutoff=1.0, strategies=["grid", "bvh", "tiled-sweep"])
print(report)
report.save("marbles-report")  # The page of `marbles compare`.

import marbles
import numpy as np

world = marbles.World(3, gravity=[0, 0, -9.81])
hopper = world.add_mesh_file(HOPPER, scale=0.001, friction=0.4)
gate = world.add_plane([0, 0, 0], [0, 0, 1])

grid = np.indices((14, 14, 30)).reshape(3, -1).T * 0.016 + [-0.104, -0.104, 0.14]
grid = grid[np.hypot(grid[:, 0], grid[:, 1]) < 0.11]
radii = np.random.default_rng(1).uniform(0.0065, 0.0075, len(grid))
world.add(grid, radii, density=2500, friction=0.5, rolling_resistance=0.1)
world.step(steps=120)

weight = 9.81 * world.get("mass").sum()
on_wall, on_gate = (-world.get_shape(shape, "force")[2] for shape in (hopper, gate))
print(f"of {weight:.0f} N, the wall bears {on_wall:.0f} and the gate {on_gate:.0f}")

world.remove_shape(gate)
outlet = world.add_plane([0, 0, -0.05], [0, 0, 1], sensor=True, layers=2)
world.set_shape(hopper, event_mask=0)
world.set(event_mask=2)
world.set_events()

passed, forces = [], []
for _ in range(150):
    world.step()
    events = world.events
    out = events.i[events.begins & (events.shape == outlet)]
    passed.append(world.get("mass", out).sum())
    forces.append(-world.get_shape(hopper, "force")[2])
    world.remove(out)

rate = np.mean(passed[30:]) / world.dt
print(f"{rate:.2f} kg/s flow out, and the wall bears {np.mean(forces[-30:]):.0f} N at the end")
