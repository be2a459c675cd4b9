//! `move_and_slide`: each promised behaviour.

use marbles::geometry::{Circle, Segment};
use marbles::{Body, Filter, Kind, Shape, Slide, Target, Vec2, World};

use crate::random::Random;
use crate::stage::{assert_near, clearance, direction};

fn level(shapes: impl IntoIterator<Item = Shape>) -> World {
    let mut world = World::default();
    for shape in shapes {
        world.add_shape(shape).unwrap();
    }
    world
}

fn slide(world: &World, from: impl Into<Vec2>, motion: impl Into<Vec2>) -> Slide {
    world
        .move_and_slide(Circle::new(from, 0.5), motion, 0.0, Filter::default())
        .unwrap()
}

#[test]
fn a_free_move_is_whole() {
    let result = slide(&level([Shape::floor(0.0)]), [0.0, 2.0], [3.0, 1.0]);
    assert_eq!(
        (result.position, result.motion),
        ([3.0, 3.0].into(), [3.0, 1.0].into())
    );
    assert!(result.hits.is_empty());
}

#[test]
fn it_slides_along_the_first_hit_and_reports_each() {
    let mut world = World::default();
    let floor = world.add_shape(Shape::floor(0.0)).unwrap();
    let post = world.add(Body::new([6.0, 0.5], 1.0)).unwrap();
    let result = slide(&world, [0.0, 2.5], [8.0, -8.0]);
    assert_eq!(
        (result.position, result.motion),
        ([4.5, 0.5].into(), Vec2::ZERO)
    );
    let hits: Vec<_> = result
        .hits
        .iter()
        .map(|hit| (hit.target, hit.time, hit.point, hit.normal))
        .collect();
    assert_eq!(
        hits,
        [
            (
                Target::Shape(floor),
                0.25,
                [2.0, 0.0].into(),
                [0.0, 1.0].into()
            ),
            (
                Target::Body(post),
                0.5625,
                [5.0, 0.5].into(),
                [-1.0, 0.0].into()
            )
        ]
    );
}

#[test]
fn the_gentlest_press_is_a_touch() {
    for (x, press) in [(0.0, 1e-9), (1e5, 1e-3)] {
        let result = slide(&level([Shape::floor(x)]), [x, x + 0.5], [0.0, -press]);
        assert_eq!(
            (result.position, result.hits.len()),
            ([x, x + 0.5].into(), 1)
        );
    }
}

#[test]
fn it_reflects_by_the_bounce_factor() {
    let world = level([Shape::container([0.0, 0.0], [11.0, 100.0])]);
    let bounce = |motion: [f32; 2], factor| {
        world
            .move_and_slide(
                Circle::new([5.5, 1.0], 0.5),
                motion,
                factor,
                Filter::default(),
            )
            .unwrap()
    };
    let half = bounce([9.0, 3.0], 0.5);
    assert_eq!(
        (half.position, half.motion),
        ([8.5, 4.0].into(), [-4.5, 3.0].into())
    );
    let to_and_fro = bounce([42.0, 3.0], 1.0);
    assert_eq!(
        (to_and_fro.position, to_and_fro.motion),
        ([7.5, 4.0].into(), [42.0, 3.0].into())
    );
}

#[test]
fn sensors_debris_and_what_the_filter_leaves_out_do_not_stop_it() {
    let mut world = level([Shape::segment([8.0, -5.0], [8.0, 5.0]).with_layers(2, !0)]);
    let own = world.add(Body::new([0.0, 0.0], 0.5)).unwrap();
    world
        .add(Body::new([2.0, 0.0], 0.5).with_sensor(true))
        .unwrap();
    world
        .add(Body::new([4.0, 0.0], 0.5).with_kind(Kind::OneWay))
        .unwrap();
    let end = |filter: Filter| {
        world
            .move_and_slide(
                Circle::new([0.0, 0.0], 0.5),
                [9.0, 0.0],
                0.0,
                filter.ignoring(own),
            )
            .unwrap()
            .position
            .x
    };
    assert_eq!(end(Filter::default().with_sensors(true)), 7.5);
    assert_eq!(end(Filter::default().with_mask(1)), 9.0);
}

#[test]
fn seams_cost_no_speed_and_lift_nothing() {
    for degrees in [0.0, 17.0, 45.0, 90.0, 200.0] {
        let (along, up) = (direction(degrees), direction(degrees).perp());
        let world = level([Shape::chain((-10..300).map(|i| along * (i as f32 * 0.13)))]);
        for press in [0.0, 1e-4, 0.05, 3.0] {
            let mut position = up * 0.5;
            for _ in 0..300 {
                let next = slide(&world, position, along * 0.1 - up * press).position;
                assert!(
                    ((next - position).dot(along) - 0.1).abs() < 1e-3 * (0.1 + press),
                    "{degrees} degrees, pressed by {press}"
                );
                assert!((next.dot(up) - 0.5).abs() < 1e-4);
                position = next;
            }
        }
    }
}

