//! Choosing the axis to sweep along.

/// In `f64` and about the first value, since plain sums of squares cancel far from the origin.
pub(super) fn variance(values: &[f32]) -> f64 {
    const CHAINS: usize = 8;
    let Some(&origin) = values.first() else {
        return 0.0;
    };
    let (mut sums, mut squares) = ([0.0; CHAINS], [0.0; CHAINS]);
    let mut add = |chunk: &[f32]| {
        for (chain, &value) in chunk.iter().enumerate() {
            let offset = f64::from(value) - f64::from(origin);
            sums[chain] += offset;
            squares[chain] += offset * offset;
        }
    };
    let chunks = values.chunks_exact(CHAINS);
    add(chunks.remainder());
    chunks.for_each(add);
    let mean = |totals: [f64; CHAINS]| totals.iter().sum::<f64>() / values.len() as f64;
    mean(squares) - mean(sums) * mean(sums)
}

/// The first axis with the greatest score.
pub(super) fn greatest<T: PartialOrd, const D: usize>(scores: [T; D]) -> usize {
    (1..D).fold(0, |best, axis| {
        if scores[axis] > scores[best] {
            axis
        } else {
            best
        }
    })
}
