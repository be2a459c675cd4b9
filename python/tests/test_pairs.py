import itertools
import pickle

import marbles
import numpy as np
import pytest
from scipy.spatial import cKDTree

both_dimensions = pytest.mark.parametrize("dimensions", [2, 3])


def rows(array):
    return sorted(map(tuple, np.asarray(array).tolist()))


def scipy_pairs(points, cutoff, box=None):
    return rows(cKDTree(points, boxsize=box).query_pairs(cutoff, output_type="ndarray"))


def layouts(random, dimensions):
    even = random.random((1500, dimensions)) * 20
    yield even
    yield (random.normal(size=even.shape) * 0.7 + random.integers(1, 4, even.shape) * 5) % 20
    yield np.round(even)
    yield even * ([1.0] + [0.001] * (dimensions - 1))


@both_dimensions
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("box", [None, 21.0])
@pytest.mark.parametrize("seed", range(3))
def test_points_agree_with_scipy(dimensions, dtype, box, seed):
    for points in layouts(np.random.default_rng(seed), dimensions):
        points = points.astype(dtype)
        found = marbles.pairs(points, cutoff=1.0, box=box and [box] * dimensions, threads=1 + seed)
        assert found.dtype == np.int64 and len(found) > 300
        assert rows(found) == scipy_pairs(points, 1.0, box)


@both_dimensions
def test_a_large_search_agrees_with_scipy(dimensions):
    points = np.random.default_rng(5).random((120_000, dimensions))
    cutoff = 0.008 if dimensions == 2 else 0.035
    for box in (None, 1.0):
        expected = cKDTree(points, boxsize=box).query_pairs(cutoff, output_type="ndarray")
        assert np.array_equal(marbles.pairs(points, cutoff, box=box, sort=True), expected[np.lexsort(expected.T[::-1])])


def test_float64_is_exact_far_from_zero():
    points = np.random.default_rng(1).random((2000, 3)) * 0.01 + 1e9
    assert rows(marbles.pairs(points, 0.001)) == scipy_pairs(points, 0.001) != []
    assert len(marbles.pairs([[0, 0], [1.0, 0]], 1.0)) == 1
    assert len(marbles.pairs([[0, 0], [np.nextafter(1.0, 2.0), 0]], 1.0)) == 0


def test_any_strides_and_types_give_one_answer():
    wide = np.random.default_rng(2).integers(0, 30, (1000, 6)).astype(float)
    points = np.ascontiguousarray(wide[::-2, ::2])
    packed = np.zeros(len(points), [("tag", "u1"), ("at", "f8", 3)])
    packed["at"] = points
    forms = [wide[::-2, ::2], np.asfortranarray(points), packed["at"], points.astype(">f8"), points.astype(np.int16)]
    for form in [*forms, points.tolist()]:
        assert rows(marbles.pairs(form, 3.0)) == scipy_pairs(points, 3.0)
    assert len(marbles.pairs(np.broadcast_to([1.0, 2.0], (5, 2)), 0.0)) == 10


@pytest.mark.parametrize("cutoff", [2.4, 2.6, 3.9, 7.0, 1e6])
def test_a_pair_is_given_once_however_many_images_touch(cutoff):
    points = np.random.default_rng(3).random((40, 3)) * 5
    assert rows(marbles.pairs(points, cutoff, box=[5, 5, 5])) == scipy_pairs(points, cutoff, 5)
    near = cKDTree(points, boxsize=5).query_ball_point(points[:9], cutoff)
    expected = [(i, j) for i, others in enumerate(near) for j in others]
    assert rows(marbles.pairs(points[:9], cutoff, others=points, box=5)) == sorted(expected)


