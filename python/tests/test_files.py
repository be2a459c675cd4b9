"""What a world writes, as ASE and marbles read it."""

import ase.io
import marbles
import numpy as np
import pytest


def gas(dimensions):
    random, world = np.random.default_rng(1), marbles.World(dimensions)
    world.add_container([-1] * dimensions, [7, 8, 9][:dimensions])
    places = np.indices([4] * dimensions).reshape(dimensions, -1).T * 1.5
    world.add(places, random.uniform(0.2, 0.6, len(places)), velocity=random.normal(size=places.shape))
    world.remove([2])
    world.add([[6.0] * dimensions], 0.3)
    return world


@pytest.mark.parametrize("dimensions", [2, 3])
def test_ase_reads_each_frame_with_its_radii_velocities_and_cell(dimensions, tmp_path):
    world = gas(dimensions)
    world.record(tmp_path / "run.xyz", 11, every=5)
    world.write(tmp_path / "run.xyz", append=True)
    frames = ase.io.read(tmp_path / "run.xyz", ":")
    assert [frame.info["Step"] for frame in frames] == [5, 10, 11]
    last = frames[-1]
    assert np.array_equal(last.positions[:, :dimensions].astype("f4"), world.positions)
    assert np.array_equal(last.arrays["radius"].astype("f4"), world.radii)
    assert np.allclose(last.get_velocities()[:, :dimensions], world.velocities, atol=1e-5)
    assert np.allclose(last.cell.lengths()[:dimensions], [8, 9, 10][:dimensions]) and not last.pbc.any()

    world.write(tmp_path / "end.dump")
    dump = ase.io.read(tmp_path / "end.dump", format="lammps-dump-text")
    assert np.array_equal(np.sort(dump.arrays["d_radius"]).astype("f4"), np.sort(world.radii))
    assert np.allclose(dump.cell, last.cell)


@pytest.mark.parametrize("dimensions", [2, 3])
@pytest.mark.parametrize("ending", ["csv", "xyz", "dump"])
def test_a_scene_reads_back_what_was_written(dimensions, ending, tmp_path):
    world = gas(dimensions)
    world.step(steps=40)
    world.write(tmp_path / f"end.{ending}")
    (tmp_path / "scene.toml").write_text(f'bodies_file = "end.{ending}"')
    again = marbles.World.open(tmp_path / "scene.toml")
    order, other = np.argsort(world.radii), np.argsort(again.radii)
    for field in ["position", "radius", "velocity", "spin", "mass", "friction", "restitution"]:
        assert np.array_equal(world.get(field)[order], again.get(field)[other]), field


def test_a_name_that_promises_another_format_changes_nothing(tmp_path):
    world, path = gas(2), tmp_path / "run.vtk"
    path.write_text("mine")
    for call in (lambda: world.write(path), lambda: world.record(path, 5)):
        with pytest.raises(ValueError, match="cannot be written as .vtk"):
            call()
    assert path.read_text() == "mine" and world.steps == 0
