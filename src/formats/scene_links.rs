//! The links of a scene file.

use toml::Spanned;

use super::error::Result;
use super::scene_keys::{Key, Numbers, Read, Table, Tables, keys};
use super::scene_source::Source;
use crate::LinkKind;
use crate::engine::fields::link_fields;
use crate::generic::{Anchor, Dimension, Link, World};
use crate::geometry::Euclidean;

link_fields!(keys { struct LinkKeys { a: Spanned<usize>, b: Key<usize>, point: Key<Numbers>, } });

/// Call once the world has all its bodies.
pub(super) fn add_links<S: Dimension>(
    world: &mut World<S>,
    tables: &Tables<LinkKeys>,
    source: &Source<'_>,
) -> Result<()> {
    let bodies = world.bodies().take_while(|_| !tables.is_empty());
    let bodies: Vec<_> = bodies.map(|(id, body)| (id, body.position)).collect();
    let body = |value: &Spanned<usize>| {
        let (index, count) = (*value.get_ref(), bodies.len());
        let absent = || {
            source.error(
                value,
                format!("there is no body {index}: the scene has {count}, counted from 0"),
            )
        };
        bodies.get(index).copied().ok_or_else(absent)
    };
    for table in tables {
        let Table(keys) = table.get_ref();
        let (a, from) = body(&keys.a)?;
        let (b, to) = match (
            keys.b.as_deref().map(body).transpose()?,
            source.optional(&keys.point)?,
        ) {
            (Some((id, position)), None) => (Anchor::Body(id), position),
            (None, Some(point)) => (Anchor::Point(point), point),
            _ => {
                return Err(
                    source.error(table, "a link needs either a second body `b` or a `point`")
                );
            }
        };
        let link = keys.set(Link::rod(a, b, (to - from).length()), source)?;
        for (name, key) in [
            ("frequency", &keys.frequency),
            ("damping_ratio", &keys.damping_ratio),
        ] {
            if let Some(value) = key.as_ref().filter(|_| link.kind != LinkKind::Spring) {
                return Err(source.error(
                    value,
                    format!(
                        "only a spring has a {name}, and this link is a {}",
                        link.kind
                    ),
                ));
            }
        }
        world
            .add_link(link)
            .map_err(|error| source.error(table, error))?;
    }
    Ok(())
}
