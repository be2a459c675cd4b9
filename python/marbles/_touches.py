"""What a world says of things that touch. Each field is an array with a row for each event, contact or cast."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Events(NamedTuple):
    """Contacts that began or ended, in the order of their `step`.

    Body `i` touched body `j`, or else `shape`; the one that it did not is -1 or 0. A row is also -1 once its body has
    been removed, and the `user` values still tell which it was. The `normal` leads from `i`. Where a contact `begins`,
    there are the `impulse` of the whole blow, the `speed` of approach, and its `time` as a share of the step.
    """

    step: NDArray[np.uint64]
    begins: NDArray[np.bool_]
    i: NDArray[np.int64]
    j: NDArray[np.int64]
    shape: NDArray[np.uint64]
    point: NDArray[np.float32]
    normal: NDArray[np.float32]
    impulse: NDArray[np.float32]
    speed: NDArray[np.float32]
    time: NDArray[np.float32]
    sensor: NDArray[np.bool_]
    user_i: NDArray[np.uint64]
    user_j: NDArray[np.uint64]


class Contacts(NamedTuple):
    """Contacts that bear a load, named as in `Events`. The `force` is that on body `i`, friction included."""

    i: NDArray[np.int64]
    j: NDArray[np.int64]
    shape: NDArray[np.uint64]
    point: NDArray[np.float32]
    normal: NDArray[np.float32]
    force: NDArray[np.float32]


class Hits(NamedTuple):
    """What each cast has `found` first: the body in `row`, or else `shape`. The `time` is a share of its motion.

    A miss has an infinite time, and NaN for its `point` and `normal`.
    """

    found: NDArray[np.bool_]
    row: NDArray[np.int64]
    shape: NDArray[np.uint64]
    time: NDArray[np.float32]
    point: NDArray[np.float32]
    normal: NDArray[np.float32]
