//! The degenerate cases by name, then every pair of figures against a slow search.

use marbles::Vec2;
use marbles::geometry::{
    Aabb, Circle, Figure, Impact, Ray, Segment, closest_points, distance, intersects,
    time_of_impact,
};

use crate::random::Random;

fn parts(impact: Option<Impact>) -> Option<(f32, [f32; 2], [f32; 2])> {
    impact.map(|impact| (impact.time, impact.point.into(), impact.normal.into()))
}

#[test]
fn closest_points_of_single_figures() {
    let segment = Segment::new([0.0, 0.0], [4.0, 0.0]);
    assert_eq!(segment.closest_point([1.0, 3.0]), Vec2::new(1.0, 0.0));
    assert_eq!(segment.closest_point([-1.0, 3.0]), segment.from);
    assert_eq!(segment.closest_point([9.0, 0.0]), segment.to);
    assert_eq!(
        Segment::new([1.0, 2.0], [1.0, 2.0]).closest_point([5.0, 5.0]),
        Vec2::new(1.0, 2.0)
    );
    assert_eq!(
        Segment::new([-1e30, 0.0], [1e30, 0.0]).closest_point([0.1, 0.7]),
        Vec2::new(0.1, 0.0)
    );

    let circle = Circle::new([1.0, 1.0], 5.0);
    assert_eq!(circle.closest_point([7.0, 9.0]), Vec2::new(4.0, 5.0));
    assert_eq!(circle.closest_point([2.0, 1.5]), Vec2::new(2.0, 1.5));
    assert_eq!(circle.closest_point(circle.center), circle.center);

    let bounds = Aabb::new([2.0, 0.0], [0.0, 2.0]);
    assert_eq!(bounds.closest_point([5.0, -1.0]), Vec2::new(2.0, 0.0));
    assert_eq!(bounds.closest_point([0.5, 1.5]), Vec2::new(0.5, 1.5));
}

#[test]
fn segments_share_a_point_a_stretch_or_nothing() {
    let base = Segment::new([0.0, 0.0], [4.0, 4.0]);
    let shared = |from: [f32; 2], to: [f32; 2]| base.intersection(Segment::new(from, to));
    let point = |at: [f32; 2]| Some(Segment::new(at, at));
    assert_eq!(
        shared([0.0, 2.0], [2.0, 0.0]),
        point([1.0, 1.0]),
        "crossing"
    );
    assert_eq!(shared([3.0, 3.0], [9.0, 0.0]), point([3.0, 3.0]), "a T");
    assert_eq!(
        shared([4.0, 4.0], [6.0, 6.0]),
        point([4.0, 4.0]),
        "end to end"
    );
    assert_eq!(
        shared([2.0, 2.0], [2.0, 2.0]),
        point([2.0, 2.0]),
        "zero length, on it"
    );
    assert_eq!(
        shared([6.0, 6.0], [3.0, 3.0]),
        Some(Segment::new([3.0, 3.0], [4.0, 4.0]))
    );
    assert_eq!(
        shared([5.0, 5.0], [5.0, 5.0]),
        None,
        "zero length, on its line"
    );
    assert_eq!(shared([5.0, 5.0], [6.0, 6.0]), None, "on one line, apart");
    assert_eq!(shared([1.0, 0.0], [5.0, 4.0]), None, "parallel");
}

#[test]
fn boxes_share_a_box() {
    let base = Aabb::new([0.0, 0.0], [2.0, 2.0]);
    let shared = |min: [f32; 2]| base.intersection(Aabb::new(min, [5.0, 5.0]));
    assert_eq!(shared([1.0, -1.0]), Some(Aabb::new([1.0, 0.0], [2.0, 2.0])));
    assert_eq!(shared([2.0, 1.0]), Some(Aabb::new([2.0, 1.0], [2.0, 2.0])));
    assert_eq!(shared([2.5, 1.0]), None);
}

#[test]
fn a_tangent_hits_and_the_next_number_misses() {
    let circle = Circle::new([0.0, 0.0], 1.0);
    let ray = |y: f32| Ray::new([-2.0, y], [4.0, 0.0]);
    assert_eq!(
        parts(ray(1.0).cast(circle)),
        Some((0.5, [0.0, 1.0], [0.0, 1.0]))
    );
    assert_eq!(ray(1.0_f32.next_up()).cast(circle), None);
    assert!(intersects(ray(1.0), circle) && !intersects(ray(1.0_f32.next_up()), circle));

    let bounds = Aabb::new([-1.0, -1.0], [1.0, 1.0]);
    assert_eq!(
        parts(ray(1.0).cast(bounds)),
        Some((0.25, [-1.0, 1.0], [-1.0, 0.0]))
    );
    assert_eq!(ray(1.0_f32.next_up()).cast(bounds), None);
}

