//! A world whose bodies are rows, in the order in which they were added. An edit is all or nothing.

use std::path::PathBuf;
use std::time::Instant;

use marbles::scene_file::BodyFormat;
use marbles::{BodyId, Error, Filter, LinkId, ShapeId, StepReport};
use numpy::{PyReadonlyArray1, PyReadonlyArray2};
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;

use super::touches::{self, Arrays};
use super::{
    AXES, Anchor, Body, ContactEvent, Hit, Link, Settings, Shape, Snapshot, Vector, space,
};
use crate::arrays::{self, collected, filled};
use crate::fields::{Column, Columns, Fields};
use crate::race::SIGNAL_INTERVAL;
use crate::room::{self, Allowance};
use crate::rows::Numbering;
use crate::{pool, row_error, value_error};

const LIVE: &str = "every row has a body";

const BODY: usize = size_of::<Body>();

type Rows<'py> = PyReadonlyArray1<'py, usize>;
type Handles<'py> = PyReadonlyArray1<'py, u64>;

#[pyclass(module = "marbles._native")]
pub struct World {
    world: Box<super::World>,
    rows: Numbering,
    /// In the latest call of `step`.
    broken: Vec<LinkId>,
    events: Vec<(u64, ContactEvent)>,
    allowance: Allowance,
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

    fn ids_of(&self, rows: &Rows<'_>) -> Vec<BodyId> {
        rows.as_array()
            .iter()
            .map(|&row| self.rows.id(row))
            .collect()
    }

    fn bodies(&self, ids: &[BodyId]) -> impl ExactSizeIterator<Item = Body> + Send {
        ids.iter().map(|&id| self.world.body(id).expect(LIVE))
    }

    fn links_of(&self, handles: &Handles<'_>) -> PyResult<Vec<(LinkId, Link)>> {
        let link = |id| Ok((id, self.world.link(id).map_err(refusal)?));
        handles
            .as_array()
            .iter()
            .map(|&bits| link(LinkId::from_bits(bits)))
            .collect()
    }

    fn add_with_fields(
        &mut self,
        kind: &str,
        shape: Option<Shape>,
        columns: &Columns<'_>,
    ) -> PyResult<u64> {
        let mut shape =
            [shape.ok_or_else(|| value_error(format!("a world in {AXES}D has no {kind}")))?];
        Shape::set_all(&mut shape, columns)?;
        let [shape] = shape;
        self.world
            .add_shape(shape)
            .map(ShapeId::to_bits)
            .map_err(refusal)
    }

    fn set_pair_limit(&mut self, limit: usize) {
        let mut settings = *self.world.settings();
        if std::mem::replace(&mut settings.pair_limit, limit) != limit {
            (self.world.set_settings(settings)).expect("any limit is valid");
        }
    }

    fn explain(&mut self, error: Error) -> PyErr {
        match error {
            Error::TooFast(id) => row_error(
                self.rows.row(id),
                "its speed, or its travel in one step, would pass 1e15",
            ),
            Error::StepTooLong { body, dt, .. } => row_error(
                self.rows.row(body),
                format!("the step is too long for it; take steps of {dt:.1e} s, or set max_slices"),
            ),
            Error::Limit(marbles::broad::Error::TooManyPairs { limit }) => {
                self.allowance.refusal(limit).unwrap_or_else(|| {
                    value_error(format!(
                        "the step has more pairs than the pair_limit of {limit}"
                    ))
                })
            }
            error => refusal(error),
        }
    }
}