#[test]
fn it_glides_through_a_corridor_of_exactly_its_width() {
    for degrees in [0.0, 30.0, 90.0, 133.0] {
        let (along, across) = (direction(degrees), direction(degrees).perp());
        let wall = |side: f32| Shape::chain((0..40).map(move |i| along * i as f32 + across * side));
        let world = level([wall(0.5), wall(-0.5)]);
        let start = along * -1.0 + across * 0.2;
        let inside = (0..30).fold(start, |position, _| {
            slide(&world, position, along * 0.1).position
        });
        let sway = |frame: usize| across * [0.07, 0.0, -0.07][frame % 3];
        let end = (0..300).fold(inside, |position, frame| {
            slide(&world, position, along * 0.1 + sway(frame)).position
        });
        assert!(inside.dot(along) > 1.0, "{degrees} degrees");
        assert_near(end, inside + along * 30.0, 1e-3);
    }
}

#[test]
fn it_does_not_enter_a_gap_that_is_too_narrow() {
    let world = level([0.499, -0.499].map(|y| Shape::segment([0.0, y], [9.0, y])));
    let end = (0..100).fold(Vec2::new(-2.0, 0.1), |position, _| {
        slide(&world, position, [0.3, 0.0]).position
    });
    assert_near(end, [-0.0316, 0.0], 0.005);
}

#[test]
fn it_comes_to_rest_in_corners_without_jitter() {
    let mut random = Random::new(3);
    for case in 0..600 {
        let half_angle = [0.5_f32, 2.0, 10.0, 30.0, 45.0, 70.0][case % 6];
        let apex = random.point([1.0, 100.0, 10_000.0][case / 6 % 3]);
        let heading = random.between(0.0, 360.0);
        let walls = [-half_angle, half_angle]
            .map(|turn| Segment::new(apex, apex + direction(heading + turn) * 500.0));
        let world = level([Shape::chain([walls[0].to, apex, walls[1].to])]);
        let rest = apex + direction(heading) * (0.5 / half_angle.to_radians().sin());
        let push = direction(heading + random.between(-15.0, 15.0)) * -random.between(0.5, 5.0);

        let start = rest + direction(heading) * 3.0;
        let end = (0..100).fold(start, |position, _| slide(&world, position, push).position);
        assert_near(
            end,
            rest,
            (1e-4 + 4e-7 * apex.length()) / half_angle.to_radians().sin() + 1e-3,
        );
        assert!(
            walls.iter().all(|&wall| clearance(end, wall) >= 0.5),
            "case {case}"
        );
        assert_eq!(slide(&world, end, push).position, end, "case {case}");
        // A gentler push may find a nearer point among the few that `f32` has there, but never a way back.
        let mut position = end;
        for _ in 0..20 {
            let next = slide(&world, position, push * 0.01).position;
            assert!(
                next == position || (next - position).dot(push) > 0.0,
                "case {case}"
            );
            position = next;
        }
        assert!(
            (position - rest).length() <= (end - rest).length() + 1e-3,
            "case {case}"
        );
    }
}

#[test]
fn it_comes_to_rest_between_two_bodies_and_against_a_slope() {
    let mut random = Random::new(4);
    for case in 0..300 {
        let (center, up) = (random.point(1000.0), direction(random.between(0.0, 360.0)));
        let mut notch = World::default();
        for side in [-1.0, 1.0] {
            notch
                .add(Body::new(
                    center + up.perp() * side * random.between(1.0, 1.49),
                    1.0,
                ))
                .unwrap();
        }
        let slope = level([Shape::segment(
            center - up.perp() * 1000.0,
            center + up.perp() * 1000.0,
        )]);
        for world in [notch, slope] {
            let end = (0..200).fold(center + up * 3.0, |position, _| {
                slide(&world, position, up * -0.2).position
            });
            assert_eq!(slide(&world, end, up * -0.2).position, end, "case {case}");
        }
    }
}

