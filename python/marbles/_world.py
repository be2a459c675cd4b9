"""Worlds of circles and spheres, as arrays."""

import os
import warnings
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import Array, column, numbers, refuse, squeezed, vectors
from ._touches import Contacts, Events, Hits

Rows = ArrayLike | slice | None
_USUAL_DT = 1 / 60


class StepReport(NamedTuple):
    """What the last step worked on.

    `refined` counts the bodies that were stepped in slices, and `capped` those that `max_slices` left with too
    few. `finest` is the row that asked for the most, with its `slices` and their `cause`.
    """

    awake: int
    pairs: int
    contacts: int
    impacts: int
    refined: int
    capped: int
    finest: int | None
    slices: int
    cause: str | None


class World:
    """Circles or spheres, the level that they move in, and the links between them. The y axis is up.

    A body is a row. Rows are in the order in which their bodies were added, and close up when some are
    removed. Wherever `rows` are taken, they are integers, a slice or a boolean mask.

    Fields and settings have the names of the Rust structs `Body`, `Shape`, `Link` and `Settings`. A field
    takes one value for all the rows, or one for each. An edit that is refused changes nothing. Every array
    that a world gives is a copy. One thread at a time may use it.

    Args:
        dimensions: 2 or 3.
        dt: The length of a step, in seconds.
        threads: The most to use. By default, one for each core. The result is the same for any number.
        **settings: Such as `gravity`, `substeps`, `sleep` and `bounce_threshold`.

    >>> world = World(2)
    >>> floor = world.add_floor(0.0)
    >>> rows = world.add([[0.0, 2.0], [3.0, 5.0]], radius=0.5)
    >>> world.step(steps=300).awake
    0
    >>> world.positions[:, 1].round(1).tolist()
    [0.5, 0.5]
    """

    def __init__(
        self, dimensions: int = 2, *, dt: float = _USUAL_DT, threads: int | None = None, **settings: ArrayLike
    ) -> None:
        self._native = _native.new_world(dimensions)
        self.dt, self.threads = dt, threads
        self.configure(**settings)

    @classmethod
    def open(cls, path: str | os.PathLike[str], *, threads: int | None = None) -> Self:
        """The world of a scene file, with its time step. A fault in the file raises ValueError, with its line."""
        os.stat(path)
        world = cls(threads=threads)
        world._native, dt, notes = _native.read_scene(path)
        world.dt = _as_written(dt)
        for note in notes:
            warnings.warn(note, stacklevel=2)
        return world

    @classmethod
    def from_snapshot(cls, snapshot: bytes, *, dt: float | None = None, threads: int | None = None) -> Self:
        """The world of a snapshot of either dimension, from Python, Rust, C or the command.

        Unless `dt` is given, it goes on with the length of the last step that was saved.
        """
        world = cls(threads=threads)
        world._native = _native.read_snapshot(snapshot)
        world.dt = _as_written(world._native.last_dt()) if dt is None else dt
        return world

    def snapshot(self) -> bytes:
        """All that decides the world's future. A world can also be pickled and copied."""
        return self._native.snapshot(None if self.dt == _USUAL_DT else self.dt)

    def restore(self, snapshot: bytes) -> None:
        """Goes back to a snapshot of the same dimension."""
        self._native.restore(snapshot)

    def write(self, path: str | os.PathLike[str], *, append: bool = False) -> None:
        """Writes the bodies as CSV, extended XYZ (`.xyz`) or a LAMMPS dump (`.dump`), by the ending of `path`.

        With `append`, it adds a frame to a recording, which it starts if there is none.
        """
        is_first = not (append and os.path.exists(path) and os.path.getsize(path))
        frame = self._native.frame(path, append, is_first)
        with open(path, "ab" if append else "wb") as file:
            file.write(frame)

    def record(self, path: str | os.PathLike[str], steps: int, *, every: int = 1) -> None:
        """Takes some steps, and writes a new recording with a frame after `every` so many of them."""
        if not 1 <= every <= steps:
            raise ValueError(f"every must be from 1 to the {steps} steps, not {every}")
        self._native.frame(path, True, True)  # It refuses a bad name before any step is taken.
        with open(path, "wb") as file:
            for frame in range(steps // every):
                self.step(steps=every)
                file.write(self._native.frame(path, True, not frame))
        self.step(steps=steps % every)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_native": self._native.snapshot(None)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _native=_native.read_snapshot(state["_native"]))

    def __len__(self) -> int:
        return len(self._native)

    def __repr__(self) -> str:
        return f"<World of {len(self)} bodies in {self.dimensions}D, after {self.steps} steps>"

    @property
    def dimensions(self) -> int:
        """2 or 3."""
        return self._native.DIMENSIONS

    @property
    def settings(self) -> dict[str, Any]:
        """A copy of every setting."""
        return {name: squeezed(values)[0].tolist() for name, values in self._native.settings()}

    def configure(self, **settings: ArrayLike) -> None:
        """Changes some settings."""
        self._native.configure(self._columns("settings", 1, settings))

    def step(self, dt: float | None = None, *, steps: int = 1) -> StepReport:
        """Takes some steps, of `self.dt` by default. Ctrl-C stops it between two of them."""
        if steps < 0:
            raise ValueError(f"steps must not be negative, not {steps}")
        counts, finest = self._native.step(self.dt if dt is None else dt, steps, self.threads)
        return StepReport(*counts, *(finest or (None, 1, None)))

    @property
    def steps(self) -> int:
        """How many steps it has taken."""
        return self._native.steps()

    def hash(self) -> int:
        """A hash of the state. It is the same on every machine, and from Rust, C and the command."""
        return self._native.hash()

    def kinetic_energy(self) -> float:
        """That of all the bodies."""
        return self._native.kinetic_energy()

    def add(
        self, position: ArrayLike, radius: ArrayLike, *, density: ArrayLike | None = None, **fields: ArrayLike
    ) -> NDArray[np.intp]:
        """Adds a body for each row of `position`, and gives their rows.

        The fields include `velocity`, `mass`, `restitution`, `friction` and `kind`. Without a mass or a
        density, the density is 1.
        """
        first, count = len(self), len(self._points("position", position))
        if "mass" in fields and density is not None:
            raise TypeError("give mass or density, not both")
        densities = column("density", 1.0 if density is None else density, np.float32, count)
        columns = self._columns("body", count, {"position": position, "radius": radius, **fields})
        self._native.add(count, columns, None if "mass" in fields else densities)
        return np.arange(first, first + count)

    def get(self, field: str, rows: Rows = None) -> Array:
        """A field, or `"asleep"`, of some bodies or of all."""
        values = squeezed(self._native.get(field, self._rows(_or_all(rows))))
        return values[0] if isinstance(rows, int | np.integer) else values

    def set(self, rows: Rows = None, **fields: ArrayLike) -> None:
        """Changes fields of some bodies or of all. Those that change wake up."""
        chosen = self._rows(_or_all(rows))
        self._native.set(chosen, self._columns("body", len(chosen), fields))

    def remove(self, rows: ArrayLike | slice) -> None:
        """Removes bodies, and their links. The later rows move up."""
        self._native.remove(np.unique(self._rows(rows)))

    def apply_forces(self, forces: ArrayLike) -> None:
        """Pushes each dynamic or one-way body through its centre, for the next step only."""
        self._native.apply_forces(column("forces", forces, np.float32, len(self), self.dimensions))

    @property
    def positions(self) -> NDArray[np.float32]:
        """A read-only copy of the centres. Assign a whole array, or call `set`."""
        return _read_only(self._native.motion(False))

    @positions.setter
    def positions(self, values: ArrayLike) -> None:
        self.set(position=values)

    @property
    def velocities(self) -> NDArray[np.float32]:
        """The same for the velocities."""
        return _read_only(self._native.motion(True))

    @velocities.setter
    def velocities(self, values: ArrayLike) -> None:
        self.set(velocity=values)

    @property
    def radii(self) -> NDArray[np.float32]:
        """The same for the radii. A new radius leaves the mass as it is."""
        return _read_only(self.get("radius"))

    @radii.setter
    def radii(self, values: ArrayLike) -> None:
        self.set(radius=values)

    def add_floor(self, height: float, **fields: ArrayLike) -> int:
        """Adds an endless floor, and gives its handle.

        The fields of any shape include `friction`, `restitution`, `rolling_resistance`, `velocity`, `spin`, `one_sided`
        and `sensor`. A chain or a mesh also takes a `radius`, and a closed one may be `solid`.
        """
        return self._add_shape("floor", [[height] * self.dimensions], fields)

    def add_container(self, lower: ArrayLike, upper: ArrayLike, **fields: ArrayLike) -> int:
        """Adds walls that keep bodies between two corners."""
        return self._add_shape("container", self._two_vectors(lower=lower, upper=upper), fields)

    def add_chain(self, points: ArrayLike, *, closed: bool = False, **fields: ArrayLike) -> int:
        """In 2D, adds segments through some points."""
        return self._add_shape("polygon" if closed else "chain", points, fields)

    def add_plane(self, point: ArrayLike, normal: ArrayLike, **fields: ArrayLike) -> int:
        """In 3D, adds an endless plane, which is open on the side that `normal` points to."""
        return self._add_shape("plane", self._two_vectors(point=point, normal=normal), fields)

    def add_mesh(self, vertices: ArrayLike, triangles: ArrayLike, **fields: ArrayLike) -> int:
        """In 3D, adds triangles, each of which names three rows of `vertices`."""
        return self._add_shape("mesh", vertices, fields, triangles)

    def add_mesh_file(self, path: str | os.PathLike[str], *, scale: float = 1.0, **fields: ArrayLike) -> int:
        """In 3D, adds the triangles of an STL or OBJ file, with its coordinates multiplied by `scale`."""
        os.stat(path)
        if not 0 < scale < np.inf:
            raise ValueError(f"scale must be above 0, not {scale}")
        return self._native.add_mesh_file(path, scale, self._columns("shape", 1, fields))

    def get_shape(self, shape: int, field: str) -> Any:
        """A field of a shape, or the total `"force"` of the bodies on it, the last step's bounces included."""
        return squeezed(self._native.get_shape(shape, field))[0]

    def set_shape(self, shape: int, **fields: ArrayLike) -> None:
        """Changes fields of a shape. A stale handle raises KeyError."""
        self._native.set_shape(shape, self._columns("shape", 1, fields))

    def remove_shape(self, shape: int) -> None:
        """Removes a shape. What rested on it wakes."""
        self._native.remove_shape(shape)

    @property
    def shapes(self) -> list[int]:
        """The handles of the shapes."""
        return self._native.shapes()

    def set_events(self, enabled: bool = True) -> None:
        """Turns `events` on or off. They start off, and then cost nothing."""
        self._native.set_events(enabled)

    @property
    def events(self) -> Events:
        """The contacts that began or ended in all the steps of the latest call of `step`."""
        return Events(*map(squeezed, self._native.events()))

    @property
    def contacts(self) -> Contacts:
        """Each contact that bears a load at the end of the last step, sleeping ones too."""
        return Contacts(*map(squeezed, self._native.contacts()))

    def cast(
        self,
        origins: ArrayLike,
        motions: ArrayLike,
        radius: ArrayLike = 0.0,
        *,
        ignore: ArrayLike | None = None,
        mask: int = 0xFFFFFFFF,
        sensors: bool = False,
    ) -> Hits:
        """The first thing that a ray, or a ball of some `radius`, touches on its way from each origin.

        `motions`, `radius` and the row to `ignore` each take one value for all the origins, or one for each. A row
        of -1 is no body, as in the hits. Only what is on a layer of the `mask` is found.
        """
        starts = self._points("origins", np.atleast_2d(origins))
        balls = [
            starts,
            column("motions", motions, np.float32, len(starts), self.dimensions),
            column("radius", radius, np.float32, len(starts)),
        ]
        ignored = column("ignore", -1 if ignore is None else ignore, np.intp, len(starts))[:, 0]
        refuse("ignore", (ignored < -1) | (ignored >= len(self)), f"is not among the {len(self)} bodies", IndexError)
        return Hits(*map(squeezed, self._native.cast(balls, ignored, mask, sensors)))

    def link(self, pairs: ArrayLike, **fields: ArrayLike) -> NDArray[np.uint64]:
        """Links the two bodies of each row of `pairs`, as `marbles.pairs` gives them, and gives the handles.

        The `kind` is `"rod"`, `"rope"` or `"spring"`. By default a link is a rod, whose `length` is the
        distance between its ends. There are also `frequency`, `damping_ratio` and `breaking_force`.
        """
        first, second = map(self._rows, vectors("pairs", pairs, np.intp, (2,)).T)
        return self._add_links(first, second, np.zeros(self.dimensions), fields)

    def pin(self, rows: ArrayLike | slice, points: ArrayLike | None = None, **fields: ArrayLike) -> NDArray[np.uint64]:
        """Links bodies to fixed points, which by default are where they stand. The fields are those of `link`."""
        chosen = self._rows(rows)
        return self._add_links(chosen, None, self.get("position", chosen) if points is None else points, fields)

    @property
    def links(self) -> NDArray[np.uint64]:
        """The handles of the links."""
        return squeezed(self._native.links(False))

    @property
    def broken_links(self) -> NDArray[np.uint64]:
        """The handles of those that broke in the latest call of `step`."""
        return squeezed(self._native.links(True))

    def get_links(self, field: str, links: ArrayLike | None = None) -> Array:
        """A field of some links or of all, their `"force"`, or the rows of their `"ends"`, with -1 for a point."""
        return squeezed(self._native.get_links(field, self._handles(self.links if links is None else links)))

    def set_links(self, links: ArrayLike | None = None, **fields: ArrayLike) -> None:
        """Changes fields of some links or of all. A stale handle raises KeyError."""
        handles = self._handles(self.links if links is None else links)
        self._native.set_links(handles, self._columns("link", len(handles), fields))

    def remove_links(self, links: ArrayLike) -> None:
        """Removes links, and wakes their ends."""
        self._native.remove_links(np.unique(self._handles(links)))

    def _add_shape(
        self, kind: str, points: ArrayLike, fields: dict[str, ArrayLike], triangles: ArrayLike | None = None
    ) -> int:
        corners = vectors("triangles", np.zeros((0, 3)) if triangles is None else triangles, np.uint32, (3,))
        return self._native.add_shape(kind, self._points("points", points), corners, self._columns("shape", 1, fields))

    def _add_links(
        self, first: Array, second: Array | None, points: ArrayLike, fields: dict[str, ArrayLike]
    ) -> NDArray[np.uint64]:
        ends = column("points", points, np.float32, len(first), self.dimensions)
        return squeezed(self._native.add_links(first, second, ends, self._columns("link", len(first), fields)))

    def _points(self, name: str, values: ArrayLike) -> Array:
        return vectors(name, values, np.float32, (self.dimensions,))

    def _two_vectors(self, **named: ArrayLike) -> Array:
        return np.vstack([column(name, values, np.float32, 1, self.dimensions) for name, values in named.items()])

    def _handles(self, links: ArrayLike) -> Array:
        return numbers("links", links, np.uint64).reshape(-1)

    def _rows(self, rows: ArrayLike | slice) -> Array:
        count = len(self)
        if isinstance(rows, slice):
            return np.arange(*rows.indices(count)).astype(np.uintp)
        if (mask := np.asarray(rows)).dtype == bool:
            if mask.shape != (count,):
                raise IndexError(f"a mask must have the shape ({count},), not {mask.shape}")
            return np.flatnonzero(mask).astype(np.uintp)
        chosen = np.atleast_1d(numbers("rows", rows, np.intp))
        if chosen.ndim > 1:
            raise IndexError(f"rows must have one axis, not the shape {chosen.shape}")
        refuse("the indices", (chosen < -count) | (chosen >= count), f"is not among the {count} bodies", IndexError)
        return np.where(chosen < 0, chosen + count, chosen).astype(np.uintp)

    def _columns(self, owner: str, count: int, fields: dict[str, ArrayLike]) -> list[tuple[str, Array | list[str]]]:
        def convert(name: str, values: ArrayLike) -> Array | list[str]:
            sample = self._native.sample(owner, name)
            if isinstance(sample, list):
                names: list[str] = np.asarray(values, dtype=str).reshape(-1).tolist()
                return names
            return column(name, values, sample.dtype, count, sample.shape[1])

        return [(name, convert(name, values)) for name, values in fields.items()]


def _or_all(rows: Rows) -> ArrayLike | slice:
    return slice(None) if rows is None else rows


def _as_written(dt: float | None) -> float:
    """The plainest number that a stored step, in float32, stands for."""
    return _USUAL_DT if dt is None or np.float32(dt) == np.float32(_USUAL_DT) else float(str(np.float32(dt)))


def _read_only(array: Array) -> Array:
    """A write to a copy would be lost in silence."""
    array.flags.writeable = False
    return array
