//! The Rust programs in the docs of the last release, with what they leave to the reader.
#![allow(unused)]

type Outcome = Result<(), Box<dyn std::error::Error>>;

mod pit {
    use marbles::{Body, Shape, World};

    pub fn main() -> Result<(), marbles::Error> {
        let mut world = World::default();
        world.add_shape(Shape::container([0.0, 0.0], [20.0, 40.0]))?;
        for ball in 0..300 {
            let position = [1.0 + (ball % 18) as f32, 2.0 + 0.1 * ball as f32];
            world.add(Body::new(position, 0.4).with_restitution(0.5))?;
        }
        for _ in 0..600 {
            world.step(1.0 / 60.0)?;
            let circles = world.circles(); // Draw from circles.x, circles.y and circles.radius.
            assert!(circles.y.iter().all(|&y| y > 0.0));
        }
        Ok(())
    }
}

mod frames {
    use std::time::Duration;
    use marbles::{Body, FixedStep, Vec2, World};

    pub fn main() -> Result<(), marbles::Error> {
        let mut world = World::default();
        world.add(Body::new([0.0, 5.0], 0.5))?;
        let mut clock = FixedStep::new(1.0 / 60.0)?;

        // In each frame, given the time since the last:
        for _ in 0..clock.advance(Duration::from_millis(21)) {
            world.step(clock.dt())?; // Apply input before this, and read events after it.
        }
        let all = world.circles();
        for row in 0..all.ids.len() {
            let [x, y] = all.previous.map(|column| column[row]);
            let drawn_at = Vec2::new(x, y).lerp(Vec2::new(all.x[row], all.y[row]), clock.alpha());
        }
        Ok(())
    }
}

mod events {
    use marbles::{Body, Phase, Shape, Target, World};

    pub fn main() -> Result<(), marbles::Error> {
        let mut world = World::default();
        world.set_events(true);
        let floor = world.add_shape(Shape::floor(0.0))?;
        world.add(Body::new([0.0, 2.0], 0.5))?;

        let mut loudest = 0.0_f32;
        for _ in 0..60 {
            world.step(1.0 / 60.0)?;
            for event in world.events() {
                if event.phase == Phase::Begin && event.other == Target::Shape(floor) {
                    loudest = loudest.max(event.impulse);
                }
            }
        }
        assert!(loudest > 3.0);
        Ok(())
    }
}

mod character {
    use marbles::{Character, Shape, World};

    pub fn main() -> Result<(), marbles::Error> {
        let mut world = World::default();
        world.add_shape(Shape::chain([[-9.0, 0.0], [0.0, 0.0], [9.0, 4.0]]))?;
        let mut hero = Character::new([-3.0, 2.0], 0.5);
        for frame in 0..180 {
            hero.velocity.x = 3.0;
            if frame == 60 && hero.ground().is_some() {
                hero.velocity.y = 5.0;
            }
            world.step(1.0 / 60.0)?;
            hero.step(&world, 1.0 / 60.0)?;
        }
        assert!(hero.ground().is_some() && hero.position.y > 2.0);
        Ok(())
    }
}

mod lamp {
    use marbles::{Body, Link, World};

    pub fn main() -> Result<(), marbles::Error> {
        let mut world = World::default();
        let lamp = world.add(Body::new([0.0, 3.0], 0.3))?;
        let weight = world.add(Body::new([0.0, 2.0], 0.5).with_mass(20.0))?;
        let cord = world.add_link(Link::rope(lamp, [0.0, 5.0], 2.0).with_breaking_force(100.0))?;
        world.add_link(Link::spring(lamp, weight, 1.0).with_frequency(5.0))?;
        while world.broken_links().is_empty() {
            world.step(1.0 / 60.0)?;
        }
        assert_eq!(world.broken_links()[0].0, cord);
        Ok(())
    }
}