@both_dimensions
@pytest.mark.parametrize("two_sets", [False, True])
@pytest.mark.parametrize("are_boxes", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_a_triclinic_cell_agrees_with_trying_every_image(dimensions, two_sets, are_boxes, seed):
    random = np.random.default_rng(seed)
    box = 3 * np.eye(dimensions) + np.tril(random.uniform(-1, 1, (dimensions, dimensions)), -1)
    periodic = [True, *(random.random(dimensions - 1) < 0.7)]
    a, b = random.uniform(-0.5, 1.5, (2, 30, dimensions)) @ box
    ra, rb = random.random((2, 30, dimensions if are_boxes else 1))
    search = {"upper": a + 2 * ra} if are_boxes else {"radii": ra[:, 0]}
    if two_sets:
        search |= {"others": b, **({"other_upper": b + 2 * rb} if are_boxes else {"other_radii": rb[:, 0]})}
    else:
        b, rb = a, ra
    i, j, shifts, vectors, distances = marbles.neighbours(
        a, quantities="ijSDd", box=box, periodic=periodic, tolerance=0.1, **search
    )

    a, b, expected = a + are_boxes * ra, b + are_boxes * rb, []
    for shift in itertools.product(*(range(-5, 6) if wraps else [0] for wraps in periodic)):
        gaps = b[None] - a[:, None] + np.array(shift) @ box
        gaps = abs(gaps) if are_boxes else np.linalg.norm(gaps, axis=2, keepdims=True)
        touching = np.argwhere((gaps <= ra[:, None] + rb[None] + 0.1).all(axis=2)).tolist()
        expected += [(p, q, *shift) for p, q in touching if two_sets or (p, (0,) * dimensions) < (q, shift)]
    assert rows(np.column_stack([i, j, shifts])) == sorted(expected) != []
    assert np.allclose(vectors, b[j] - a[i] + shifts @ box)
    assert np.allclose(distances, np.linalg.norm(vectors, axis=1))


def test_boxes_that_share_a_side_touch_and_those_a_bit_apart_do_not():
    cuts = np.sort(np.random.default_rng(4).random(500))
    lower, upper = np.c_[cuts[:-1], np.zeros(499)], np.c_[cuts[1:], np.ones(499)]
    assert rows(marbles.pairs(lower, upper=upper)) == [(i, i + 1) for i in range(498)]
    assert len(marbles.pairs(lower, upper=np.nextafter(upper, 0))) == 0


@pytest.mark.parametrize("strategy", [None, *marbles.STRATEGIES])
def test_a_kept_finder_follows_any_frames(strategy):
    random, finder = np.random.default_rng(6), pickle.loads(pickle.dumps(marbles.Finder(strategy=strategy)))
    points, answers = random.random((1500, 3)) * 10, []
    for frame in range(12):
        points = random.random((900, 2)) * 10 if frame == 9 else (points + random.normal(0, 0.005, points.shape)) % 10
        answers.append((finder.pairs(points, 0.8, box=10), points))
    del finder
    for found, points in answers:
        assert rows(found) == scipy_pairs(points, 0.8, 10)


@both_dimensions
def test_no_points_give_no_rows(dimensions):
    none = np.zeros((0, dimensions))
    assert marbles.pairs(none, 1.0, box=1).shape == marbles.pairs(none, radii=[]).shape == (0, 2)
    assert [array.shape for array in marbles.neighbours(none, 1.0)] == [(0,), (0,), (0, dimensions)]


GOOD = np.arange(12.0).reshape(4, 3)
BAD = np.where(GOOD == 7, np.nan, GOOD)


@pytest.mark.parametrize(
    ("points", "arguments", "error", "words"),
    [
        (BAD, {"cutoff": 1}, ValueError, "row 2: a number is NaN"),
        (GOOD, {"cutoff": 1, "others": BAD}, ValueError, "row 2 of others"),
        (GOOD * 1e300, {"cutoff": 1}, ValueError, "row 0: it lies too far"),
        (GOOD, {"radii": [1, -1, 1, 1]}, ValueError, "row 1: the radius is negative"),
        (GOOD, {"radii": [1, 1]}, ValueError, r"shape \(4,\), not \(2,\)"),
        (GOOD, {"upper": GOOD[::-1]}, ValueError, "row 2: the box is inverted"),
        (GOOD.T, {"cutoff": 1}, ValueError, r"not \(3, 4\)"),
        (GOOD[0], {"cutoff": 1}, ValueError, r"not \(3,\)"),
        (GOOD, {"cutoff": 1, "others": GOOD[:, :2]}, ValueError, r"others must have the shape \(N, 3\)"),
        (GOOD + 1j, {"cutoff": 1}, TypeError, "real numbers"),
        (np.ma.masked_invalid(BAD), {"cutoff": 1}, ValueError, "masked"),
        (np.broadcast_to(0.0, (2**40, 3)), {"cutoff": 1}, ValueError, "the limit is"),
        (GOOD, {}, TypeError, "exactly one"),
        (GOOD, {"cutoff": 1, "radii": 1}, TypeError, "exactly one"),
        (GOOD, {"radii": 1, "others": GOOD}, TypeError, "other_radii"),
        (GOOD, {"cutoff": 1, "boxsize": 1}, TypeError, "boxsize"),
        (GOOD, {"cutoff": -1}, ValueError, "cutoff must be"),
        (GOOD, {"cutoff": np.nan}, ValueError, "cutoff must be"),
        (GOOD, {"cutoff": 1, "box": [5, 0, 5], "periodic": True}, ValueError, "row 1 of box"),
        (GOOD, {"cutoff": 1, "box": [5, -5, 5]}, ValueError, "row 1 of box"),
        (GOOD, {"cutoff": 1, "box": [5, 5]}, ValueError, "3 lengths"),
        (GOOD, {"cutoff": 1, "box": np.ones((3, 3))}, ValueError, "not in line"),
        (GOOD, {"cutoff": 1, "box": [5, np.nan, 5]}, ValueError, "finite"),
        (GOOD, {"upper": GOOD + 1e4, "box": 1}, ValueError, "periodic images"),
        (GOOD, {"cutoff": 1, "sort": "j"}, ValueError, "sort must be"),
        (GOOD, {"cutoff": 1, "index_dtype": np.int16}, ValueError, "int32 or int64"),
        (GOOD, {"cutoff": 1, "periodic": [True, True, False]}, TypeError, "needs a box"),
        (GOOD, {"cutoff": 1, "threads": 0}, ValueError, "threads must be"),
        (GOOD, {"cutoff": 1, "threads": -2}, ValueError, "threads must be"),
        (np.zeros((10_000, 2)), {"cutoff": 1, "pair_limit": 1000}, ValueError, "pair_limit"),
    ],
)
def test_bad_input_is_refused_with_its_place(points, arguments, error, words):
    with pytest.raises(error, match=words):
        marbles.pairs(points, **arguments)
