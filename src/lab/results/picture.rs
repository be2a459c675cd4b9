//! Thumbnails of an input, small enough to save with the results.

use std::array;

use serde::{Deserialize, Serialize};

use crate::broad::BoxesRef;

/// The sample of a whole frame, and the largest bodies, which are added to it.
const SAMPLE: usize = 3_000;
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
    /// `x,y,x,y` for each edge of the level, alike.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    level: String,
}

/// A box on the page: its two ends along each axis.
type Spans = [[f64; 2]; 2];

/// The two ends of an edge on the page.
type Edge = [[f64; 2]; 2];

/// A body's centre and half-widths, with the last axis up.
struct Solid<const D: usize> {
    center: [f64; D],
    half: [f64; D],
}

impl<const D: usize> Solid<D> {
    fn new((min, max): ([f32; D], [f32; D]), up: usize) -> Self {
        let [min, max] = [min, max].map(|mut corner| {
            corner.swap(up, D - 1);
            corner.map(f64::from)
        });
        Self {
            center: array::from_fn(|axis| (min[axis] + max[axis]) / 2.0),
            half: array::from_fn(|axis| (max[axis] - min[axis]) / 2.0),
        }
    }

    /// Where it is on the page and how near the eye, which in 3D looks down aslant.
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

    /// The whole frame with the edges of its `level`, and a close-up of its middle unless the first shows as much.
    pub(in crate::lab) fn of<const D: usize>(
        frame: BoxesRef<'_, D>,
        round: bool,
        level: &[[[f32; D]; 2]],
        up: usize,
    ) -> (Self, Option<Self>) {
        let solids: Vec<Solid<D>> = frame
            .iter()
            .map(|corners| Solid::new(corners, up))
            .collect();
        let seen = |ends: &[[f32; D]; 2]| ends.map(|end| Solid::new((end, end), up).seen().0);
        let picture = |spans: Vec<Spans>, level: Vec<Edge>, deep| {
            let view = View::around(&spans, &level);
            Self {
                bodies: frame.len(),
                round,
                deep,
                boxes: written(spans.iter().filter_map(|spans| view.place_box(spans))),
                level: written(level.iter().filter_map(|edge| view.place_edge(edge))),
            }
        };
        let crowded = frame.len() > IN_CLOSE_UP * if D == 3 { 1 } else { 4 };
        let close_up = crowded.then(|| picture(middle(&solids, round), Vec::new(), false));
        (
            picture(overview(&solids), level.iter().map(seen).collect(), D == 3),
            close_up,
        )
    }

    /// The corner and size of each box.
    pub(in crate::lab) fn boxes(&self) -> impl Iterator<Item = [u16; 4]> {
        read(&self.boxes)
    }

    /// The two ends of each edge.
    pub(in crate::lab) fn level(&self) -> impl Iterator<Item = [u16; 4]> {
        read(&self.level)
    }
}

fn written(items: impl Iterator<Item = [u16; 4]>) -> String {
    Vec::from_iter(items.map(|[a, b, c, d]| format!("{a},{b},{c},{d}"))).join(" ")
}

fn read(text: &str) -> impl Iterator<Item = [u16; 4]> {
    text.split(' ').filter_map(|item| {
        let numbers: Option<Vec<u16>> = item
            .split(',')
            .map(|number| number.parse::<u16>().ok())
            .collect();
        numbers?.try_into().ok()
    })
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

/// The square of the page that a picture shows.
struct View {
    corner: [f64; 2],
    side: f64,
}

impl View {
    /// It holds the boxes that are not far from all the others, and the corners of the level that are near those.
    fn around(boxes: &[Spans], level: &[Edge]) -> Self {
        let side = |spans: Spans| {
            spans
                .map(|[low, high]| high - low)
                .into_iter()
                .fold(1e-300, f64::max)
        };
        let own = [0, 1].map(|axis| extent(boxes.iter().map(|spans| spans[axis])));
        let reach = side(own) * if boxes.len() < IN_CLOSE_UP { 20.0 } else { 1.5 };
        let is_near = |end: &&[f64; 2]| {
            (0..2).all(|axis| (own[axis][0] - reach..own[axis][1] + reach).contains(&end[axis]))
        };
        let grown = |spans: Spans, end: &[f64; 2]| {
            [0, 1].map(|axis| [spans[axis][0].min(end[axis]), spans[axis][1].max(end[axis])])
        };
        let spans = level.as_flattened().iter().filter(is_near).fold(own, grown);
        let side = 1.01 * side(spans);
        Self {
            corner: spans.map(|[low, high]| (low + high - side) / 2.0),
            side,
        }
    }

    /// From 0 to 1 within it.
    fn share(&self, axis: usize, value: f64) -> f64 {
        (value - self.corner[axis]) / self.side
    }

    fn place_box(&self, spans: &Spans) -> Option<[u16; 4]> {
        let shares = [0, 1].map(|axis| spans[axis].map(|end| self.share(axis, end)));
        let [[x, right], [y, top]] = shares.map(|ends| ends.map(units));
        let is_within = (shares.as_flattened().iter()).all(|share| (0.0..=1.0).contains(share));
        is_within.then(|| [x, y, right - x, top - y])
    }

    /// Its part within the view.
    fn place_edge(&self, edge: &Edge) -> Option<[u16; 4]> {
        let [from, to] = edge.map(|end| [0, 1].map(|axis| self.share(axis, end[axis])));
        let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
        for axis in 0..2 {
            let [a, b] = [0.0, 1.0].map(|side| (side - from[axis]) / (to[axis] - from[axis]));
            (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
        }
        let at = |time: f64| [0, 1].map(|axis| units(from[axis] + time * (to[axis] - from[axis])));
        let ([a, b], [c, d]) = (at(enters), at(leaves));
        (enters < leaves).then_some([a, b, c, d])
    }
}

fn units(share: f64) -> u16 {
    (share * f64::from(Picture::SIDE)).round() as u16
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