fn circles() -> Outcome {
    use marbles::broad::{Boxes, CircleFinder, Pairs, Strategy};

    let spheres = [([0.0, 0.0, 0.0], 0.5), ([0.9, 0.9, 0.0], 0.5), ([1.0, 0.0, 0.0], 0.5)];
    let mut pairs = Pairs::new();

    CircleFinder::default().find_pairs(spheres, 0.0, &mut pairs)?;
    assert_eq!(pairs.len(), 2);

    let mut boxes = Boxes::new();
    boxes.set_circles(spheres, 0.0)?;
    Strategy::Grid.build().find_pairs(boxes.view(), &mut pairs)?;
    assert_eq!(pairs.len(), 3);
    Ok(())
}

fn neighbours() -> Outcome {
    use marbles::broad::{Cell, NeighbourFinder};

    let mut finder = NeighbourFinder::default();
    let cell = Cell::new([[10.0, 0.0], [3.0, 10.0]], [true, true])?;    // or Cell::upright, or Cell::OPEN
    let points = [([1.0, 0.25], 0.0), ([4.0, 9.75], 0.0)];               // points, so the tolerance is the cutoff
    let found = finder.find(points, 1.0, &cell)?;
    for (pair, distance) in found.pairs().zip(found.distances()) {
        assert_eq!((pair.i, pair.j, pair.shift, distance), (0, 1, [0, -1], 0.5));
    }
    Ok(())
}

fn world() -> Outcome {
    use marbles::{Body, Shape, World};

    let mut world = World::default();
    world.add_shape(Shape::container([0.0, 0.0], [20.0, 10.0]))?;
    let ball = world.add(Body::new([10.0, 8.0], 0.5).with_restitution(0.6))?;

    let report = world.step(1.0 / 60.0)?;
    println!("{:?} after {:?}", world.body(ball)?.position, report.time());

    let circles = world.circles();   // x, y and radius columns for drawing, without a copy

    use marbles::Snapshot;
    let dt = 1.0 / 60.0;
    let before = world.snapshot();      // in memory, for rollback
    world.step(dt)?;
    world.restore(&before);             // copies into the world's own buffers

    let bytes = before.to_bytes();      // what `marbles run --save` writes, atomically
    let again = Snapshot::from_bytes(&bytes)?;
    Ok(())
}

use marbles::broad::{BoxesRef, BroadPhase, Error, Pairs, Stats};

struct Mine;

impl BroadPhase<2> for Mine {
    fn find_pairs(&mut self, boxes: BoxesRef<'_, 2>, pairs: &mut Pairs) -> Result<Stats, Error> {
        pairs.clear();
        let mut stats = Stats::default();
        for (j, (min, max)) in boxes.iter().enumerate() {
            for (i, (low, high)) in boxes.iter().take(j).enumerate() {
                stats.tests += 1;
                if (0..2).all(|axis| min[axis] <= high[axis] && low[axis] <= max[axis]) {
                    pairs.push(i as u32, j as u32)?;
                }
            }
        }
        Ok(stats)
    }
}

mod conformance {
    use super::Mine;
    use marbles::lab::{Contender, check};

    pub fn mine_conforms() {
        check(&Contender::new("mine", || Mine)).unwrap();
    }
}

/// Only compiled, like `race`: they take minutes.
mod command {
    use super::Mine;
    use marbles::lab::{Contender, CountingAllocator};

    #[global_allocator] // Optional: it fills the column for memory.
    static ALLOCATOR: CountingAllocator = CountingAllocator;

    fn main() -> std::process::ExitCode {
        marbles::cli::compare_with(vec![Contender::new("mine", || Mine)])
    }
}

fn race() -> Outcome {
    use marbles::lab::{Contender, Input, Race, scenes::Scene};

    let mut race = Race::default();
    race.contenders.push(Contender::new("mine", || Mine));
    race.inputs = vec![Scene::Clusters.into(), Input::file("recording.csv")];
    let results = race.run()?;
    println!("{results}");
    results.save("report")?;
    Ok(())
}

fn main() -> Outcome {
    pit::main()?;
    frames::main()?;
    events::main()?;
    character::main()?;
    lamp::main()?;
    conformance::mine_conforms();
    circles().and(neighbours()).and(world())
}
