//! The links of a scene file.

use super::error::Result;
use super::scene_keys::SceneKeys;
use super::scene_values::{Table, Value};
use crate::LinkKind;
use crate::generic::{Anchor, Dimension, Link, World};
use crate::geometry::Euclidean;

/// Call once the world has all its bodies.
pub(super) fn add_links<S: Dimension>(world: &mut World<S>, scene: &Table<'_>) -> Result<()> {
    let values = scene.repeated("link")?;
    let bodies = world.bodies().take_while(|_| !values.is_empty());
    let bodies: Vec<_> = bodies.map(|(id, body)| (id, body.position)).collect();
    let body = |value: Value<'_>| {
        let index: usize = value.whole()?;
        let cause = || {
            format!(
                "there is no body {index}: the scene has {}, counted from 0",
                bodies.len()
            )
        };
        bodies
            .get(index)
            .copied()
            .ok_or_else(|| value.error(cause()))
    };
    for value in values {
        let table = value.table(&[&["a", "b", "point"], S::LINK.names])?;
        let (a, from) = body(table.require("a")?)?;
        let (b, to) = match (
            table.optional("b", body)?,
            table.optional("point", Value::vector)?,
        ) {
            (Some((id, position)), None) => (Anchor::Body(id), position),
            (None, Some(point)) => (Anchor::Point(point), point),
            _ => return Err(value.error("a link needs either a second body `b` or a `point`")),
        };
        let link = S::LINK.apply(&table, Link::rod(a, b, (to - from).length()))?;
        for key in ["frequency", "damping_ratio"] {
            if let Some(value) = table.get(key).filter(|_| link.kind != LinkKind::Spring) {
                return Err(value.error(format!(
                    "only a spring has a {key}, and this link is a {}",
                    link.kind
                )));
            }
        }
        world.add_link(link).map_err(|error| value.error(error))?;
    }
    Ok(())
}
