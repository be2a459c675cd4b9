"""Each form of a neighbour list, held to vesin and SciPy."""

import itertools

import ase.build
import marbles
import numpy as np
import pytest
import vesin
from scipy.spatial import cKDTree
from test_pairs import rows


def structure(seed):
    random = np.random.default_rng(seed)
    count, neighbours = random.choice([1, 2, 9, 60, 97, 400, 3000]), random.choice([6, 30, 100])
    box = (count * 4.2 / neighbours) ** (1 / 3) * (np.eye(3) + random.uniform(-0.3, 0.3, (3, 3)))
    periodic = random.random(3) < 0.75
    return (random.random((count, 3)) + (seed % 2) * periodic * random.integers(-3, 4, (count, 3))) @ box, box, periodic


def by_vesin(points, box, periodic, full_list, cutoff=1.0):
    """In our order, and with a half list the way round that we give it."""
    i, j, shifts, vectors = vesin.NeighborList(cutoff=cutoff, full_list=True).compute(
        points, box, periodic, quantities="ijSD"
    )
    table = np.column_stack([i.astype(int), j.astype(int), shifts])
    order = np.lexsort(table.T[::-1])
    table, vectors = table[order], vectors[order]
    kept = np.array([full_list or (i, [0] * 3) < (j, shift) for i, j, *shift in table.tolist()], bool)
    return table[kept], vectors[kept]


@pytest.mark.parametrize("seed", range(24))
@pytest.mark.parametrize("full_list", [False, True])
def test_every_option_agrees_with_vesin(seed, full_list):
    points, box, periodic = structure(seed)
    expected, vectors = by_vesin(points, box, periodic, full_list)
    for sort, dtype in itertools.product([False, "i", True], [np.int32, np.int64]):
        options = {"full_list": full_list, "sort": sort, "index_dtype": dtype, "box": box, "periodic": periodic}
        i, j, both, shifts, found, lengths = marbles.neighbours(points, 1.0, quantities="ijPSDd", **options)
        assert i.dtype == j.dtype == both.dtype == dtype and np.array_equal(both, np.column_stack([i, j]))
        table = np.column_stack([both, shifts])
        order = slice(None) if sort is True else np.lexsort(table.T[::-1])
        assert np.array_equal(table[order], expected)
        assert np.allclose(found[order], vectors) and np.allclose(lengths, np.linalg.norm(found, axis=1))
        assert not sort or (np.diff(i) >= 0).all()
    once = marbles.pairs(points, 1.0, box=box, periodic=periodic, full_list=full_list, sort=True)
    assert np.array_equal(once, np.unique(expected[expected[:, 0] != expected[:, 1], :2], axis=0))


@pytest.mark.parametrize("threads", [None, 1, 3])
@pytest.mark.parametrize("full_list", [False, True])
def test_a_batch_agrees_with_vesin_on_each_structure(threads, full_list):
    points, boxes, periodic = map(list, zip(*map(structure, range(100, 130)), strict=True))
    points[3], boxes[5], periodic[5] = np.zeros((0, 3)), None, False
    starts, *lists = marbles.batch_neighbours(
        points, 1.0, boxes=boxes, periodic=periodic, full_list=full_list, sort=True, threads=threads
    )
    table, boxes[5] = np.column_stack(lists), np.eye(3)
    assert len(starts) == 31 and starts[-1] == len(table) and starts[3] == starts[4]
    for k in set(range(30)) - {3}:
        assert np.array_equal(
            table[starts[k] : starts[k + 1]], by_vesin(points[k], boxes[k], periodic[k], full_list)[0]
        )


def test_a_batch_names_the_structure_that_is_wrong():
    good = np.random.default_rng(1).random((300, 3)) * 9
    assert [array.shape for array in marbles.batch_neighbours([], 1.0)] == [(1,), (0,), (0,), (0, 3)]
    for bad, words in [
        (np.where(good > 8, np.nan, good), r"structure 20: row \d+: a number is NaN"),
        (good[:, :2], "structure 20: points must"),
    ]:
        with pytest.raises(ValueError, match=words):
            marbles.batch_neighbours([good] * 20 + [bad] * 9, 1.0)
    with pytest.raises(ValueError, match="one for each of 2"):
        marbles.batch_neighbours([good, good], 1.0, boxes=np.eye(3))


@pytest.mark.parametrize("boxsize", [6.0, [6, 7, 8], [6, 0, 8], 0])
def test_a_boxsize_means_what_it_does_to_scipy(boxsize):
    points = np.random.default_rng(2).random((500, 3)) * 6
    expected = rows(cKDTree(points, boxsize=boxsize).query_pairs(1.0, output_type="ndarray"))
    assert rows(marbles.pairs(points, 1.0, box=boxsize)) == expected
    assert rows(marbles.pairs(points, 1.0, box=np.where(np.equal(boxsize, 0), np.inf, boxsize))) == expected


@pytest.mark.parametrize(
    "atoms",
    [
        ase.build.bulk("Mg"),
        ase.build.bulk("Si"),
        ase.build.fcc111("Pt", (2, 2, 3)),
        ase.build.molecule("C60"),
        ase.build.nanotube(5, 0),
    ],
    ids=["hcp", "diamond", "slab", "molecule", "tube"],
)
def test_the_cell_of_ase_is_taken_as_it_is(atoms):
    expected, _ = by_vesin(atoms.positions, atoms.cell.complete()[:], atoms.pbc, True, 4.9)
    standard = atoms.copy()
    standard.set_cell(atoms.cell.complete())
    standard.set_cell(standard.cell.cellpar(), scale_atoms=True)
    for points, box in [(atoms.positions, atoms.cell), (standard.positions, standard.cell.cellpar())]:
        found = marbles.neighbours(points, 4.9, box=box, periodic=atoms.pbc, full_list=True, sort=True)
        assert np.array_equal(np.column_stack(found), expected)


def test_a_very_skewed_cell_is_searched_as_its_lattice():
    points = np.random.default_rng(3).random((200, 3)) * 4
    skewed = np.array([[4, 0, 0], [4e5, 4, 0], [-28, 12, 4.0]])
    i, j, shifts, lengths = marbles.neighbours(points, 1.5, box=skewed, quantities="ijSd", sort=True)
    assert rows(np.c_[i, j]) == rows(cKDTree(points, boxsize=4).query_pairs(1.5, output_type="ndarray"))
    assert (
        np.allclose(np.linalg.norm(points[j] - points[i] + shifts @ skewed, axis=1), lengths) and lengths.max() <= 1.5
    )


def test_the_limit_counts_a_full_list_whole():
    points = np.zeros((10, 2))
    assert len(marbles.pairs(points, 1.0, pair_limit=45)) == 45
    with pytest.raises(ValueError, match="pair_limit"):
        marbles.pairs(points, 1.0, pair_limit=89, full_list=True)
