//! A character walks out of a maze, seen from above, shoving its way through a crowd.
//!
//! `cargo run --release --example maze`

use marbles::geometry::{Circle, Ray, distance};
use marbles::{Body, BodyId, Error, Filter, Kind, Phase, Shape, Target, Vec2, World};

const DT: f32 = 1.0 / 60.0;
const SPEED: f32 = 4.0;
const RADIUS: f32 = 0.5;

// The layers. Shapes are on layer 1 unless they say otherwise.
const WALLS: u32 = 1;
const CROWD: u32 = 2;
const PLAYER: u32 = 4;

/// The player is steered bluntly at each in turn, and slides along the walls in its way.
const ROUTE: [[f32; 2]; 4] = [[22.0, 7.0], [2.0, 13.0], [22.0, 19.0], [3.0, 21.0]];

fn main() -> Result<(), Error> {
    let mut world = World::default();
    let mut settings = *world.settings();
    (settings.gravity, settings.linear_damping) = (Vec2::ZERO, 2.0);
    world.set_settings(settings)?;
    world.set_events(true);

    world.add_shape(Shape::container([0.0, 0.0], [24.0, 24.0]))?;
    world.add_shape(Shape::chain([[0.0, 6.0], [10.0, 5.0], [19.0, 5.0]]))?;
    world.add_shape(Shape::segment([5.0, 11.0], [24.0, 11.0]))?;
    world.add_shape(Shape::polygon([
        [0.0, 17.0],
        [19.0, 17.0],
        [19.0, 18.0],
        [0.0, 18.0],
    ]))?;
    let player = world.add(
        Body::new([2.0, 2.0], RADIUS)
            .with_kind(Kind::Kinematic)
            .with_layers(PLAYER, !0),
    )?;
    let exit = world.add(
        Body::new(ROUTE[3], 1.0)
            .with_kind(Kind::Static)
            .with_sensor(true)
            .with_layers(WALLS, PLAYER),
    )?;
    let mut crowd = Vec::new();
    for y in [2.0, 3.5, 8.0, 10.0, 14.0, 15.5, 20.0, 22.0] {
        for x in 5..23 {
            crowd.push(
                world.add(
                    Body::new([x as f32, y], 0.3)
                        .with_friction(0.0)
                        .with_layers(CROWD, !0),
                )?,
            );
        }
    }

    let (mut leg, mut bumps, mut escaped) = (0, 0, false);
    while !escaped && world.steps() < 6000 {
        let position = world.body(player)?.position;
        if leg + 1 < ROUTE.len() && distance(position, ROUTE[leg]) < RADIUS {
            leg += 1;
        }
        // Only walls stop the player. Moving it by its velocity lets it push the crowd.
        let wish = (Vec2::from(ROUTE[leg]) - position).normalize_or_zero() * (SPEED * DT);
        let slide = world.move_and_slide(
            Circle::new(position, RADIUS),
            wish,
            0.0,
            Filter::default().with_mask(WALLS),
        )?;
        world.set_velocity(player, (slide.position - position) / DT)?;
        for &member in &crowd {
            approach_if_in_sight(&mut world, member, position)?;
        }
        world.step(DT)?;

        for event in world
            .events()
            .iter()
            .filter(|event| event.phase == Phase::Begin)
        {
            let involves = |id: BodyId| event.body == id || event.other == Target::Body(id);
            escaped |= involves(exit);
            bumps += usize::from(involves(player) && !event.sensor);
        }
    }

    println!(
        "out after {:.1} s and {bumps} bumps",
        world.steps() as f32 * DT
    );
    assert!(escaped && bumps > 20);
    Ok(())
}

fn approach_if_in_sight(world: &mut World, member: BodyId, target: Vec2) -> Result<(), Error> {
    let body = world.body(member)?;
    let sight = Ray::new(body.position, target - body.position);
    if sight.delta.length() < 5.0
        && world
            .cast_ray(sight, Filter::default().with_mask(WALLS))?
            .is_none()
    {
        world.apply_force(member, sight.delta.normalize_or_zero() * (3.0 * body.mass))?;
    }
    Ok(())
}