/// The counts of the last step, and its finest row with its slices and their cause.
type Report = (
    (usize, usize, usize, usize, usize, usize),
    Option<(usize, u32, &'static str)>,
);

fn refusal(error: Error) -> PyErr {
    match error {
        Error::StaleLink(_) | Error::StaleShape(_) => PyKeyError::new_err(error.to_string()),
        error => value_error(error),
    }
}

/// Tries each edit on a world of one body, so that the real one never takes half of them.
fn check<T: Copy>(
    items: &[T],
    row: impl Fn(usize) -> usize,
    edit: impl Fn(&mut super::World, BodyId, T) -> Result<(), Error>,
) -> PyResult<()> {
    let mut probe = super::World::default();
    let id = probe.add(Body::new(Vector::ZERO, 1.0)).map_err(refusal)?;
    let check =
        |(index, &item)| edit(&mut probe, id, item).map_err(|error| row_error(row(index), error));
    items.iter().enumerate().try_for_each(check)
}

fn check_links(links: &[Link]) -> PyResult<()> {
    check(
        links,
        |row| row,
        |probe, id, mut link| {
            link.b = match link.b {
                Anchor::Body(other) if other == link.a => {
                    return Err(Error::InvalidShape("a link cannot tie a body to itself"));
                }
                Anchor::Body(_) => Anchor::Point(Vector::ZERO),
                point => point,
            };
            link.a = id;
            let added = probe.add_link(link)?;
            probe.remove_link(added).map(drop)
        },
    )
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
            check(&bodies, |row| row, super::World::set_body)?;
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
            check(
                &bodies,
                |index| self.rows.row(ids[index]),
                super::World::set_body,
            )?;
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

    fn add_shape(
        &mut self,
        kind: &str,
        points: &Bound<'_, PyAny>,
        triangles: PyReadonlyArray2<'_, u32>,
        columns: Columns<'_>,
    ) -> PyResult<u64> {
        room::require(points.len()? + triangles.len()?, room::FACET)?;
        let points = Vector::from_python(points)?;
        let shape = match (kind, &points[..]) {
            ("floor", [point]) => Some(Shape::floor(point.y)),
            ("container", &[min, max]) => Some(Shape::container(min, max)),
            _ => space::shape(kind, points, arrays::rows(triangles.as_array()).collect()),
        };
        self.add_with_fields(kind, shape, &columns)
    }

    fn add_mesh_file(&mut self, path: PathBuf, scale: f32, columns: Columns<'_>) -> PyResult<u64> {
        self.add_with_fields(
            "mesh",
            space::mesh_file(&path, scale)
                .transpose()
                .map_err(value_error)?,
            &columns,
        )
    }

    fn get_shape(&self, py: Python<'_>, handle: u64, name: &str) -> PyResult<Py<PyAny>> {
        let id = ShapeId::from_bits(handle);
        match name {
            "force" => Vector::to_python(
                py,
                [self.world.shape_force(id).map_err(refusal)?].into_iter(),
            ),
            _ => Shape::get(
                py,
                [self.world.shape(id).map_err(refusal)?.clone()].into_iter(),
                name,
            ),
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
        ignored: Rows<'_>,
        mask: u32,
        sensors: bool,
    ) -> Arrays {
        room::require(balls[0].len()?, 3 * size_of::<Hit>())?;
        let (origins, motions, radii) = (
            Vector::from_python(&balls[0])?,
            Vector::from_python(&balls[1])?,
            f32::from_python(&balls[2])?,
        );
        let (filter, ignored) = (
            Filter::default().with_mask(mask).with_sensors(sensors),
            self.ids_of(&ignored),
        );
        let cast = |(row, &origin): (usize, &Vector)| {
            let filter = if ignored.is_empty() {
                filter
            } else {
                filter.ignoring(ignored[row % ignored.len()])
            };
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

    fn set_shape(&mut self, handle: u64, columns: Columns<'_>) -> PyResult<()> {
        let id = ShapeId::from_bits(handle);
        let mut shape = [self.world.shape(id).map_err(refusal)?.clone()];
        Shape::set_all(&mut shape, &columns)?;
        let [shape] = shape;
        self.world.set_shape(id, shape).map_err(refusal)
    }

    fn remove_shape(&mut self, handle: u64) -> PyResult<()> {
        self.world
            .remove_shape(ShapeId::from_bits(handle))
            .map(drop)
            .map_err(refusal)
    }

    fn shapes(&self) -> Vec<u64> {
        self.world.shapes().map(|(id, _)| id.to_bits()).collect()
    }

    /// The other ends are `rows`, or else `points`. A link is as long as its ends are apart, unless the columns say.
    fn add_links(
        &mut self,
        py: Python<'_>,
        first: Rows<'_>,
        rows: Option<Rows<'_>>,
        points: &Bound<'_, PyAny>,
        columns: Columns<'_>,
    ) -> PyResult<Py<PyAny>> {
        room::require(first.len()?, room::LINK)?;
        let position = |id| self.world.body(id).expect(LIVE).position;
        let ends: Vec<(Anchor, Vector)> = match rows {
            Some(rows) => self
                .ids_of(&rows)
                .into_iter()
                .map(|id| (id.into(), position(id)))
                .collect(),
            None => Vector::from_python(points)?
                .into_iter()
                .map(|point| (point.into(), point))
                .collect(),
        };
        let rod = |(a, &(b, end)): (BodyId, &(Anchor, Vector))| {
            Link::rod(a, b, (end - position(a)).length())
        };
        let mut links: Vec<Link> = self
            .ids_of(&first)
            .into_iter()
            .zip(ends.iter().cycle())
            .map(rod)
            .collect();
        Link::set_all(&mut links, &columns)?;
        check_links(&links)?;
        let ids = links
            .into_iter()
            .map(|link| self.world.add_link(link).map(LinkId::to_bits));
        u64::to_python(
            py,
            ids.collect::<Result<Vec<_>, _>>()
                .map_err(refusal)?
                .into_iter(),
        )
    }

    fn links(&self, py: Python<'_>, wants_broken: bool) -> PyResult<Py<PyAny>> {
        let ids = match wants_broken {
            true => self.broken.clone(),
            false => self.world.links().map(|(id, _)| id).collect(),
        };
        u64::to_python(py, ids.into_iter().map(LinkId::to_bits))
    }

    fn get_links(&self, py: Python<'_>, name: &str, handles: Handles<'_>) -> PyResult<Py<PyAny>> {
        let links = self.links_of(&handles)?.into_iter();
        let row = |end: Anchor| match end {
            Anchor::Body(id) => self.rows.row(id) as i64,
            _ => -1,
        };
        match name {
            "ends" => collected(py, links.map(|(_, link)| [link.a.into(), link.b].map(row))),
            "force" => collected(
                py,
                links.map(|(id, _)| [self.world.link_force(id).expect("the link was just read")]),
            ),
            _ => Link::get(py, links.map(|(_, link)| link), name),
        }
    }

    fn set_links(&mut self, handles: Handles<'_>, columns: Columns<'_>) -> PyResult<()> {
        let (ids, mut links): (Vec<_>, Vec<_>) = self.links_of(&handles)?.into_iter().unzip();
        Link::set_all(&mut links, &columns)?;
        check_links(&links)?;
        ids.into_iter()
            .zip(links)
            .try_for_each(|(id, link)| self.world.set_link(id, link))
            .map_err(refusal)
    }

    /// No handle may be given twice.
    fn remove_links(&mut self, handles: Handles<'_>) -> PyResult<()> {
        self.links_of(&handles)?
            .into_iter()
            .try_for_each(|(id, _)| self.world.remove_link(id).map(drop))
            .map_err(refusal)
    }

    fn step(
        &mut self,
        py: Python<'_>,
        dt: f32,
        mut steps: u64,
        threads: pool::Threads,
    ) -> PyResult<Report> {
        let mut report = StepReport::default();
        report.awake = self.world.awake_count();
        self.broken.clear();
        self.events.clear();
        let asked = self.world.settings().pair_limit;
        while steps > 0 {
            let limit =
                (self.allowance).pair_limit(self.rows.len(), room::STEPPING * BODY, asked)?;
            self.set_pair_limit(limit);
            let outcome = pool::run(py, threads, || {
                let start = Instant::now();
                while steps > 0 && start.elapsed() < SIGNAL_INTERVAL {
                    (report, steps) = (self.world.step(dt)?, steps - 1);
                    self.broken
                        .extend(self.world.broken_links().iter().map(|&(id, _)| id));
                    self.events.extend(
                        self.world
                            .events()
                            .iter()
                            .map(|&event| (self.world.steps(), event)),
                    );
                }
                Ok(())
            });
            self.set_pair_limit(asked);
            outcome?.map_err(|error| self.explain(error))?;
            py.check_signals()?;
        }
        let StepReport {
            awake,
            pairs,
            contacts,
            impacts,
            refined,
            capped,
            finest,
            ..
        } = report;
        let finest = finest.map(|finest| {
            (
                self.rows.row(finest.body),
                finest.slices,
                finest.cause.name(),
            )
        });
        Ok(((awake, pairs, contacts, impacts, refined, capped), finest))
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

    /// It keeps `dt` if the world has taken no step.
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
