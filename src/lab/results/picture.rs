//! Thumbnails of an input, small enough to save with the results.

use std::array;

use serde::{Deserialize, Serialize};

use crate::broad::BoxesRef;

/// The sample of a whole frame, and the largest bodies, which are added to it.
const SAMPLE: usize = 2_000;
const LARGEST: usize = 40;
const IN_CLOSE_UP: usize = 150;

/// Some boxes in a square of side [`Picture::SIDE`], with y upwards.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::lab) struct Picture {
    /// The bodies of the frame that it was taken from.
    pub bodies: usize,
    /// Whether the boxes stand for circles.
    pub round: bool,
    /// Whether it is a view into 3D, with the boxes in order from the back to the front.
    #[serde(default)]
    pub deep: bool,
    /// `x,y,width,height` for each box, apart by spaces: one line in the file, not thousands.
    boxes: String,
}

/// A box on the page: its two ends along each axis.
type Spans = [[f64; 2]; 2];

/// A body's centre and half-widths.
struct Solid<const D: usize> {
    center: [f64; D],
    half: [f64; D],
}

impl<const D: usize> Solid<D> {
    fn all(frame: BoxesRef<'_, D>) -> Vec<Self> {
        let solid = |(min, max): ([f32; D], [f32; D])| {
            let [min, max] = [min, max].map(|corner| corner.map(f64::from));
            Self {
                center: array::from_fn(|axis| (min[axis] + max[axis]) / 2.0),
                half: array::from_fn(|axis| (max[axis] - min[axis]) / 2.0),
            }
        };
        frame.iter().map(solid).collect()
    }

    /// Where it is on the page and how near the eye, which in 3D looks down aslant, with z up.
    fn seen(&self) -> ([f64; 2], f64) {
        let (x, y, z) = (self.center[0], self.center[1], self.center[D - 1]);
        if D == 2 {
            return ([x, y], 0.0);
        }
        let (across, away) = (0.87 * x - 0.5 * y, 0.5 * x + 0.87 * y);
        ([across, 0.92 * z + 0.39 * away], 0.39 * z - 0.92 * away)
    }

    fn spans(&self, place: [f64; 2], scale: f64) -> Spans {
        let half = [self.half[0], self.half[D - 1]];
        [0, 1].map(|axis| [-scale, scale].map(|side| place[axis] + side * half[axis]))
    }
}

impl Picture {
    pub(in crate::lab) const SIDE: u16 = 4_000;

    /// The whole frame, and a close-up of its middle unless the first shows as much.
    pub(in crate::lab) fn of<const D: usize>(
        frame: BoxesRef<'_, D>,
        round: bool,
    ) -> (Self, Option<Self>) {
        let solids = Solid::all(frame);
        let picture = |spans: Vec<Spans>, deep| Self {
            bodies: frame.len(),
            round,
            deep,
            boxes: fitted(&spans),
        };
        let crowded = frame.len() > IN_CLOSE_UP * if D == 3 { 1 } else { 4 };
        let close_up = crowded.then(|| picture(middle(&solids, round), false));
        (picture(overview(&solids), D == 3), close_up)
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

fn overview<const D: usize>(solids: &[Solid<D>]) -> Vec<Spans> {
    let stride = solids.len().div_ceil(SAMPLE).max(1);
    // An offset that wanders keeps the sample out of step with patterned ids.
    let mut rows: Vec<usize> = (0..solids.len() / stride)
        .map(|k| k * stride + k * k % 1009 % stride)
        .collect();
    let usual = rows.iter().map(|&row| solids[row].half[0]).sum::<f64>() / rows.len() as f64;
    let large = (0..solids.len()).filter(|&row| solids[row].half[0] > 4.0 * usual);
    rows.extend(least(large.collect(), LARGEST, |&row| -solids[row].half[0]));
    rows.sort_unstable();
    rows.dedup();
    rows.sort_by(|&a, &b| solids[a].seen().1.total_cmp(&solids[b].seen().1));
    let spans = |row: usize| solids[row].spans(solids[row].seen().0, 1.0);
    rows.into_iter().map(spans).collect()
}

/// The bodies about the most central one. In 3D, they are those that an upright plane through it cuts.
fn middle<const D: usize>(solids: &[Solid<D>], round: bool) -> Vec<Spans> {
    let median = |axis: usize| {
        let mut values: Vec<f64> = solids.iter().map(|solid| solid.center[axis]).collect();
        *values
            .select_nth_unstable_by(solids.len() / 2, f64::total_cmp)
            .1
    };
    let distance = |solid: &Solid<D>, from: [f64; D]| {
        let along = (0..D).map(|axis| (solid.center[axis] - from[axis]).abs());
        along.fold(0.0, f64::max)
    };
    let medians = array::from_fn(median);
    let center = least(solids.iter().collect(), 1, |solid| distance(solid, medians))[0].center;
    let off_plane = |solid: &Solid<D>| match D {
        2 => 0.0,
        _ => (solid.center[1] - center[1]).abs() / solid.half[1].max(f64::MIN_POSITIVE),
    };
    let cut = solids.iter().filter(|solid| off_plane(solid) <= 1.0);
    let spans = |solid: &Solid<D>| {
        let scale = if round {
            (1.0 - off_plane(solid).powi(2)).sqrt()
        } else {
            1.0
        };
        solid.spans([solid.center[0], solid.center[D - 1]], scale)
    };
    let nearest = least(cut.collect(), IN_CLOSE_UP, |solid| distance(solid, center));
    nearest.into_iter().map(spans).collect()
}

/// The `count` items with the least keys, in any order.
fn least<T>(mut items: Vec<T>, count: usize, key: impl Fn(&T) -> f64) -> Vec<T> {
    if items.len() > count {
        items.select_nth_unstable_by(count, |a, b| key(a).total_cmp(&key(b)));
        items.truncate(count);
    }
    items
}

/// The text of [`Picture::boxes`] for those that are not far from all the others.
fn fitted(boxes: &[Spans]) -> String {
    let view = [0, 1].map(|axis| extent(boxes.iter().map(|spans| spans[axis])));
    let side = view
        .map(|[low, high]| high - low)
        .into_iter()
        .fold(1e-300, f64::max);
    let place = |axis: usize, value: f64| {
        let middle = (view[axis][0] + view[axis][1]) / 2.0;
        (((value - middle) / side + 0.5) * f64::from(Picture::SIDE)).round() as u16
    };
    let in_view = |spans: &&Spans| {
        (0..2).all(|axis| view[axis][0] <= spans[axis][0] && spans[axis][1] <= view[axis][1])
    };
    let text = |spans: &Spans| {
        let [[x, right], [y, top]] = [0, 1].map(|axis| spans[axis].map(|end| place(axis, end)));
        format!("{x},{y},{},{}", right - x, top - y)
    };
    let boxes: Vec<String> = boxes.iter().filter(in_view).map(text).collect();
    boxes.join(" ")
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
