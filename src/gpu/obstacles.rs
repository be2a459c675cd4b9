//! Solids on the device, with a tree to find them by.

use wgpu::Buffer;

use crate::compute::{Dispatch, Error, Gpu, Storage, Tree};
use crate::count::Components;
use crate::engine::{Dimension, Solid};
use crate::geometry::{Euclidean, Facet, Precise, Primitive};

/// Those of an `Obstacle` in the shader.
const WORDS: usize = 24;

/// A part of a list of solids that fits one buffer.
#[derive(Default)]
pub(super) struct Obstacles {
    pub tree: Tree,
    storage: Storage,
    /// The tree's, then the records.
    pub buffers: Vec<Buffer>,
    pub has_one_sided: bool,
}

/// Replaces the content of `parts`, of which at least one stays, and adds the dispatches that index it.
pub(super) fn upload<S: Dimension>(
    gpu: &Gpu,
    solids: &[Solid<S>],
    parts: &mut Vec<Obstacles>,
    dispatches: &mut Vec<Dispatch>,
) -> Result<(), Error> {
    let size = (gpu.max_bytes() / (4 * WORDS)).max(1);
    parts.resize_with(solids.len().div_ceil(size).max(1), Obstacles::default);
    for (part, solids) in parts.iter_mut().zip(solids.chunks(size).chain([&[][..]])) {
        let column = |index: usize| {
            let side = |solid: &Solid<S>| {
                [solid.bounds.min, solid.bounds.max][index / S::LEN]
                    .at(index % S::LEN)
                    .clamp(f32::MIN, f32::MAX)
            };
            Vec::from_iter(solids.iter().map(side))
        };
        let columns = Vec::from_iter((0..2 * S::LEN).map(column));
        let columns = Vec::from_iter(columns.iter().map(Vec::as_slice));
        part.tree
            .build(gpu, &columns[..S::LEN], &columns[S::LEN..], dispatches)?;
        let records = part.storage.at_least(gpu, 4 * WORDS * solids.len())?;
        gpu.write(
            &records,
            0,
            Vec::from_iter(solids.iter().map(record))
                .as_flattened()
                .as_flattened(),
        );
        part.buffers = [&part.tree.buffers[..], &[records]].concat();
        part.has_one_sided = solids.iter().any(|solid| solid.one_sided);
    }
    Ok(())
}

/// A vector, with a z of 0 in the plane, and one more word.
pub(super) fn padded(vector: impl Components, last: u32) -> [u32; 4] {
    let mut words = [0, 0, 0, last];
    words
        .iter_mut()
        .zip(vector.components())
        .for_each(|(word, part)| *word = part.to_bits());
    words
}

fn record<S: Dimension>(solid: &Solid<S>) -> [[u32; 4]; WORDS / 4] {
    let (kind, [a, b, c]) = match solid.primitive {
        Primitive::Point(center) => (0, [center; 3]),
        Primitive::Plane { normal, offset } => (1, [normal * offset; 3]),
        Primitive::Facet(facet) => (
            2,
            [0, 1, S::LEN - 1].map(|corner| facet.corners().nth(corner).unwrap_or_default()),
        ),
    };
    let front = solid.primitive.front().unwrap_or(Precise::zero()).rounded();
    let velocity = solid.velocity
        + (a - solid.pivot)
            .precise()
            .combine(0.0, solid.spin.precise())
            .rounded();
    let mut spin = padded(solid.spin, solid.one_sided.into());
    if S::LEN == 2 {
        spin.swap(0, 2);
    }
    let (restitution, rule) = solid.restitution;
    [
        padded(a, solid.radius.to_bits()),
        padded(b, restitution.to_bits()),
        padded(c, rule as u32),
        padded(front, kind),
        padded(velocity, solid.order),
        spin,
    ]
}
