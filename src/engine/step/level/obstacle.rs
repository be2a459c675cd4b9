//! What a body meets outside its own set. Nothing that it does moves such a thing.
use crate::engine::model::Kind;
use crate::engine::space::Space;
use crate::engine::step::context::Context;
use crate::engine::store::{Collider, Role, State};
use crate::geometry::Euclidean;
use crate::geometry::Spin;
use crate::geometry::generic::Aabb;
use crate::geometry::{Precise, Primitive, Solid};
use crate::simd::dispatch;

/// A wall or a body, on a straight path.
pub(crate) struct Obstacle<S: Space> {
    /// At the start of the step.
    pub(crate) core: Primitive<S>,
    pub(crate) radius: f64,
    pub(crate) displacement: Precise<S>,
    pub(crate) velocity: S::Vector,
    pub(crate) rim_speed: Spin<S>,
    pub(crate) restitution: f32,
    pub(crate) friction: f32,
}

impl<S: Space> Obstacle<S> {
    #[inline]
    pub(crate) fn new(collider: Collider, context: &Context<'_, S>) -> Self {
        let Solid { core, radius } = context.state.solid(collider);
        let at_rest = |restitution: f32, friction: f32| Self {
            core,
            radius,
            displacement: Precise::zero(),
            velocity: S::Vector::ZERO,
            rim_speed: Euclidean::ZERO,
            restitution,
            friction,
        };
        let slot = match collider {
            Collider::Body(slot) => slot as usize,
            Collider::Wall(key) => {
                let wall = context.state.level.wall(key);
                return at_rest(wall.restitution, wall.friction);
            }
        };
        let columns = context.columns;
        let mut obstacle = at_rest(columns.restitution[slot], columns.friction[slot]);
        if let Some(set) = context.earlier.iter().find(|set| set.slots.contains(&slot)) {
            let (row, start) = (slot - set.slots.start, columns.ball(slot).center);
            obstacle.displacement = set.trajectory(row).at(1.0) - start.precise();
            obstacle.velocity = set.motions[row].get().velocity;
            obstacle.rim_speed = set.motions[row].get().rim_speed;
        }
        obstacle
    }

    pub(crate) fn is_wall(&self) -> bool {
        self.radius == 0.0
    }

    /// The radius by which tolerances scale in a contact with a body of `radius`.
    pub(crate) fn smaller_radius(&self, radius: f64) -> f64 {
        if self.is_wall() {
            radius
        } else {
            radius.min(self.radius)
        }
    }
}

/// Whether `collider` is a sleeper that a body with this role would push.
pub(crate) fn is_pushed_sleeper<S: Space>(
    state: &State<S>,
    collider: Collider,
    role: Role,
) -> bool {
    matches!(collider, Collider::Body(slot) if state.bodies.is_asleep(slot as usize))
        && state.role(collider).yields_to(role)
}

/// Whether `collider` is awake in a way that wakes what it touches.
pub(crate) fn is_moving<S: Space>(state: &State<S>, collider: Collider) -> bool {
    let Collider::Body(slot) = collider else {
        return false;
    };
    let (slot, columns) = (slot as usize, &state.bodies.columns);
    slot < state.bodies.awake()
        && (columns.role[slot].kind != Kind::Kinematic || columns.sleep_time[slot] == 0.0)
}

/// Whether there is any obstacle but planes.
pub(super) fn has_indexed_obstacles<S: Space>(context: &Context<'_, S>) -> bool {
    context.state.level.facets.len() + context.state.bodies.resting.len() > 0
        || context.earlier.iter().any(|set| !set.slots.is_empty())
}

/// Visits each obstacle but the planes whose box meets `region`, with that box, in no fixed order.
/// Returns the tests made.
pub(super) fn query_indexed<S: Space>(
    context: &Context<'_, S>,
    region: Aabb<S>,
    mut visit: impl FnMut(Collider, Aabb<S>),
) -> u64 {
    let (bodies, level) = (&context.state.bodies, &context.state.level);
    let visit_wall = |key: u32| {
        if level.wall(key).primitive.may_cross(region) {
            visit(Collider::Wall(key), level.wall(key).bounds);
        }
    };
    let mut tests = level.facets.query(region, visit_wall);
    tests += bodies.resting.query(region, |index| {
        let slot = bodies.slot_at(index);
        visit(
            Collider::Body(slot as u32),
            bodies.columns.ball(slot).bounds(),
        );
    });
    for set in context.earlier.iter().filter(|set| !set.slots.is_empty()) {
        let mut visit = |row: usize| {
            let slot = set.slots.start + row;
            visit(Collider::Body(slot as u32), set.boxes.bodies.get(row));
        };
        tests += dispatch!(context.parameters.simd, |lanes| set
            .boxes
            .query(lanes, region, &mut visit));
    }
    tests
}

/// Visits each obstacle whose box meets `region`, in no fixed order. Returns the tests made.
#[inline]
pub(crate) fn query_obstacles<S: Space>(
    context: &Context<'_, S>,
    region: Aabb<S>,
    mut visit: impl FnMut(Collider),
) -> u64 {
    let level = &context.state.level;
    for &key in &level.planes {
        let wall = level.wall(key);
        if wall.bounds.overlaps(region) && wall.primitive.may_cross(region) {
            visit(Collider::Wall(key));
        }
    }
    if !has_indexed_obstacles(context) {
        return 0;
    }
    query_indexed(context, region, |obstacle, _| visit(obstacle))
}
