//! The fields of bodies, shapes, links and settings. Each is declared here and nowhere else.
//!
//! A field is `name: Type = default, LIMIT => setter;`, of which the limit and the setter are optional.
//! `body_fields!(consumer { .. })` calls the macro `consumer` with those braces, the struct's name and
//! its fields. From that come the struct, its columns, the hash, snapshots, the keys of scene files, the
//! struct in C, and the names in Python.
//!
//! The fields are grouped by the snapshot format that first had them, in the order that they are stored.
//! A new one goes last, in the group of the format that is not yet released.

/// Those of `Body`.
#[doc(hidden)]
#[macro_export]
macro_rules! body_fields {
    ($consumer:ident $given:tt) => {
        $consumer! { $given Body
            1 {
                /// The centre.
                position: S::Vector = S::Vector::ZERO, FINITE;
                /// In lengths a second.
                velocity: S::Vector = S::Vector::ZERO, FINITE;
                /// In the plane: anticlockwise, in radians, which a step wraps into -π to π. In space: a
                /// unit quaternion.
                angle: S::Angle = S::Angle::default();
                /// In radians a second. In the plane it is anticlockwise. In space it is a vector along the
                /// axis, by the right hand.
                spin: Spin<S> = Spin::<S>::ZERO, FINITE => with_spin;
                /// From 1e-15 to 1e15.
                radius: f32 = 0.0, RADIUS;
                /// From 1e-30 to 1e31.
                mass: f32 = 0.0, MASS => with_mass;
                /// From 0 to 1.
                restitution: f32 = 0.0, SHARE => with_restitution;
                /// Coulomb's coefficient.
                friction: f32 = 0.5, NON_NEGATIVE => with_friction;
                /// What moves it, and what it moves.
                kind: Kind = Kind::Dynamic => with_kind;
                /// The layers that it is on, a bit each.
                layers: u32 = 1;
                /// The layers that it meets. Two things meet when each is on a layer in the other's mask.
                mask: u32 = u32::MAX;
                /// A sensor reports what it overlaps as events, but neither pushes nor is pushed.
                sensor: bool = false => with_sensor;
                /// Yours. The engine only keeps it.
                user: u64 = 0 => with_user;
            }
            2 {
                /// How its restitution combines with that of what it touches. The smaller by default.
                restitution_rule: Combine = Combine::Min => with_restitution_rule;
                /// The same for its friction.
                friction_rule: Combine = Combine::Min => with_friction_rule;
                /// The layers whose contacts with it are reported as events, if each side's mask has a layer
                /// of the other. All by default, and 0 opts out.
                event_mask: u32 = u32::MAX => with_event_mask;
                /// The rate, per second, at which its velocity decays, added to the world's.
                linear_damping: f32 = 0.0, NON_NEGATIVE => with_linear_damping;
                /// The same for its spin.
                angular_damping: f32 = 0.0, NON_NEGATIVE => with_angular_damping;
                /// The share of the world's gravity that it feels. 1 by default.
                gravity_scale: f32 = 1.0, SIGNED => with_gravity_scale;
                /// A force that acts in every step. As under gravity, the body can still fall asleep.
                steady_force: S::Vector = S::Vector::ZERO, FINITE;
                /// A dynamic or one-way body is never faster after a step. `f32::MAX` by default.
                max_speed: f32 = f32::MAX, CEILING => with_max_speed;
                /// Whether its spin is held at zero, so that it slides and never rolls.
                fixed_rotation: bool = false => with_fixed_rotation;
            }
            3 {
                /// The torque against rolling is this times the normal force times r₁r₂/(r₁ + r₂), or its own
                /// radius against a shape. A contact takes the larger of its two sides. 0 by default.
                rolling_resistance: f32 = 0.0, NON_NEGATIVE => with_rolling_resistance;
                /// Bodies of one group other than 0 never meet, as a bullet and its shooter should not.
                group: u32 = 0 => with_group;
            }
        }
    };
}

