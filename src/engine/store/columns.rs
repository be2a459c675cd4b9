//! Bodies as a structure of arrays.

use super::column::{Column, VectorColumn};
use super::{ContactCache, Role, RollingLoads, Sparse};
use crate::arena::Arena;
use crate::buffer::reusing_buffers;
use crate::engine::model::fields::body_fields;
use crate::engine::model::{Body, BodyId, Combine, Kind, Words};
use crate::engine::space::Space;
use crate::geometry::Euclidean;
use crate::geometry::Spin;
use crate::geometry::generic::Ball;

/// Declares the columns: those of the first fields of [`Body`], and the engine's own. Few worlds use the
/// later fields, so each gets a sparse one.
macro_rules! columns {
    (
        {
            body { $($field:ident: $field_column:ty,)* }
            engine { $($(#[$doc:meta])* $name:ident: $column:ty,)* }
        }
        Body 1 $first:tt
        $($format:literal { $($(#[$rare_doc:meta])* $rare:ident: $rare_type:ty = $default:expr $(, $limit:ident)? $(=> $setter:ident)?;)* })*
    ) => {
        reusing_buffers! {
            /// A body has the same slot in each.
            pub(crate) struct Columns<S: Space> {
                $(pub(crate) $field: $field_column,)*
                $($(pub(crate) $rare: Sparse<$rare_type>,)*)*
                /// The fields of `Body` that are read together to filter a pair.
                pub(crate) role: Vec<Role>,
                $($(#[$doc])* pub(crate) $name: $column,)*
            }
        }

        impl<S: Space> Default for Columns<S> {
            fn default() -> Self {
                Self {
                    $($field: Default::default(),)*
                    $($($rare: Sparse::new(Body::<S>::plain().$rare),)*)*
                    role: Vec::new(),
                    $($name: Default::default(),)*
                }
            }
        }

        /// All that is stored of one body.
        #[derive(Clone, Copy)]
        pub(crate) struct StoredBody<S: Space> {
            pub(crate) body: Body<S>,
            $(pub(crate) $name: <$column as Column>::Item,)*
        }

        impl<S: Space> Columns<S> {
            /// Adds to a sum for each word of [`Body`]: that word of some bodies from `first` on, each times its key. A later
            /// field counts as far as it differs from its default.
            pub(crate) fn weigh(&self, first: usize, keys: &[u64], sums: &mut [[u64; 4]]) {
                let mut sums = sums.iter_mut();
                let mut next = || sums.next().expect("a sum for each field");
                $(weigh(next(), first, keys, |slot| self.$field.at(slot).words());)*
                weigh(next(), first, keys, |slot| {
                    let Role { layers, mask, kind, sensor, .. } = self.role[slot];
                    [layers, mask, kind as u32 | u32::from(sensor) << 8].into_iter()
                });
                $($(
                    let (sums, usual) = (next(), Body::<S>::plain().$rare);
                    if let Some(items) = self.$rare.used() {
                        weigh(sums, first, keys, |slot| items[slot].words().zip(usual.words()).map(|(word, usual)| word ^ usual));
                    }
                )*)*
            }

            pub(crate) fn body(&self, slot: usize) -> Body<S> {
                let Role { layers, mask, kind, sensor, .. } = self.role[slot];
                Body { $($field: self.$field.at(slot),)* $($($rare: self.$rare.at(slot),)*)* layers, mask, kind, sensor }
            }
        }

        impl<S: Space> Column for Columns<S> {
            type Item = StoredBody<S>;

            fn at(&self, slot: usize) -> StoredBody<S> {
                StoredBody { body: self.body(slot), $($name: self.$name.at(slot),)* }
            }

            fn set(&mut self, slot: usize, stored: StoredBody<S>) {
                $(self.$field.set(slot, stored.body.$field);)*
                $($(self.$rare.set(slot, stored.body.$rare);)*)*
                self.role.set(slot, Role::of_body(&stored.body));
                $(self.$name.set(slot, stored.$name);)*
            }

            fn add(&mut self, stored: StoredBody<S>) {
                $(self.$field.add(stored.body.$field);)*
                $($(self.$rare.add(stored.body.$rare);)*)*
                self.role.add(Role::of_body(&stored.body));
                $(self.$name.add(stored.$name);)*
            }

            fn remove_last(&mut self) {
                $(self.$field.remove_last();)*
                $($(self.$rare.remove_last();)*)*
                self.role.remove_last();
                $(self.$name.remove_last();)*
            }

            fn gather(&mut self, source: &Self, slots: &[u32]) {
                $(self.$field.gather(&source.$field, slots);)*
                $($(self.$rare.gather(&source.$rare, slots);)*)*
                self.role.gather(&source.role, slots);
                $(self.$name.gather(&source.$name, slots);)*
            }

            fn permute(&mut self, start: usize, sources: &[u32], arena: &Arena) {
                $(self.$field.permute(start, sources, arena);)*
                $($(self.$rare.permute(start, sources, arena);)*)*
                self.role.permute(start, sources, arena);
                $(self.$name.permute(start, sources, arena);)*
            }
        }
    };
}

#[inline(always)]
fn weigh<W: Iterator<Item = u32>>(
    sums: &mut [u64; 4],
    first: usize,
    keys: &[u64],
    words: impl Fn(usize) -> W,
) {
    let mut local = *sums;
    for (row, key) in keys.iter().enumerate() {
        for (sum, word) in local.iter_mut().zip(words(first + row)) {
            *sum = sum.wrapping_add(key.wrapping_mul(word.into()));
        }
    }
    *sums = local;
}

body_fields!(columns {
    body {
        position: VectorColumn<S::Vector>,
        velocity: VectorColumn<S::Vector>,
        angle: VectorColumn<S::Angle>,
        spin: VectorColumn<Spin<S>>,
        radius: Vec<f32>,
        mass: Vec<f32>,
        restitution: Vec<f32>,
        friction: Vec<f32>,
        user: Vec<u64>,
    }
    engine {
        id: Vec<BodyId>,
        /// Counts additions. Unlike handles, which are reused, serials order two bodies alike
        /// whatever else was added, so every tie in the step is broken by them.
        serial: Vec<u64>,
        /// Force over mass, for the next step.
        acceleration: Sparse<S::Vector, VectorColumn<S::Vector>>,
        /// Torque over the moment of inertia, for the next step.
        angular_acceleration: Sparse<Spin<S>>,
        /// The position and the angle before the latest step. No result depends on them.
        previous: VectorColumn<S::Vector>,
        previous_angle: VectorColumn<S::Angle>,
        /// What rounding has left out of the position, so that slow motion far from the origin adds up.
        residual: VectorColumn<S::Vector>,
        /// Inertia that it has been lent to bear a load, in its own masses.
        ballast: Sparse<f32>,
        /// Whether it is being shifted out of an overlap that it was placed in.
        is_tangled: Sparse<bool>,
        /// Seconds since it last moved or was edited.
        sleep_time: Vec<f32>,
        /// For a sleeper: the force that it stands without waking.
        hold: Sparse<f32>,
        /// What a dynamic body lost in the impacts of the last step, which counts toward jamming it.
        dissipation: Vec<u8>,
        contacts: ContactCache<S>,
        rolling_loads: Sparse<RollingLoads<S>>,
    }
});

impl<S: Space> StoredBody<S> {
    pub(crate) fn new(mut body: Body<S>, id: BodyId, serial: u64) -> Self {
        if body.kind == Kind::Static {
            (body.velocity, body.spin) = (S::Vector::ZERO, Spin::<S>::ZERO);
        }
        if body.fixed_rotation {
            body.spin = Spin::<S>::ZERO;
        }
        Self {
            body,
            id,
            serial,
            acceleration: S::Vector::ZERO,
            angular_acceleration: Spin::<S>::ZERO,
            previous: body.position,
            previous_angle: body.angle,
            residual: S::Vector::ZERO,
            ballast: 0.0,
            is_tangled: false,
            sleep_time: 0.0,
            hold: 0.0,
            dissipation: 0,
            contacts: Default::default(),
            rolling_loads: RollingLoads::default(),
        }
    }
}

impl<S: Space> Columns<S> {
    pub(crate) fn len(&self) -> usize {
        self.id.len()
    }

    /// Its restitution and its friction, each [tagged](Combine::tag) with its rule.
    #[inline]
    pub(crate) fn material(&self, slot: usize) -> [f32; 2] {
        [
            self.restitution_rule.at(slot).tag(self.restitution[slot]),
            self.friction_rule.at(slot).tag(self.friction[slot]),
        ]
    }

    /// Its mass with its ballast.
    #[inline]
    pub(crate) fn inertia(&self, slot: usize) -> f32 {
        self.mass[slot] * (1.0 + self.ballast.at(slot))
    }

    /// What turns the load of a contact between two bodies into a force.
    #[inline]
    pub(crate) fn reduced_mass(&self, [a, b]: [usize; 2]) -> f32 {
        1.0 / (1.0 / self.inertia(a) + 1.0 / self.inertia(b))
    }

    /// Whether some body may feel another steady acceleration than the world's gravity.
    #[inline]
    pub(crate) fn has_own_gravity(&self) -> bool {
        self.gravity_scale.is_used() | self.steady_force.is_used()
    }

    /// What `gravity` and its steady force do to a dynamic or one-way body.
    #[inline]
    pub(crate) fn gravity(&self, slot: usize, gravity: S::Vector) -> S::Vector {
        let (scaled, force) = (
            gravity * self.gravity_scale.at(slot),
            self.steady_force.at(slot),
        );
        if force == S::Vector::ZERO {
            scaled
        } else {
            scaled + force / self.mass[slot]
        }
    }

    /// Whether a body is moved by another, or by a wall or a fixed point.
    #[inline]
    pub(crate) fn yields(&self, slot: usize, other: Option<usize>) -> bool {
        let role = self.role[slot];
        other.map_or(role.kind.is_pushed(), |other| {
            role.yields_to(self.role[other])
        })
    }

    #[inline]
    pub(crate) fn ball(&self, slot: usize) -> Ball<S> {
        Ball::new(self.position.at(slot), self.radius[slot])
    }
}
