//! Things that are being made or edited. The world gets all of a draft, or none.

use marbles::generic::{Anchor, Body, Link, Settings, Shape};
use marbles::{BodyId, LinkId, ShapeId};

use super::super::{Space, Vector, World, shape};
use crate::call::{Arguments, Outcome, Results, room_for};
use crate::fields::Fields;

/// In place of a field's number, it gives bodies the mass of a density.
const DENSITY: usize = Body::<Space>::NAMES.len();

#[derive(Default)]
pub struct Draft {
    open: Open,
    /// New bodies have no ids yet. These are kept to save allocations.
    ids: Vec<BodyId>,
    bodies: Vec<Body<Space>>,
}

#[derive(Default)]
enum Open {
    #[default]
    Bodies,
    Shape(Option<ShapeId>, Box<Shape<Space>>),
    Link(Option<LinkId>, Link<Space>),
    Settings(Settings<Space>),
}

impl Draft {
    pub fn new_bodies(&mut self, world: &World, given: &mut Arguments<'_>) -> Outcome {
        let count: usize = given.take()?;
        room_for(world.len().saturating_add(count))?;
        self.open_bodies(world, given)?;
        self.bodies.resize(count, Body::new(Vector::ZERO, 1.0));
        Ok(())
    }

    pub fn open_bodies(&mut self, world: &World, given: &mut Arguments<'_>) -> Outcome {
        self.open = Open::Bodies;
        self.ids.clear();
        self.bodies.clear();
        for id in given.rest() {
            let id = id?;
            self.bodies.push(world.body(id)?);
            self.ids.push(id);
        }
        Ok(())
    }

    pub fn new_shape(&mut self, given: &mut Arguments<'_>) -> Outcome {
        let (kind, count) = (given.take()?, given.take()?);
        let points: Vec<Vector> = given.take_many(count)?;
        let new = match (kind, &points[..]) {
            (0, [point]) => Shape::floor(point.y),
            (1, &[min, max]) => Shape::container(min, max),
            _ => shape(
                kind,
                points,
                given
                    .rest()
                    .collect::<Outcome<_>>()
                    .map_err(|error| format!("triangles: {error}"))?,
            )?,
        };
        self.open = Open::Shape(None, new.into());
        Ok(())
    }

    pub fn open_shape(&mut self, world: &World, id: ShapeId) -> Outcome {
        self.open = Open::Shape(Some(id), world.shape(id)?.clone().into());
        Ok(())
    }

    /// A rod, as long as its ends are apart.
    pub fn new_link(&mut self, world: &World, given: &mut Arguments<'_>) -> Outcome {
        let a = given.take()?;
        let (b, end) = match given.0.len() {
            1 => given
                .take()
                .and_then(|b| Ok((Anchor::Body(b), world.body(b)?.position)))?,
            _ => given.take().map(|point| (Anchor::Point(point), point))?,
        };
        self.open = Open::Link(
            None,
            Link::rod(a, b, (end - world.body(a)?.position).length()),
        );
        Ok(())
    }

    pub fn open_link(&mut self, world: &World, id: LinkId) -> Outcome {
        self.open = Open::Link(Some(id), world.link(id)?);
        Ok(())
    }

    pub fn open_settings(&mut self, world: &World) {
        self.open = Open::Settings(*world.settings());
    }

    pub fn assign(&mut self, field: usize, given: &mut Arguments<'_>) -> Outcome {
        use std::slice::from_mut as one;
        match &mut self.open {
            Open::Bodies if field == DENSITY => {
                for (body, &density) in self.bodies.iter_mut().zip(given.0.iter().cycle()) {
                    if !(density > 0.0 && density.is_finite()) {
                        return Err(format!(
                            "density is {density}, but must be finite and above 0"
                        )
                        .into());
                    }
                    *body = body.with_density(density as f32);
                }
                Ok(())
            }
            Open::Bodies => Fields::assign_all(&mut self.bodies, field, given),
            Open::Shape(_, shape) => Fields::assign_all(one(&mut **shape), field, given),
            Open::Link(_, link) => Fields::assign_all(one(link), field, given),
            Open::Settings(settings) => Fields::assign_all(one(settings), field, given),
        }
    }

    pub fn fetch(&self, field: usize, results: &mut Results) {
        match &self.open {
            Open::Bodies => self
                .bodies
                .iter()
                .for_each(|body| body.fetch(field, results)),
            Open::Shape(_, shape) => shape.fetch(field, results),
            Open::Link(_, link) => link.fetch(field, results),
            Open::Settings(settings) => settings.fetch(field, results),
        }
    }

    /// Gives the ids of what is new.
    pub fn commit(&mut self, world: &mut World, results: &mut Results) -> Outcome {
        match std::mem::take(&mut self.open) {
            Open::Bodies => self.commit_bodies(world, results)?,
            Open::Shape(Some(id), shape) => world.set_shape(id, *shape)?,
            Open::Link(Some(id), link) => world.set_link(id, link)?,
            Open::Settings(settings) => world.set_settings(settings)?,
            Open::Shape(None, shape) => {
                let id = world.add_shape(*shape)?;
                room_for(id.index()).inspect_err(|_| _ = world.remove_shape(id))?;
                results.put(id);
            }
            Open::Link(None, link) => {
                let id = world.add_link(link)?;
                room_for(id.index()).inspect_err(|_| _ = world.remove_link(id))?;
                results.put(id);
            }
        }
        Ok(())
    }

    fn commit_bodies(&self, world: &mut World, results: &mut Results) -> Outcome {
        for (row, body) in self.bodies.iter().enumerate() {
            body.check().map_err(|error| match self.bodies.len() {
                1 => error.to_string(),
                _ => format!("row {row}: {error}"),
            })?;
        }
        for (row, &body) in self.bodies.iter().enumerate() {
            match self.ids.get(row) {
                None => _ = results.put(world.add(body)?),
                // A new velocity alone keeps a body's contacts.
                Some(&id) if world.body(id)?.with_velocity(body.velocity) == body => {
                    world.set_velocity(id, body.velocity)?
                }
                Some(&id) => world.set_body(id, body)?,
            }
        }
        Ok(())
    }
}
