//! Bodies as a structure of arrays.

use super::column::{Column, VectorColumn};
use super::{ContactCache, Role};
use crate::arena::Arena;
use crate::buffer::reusing_buffers;
use crate::engine::model::{Body, BodyId, Kind};
use crate::geometry::{Circle, Vec2};

/// Declares the columns once: those that are fields of [`Body`], then the engine's own.
macro_rules! columns {
    (
        body { $($field:ident: $field_column:ty,)* }
        engine { $($(#[$doc:meta])* $name:ident: $column:ty,)* }
    ) => {
        reusing_buffers! {
            /// A body has the same slot in each.
            #[derive(Debug, Default)]
            pub(crate) struct Columns {
                $(pub(crate) $field: $field_column,)*
                /// The fields of `Body` that are read together to filter a pair.
                pub(crate) role: Vec<Role>,
                $($(#[$doc])* pub(crate) $name: $column,)*
            }
        }

        /// All that is stored of one body.
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct StoredBody {
            pub(crate) body: Body,
            $(pub(crate) $name: <$column as Column>::Item,)*
        }

        impl Columns {
            pub(crate) fn body(&self, slot: usize) -> Body {
                let Role { layers, mask, kind, sensor } = self.role[slot];
                Body { $($field: self.$field.at(slot),)* layers, mask, kind, sensor }
            }
        }

        impl Column for Columns {
            type Item = StoredBody;

            fn at(&self, slot: usize) -> StoredBody {
                StoredBody { body: self.body(slot), $($name: self.$name.at(slot),)* }
            }

            fn set(&mut self, slot: usize, stored: StoredBody) {
                $(self.$field.set(slot, stored.body.$field);)*
                self.role.set(slot, Role::of_body(&stored.body));
                $(self.$name.set(slot, stored.$name);)*
            }

            fn add(&mut self, stored: StoredBody) {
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
        position: VectorColumn,
        velocity: VectorColumn,
        angle: Vec<f32>,
        spin: Vec<f32>,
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
        acceleration: VectorColumn,
        /// Seconds since it last moved or was edited.
        sleep_time: Vec<f32>,
        /// What a dynamic body lost in the impacts of the last step, which counts toward jamming it.
        losses: Vec<u8>,
        contacts: ContactCache,
    }
}

impl StoredBody {
    pub(crate) fn new(mut body: Body, id: BodyId, serial: u64) -> Self {
        if body.kind == Kind::Static {
            (body.velocity, body.spin) = (Vec2::ZERO, 0.0);
        }
        Self {
            body,
            id,
            serial,
            acceleration: Vec2::ZERO,
            sleep_time: 0.0,
            losses: 0,
            contacts: Default::default(),
        }
    }
}

impl Columns {
    pub(crate) fn len(&self) -> usize {
        self.id.len()
    }

    #[inline]
    pub(crate) fn circle(&self, slot: usize) -> Circle {
        Circle::new(self.position.at(slot), self.radius[slot])
    }
}
