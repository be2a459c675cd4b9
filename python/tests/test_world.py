import copy
import pickle

import marbles
import numpy as np
import pytest

both_dimensions = pytest.mark.parametrize("dimensions", [2, 3])


def pile(dimensions, count=3000, **arguments):
    side = round(count ** (1 / dimensions))
    random = np.random.default_rng(1)
    points = random.permutation(np.indices([side] * dimensions).reshape(dimensions, -1).T) + 0.6
    world = marbles.World(dimensions, **arguments)
    world.add_container([0] * dimensions, [side + 1] * dimensions)
    radii = random.uniform(0.3, 0.45, len(points))
    world.add(points, radii, velocity=random.normal(size=points.shape), user=np.arange(len(points)))
    return world


@both_dimensions
def test_rows_stay_in_the_order_of_adding(dimensions):
    world = pile(dimensions)
    radii, count = world.radii, len(world)
    world.step(steps=80)
    assert np.array_equal(world.radii, radii)
    assert np.array_equal(world.positions, world.get("position"))
    assert np.array_equal(world.velocities, world.get("velocity"))
    world.remove(np.arange(count) % 3 == 0)
    added = world.add(np.full((2, dimensions), 2.0), 0.1, user=[9001, 9002])
    world.step(steps=5)
    users = [row for row in range(count) if row % 3] + [9001, 9002]
    assert added.tolist() == [len(users) - 2, len(users) - 1]
    assert world.get("user").tolist() == copy.deepcopy(world).get("user").tolist() == users
    assert world.get("user", -1) == 9002 and world.get("user", slice(2)).tolist() == [1, 2]


@both_dimensions
def test_a_report_names_the_row_that_took_slices(dimensions):
    world = marbles.World(dimensions)
    world.add_floor(0)
    world.add(np.array([[5, 1, 0], [0, 0.001, 0]])[:, :dimensions], [1, 0.001])
    with pytest.raises(ValueError, match=r"row 1.*too long"):
        world.step(100)
    report = world.step()
    assert (report.refined, report.capped, report.finest, report.slices, report.cause) == (1, 0, 1, 12, "size")
    world.configure(max_slices=1)
    report = world.step()
    assert (report.refined, report.capped) == (0, 1)


@both_dimensions
def test_snapshots_pickles_and_threads_give_the_same_future(dimensions):
    world = pile(dimensions, threads=1, dt=0.01, substeps=3)
    world.step(steps=20)
    snapshot, pickled = world.snapshot(), pickle.loads(pickle.dumps(world))
    twin = marbles.World.from_snapshot(snapshot, dt=0.01, threads=3)
    for each in (world, pickled, twin):
        each.step(steps=20)
    assert world.hash() == pickled.hash() == twin.hash()
    assert np.array_equal(world.positions, twin.positions) and twin.settings["substeps"] == 3
    world.restore(snapshot)
    assert world.steps == 20 and world.hash() != twin.hash()
    for damaged in (snapshot[:-9], b"text", marbles.World(5 - dimensions).snapshot()):
        with pytest.raises(ValueError, match="snapshot"):
            world.restore(damaged)


def test_writes_forces_and_masses_take_effect():
    world = marbles.World(2, gravity=[0, 0])
    world.add([[0, 0], [5, 0]], 1.0, mass=[1, 4])
    world.add([[10, 0]], 2.0, density=3, kind="static")
    assert np.allclose(world.get("mass"), [1, 4, 12 * np.pi])
    assert world.get("kind").tolist() == ["dynamic", "dynamic", "static"]
    world.set([0, 1], velocity=[[1, 0], [0, 1]])
    world.apply_forces([0, 8])
    world.step(0.5)
    assert np.allclose(world.velocities, [[1, 4], [0, 2], [0, 0]])
    world.positions = world.positions + 1
    assert world.positions[2].tolist() == [11, 1]
    with pytest.raises(ValueError, match="read-only"):
        world.positions[0] = 0


def test_writing_what_is_there_wakes_nothing():
    world = marbles.World(2)
    world.add_chain([[-9, 0], [9, 0]])
    world.add([[0, 1], [4, 1]], 0.5)
    assert world.step(steps=200).awake == 0
    world.positions = world.positions
    world.velocities = [[0, 0], [1, 0]]
    assert world.get("asleep").tolist() == [True, False]


def test_a_mesh_and_a_plane_carry_spheres_and_a_shape_can_move():
    world = marbles.World(3)
    world.add_plane([0, -2, 0], [0, 1, 0])
    mesh = world.add_mesh([[-5, 0, -5], [5, 0, -5], [0, 0, 5]], [[0, 1, 2]])
    world.add([[0, 1, 0], [20, 1, 0]], 0.5)
    world.set_shape(mesh, velocity=[0, 1, 0])
    world.step(steps=120)
    assert np.allclose(world.positions[:, 1], [2.5, -1.5], atol=0.02)
    world.remove_shape(mesh)
    assert len(world.shapes) == 1
    with pytest.raises(KeyError):
        world.remove_shape(mesh)


