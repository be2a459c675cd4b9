//! A thumbnail of an input, small enough to save with the results.

use serde::{Deserialize, Serialize};

use crate::broad::BoxesRef;

/// Some boxes seen along z, in a square of side [`Picture::SIDE`] with y upwards.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::lab) struct Picture {
    /// The bodies of the frame that it was taken from.
    pub bodies: usize,
    /// Whether the boxes stand for circles.
    pub round: bool,
    /// `x,y,width,height` for each box, apart by spaces: one line in the file, not thousands.
    boxes: String,
}

impl Picture {
    pub(in crate::lab) const SIDE: u16 = 4_000;
    const MOST_BOXES: usize = 5_000;

    pub(in crate::lab) fn of<const D: usize>(frame: BoxesRef<'_, D>, round: bool) -> Self {
        let stride = frame.len().div_ceil(Self::MOST_BOXES).max(1);
        // An offset that wanders keeps the sample out of step with patterned ids.
        let rows = (0..frame.len() / stride).map(|k| k * stride + k * k % 1009 % stride);
        let corners = |row| {
            let (min, max) = frame.get(row);
            [0, 1].map(|axis| [f64::from(min[axis]), f64::from(max[axis])])
        };
        let sample: Vec<[[f64; 2]; 2]> = rows.map(corners).collect();
        let view = [0, 1].map(|axis| extent(sample.iter().map(|spans| spans[axis])));
        let side = view
            .map(|[low, high]| high - low)
            .into_iter()
            .fold(1e-300, f64::max);
        let place = |axis: usize, value: f64| {
            let middle = (view[axis][0] + view[axis][1]) / 2.0;
            (((value - middle) / side + 0.5) * f64::from(Self::SIDE)).round() as u16
        };
        let in_view = |spans: &&[[f64; 2]; 2]| {
            (0..2).all(|axis| view[axis][0] <= spans[axis][0] && spans[axis][1] <= view[axis][1])
        };
        let text = |spans: &[[f64; 2]; 2]| {
            let [[x, right], [y, top]] = [0, 1].map(|axis| spans[axis].map(|end| place(axis, end)));
            format!("{x},{y},{},{}", right - x, top - y)
        };
        let boxes: Vec<String> = sample.iter().filter(in_view).map(text).collect();
        Self {
            bodies: frame.len(),
            round,
            boxes: boxes.join(" "),
        }
    }

    /// The corner and size of each box.
    pub(in crate::lab) fn boxes(&self) -> impl Iterator<Item = [u16; 4]> {
        self.boxes.split(' ').filter_map(|text| {
            let mut numbers = text.split(',').map(|number| number.parse().ok());
            Some([
                numbers.next()??,
                numbers.next()??,
                numbers.next()??,
                numbers.next()??,
            ])
        })
    }
}

/// The range that the spans cover, but for a few that lie far from all the others.
fn extent(spans: impl Iterator<Item = [f64; 2]>) -> [f64; 2] {
    let mut ends: Vec<f64> = spans.flatten().collect();
    ends.sort_by(f64::total_cmp);
    let Some(last) = ends.len().checked_sub(1) else {
        return [0.0, 1.0];
    };
    let (low, high) = (ends[last / 50], ends[last - last / 50]);
    let reach = 2.0 * (high - low);
    ends.retain(|end| (low - reach..=high + reach).contains(end));
    [ends[0], ends[ends.len() - 1]]
}