#[test]
fn parallel_motion_meets_only_an_end() {
    let wall = Segment::new([0.0, 0.0], [4.0, 0.0]);
    assert_eq!(
        parts(Ray::new([8.0, 0.0], [-8.0, 0.0]).cast(wall)),
        Some((0.5, [4.0, 0.0], [1.0, 0.0]))
    );
    assert_eq!(Ray::new([8.0, 1e-30], [-8.0, 0.0]).cast(wall), None);
    let impact = time_of_impact(Circle::new([-8.0, 3.0], 5.0), [8.0, 0.0], wall);
    assert_eq!(parts(impact), Some((0.5, [0.0, 0.0], [-0.8, 0.6])));
}

#[test]
fn a_start_inside_is_an_impact_at_time_zero_with_the_way_out() {
    for delta in [[9.0, 0.0], [-9.0, 0.0], [0.0, 0.0]] {
        let ray = Ray::new([0.0, 0.5], delta);
        let expected = Some((0.0, [0.0, 0.5], [0.0, 1.0]));
        assert_eq!(parts(ray.cast(Circle::new([0.0, 0.0], 1.0))), expected);
        assert_eq!(
            parts(ray.cast(Aabb::new([-1.0, -1.0], [1.0, 1.0]))),
            expected
        );
    }
    let on_the_wall = Ray::new([1.0, 0.0], [1.0, 1.0]).cast(Segment::new([0.0, 0.0], [4.0, 0.0]));
    assert_eq!(parts(on_the_wall), Some((0.0, [1.0, 0.0], [0.0, -1.0])));
}

#[test]
fn a_small_distant_circle_is_hit_where_it_is() {
    let target = Circle::new([1e7, 0.0], 1e-3);
    let impact = Ray::new([0.0, 6e-4], [2e7, 0.0]).cast(target).unwrap();
    assert!((impact.normal - Vec2::new(-0.8, 0.6)).length() < 1e-6);
    assert_eq!(Ray::new([0.0, 1.001e-3], [2e7, 0.0]).cast(target), None);
}

#[test]
fn no_ray_slips_through_a_seam() {
    let mut random = Random::new(1);
    for _ in 0..20_000 {
        let seam = random.point(10.0);
        let left = Segment::new(seam + Vec2::new(-3.0, random.between(-1.0, 1.0)), seam);
        let right = Segment::new(seam, seam + Vec2::new(3.0, random.between(-1.0, 1.0)));
        let origin = seam + Vec2::new(random.between(-1.0, 1.0), 5.0);
        let ray = Ray::new(origin, (seam - origin) * 2.0);
        assert!(ray.cast(left).or(ray.cast(right)).is_some(), "{ray:?}");
    }
}

#[test]
fn input_that_is_not_finite_does_not_panic() {
    for bad in [f32::NAN, f32::INFINITY] {
        let (circle, bounds) = (
            Circle::new([bad, 0.0], bad),
            Aabb::new([0.0, bad], [1.0, 1.0]),
        );
        closest_points(circle, bounds);
        time_of_impact(bounds, [bad, 1.0], Segment::new([bad, bad], [0.0, 0.0]));
        assert!(!intersects([bad, 0.0], [0.0, 0.0]));
    }
}

/// A figure made from two points and a radius, with a description that shares no library code.
trait Model: Figure + std::fmt::Debug {
    fn make(a: Vec2, b: Vec2, radius: f32) -> Self;
    /// How far the figure reaches along a unit vector.
    fn support(self, direction: Vec2) -> f32;
}

impl Model for Vec2 {
    fn make(a: Vec2, _: Vec2, _: f32) -> Self {
        a
    }
    fn support(self, direction: Vec2) -> f32 {
        self.dot(direction)
    }
}

impl Model for Ray {
    fn make(a: Vec2, b: Vec2, _: f32) -> Self {
        Self::new(a, b - a)
    }
    fn support(self, direction: Vec2) -> f32 {
        self.origin.dot(direction).max(self.at(1.0).dot(direction))
    }
}

