import marbles
import numpy as np
import pytest


@pytest.mark.parametrize("dimensions", [2, 3])
def test_events_of_many_steps_name_rows_as_they_are_now(dimensions):
    world = marbles.World(dimensions)
    floor = world.add_floor(0.0)
    places = np.zeros((3, dimensions))
    places[:, :2] = [[0, 1.75], [3, 5.5], [6, 500]]
    world.add(places, 0.5, mass=2.0, user=[10, 11, 12])
    world.set_events()
    world.step(steps=90)
    world.remove(0)
    events = world.events
    assert events.begins.all() and (events.shape == floor).all() and (events.j == -1).all()
    assert events.i.tolist() == [-1, 0] and events.user_i.tolist() == [10, 11]
    assert np.allclose((events.step - 1 + events.time) / 60, [0.5, 1.0], atol=0.005)
    assert np.allclose(events.speed, [5, 10], rtol=0.01) and np.allclose(events.impulse, [10, 20], rtol=0.04)
    contacts = world.contacts
    assert contacts.i.tolist() == [0] and np.isclose(contacts.force[0, 1], 20, rtol=0.01)
    assert np.isclose(world.get_shape(floor, "force")[1], -20, rtol=0.01)
    assert world.get_shape(floor, "friction") == 1


def test_casts_come_in_batches():
    world = marbles.World(2)
    block = world.add_chain([[8, -1], [9, -1], [9, 1], [8, 1]], closed=True, solid=True)
    world.add([[0, 0], [4, 0]], 0.5)
    hits = world.cast([[0, 0], [0, 0], [8.5, 0], [0, 5]], [10, 0], [0, 0.5, 0, 0], ignore=0)
    assert hits.found.tolist() == [True, True, True, False]
    assert hits.row.tolist() == [1, 1, -1, -1] and hits.shape.tolist() == [0, 0, block, 0]
    assert np.allclose(hits.time, [0.35, 0.3, 0, np.inf]) and np.isnan(hits.point[3]).all()
    assert world.cast([[2, 0]] * 2, [10, 0], ignore=[-1, 1]).row.tolist() == [1, -1]
    assert not world.cast([0, 0], [10, 0], mask=2).found[0]
    assert len(world.cast(np.zeros((0, 2)), [1, 0]).time) == 0
    with pytest.raises(ValueError, match="row 1"):
        world.cast([[0, 0], [np.nan, 0]], [1, 0])


def test_a_mesh_file_is_refused_with_its_cause(tmp_path):
    path = tmp_path / "ramp.obj"
    path.write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    with pytest.raises(ValueError, match="2D has no mesh"):
        marbles.World(2).add_mesh_file(path)
    with pytest.raises(ValueError, match="closed"):
        marbles.World(3).add_mesh_file(path, solid=True)
    with pytest.raises(FileNotFoundError):
        marbles.World(3).add_mesh_file(tmp_path / "none.stl")


def test_rows_keep_their_order_through_any_removals():
    world, users, random = marbles.World(2), [], np.random.default_rng(0)
    for round_ in range(300):
        new = list(range(100 * round_, 100 * round_ + random.integers(0, 5)))
        world.add(np.column_stack([new, new]), 0.1, user=np.array(new, dtype=np.uint64))
        users += new
        for _ in range(min(len(users), random.integers(0, 4 if round_ < 150 else 7))):
            row = int(random.integers(len(users)))
            world.remove(row)
            del users[row]
        assert world.get("user").tolist() == users == world.positions[:, 0].tolist()