/// Those of `Shape`, but for its outline.
#[doc(hidden)]
#[macro_export]
macro_rules! shape_fields {
    ($consumer:ident $given:tt) => {
        $consumer! { $given Shape
            1 {
                /// From 0 to 1.
                restitution: f32 = 1.0, SHARE => with_restitution;
                /// Coulomb's coefficient.
                friction: f32 = 1.0, NON_NEGATIVE => with_friction;
                /// The layers that it is on, a bit each. 1 by default.
                layers: u32 = 1;
                /// The layers that it meets. All by default.
                mask: u32 = u32::MAX;
                /// Yours. The engine only keeps it.
                user: u64 = 0 => with_user;
            }
            2 {
                /// How its restitution combines with that of what it touches. The smaller by default.
                restitution_rule: Combine = Combine::Min => with_restitution_rule;
                /// The same for its friction.
                friction_rule: Combine = Combine::Min => with_friction_rule;
                /// The layers whose contacts with it are reported as events, if each side's mask has a layer
                /// of the other. All by default, and 0 opts out.
                event_mask: u32 = u32::MAX => with_event_mask;
                /// The point of the outline's space that it turns about. The origin by default.
                pivot: S::Vector = S::Vector::ZERO, SIGNED;
                /// How far it has turned about the pivot. A step adds the spin.
                angle: S::Angle = S::Angle::default();
                /// How far it has moved, pivot and all. A step adds the velocity.
                offset: S::Vector = S::Vector::ZERO, SIGNED;
                /// In lengths a second.
                velocity: S::Vector = S::Vector::ZERO, SIGNED;
                /// As a body's, and at most 10,000 about any axis.
                spin: Spin<S> = Spin::<S>::ZERO, SHAPE_SPIN => with_spin;
                /// How fast its surface runs, as a belt's does. In the plane it is a number: from each point
                /// toward the next, to the right on a floor, and anticlockwise in a container. In space it is
                /// a velocity that turns with the shape, of which the part along the surface counts.
                surface_speed: Spin<S> = Spin::<S>::ZERO, SIGNED => with_surface_speed;
                /// Whether it stops only what comes from its front. That is to the left of a segment, so above
                /// one that runs to the right, and the side from which a triangle's corners run anticlockwise.
                one_sided: bool = false => with_one_sided;
            }
            3 {
                /// As a body's. 0 by default.
                rolling_resistance: f32 = 0.0, NON_NEGATIVE => with_rolling_resistance;
                /// Half the thickness of its segments or triangles, whose borders are round. 0 by default.
                radius: f32 = 0.0, NON_NEGATIVE => with_radius;
                /// Whether a polygon or a closed mesh is filled. It then puts out a body that is found inside.
                solid: bool = false => with_solid;
                /// A sensor reports what overlaps it as events, and stops nothing.
                sensor: bool = false => with_sensor;
            }
        }
    };
}

/// Those of `Link`, but for its ends.
#[doc(hidden)]
#[macro_export]
macro_rules! link_fields {
    ($consumer:ident $given:tt) => {
        $consumer! { $given Link
            2 {
                /// How it holds its length.
                kind: LinkKind = LinkKind::Rod => with_kind;
                /// The distance that it holds its ends at.
                length: f32 = 0.0, NON_NEGATIVE => with_length;
                /// How many times a second a spring would swing its two ends alone. 2 by default.
                frequency: f32 = 2.0, NON_NEGATIVE => with_frequency;
                /// How soon that swing dies: never at 0, and without overshoot from 1. 0.5 by default.
                damping_ratio: f32 = 0.5, NON_NEGATIVE => with_damping_ratio;
                /// It breaks if its mean force over a step is more. `f32::MAX` by default.
                breaking_force: f32 = f32::MAX, CEILING => with_breaking_force;
                /// Yours. The engine only keeps it.
                user: u64 = 0 => with_user;
            }
        }
    };
}

/// Those of `Settings`.
#[doc(hidden)]
#[macro_export]
macro_rules! settings_fields {
    ($consumer:ident $given:tt) => {
        $consumer! { $given Settings
            1 {
                /// The acceleration of dynamic and one-way bodies. 10 down the y axis by default.
                gravity: S::Vector = S::Vector::along(1, -10.0), FINITE;
                /// [`Solver::Substep`] by default.
                solver: Solver = Solver::Substep => with_solver;
                /// The least sub-steps in a step, from 1 to 64. More make resting contacts stiffer. 4 by default.
                substeps: u32 = 4, PASSES => with_substeps;
                /// Solver passes in a sub-step, from 1 to 64. 1 by default.
                iterations: u32 = 1, PASSES => with_iterations;
                /// Whether resting bodies leave the step. On by default.
                sleep: bool = true => with_sleep;
                /// Impacts slower than this do not bounce. 0 by default: things come to rest without it.
                bounce_threshold: f32 = 0.0, NON_NEGATIVE => with_bounce_threshold;
                /// Whether fast bodies are followed along their whole path. On by default.
                continuous: bool = true => with_continuous;
                /// The rate, per second, at which velocity decays. 0 by default.
                linear_damping: f32 = 0.0, NON_NEGATIVE => with_linear_damping;
                /// The rate, per second, at which spin decays. 0 by default.
                angular_damping: f32 = 0.0, NON_NEGATIVE => with_angular_damping;
                /// The share of an overlap that the single-pass solver removes in a step. 0.8 by default.
                correction: f32 = 0.8, SHARE => with_correction;
                /// The overlap that the single-pass solver leaves alone. 0.01 by default.
                slop: f32 = 0.01, NON_NEGATIVE => with_slop;
                /// A step with more pairs than this is refused. 100 million by default.
                pair_limit: usize = Pairs::DEFAULT_LIMIT => with_pair_limit;
            }
            2 {
                /// Only what is on one of these layers has events. All by default.
                event_layers: u32 = u32::MAX => with_event_layers;
            }
            3 {
                /// The most slices that a step is cut into for a body. No cap by default, and 1 refines nothing.
                max_slices: u32 = u32::MAX, COUNT => with_max_slices;
            }
        }
    };
}

pub(crate) use {body_fields, link_fields, settings_fields, shape_fields};
