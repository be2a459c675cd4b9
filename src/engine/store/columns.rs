//! Bodies as a structure of arrays.

use super::column::{Column, VectorColumn};
use super::{ContactCache, Role};
use crate::arena::Arena;
use crate::buffer::reusing_buffers;
use crate::engine::model::{Body, BodyId, Kind};
use crate::engine::space::Space;
use crate::geometry::Euclidean;
use crate::geometry::Spin;
use crate::geometry::generic::Ball;

/// Declares the columns once: those that are fields of [`Body`], then the engine's own.
macro_rules! columns {
    (
        body { $($field:ident: $field_column:ty,)* }
        engine { $($(#[$doc:meta])* $name:ident: $column:ty,)* }
    ) => {
        reusing_buffers! {
            /// A body has the same slot in each.
            #[derive(Default)]
            pub(crate) struct Columns<S: Space> {
                $(pub(crate) $field: $field_column,)*
                /// The fields of `Body` that are read together to filter a pair.
                pub(crate) role: Vec<Role>,
                $($(#[$doc])* pub(crate) $name: $column,)*
            }
        }

        /// All that is stored of one body.
        #[derive(Clone, Copy)]
        pub(crate) struct StoredBody<S: Space> {
            pub(crate) body: Body<S>,
            $(pub(crate) $name: <$column as Column>::Item,)*
        }

        impl<S: Space> Columns<S> {
            pub(crate) fn body(&self, slot: usize) -> Body<S> {
                let Role { layers, mask, kind, sensor } = self.role[slot];
                Body { $($field: self.$field.at(slot),)* layers, mask, kind, sensor }
            }
        }

        impl<S: Space> Column for Columns<S> {
            type Item = StoredBody<S>;

            fn at(&self, slot: usize) -> StoredBody<S> {
                StoredBody { body: self.body(slot), $($name: self.$name.at(slot),)* }
            }

            fn set(&mut self, slot: usize, stored: StoredBody<S>) {
                $(self.$field.set(slot, stored.body.$field);)*
                self.role.set(slot, Role::of_body(&stored.body));
                $(self.$name.set(slot, stored.$name);)*
            }

            fn add(&mut self, stored: StoredBody<S>) {
                $(self.$field.add(stored.body.$field);)*
                self.role.add(Role::of_body(&stored.body));
                $(self.$name.add(stored.$name);)*
            }

            fn remove_last(&mut self) {
                $(self.$field.remove_last();)*
                self.role.remove_last();
                $(self.$name.remove_last();)*
            }

            fn permute(&mut self, start: usize, sources: &[u32], arena: &Arena) {
                $(self.$field.permute(start, sources, arena);)*
                self.role.permute(start, sources, arena);
                $(self.$name.permute(start, sources, arena);)*
            }
        }
    };
}

columns! {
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
        acceleration: VectorColumn<S::Vector>,
        /// Seconds since it last moved or was edited.
        sleep_time: Vec<f32>,
        /// What a dynamic body lost in the impacts of the last step, which counts toward jamming it.
        losses: Vec<u8>,
        contacts: ContactCache<S>,
    }
}

impl<S: Space> StoredBody<S> {
    pub(crate) fn new(mut body: Body<S>, id: BodyId, serial: u64) -> Self {
        if body.kind == Kind::Static {
            (body.velocity, body.spin) = (S::Vector::ZERO, Spin::<S>::ZERO);
        }
        Self {
            body,
            id,
            serial,
            acceleration: S::Vector::ZERO,
            sleep_time: 0.0,
            losses: 0,
            contacts: Default::default(),
        }
    }
}

impl<S: Space> Columns<S> {
    pub(crate) fn len(&self) -> usize {
        self.id.len()
    }

    #[inline]
    pub(crate) fn ball(&self, slot: usize) -> Ball<S> {
        Ball::new(self.position.at(slot), self.radius[slot])
    }
}
