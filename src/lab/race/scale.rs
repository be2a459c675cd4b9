//! A file or a world at another size, with its density kept.

use std::array;

use super::frames::{FrameSource, shifted};
use super::question::Bodies;
use crate::broad::Boxes;
use crate::lab::Error;
use crate::lab::scenes::Options;

/// A body of the scaled input: the row that it copies, and how far away.
#[derive(Clone, Copy)]
struct Replica<const D: usize> {
    row: usize,
    shift: [f64; D],
}

/// The same frames with `factor` times the bodies: a square cut from their middle, or from copies
/// of them laid side by side. The first frame decides which bodies are in.
pub(super) fn scaled<const D: usize>(mut source: FrameSource<D>, factor: f32) -> FrameSource<D> {
    let mut frame = Bodies::default();
    let mut chosen: Option<Vec<Replica<D>>> = None;
    Box::new(move |Bodies { boxes, .. }| {
        source(&mut frame)?;
        let original = &frame.boxes;
        let replicas = match &chosen {
            Some(replicas) => replicas,
            None => chosen.insert(choose(original, factor)?),
        };
        let present = replicas
            .iter()
            .filter(|replica| replica.row < original.len());
        let moved = present.map(|&Replica { row, shift }| shifted(original.get(row), shift));
        boxes.set_boxes(moved, 0.0).map_err(Error::new)
    })
}

fn choose<const D: usize>(frame: &Boxes<D>, factor: f32) -> Result<Vec<Replica<D>>, Error> {
    let wanted = ((frame.len() as f64 * f64::from(factor)).round() as usize).max(1);
    if wanted > Options::MAX_BODIES {
        let most = Options::MAX_BODIES;
        return Err(Error::new(format!(
            "a scale of {factor} gives {wanted} bodies; the most is {most}"
        )));
    }
    let low: [f64; D] = array::from_fn(|axis| {
        frame
            .min(axis)
            .iter()
            .copied()
            .fold(f32::MAX, f32::min)
            .into()
    });
    let high: [f64; D] = array::from_fn(|axis| {
        frame
            .max(axis)
            .iter()
            .copied()
            .fold(f32::MIN, f32::max)
            .into()
    });
    let size: [f64; D] = array::from_fn(|axis| high[axis] - low[axis]);
    let side = (1..)
        .find(|side: &usize| side.pow(D as u32) as f32 >= factor)
        .unwrap_or(1);

    let mut replicas = Vec::new();
    for copy in 0..side.pow(D as u32) {
        let shift =
            array::from_fn(|axis| (copy / side.pow(axis as u32) % side) as f64 * size[axis]);
        replicas.extend((0..frame.len()).map(|row| Replica { row, shift }));
    }
    // In units of the frame's own extent, so that a long scene stays long.
    let off_middle = |Replica { row, shift }: &Replica<D>| {
        let along =
            |axis: usize| (f64::from(frame.min(axis)[*row]) + shift[axis] - low[axis]) / size[axis];
        (0..D)
            .map(|axis| (along(axis) - side as f64 / 2.0).abs())
            .fold(0.0, f64::max)
    };
    let mut order: Vec<usize> = (0..replicas.len()).collect();
    order.sort_by_cached_key(|&index| off_middle(&replicas[index]).to_bits());
    order.truncate(wanted);
    order.sort_unstable();
    Ok(order.into_iter().map(|index| replicas[index]).collect())
}
