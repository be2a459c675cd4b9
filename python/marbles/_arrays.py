"""Gives each argument the type and the shape that the native module expects."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native

Array = NDArray[Any]


def numbers(name: str, values: ArrayLike, dtype: DTypeLike) -> Array:
    """An aligned array of `dtype`. It is a copy only if it must be, and no integer is wrapped or rounded."""
    if np.ma.is_masked(values):
        raise ValueError(f"{name} has masked values; leave those rows out")
    array, wanted = np.asarray(values), np.dtype(dtype)
    if array.ndim and len(array) > _native.MAX_BODIES:
        raise ValueError(f"{name} has {len(array)} rows, and the limit is {_native.MAX_BODIES}")
    kinds, expected = {"f": ("fiu", "real numbers"), "b": ("b", "booleans")}.get(wanted.kind, ("iu", "integers"))
    if array.size and array.dtype.kind not in kinds:
        raise TypeError(f"{name} must hold {expected}, not {array.dtype}")
    if array.size and wanted.kind in "iu":
        limits = np.iinfo(wanted.name)
        refuse(name, (array < limits.min) | (array > limits.max), f"must be from {limits.min} to {limits.max}")
    # What overflows becomes infinite, and is then refused with its row.
    with np.errstate(over="ignore"):
        return np.require(array, wanted, ["ALIGNED", "ENSUREARRAY"])


def refuse(name: str, faulty: Array, cause: str, error: type[Exception] = ValueError) -> None:
    """Raises for the first row that is `faulty`."""
    if faulty.any():
        place = f"row {np.argwhere(faulty)[0, 0]} of {name}" if faulty.ndim else name
        raise error(f"{place} {cause}")


def vectors(name: str, values: ArrayLike, dtype: DTypeLike, widths: tuple[int, ...] = (2, 3)) -> Array:
    """An array with a row for each vector."""
    array = numbers(name, values, dtype)
    if array.ndim != 2 or array.shape[1] not in widths:
        expected = " or ".join(f"(N, {width})" for width in widths)
        raise ValueError(f"{name} must have the shape {expected}, not {array.shape}")
    return array


def column(name: str, values: ArrayLike, dtype: DTypeLike, rows: int, width: int = 1) -> Array:
    """An array of `width` columns, with `rows` rows or with one that stands for all."""
    array, one = numbers(name, values, dtype), (width,) if width > 1 else ()
    if array.shape not in (one, (rows, *one)):
        single = f"have the shape {one}" if one else "be one value"
        raise ValueError(f"{name} must {single} or have the shape {(rows, *one)}, not {array.shape}")
    return array.reshape(-1, width)


def squeezed(values: Array | list[str]) -> Array:
    """A native column as users get it: one value a row needs no second axis."""
    if isinstance(values, list):
        return np.array(values, dtype=str)
    return values[:, 0] if values.shape[1] == 1 else values
