//! A world's links.

use marbles::{BodyId, Error, LinkId};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

use super::world::{LIVE, Rows, World, refusal};
use super::{Anchor, Body, Link, Vector};
use crate::arrays::collected;
use crate::fields::{Column, Columns, Fields};
use crate::{room, row_error};

type Handles<'py> = PyReadonlyArray1<'py, u64>;

impl World {
    fn links_of(&self, handles: &Handles<'_>) -> PyResult<Vec<(LinkId, Link)>> {
        let link = |id| Ok((id, self.world.link(id).map_err(refusal)?));
        handles
            .as_array()
            .iter()
            .map(|&bits| link(LinkId::from_bits(bits)))
            .collect()
    }
}

/// Tries each on a world of one body, so that the real one never takes half of them.
fn check_links(links: &[Link]) -> PyResult<()> {
    let mut probe = super::World::default();
    let id = probe.add(Body::new(Vector::ZERO, 1.0)).map_err(refusal)?;
    let mut check = |mut link: Link| {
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
    };
    (links.iter().enumerate())
        .try_for_each(|(row, &link)| check(link).map_err(|error| row_error(row, error)))
}

#[pymethods]
impl World {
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
}