@both_dimensions
def test_a_chain_hangs_reports_its_force_and_breaks(dimensions):
    points = np.zeros((5, dimensions))
    points[:, 1] = -np.arange(5)
    world = marbles.World(dimensions)
    world.add(points, 0.2, mass=1)
    [pin] = world.pin(0, points[0] + np.eye(dimensions)[1])
    links = world.link(marbles.pairs(points, 1.1, sort=True), kind="rope")
    world.step(steps=120)
    assert world.get_links("ends").tolist() == [[0, -1], [0, 1], [1, 2], [2, 3], [3, 4]]
    assert np.allclose(world.get_links("force"), [50, 40, 30, 20, 10], rtol=0.02)
    world.set_links(links[2], breaking_force=5)
    world.step(steps=30)
    assert world.broken_links.tolist() == [links[2]]
    world.remove_links([pin])
    assert len(world.links) == 3
    with pytest.raises(KeyError):
        world.get_links("length", [pin])


def test_a_scene_file_opens_with_its_step_or_names_its_fault(tmp_path):
    path = tmp_path / "scene.toml"
    path.write_text("dt = 0.25\n[[body]]\nposition = [1, 2, 3]\nradius = 0.5\n")
    world = marbles.World.open(path)
    assert (world.dimensions, world.dt, world.positions.tolist()) == (3, 0.25, [[1, 2, 3]])
    path.write_text("\ngravty = [0, 1]\n")
    with pytest.raises(ValueError, match="line 2.*gravity"):
        marbles.World.open(path)
    path.write_text("")
    with pytest.warns(UserWarning, match="no bodies"):
        marbles.World.open(path)
    with pytest.raises(FileNotFoundError):
        marbles.World.open(tmp_path / "none.toml")


@pytest.mark.parametrize(
    ("edit", "error", "words"),
    [
        (lambda world: world.add([[0, 0], [np.nan, 0]], 1), ValueError, "row 1.*position"),
        (lambda world: world.add([[0, 0], [1e300, 0]], 1), ValueError, "row 1.*position"),
        (lambda world: world.add([[0, 0], [1, 0]], [1, 0]), ValueError, "row 1.*radius"),
        (lambda world: world.add([[0, 0, 0]], 1), ValueError, r"\(N, 2\)"),
        (lambda world: world.add([[0, 0]], 1, colour=3), TypeError, "colour"),
        (lambda world: world.add([[0, 0]], 1, kind="soft"), ValueError, "soft"),
        (lambda world: world.add([[0, 0]], 1, layers=[-1]), ValueError, "row 0 of layers"),
        (lambda world: world.set([4, 7], friction=[0.1, -1]), ValueError, "row 7.*friction"),
        (lambda world: world.set([1, 99], friction=0), IndexError, "not among the 16"),
        (lambda world: world.set([True], friction=0), IndexError, "mask"),
        (lambda world: world.remove([1.5]), TypeError, "integers"),
        (lambda world: world.apply_forces([[0, 0]] * 15 + [[0, np.inf]]), ValueError, "row 15"),
        (lambda world: world.link([[0, 1], [2, 2]]), ValueError, "row 1.*itself"),
        (lambda world: world.link([[0, 1], [2, 3]], length=[1, -1]), ValueError, "row 1.*length"),
        (lambda world: world.add_plane([0, 0], [0, 1]), ValueError, "2D has no plane"),
        (lambda world: world.add_chain([[0, 0]]), ValueError, "point"),
        (lambda world: world.configure(sleep=False, substeps=0), ValueError, "substeps"),
        (lambda world: world.step(np.nan), ValueError, "dt|time step"),
    ],
)
def test_a_refused_edit_names_its_place_and_changes_nothing(edit, error, words):
    world = pile(2, 16)
    before = world.snapshot()
    with pytest.raises(error, match=words):
        edit(world)
    assert world.snapshot() == before and len(world) == 16


@both_dimensions
def test_nothing_at_all_is_no_fault(dimensions):
    world = marbles.World(dimensions)
    world.add(np.zeros((0, dimensions)), [])
    world.remove([])
    world.apply_forces(np.zeros((0, dimensions)))
    assert len(world.link(np.zeros((0, 2), int))) == 0
    assert world.step().awake == 0 and world.positions.shape == (0, dimensions)


def test_a_snapshot_keeps_the_length_of_its_step():
    world = pile(2, 16, dt=0.002)
    assert marbles.World.from_snapshot(world.snapshot()).dt == 0.002
    world.step(0.004)
    assert marbles.World.from_snapshot(world.snapshot()).dt == 0.004
    assert marbles.World.from_snapshot(world.snapshot(), dt=0.01).dt == 0.01
    world.step(1 / 60)
    assert marbles.World.from_snapshot(world.snapshot()).dt == 1 / 60


@pytest.mark.parametrize("method", ["remove", "remove_links", "pin"])
def test_none_is_not_every_row_where_rows_are_required(method):
    world = pile(2, 16)
    world.link([[0, 1]])
    with pytest.raises(TypeError):
        getattr(world, method)(None)
    assert (len(world), len(world.links)) == (16, 1)
