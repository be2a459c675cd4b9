//! The bodies of a scene file.

use toml::Spanned;

use super::error::Result;
use super::frame::Frame;
use super::populate::BodyRows;
use super::scene_keys::{Key, Numbers, Read, Table, Tables, keys};
use super::scene_source::Source;
use crate::engine::fields::body_fields;
use crate::generic::{Body, Dimension, World};
use crate::geometry::{Euclidean, Spin};
use crate::{Combine, Kind};

body_fields!(keys { struct BodyKeys { density: Key<Numbers>, } });

/// Adds the listed bodies and then those of `rows`, and gives them all as they are written.
pub(super) fn add_bodies<S: Dimension>(
    world: &mut World<S>,
    defaults: &Key<Table<BodyKeys>>,
    listed: &Tables<BodyKeys>,
    rows: Option<&BodyRows>,
    source: &Source<'_>,
) -> Result<Frame> {
    let mut shared = Template {
        body: Body::new(S::Vector::ZERO, 1.0),
        mass: Mass::Default,
    };
    if let Some(table) = defaults {
        let Table(keys) = table.get_ref();
        if let Some(value) = keys.position.as_ref().or(keys.radius.as_ref()) {
            return Err(source.invalid(value, "each body has its own position and radius"));
        }
        shared = shared.with(table, source)?;
    }
    let mut frame = Frame::new(S::LEN, false);
    for (index, table) in listed.iter().enumerate() {
        let Table(keys) = table.get_ref();
        let missing = |name| source.invalid(table, format!("missing key `{name}`"));
        let position = keys.position.as_ref().ok_or_else(|| missing("position"))?;
        let radius = keys.radius.as_ref().ok_or_else(|| missing("radius"))?;
        let own = shared.with(table, source)?;
        let added = world.add(own.body(own.body.position, own.body.radius));
        added.map_err(|error| source.error(table, format!("body {index}: {error}")))?;
        frame.push(
            [position, radius]
                .into_iter()
                .flat_map(|value| value.get_ref().precise())
                .copied(),
        );
    }
    if let Some(rows) = rows {
        rows.add_to(world, |position, radius| shared.body(position, radius))?;
        rows.copy_to(&mut frame)?;
    }
    Ok(frame)
}

/// A body whose mass may depend on its radius.
#[derive(Clone, Copy)]
struct Template<S: Dimension> {
    body: Body<S>,
    mass: Mass,
}

#[derive(Clone, Copy)]
enum Mass {
    Default,
    Density(f32),
    Total(f32),
}

impl<S: Dimension> Template<S> {
    /// The same, but for what `table` says.
    fn with(self, table: &Spanned<Table<BodyKeys>>, source: &Source<'_>) -> Result<Self> {
        let Table(keys) = table.get_ref();
        let mass = match (
            source.non_negative(&keys.density)?,
            source.non_negative(&keys.mass)?,
        ) {
            (Some(_), Some(_)) => {
                return Err(source.error(table, "give a mass or a density, not both"));
            }
            (Some(density), None) => Mass::Density(density),
            (None, Some(mass)) => Mass::Total(mass),
            (None, None) => self.mass,
        };
        Ok(Self {
            body: keys.set(self.body, source)?,
            mass,
        })
    }

    fn body(&self, position: S::Vector, radius: f32) -> Body<S> {
        let plain = Body::<S>::new(position, radius);
        let mass = match self.mass {
            Mass::Default => plain.mass,
            Mass::Density(density) => plain.with_density(density).mass,
            Mass::Total(mass) => mass,
        };
        Body {
            position,
            radius,
            mass,
            ..self.body
        }
    }
}
