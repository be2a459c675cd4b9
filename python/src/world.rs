//! A world whose bodies are rows, in the order in which they were added. An edit is all or nothing.

use std::path::PathBuf;

use marbles::scene_file::BodyFormat;
use marbles::{BodyId, Error, Filter, LinkId};
use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;

use super::touches::{self, Arrays};
use super::{AXES, Body, ContactEvent, Hit, Link, Settings, Shape, Snapshot, Vector, space};
use crate::arrays::{collected, filled};
use crate::fields::{Column, Columns, Fields};
use crate::room::{self, Allowance};
use crate::rows::Numbering;
use crate::{pool, row_error, value_error};

pub(super) const LIVE: &str = "every row has a body";

pub(super) const BODY: usize = size_of::<Body>();

pub(super) type Rows<'py> = PyReadonlyArray1<'py, usize>;

#[pyclass(module = "marbles._native")]
pub struct World {
    pub(super) world: Box<super::World>,
    pub(super) rows: Numbering,
    /// In the latest call of `step`.
    pub(super) broken: Vec<LinkId>,
    pub(super) events: Vec<(u64, ContactEvent)>,
    pub(super) allowance: Allowance,
}

impl World {
    pub fn of(world: Box<super::World>) -> Self {
        Self {
            rows: world.ids_as_added().into_iter().collect(),
            world,
            broken: Vec::new(),
            events: Vec::new(),
            allowance: Allowance::default(),
        }
    }

    pub(super) fn ids_of(&self, rows: &Rows<'_>) -> Vec<BodyId> {
        rows.as_array()
            .iter()
            .map(|&row| self.rows.id(row))
            .collect()
    }

    fn bodies(&self, ids: &[BodyId]) -> impl ExactSizeIterator<Item = Body> + Send {
        ids.iter().map(|&id| self.world.body(id).expect(LIVE))
    }
}

pub(super) fn refusal(error: Error) -> PyErr {
    match error {
        Error::StaleLink(_) | Error::StaleShape(_) => PyKeyError::new_err(error.to_string()),
        error => value_error(error),
    }
}

fn check(bodies: &[Body], row: impl Fn(usize) -> usize) -> PyResult<()> {
    (bodies.iter().enumerate())
        .try_for_each(|(index, body)| body.check().map_err(|error| row_error(row(index), error)))
}

#[pymethods]
impl World {
    #[classattr]
    const DIMENSIONS: usize = AXES;

    fn __len__(&self) -> usize {
        self.rows.len()
    }

    /// One row of a field, which shows its type and width.
    #[staticmethod]
    fn sample(py: Python<'_>, owner: &str, name: &str) -> PyResult<Py<PyAny>> {
        match owner {
            "body" => Body::get(py, [Body::new(Vector::ZERO, 1.0)].into_iter(), name),
            "shape" => Shape::get(py, [Shape::floor(0.0)].into_iter(), name),
            "link" => Link::get(
                py,
                [Link::rod(BodyId::from_bits(0), Vector::ZERO, 0.0)].into_iter(),
                name,
            ),
            _ => Settings::get(py, [Settings::default()].into_iter(), name),
        }
    }