impl Model for Segment {
    fn make(a: Vec2, b: Vec2, _: f32) -> Self {
        Self::new(a, b)
    }
    fn support(self, direction: Vec2) -> f32 {
        self.from.dot(direction).max(self.to.dot(direction))
    }
}

impl Model for Circle {
    fn make(a: Vec2, _: Vec2, radius: f32) -> Self {
        Self::new(a, radius)
    }
    fn support(self, direction: Vec2) -> f32 {
        self.center.dot(direction) + self.radius
    }
}

impl Model for Aabb {
    fn make(a: Vec2, b: Vec2, _: f32) -> Self {
        Self::new(a, b)
    }
    fn support(self, Vec2 { x, y }: Vec2) -> f32 {
        (self.min.x * x).max(self.max.x * x) + (self.min.y * y).max(self.max.y * y)
    }
}

/// The widest empty strip between two figures, over a fan of directions.
fn searched_distance(a: impl Model, b: impl Model) -> f32 {
    let directions = (0..3600)
        .map(|i| (i as f32 / 10.0).to_radians())
        .map(|angle| Vec2::new(angle.cos(), angle.sin()));
    directions
        .map(|direction| -b.support(-direction) - a.support(direction))
        .fold(0.0, f32::max)
}

fn check_pair<A: Model, B: Model>() {
    const ROUNDING: f32 = 1e-5;
    let mut random = Random::new(2);
    for _ in 0..300 {
        let [a0, a1, b0, b1, motion] = [3, 3, 3, 3, 6].map(|reach| random.lattice_point(reach));
        let [radius_a, radius_b] = [3, 3].map(|end| random.below(end) as f32);
        let a_at = |time: f32| A::make(a0 + motion * time, a1 + motion * time, radius_a);
        let (a, b) = (a_at(0.0), B::make(b0, b1, radius_b));
        let case = format!("{a:?} by {motion:?} against {b:?}");

        let gap = distance(a, b);
        assert!((gap - searched_distance(a, b)).abs() < 0.01, "{case}");
        assert_eq!(
            (distance(b, a), intersects(a, b)),
            (gap, gap == 0.0),
            "{case}"
        );
        let (on_a, on_b) = closest_points(a, b);
        assert!(
            distance(on_a, a) < ROUNDING && distance(on_b, b) < ROUNDING,
            "{case}"
        );
        assert!(((on_a - on_b).length() - gap).abs() < ROUNDING, "{case}");

        let impact = time_of_impact(a, motion, b);
        let clear_until = impact.map_or(1.5, |impact| impact.time - ROUNDING);
        let mut earlier = (0..=64)
            .map(|i| i as f32 / 64.0)
            .filter(|&time| time < clear_until);
        assert!(earlier.all(|time| !intersects(a_at(time), b)), "{case}");
        if let Some(Impact {
            time,
            point,
            normal,
            ..
        }) = impact
        {
            assert!(
                distance(point, a_at(time)) < ROUNDING && distance(point, b) < ROUNDING,
                "{case}"
            );
            assert!((normal.length() - 1.0).abs() < ROUNDING, "{case}");
            assert!(time == 0.0 || normal.dot(motion) <= 0.0, "{case}");
        }

        // A power of two changes no digit, so any tolerance would show.
        for scale in [2.0_f32.powi(-100), 2.0_f32.powi(100)] {
            let a = A::make(a0 * scale, a1 * scale, radius_a * scale);
            let b = B::make(b0 * scale, b1 * scale, radius_b * scale);
            assert_eq!(distance(a, b), gap * scale, "{case}");
            let scaled = time_of_impact(a, motion * scale, b);
            assert_eq!(
                scaled.map(|hit| (hit.time, hit.normal)),
                impact.map(|hit| (hit.time, hit.normal)),
                "{case}"
            );
        }
    }
}

fn check_against_all<A: Model>() {
    check_pair::<A, Vec2>();
    check_pair::<A, Ray>();
    check_pair::<A, Segment>();
    check_pair::<A, Circle>();
    check_pair::<A, Aabb>();
}

#[test]
fn every_pair_of_figures_agrees_with_a_search_at_every_scale() {
    check_against_all::<Vec2>();
    check_against_all::<Ray>();
    check_against_all::<Segment>();
    check_against_all::<Circle>();
    check_against_all::<Aabb>();
}
