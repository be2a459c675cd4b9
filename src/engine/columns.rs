//! Bodies as a structure of arrays.

use super::arena::Arena;
use super::role::Role;
use super::warm::Warm;
use super::{Body, BodyId, Kind};
use crate::Vec2;
use crate::geometry::Circle;

/// Declares the columns once, with the operations that must treat them all alike.
macro_rules! columns {
    ($($(#[$doc:meta])* $name:ident: $type:ty,)*) => {
        /// One row a body.
        #[derive(Clone, Debug, Default)]
        pub(crate) struct Columns {
            $($(#[$doc])* pub(super) $name: Vec<$type>,)*
        }

        /// All that is stored of one body.
        #[derive(Clone, Copy, Debug)]
        pub(super) struct Row {
            $(pub(super) $name: $type,)*
        }

        impl Columns {
            pub(super) fn row(&self, slot: usize) -> Row {
                Row { $($name: self.$name[slot],)* }
            }

            pub(super) fn set_row(&mut self, slot: usize, row: Row) {
                $(self.$name[slot] = row.$name;)*
            }

            pub(super) fn push(&mut self, row: Row) {
                // Doubling would leave up to half of a large world's memory unused.
                if self.x.len() == self.x.capacity() {
                    let more = 16 + self.x.len() / 8;
                    $(self.$name.reserve_exact(more);)*
                }
                $(self.$name.push(row.$name);)*
            }

            pub(super) fn pop(&mut self) {
                $(self.$name.pop();)*
            }

            pub(super) fn swap(&mut self, a: usize, b: usize) {
                $(self.$name.swap(a, b);)*
            }

            /// Moves the row at `start + sources[k]` to `start + k`.
            pub(super) fn permute(&mut self, start: usize, sources: &[u32], arena: &Arena) {
                let rows = start..start + sources.len();
                // Loads are most of a row, and a world that has none need not move them.
                let cold = self.warm_len[rows.clone()].iter().all(|&len| len == 0);
                $(if !(cold && stringify!($name) == "warm") {
                    permute(&mut self.$name[rows.clone()], sources, arena);
                })*
            }
        }
    };
}

columns! {
    x: f32,
    y: f32,
    vx: f32,
    vy: f32,
    /// Force over mass, for the next step.
    ax: f32,
    ay: f32,
    angle: f32,
    spin: f32,
    radius: f32,
    mass: f32,
    restitution: f32,
    friction: f32,
    /// Seconds since it last moved or was edited.
    still: f32,
    role: Role,
    id: BodyId,
    /// Counts additions. Unlike handles, which are reused, serials order two bodies alike
    /// whatever else was added, so every tie in the step is broken by them.
    serial: u64,
    user: u64,
    warm: Warm,
    warm_len: u8,
}

fn permute<T: Copy>(column: &mut [T], sources: &[u32], arena: &Arena) {
    let arena = arena.with_room(column.len() * size_of::<Role>());
    if size_of::<T>() <= size_of::<Role>() {
        let old = arena.alloc_slice_copy(column);
        for (item, &source) in column.iter_mut().zip(sources) {
            *item = old[source as usize];
        }
        return;
    }
    // A copy of a wide column would raise the world's peak memory, so follow the cycles instead.
    let sources = arena.alloc_slice_copy(sources);
    for start in 0..column.len() {
        let (first, mut slot) = (column[start], start);
        loop {
            let source = std::mem::replace(&mut sources[slot], slot as u32) as usize;
            if source == start {
                column[slot] = first;
                break;
            }
            column[slot] = column[source];
            slot = source;
        }
    }
}

impl Row {
    pub(super) fn new(body: &Body, id: BodyId, serial: u64) -> Self {
        let moves = body.kind != Kind::Static;
        let (velocity, spin) = if moves {
            (body.velocity, body.spin)
        } else {
            (Vec2::ZERO, 0.0)
        };
        Self {
            x: body.position.x,
            y: body.position.y,
            vx: velocity.x,
            vy: velocity.y,
            ax: 0.0,
            ay: 0.0,
            angle: body.angle,
            spin,
            radius: body.radius,
            mass: body.mass,
            restitution: body.restitution,
            friction: body.friction,
            still: 0.0,
            role: Role::of_body(body),
            id,
            serial,
            user: body.user,
            warm: Warm::default(),
            warm_len: 0,
        }
    }
}

impl Columns {
    pub(super) fn len(&self) -> usize {
        self.x.len()
    }

    #[inline]
    pub(super) fn position(&self, slot: usize) -> Vec2 {
        Vec2::new(self.x[slot], self.y[slot])
    }

    #[inline]
    pub(super) fn velocity(&self, slot: usize) -> Vec2 {
        Vec2::new(self.vx[slot], self.vy[slot])
    }

    #[inline]
    pub(super) fn circle(&self, slot: usize) -> Circle {
        Circle::new(self.position(slot), self.radius[slot])
    }

    pub(super) fn body(&self, slot: usize) -> Body {
        let Role {
            layers,
            mask,
            kind,
            sensor,
        } = self.role[slot];
        Body {
            position: self.position(slot),
            velocity: self.velocity(slot),
            angle: self.angle[slot],
            spin: self.spin[slot],
            radius: self.radius[slot],
            mass: self.mass[slot],
            restitution: self.restitution[slot],
            friction: self.friction[slot],
            kind,
            layers,
            mask,
            sensor,
            user: self.user[slot],
        }
    }
}
