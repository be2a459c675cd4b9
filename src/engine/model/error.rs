//! Why a world refuses a call.

use std::fmt;

use super::{BodyId, LinkId, ShapeId};
use crate::broad;

/// Why a world refused a call. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// A number is outside its range.
    #[non_exhaustive]
    InvalidValue {
        /// The field or argument.
        name: &'static str,
        /// What it was.
        value: f32,
        /// What it must be.
        expected: &'static str,
    },
    /// A shape has no usable outline.
    InvalidShape(&'static str),
    /// A name is not one of the choices.
    #[non_exhaustive]
    UnknownName {
        /// What was given.
        name: String,
        /// The choices.
        expected: &'static str,
    },
    /// No body of this world has the handle: it was removed, or never added. A handle from
    /// another world is refused only if no body here happens to have it too.
    StaleBody(BodyId),
    /// The same for a shape.
    StaleShape(ShapeId),
    /// The step would take this body past the range in which its arithmetic stays finite.
    TooFast(BodyId),
    /// The world is full, the step has more pairs than the limit, or a broad phase of your own
    /// failed or reported a pair that cannot be.
    Limit(broad::Error),
    /// The bytes are not a snapshot that this release can open.
    InvalidSnapshot(String),
    /// A triangle of a mesh names a vertex past the last.
    #[non_exhaustive]
    UnknownVertex {
        /// Its position among the triangles.
        triangle: usize,
        /// How many vertices there are.
        vertices: usize,
    },
    /// No link of this world has the handle: it broke, or was removed, or never added.
    StaleLink(LinkId),
    /// Both ends of a link name this body.
    LinkedToItself(BodyId),
    /// A body needs the step in more than 4,096 slices, and `Settings::max_slices` allows no fewer.
    #[non_exhaustive]
    StepTooLong {
        /// The body.
        body: BodyId,
        /// A step that would do.
        dt: f32,
    },
    /// A list does not have one item for each body.
    #[non_exhaustive]
    WrongLength {
        /// The items given.
        items: usize,
        /// The bodies of the world.
        bodies: usize,
    },
    /// A list follows rows that an edit has moved since `circles()` or `spheres()` gave them.
    StaleRows,
    /// An item of a list is not finite, or its effect on its body would not be.
    #[non_exhaustive]
    InvalidRow {
        /// What the list holds.
        name: &'static str,
        /// The item's position in it.
        row: usize,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InvalidValue {
                name,
                value,
                expected,
            } => {
                write!(formatter, "{name} is {value:?}, but must be {expected}")
            }
            Self::InvalidShape(cause) => formatter.write_str(cause),
            Self::UnknownName { name, expected } => {
                write!(formatter, "unknown name `{name}`; expected {expected}")
            }
            Self::StaleBody(id) => write!(
                formatter,
                "body {} is not in this world: its handle is stale",
                id.index()
            ),
            Self::StaleShape(id) => write!(
                formatter,
                "shape {} is not in this world: its handle is stale",
                id.index()
            ),
            Self::TooFast(id) => write!(
                formatter,
                "body {} is too fast: its speed, or its travel in one step, would pass 1e15",
                id.index()
            ),
            Self::StepTooLong { body, dt } => write!(
                formatter,
                "the step is too long for body {}, which would need it in too many slices; take steps of {dt:.1e} s, or set max_slices",
                body.index()
            ),
            Self::Limit(error) => error.fmt(formatter),
            Self::InvalidRow { name, row } => write!(
                formatter,
                "the {name} in row {row} is not finite, or too great for its body"
            ),
            Self::StaleLink(id) => write!(
                formatter,
                "link {} is not in this world: its handle is stale",
                id.index()
            ),
            Self::LinkedToItself(id) => {
                write!(formatter, "a link cannot tie body {} to itself", id.index())
            }
            Self::WrongLength { items, bodies } => write!(
                formatter,
                "the list has {items} items, but needs one for each of the {bodies} bodies"
            ),
            Self::StaleRows => formatter.write_str(
                "a body was added, removed or woken since the rows were read, which moved them; read them again",
            ),
            Self::InvalidSnapshot(cause) => formatter.write_str(cause),
            Self::UnknownVertex { triangle, vertices } => write!(
                formatter,
                "triangle {triangle} names a vertex that the mesh does not have: its {vertices} are counted from 0"
            ),
        }
    }
}

impl std::error::Error for Error {}

impl From<broad::Error> for Error {
    fn from(error: broad::Error) -> Self {
        Self::Limit(error)
    }
}