    fn settings(&self, py: Python<'_>) -> PyResult<Vec<(&'static str, Py<PyAny>)>> {
        let setting = |&name: &&'static str| {
            Ok((
                name,
                Settings::get(py, [*self.world.settings()].into_iter(), name)?,
            ))
        };
        Settings::NAMES.iter().map(setting).collect()
    }

    fn configure(&mut self, columns: Columns<'_>) -> PyResult<()> {
        let mut settings = [*self.world.settings()];
        Settings::set_all(&mut settings, &columns)?;
        self.world.set_settings(settings[0]).map_err(refusal)
    }

    /// Without `densities`, the columns hold the masses.
    fn add(
        &mut self,
        py: Python<'_>,
        count: usize,
        columns: Columns<'_>,
        densities: Option<Bound<'_, PyAny>>,
    ) -> PyResult<()> {
        room::require(count, (1 + room::STORING) * BODY)?;
        let mut bodies = vec![Body::new(Vector::ZERO, 1.0); count];
        Body::set_all(&mut bodies, &columns)?;
        if let Some(densities) = densities {
            for (body, &density) in bodies
                .iter_mut()
                .zip(f32::from_python(&densities)?.iter().cycle())
            {
                *body = body.with_density(density);
            }
        }
        py.detach(|| {
            check(&bodies, |row| row)?;
            bodies.into_iter().try_for_each(|body| {
                self.world
                    .add(body)
                    .map(|id| self.rows.push(id))
                    .map_err(refusal)
            })
        })
    }

    fn get(&self, py: Python<'_>, name: &str, rows: Rows<'_>) -> PyResult<Py<PyAny>> {
        room::require(rows.len()?, size_of::<(BodyId, &str)>())?;
        let ids = self.ids_of(&rows);
        match name {
            "asleep" => collected(
                py,
                ids.iter()
                    .map(|&id| [self.world.is_asleep(id).expect(LIVE)]),
            ),
            _ => Body::get(py, self.bodies(&ids), name),
        }
    }

    /// All the positions or all the velocities, straight from their columns.
    fn motion(&self, py: Python<'_>, wants_velocity: bool) -> PyResult<Py<PyAny>> {
        let ((ids, vectors), row_of) = (space::columns(&self.world), self.rows.table());
        filled(py, [ids.len(), AXES], |values| {
            let (rows, columns) = (
                values.as_chunks_mut().0,
                vectors[usize::from(wants_velocity)],
            );
            for (slot, id) in ids.iter().enumerate() {
                rows[row_of[id.index()]] = columns.map(|column| column[slot]);
            }
        })
    }

    fn set(&mut self, py: Python<'_>, rows: Rows<'_>, columns: Columns<'_>) -> PyResult<()> {
        room::require(rows.len()?, room::STORING * BODY)?;
        let ids = self.ids_of(&rows);
        let mut bodies: Vec<Body> = self.bodies(&ids).collect();
        Body::set_all(&mut bodies, &columns)?;
        py.detach(|| {
            check(&bodies, |index| self.rows.row(ids[index]))?;
            // A body that stays as it was stays asleep, and a new velocity keeps its contacts.
            let replace = |(&id, body): (&BodyId, Body)| match self
                .world
                .body(id)?
                .with_velocity(body.velocity)
                == body
            {
                true => self.world.set_velocity(id, body.velocity),
                false => self.world.set_body(id, body),
            };
            ids.iter()
                .zip(bodies)
                .try_for_each(replace)
                .map_err(refusal)
        })
    }

    fn apply_forces(&mut self, forces: &Bound<'_, PyAny>) -> PyResult<()> {
        let (forces, stored) = (Vector::from_python(forces)?, space::columns(&self.world).0);
        let row_of = self.rows.table();
        let rows: Vec<usize> = stored.iter().map(|id| row_of[id.index()]).collect();
        let forces: Vec<Vector> = rows.iter().map(|&row| forces[row % forces.len()]).collect();
        self.world
            .apply_forces(&forces)
            .map_err(|error| match error {
                Error::InvalidRow { row, .. } => row_error(
                    rows[row],
                    "the force is not finite, or too great for its body",
                ),
                error => refusal(error),
            })
    }

    /// No row may be given twice.
    fn remove(&mut self, rows: Rows<'_>) {
        for id in self.ids_of(&rows) {
            self.world.remove(id).expect(LIVE);
            self.rows.remove(id);
        }
    }

    fn set_events(&mut self, enabled: bool) {
        self.world.set_events(enabled);
    }

    fn events(&self, py: Python<'_>) -> Arrays {
        touches::events(py, &self.events, &self.rows)
    }

    fn contacts(&self, py: Python<'_>) -> Arrays {
        room::require(self.rows.len(), room::STEPPING * BODY)?;
        touches::forces(py, py.detach(|| self.world.contact_forces()), &self.rows)
    }

    /// The motions, the radii and the rows to ignore each repeat to match the origins.
    fn cast(
        &self,
        py: Python<'_>,
        balls: [Bound<'_, PyAny>; 3],
        ignored: PyReadonlyArray1<'_, isize>,
        mask: u32,
        sensors: bool,
    ) -> Arrays {
        room::require(balls[0].len()?, 3 * size_of::<Hit>())?;
        let (origins, motions, radii) = (
            Vector::from_python(&balls[0])?,
            Vector::from_python(&balls[1])?,
            f32::from_python(&balls[2])?,
        );
        let filter = Filter::default().with_mask(mask).with_sensors(sensors);
        let id = |&row: &isize| usize::try_from(row).ok().map(|row| self.rows.id(row));
        let ignored = Vec::from_iter(ignored.as_array().iter().map(id));
        let cast = |(row, &origin): (usize, &Vector)| {
            let filter = ignored[row % ignored.len()].map_or(filter, |id| filter.ignoring(id));
            let ball = marbles::generic::Ball::new(origin, radii[row % radii.len()]);
            space::cast(&self.world, ball, motions[row % motions.len()], filter)
                .map_err(|error| row_error(row, error))
        };
        let hits = py.detach(|| {
            origins
                .iter()
                .enumerate()
                .map(cast)
                .collect::<PyResult<Vec<_>>>()
        })?;
        touches::hits(py, &hits, &self.rows)
    }

    fn steps(&self) -> u64 {
        self.world.steps()
    }

    fn hash(&self) -> u64 {
        self.world.hash()
    }

    fn kinetic_energy(&self) -> f64 {
        self.world.kinetic_energy()
    }

    fn last_dt(&self) -> Option<f32> {
        self.world.last_dt()
    }

    /// The bodies as a frame of the file at `path`, which may have `several`, with its header if it `is_first`.
    fn frame(
        &self,
        py: Python<'_>,
        path: PathBuf,
        several: bool,
        is_first: bool,
    ) -> PyResult<Vec<u8>> {
        room::require(self.rows.len(), room::SAVING * BODY)?;
        let format = BodyFormat::of(path).map_err(value_error)?;
        let format = if several {
            format.with_frames()
        } else {
            format
        };
        let (ids, mut text) = (
            Vec::from_iter((0..self.rows.len()).map(|row| self.rows.id(row))),
            Vec::new(),
        );
        py.detach(|| {
            if is_first {
                format.write_header(&mut text, &self.world)?;
            }
            format.write_frame(&mut text, &self.world, &ids, self.world.steps())
        })?;
        Ok(text)
    }

    /// It keeps `dt` if the world has taken no step.
    fn snapshot(&self, py: Python<'_>, dt: Option<f32>) -> PyResult<Vec<u8>> {
        room::require(self.rows.len(), room::SAVING * BODY)?;
        let save = || match dt.filter(|_| self.world.last_dt().is_none()) {
            Some(dt) => Ok(self.world.snapshot().with_dt(dt)?.to_bytes()),
            None => Ok(self.world.snapshot().to_bytes()),
        };
        py.detach(save).map_err(refusal)
    }

    fn restore(&mut self, py: Python<'_>, bytes: &[u8]) -> PyResult<()> {
        room::require(bytes.len(), room::RESTORING)?;
        pool::run(py, None, || {
            Snapshot::from_bytes(bytes).map(|snapshot| self.world.restore(&snapshot))
        })?
        .map_err(refusal)?;
        self.broken.clear();
        self.events.clear();
        self.rows = self.world.ids_as_added().into_iter().collect();
        Ok(())
    }
}