#[test]
fn it_leaves_an_overlap_by_the_shortest_way() {
    let stay = |world: &World, from: [f32; 2]| slide(world, from, Vec2::ZERO);
    assert_eq!(
        stay(&level([Shape::floor(0.0)]), [1.0, -70.0]).position,
        [1.0, 0.5].into()
    );
    assert_eq!(
        stay(
            &level([Shape::container([0.0, 0.0], [9.0, 9.0])]),
            [-3.0, 20.0]
        )
        .position,
        [0.5, 8.5].into()
    );

    let tiled = level([Shape::chain((-50..50).map(|i| [i as f32 * 0.1, 0.0]))]);
    assert_near(stay(&tiled, [0.03, -0.1]).position, [0.03, -0.5], 1e-3);
    assert_near(stay(&tiled, [0.0, 0.0]).position, [0.0, 0.5], 1e-3);

    let wedge = level([Shape::chain([
        direction(5.0) * 20.0,
        Vec2::ZERO,
        direction(-5.0) * 20.0,
    ])]);
    assert_near(
        stay(&wedge, [2.0, 0.0]).position,
        [0.5 / direction(5.0).y, 0.0],
        1e-3,
    );

    let mut pillars = World::default();
    let ids = [-0.8, 0.8].map(|x| {
        pillars
            .add(Body::new([x, 0.0], 0.5).with_kind(Kind::Static))
            .unwrap()
    });
    let between = stay(&pillars, [0.0, 0.0]);
    assert_near(
        Vec2::new(between.position.x, between.position.y.abs()),
        [0.0, 0.6],
        1e-3,
    );
    assert!(
        between
            .hits
            .iter()
            .map(|hit| (hit.target, hit.time))
            .eq(ids.map(|id| (Target::Body(id), 0.0)))
    );

    let mut concentric = World::default();
    concentric.add(Body::new([0.0, 0.0], 2.0)).unwrap();
    assert_eq!(stay(&concentric, [0.0, 0.0]).position, [2.5, 0.0].into());
}

#[test]
fn a_body_cannot_press_it_into_a_wall() {
    let mut world = level([Shape::polygon([
        [0.0, 0.0],
        [1.0, 0.0],
        [1.0, 9.0],
        [0.0, 9.0],
    ])]);
    world.add(Body::new([0.5, 1.0], 1.0)).unwrap();
    world.add(Body::new([0.5, 2.5], 1.0)).unwrap();
    assert_near(
        slide(&world, [0.5, 0.6], Vec2::ZERO).position,
        [0.5, 0.5],
        1e-4,
    );
}

#[test]
fn with_no_room_it_keeps_to_the_middle_and_can_still_walk_out() {
    let world = level([0.3, -0.3].map(|y| Shape::segment([-100.0, y], [100.0, y])));
    let middle = slide(&world, [0.0, 0.25], Vec2::ZERO).position;
    assert_near(middle, [0.0, 0.0], 1e-4);
    assert_near(slide(&world, middle, [2.0, 5.0]).position, [2.0, 0.0], 1e-4);
}

#[test]
fn no_size_or_speed_passes_a_wall() {
    let room = [[-3.0, -2.0], [4.0, -3.0], [1.0, 5.0]].map(Vec2::from);
    let world = level([Shape::polygon(room)]);
    let mut random = Random::new(5);
    for radius in [0.0, 1e-30, 1e-6, 0.5] {
        for speed in [1.0, 1e3, 1e9, 1e38] {
            let mut position = Vec2::ZERO;
            for turn in 0..200 {
                let bounce = (turn % 2) as f32;
                position = world
                    .move_and_slide(
                        Circle::new(position, radius),
                        random.point(speed),
                        bounce,
                        Filter::default(),
                    )
                    .unwrap()
                    .position;
                let inside =
                    (0..3).all(|i| (room[(i + 1) % 3] - room[i]).cross(position - room[i]) > 0.0);
                assert!(
                    inside,
                    "radius {radius} at speed {speed} reached {position:?}"
                );
            }
        }
    }
}

#[test]
fn bad_numbers_are_refused_by_name() {
    let world = World::default();
    let error = |center: f32, radius, motion: f32, bounce| {
        let result = world.move_and_slide(
            Circle::new([center, 0.0], radius),
            [motion, 0.0],
            bounce,
            Filter::default(),
        );
        result.unwrap_err().to_string()
    };
    assert!(error(f32::NAN, 1.0, 1.0, 0.0).contains("center"));
    assert!(error(0.0, -1.0, 1.0, 0.0).contains("radius"));
    assert!(error(0.0, 1.0, f32::INFINITY, 0.0).contains("motion"));
    assert!(error(0.0, 1.0, 1.0, 1.5).contains("bounce"));
}

#[test]
fn it_glides_far_from_the_origin() {
    for degrees in [0.0, 17.0, 45.0, 200.0] {
        let (origin, along) = (Vec2::new(30_000.0, -20_000.0), direction(degrees));
        let world = level([Shape::chain((-5..40).map(|i| origin + along * i as f32))]);
        let motion = along * 0.1 - along.perp() * 0.05;
        let start = origin + along.perp() * 0.51;
        let end = (0..300).fold(start, |position, _| {
            slide(&world, position, motion).position
        });
        assert_near(end, start + along * 30.0, 0.3);
    }
}
