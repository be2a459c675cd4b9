"""The Python programs in the docs of the last release."""

import numpy as np
import marbles

random = np.random.default_rng(1)
points = random.random((10_000, 3)) * 20

pairs = marbles.pairs(points, cutoff=1.0)  # Rows (i, j) with i < j, as from SciPy's query_pairs.
wrapped = marbles.pairs(points, cutoff=1.0, box=[20, 20, 20])
touching = marbles.pairs(points, radii=random.uniform(0.1, 0.5, len(points)))
overlapping = marbles.pairs(points, upper=points + 0.8)  # Boxes, by their corners.
across = marbles.pairs(points[:100], 1.0, others=points[100:])

sheared = [[20, 0, 0], [5, 20, 0], [0, 0, 20]]  # Each row is an edge.
i, j, shifts, distances = marbles.neighbours(points, 1.0, box=sheared, periodic=[True, True, False], quantities="ijSd")

side, radius = 24.0, 0.5
lattice = (np.indices((21, 21, 21)).reshape(3, -1).T + 0.5) * side / 21

world = marbles.World(3, gravity=[0, 0, 0], bounce_threshold=0, sleep=False)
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
assert pickle.loads(pickle.dumps(sheet)).hash() == sheet.hash()

frames = points + 0.01 * np.arange(10)[:, None, None] * random.normal(size=points.shape)
report = marbles.race(frames, cutoff=1.0, strategies=["grid", "bvh", "tiled-sweep"])
print(report)
report.save("marbles-report")  # The page of `marbles compare`.
