//! What a body meets outside its own set. Nothing that it does moves such a thing.
use crate::engine::model::Kind;
use crate::engine::model::limits::HUGE;
use crate::engine::space::Space;
use crate::engine::step::context::Context;
use crate::engine::store::{Collider, Role, State, Wall};
use crate::geometry::Euclidean;
use crate::geometry::Spin;
use crate::geometry::generic::Aabb;
use crate::geometry::{Precise, Primitive, Solid, Sweep};
use crate::simd::dispatch;

/// A wall or a body, on a straight path. A wall that turns has one for each point: see [`near`](Self::near).
pub(crate) struct Obstacle<'a, S: Space> {
    wall: Option<&'a Wall<S>>,
    pub(crate) sweep: Option<&'a Sweep<S>>,
    /// At the start of the step.
    pub(crate) core: Primitive<S>,
    pub(crate) radius: f64,
    pub(crate) displacement: Precise<S>,
    pub(crate) velocity: S::Vector,
    rim_speed: Spin<S>,
    /// Each is tagged with its rule.
    pub(crate) restitution: f32,
    pub(crate) friction: f32,
}

impl<'a, S: Space> Obstacle<'a, S> {
    #[inline]
    pub(crate) fn new(collider: Collider, context: &Context<'a, S>) -> Self {
        let Solid { core, radius } = context.state.solid(collider);
        let at_rest = |[restitution, friction]: [f32; 2]| Self {
            wall: None,
            sweep: None,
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
                return Self {
                    wall: Some(wall),
                    sweep: context.state.level.sweep(wall),
                    ..at_rest([wall.restitution, wall.friction])
                };
            }
        };
        let columns = context.columns;
        let mut obstacle = at_rest(columns.material(slot));
        if let Some(set) = context.earlier.iter().find(|set| set.slots.contains(&slot)) {
            let (row, start) = (slot - set.slots.start, columns.ball(slot).center);
            obstacle.displacement = set.trajectory(row).at(1.0) - start.precise();
            obstacle.velocity = set.motions[row].get().velocity;
            obstacle.rim_speed = set.motions[row].get().rim_speed;
        }
        obstacle
    }

    /// Gives a wall that moves the displacement of what is at `point` when the step starts.
    #[inline]
    pub(crate) fn near(mut self, point: Precise<S>, dt: f32) -> Self {
        if let Some(sweep) = self.sweep {
            self.displacement =
                (sweep.until(1.0).apply(point) - point).limited(f64::from(HUGE * dt.min(1.0)));
        }
        self
    }

    /// That of its spin and its surface, where its outward normal is `normal`.
    #[inline]
    pub(crate) fn rim_speed(&self, normal: Precise<S>) -> Precise<S::SpinAxes> {
        match self.wall {
            Some(wall) if wall.surface_velocity != S::Vector::ZERO => {
                normal.cross(wall.surface_velocity.precise())
            }
            _ => self.rim_speed.precise(),
        }
    }

    #[inline]
    pub(crate) fn lets_through(&self, center: Precise<S>, radius: f64) -> bool {
        self.wall
            .is_some_and(|wall| wall.lets_through(center, radius))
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

/// Whether `collider` moves in a way that keeps what it touches awake.
pub(crate) fn is_moving<S: Space>(state: &State<S>, collider: Collider) -> bool {
    let slot = match collider {
        Collider::Body(slot) => slot,
        Collider::Wall(key) => return state.level.wall(key).carries(),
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
        if level.may_cross(level.wall(key), region) {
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
        if wall.bounds.overlaps(region) && level.may_cross(wall, region) {
            visit(Collider::Wall(key));
        }
    }
    if !has_indexed_obstacles(context) {
        return 0;
    }
    query_indexed(context, region, |obstacle, _| visit(obstacle))
}
