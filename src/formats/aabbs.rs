//! The `.aabbs` scenes of the Broadmark benchmark, read and written.
//!
//! All is little-endian: two names of 128 bytes; four `i32`, of which the first count the objects
//! and the frames after the first; the world's box; then each frame's boxes. A box is its two
//! corners, each as x, y, z and a zero in `f32`.

use std::array::from_fn;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use super::atomic::AtomicFile;
use super::bytes::{self, Stream, unreadable};
use super::error::{Error, Result};
use super::frame::Frame;
use super::options::ReadOptions;
use super::rows::MAX_BODIES;

pub(crate) const ENDING: &str = ".aabbs";
const NAME_BYTES: usize = 128;
const BOX_BYTES: usize = 32;
/// Broadmark times the frames after the first, and asserts that there are some.
pub(crate) const LEAST_FRAMES: usize = 2;

pub(super) struct Aabbs {
    path: PathBuf,
    stream: BufReader<Stream>,
    objects: usize,
    frames: usize,
    next: usize,
}

impl Aabbs {
    pub(super) fn open(path: &Path, options: &ReadOptions) -> Result<Self> {
        if options.radius.is_some() || options.columns.is_some() {
            return Err(Error::new(
                path,
                "the file holds boxes, so --radius and --columns do not apply",
            ));
        }
        let stream = BufReader::new(bytes::open(path)?.stream);
        let mut file = Self {
            path: path.to_owned(),
            stream,
            objects: 0,
            frames: 0,
            next: 0,
        };
        let mut header = [0; 2 * NAME_BYTES + 16 + BOX_BYTES];
        file.fill(&mut header, "its header")?;
        let words = header[2 * NAME_BYTES..].as_chunks().0;
        let (objects, later) = (i32::from_le_bytes(words[0]), i32::from_le_bytes(words[1]));
        if !(1..=MAX_BODIES as i32).contains(&objects) || later < 0 {
            let cause = format!(
                "it claims {objects} objects and {later} frames; a Broadmark scene here has 1 to {MAX_BODIES} objects"
            );
            return Err(Error::new(path, cause));
        }
        Ok(Self {
            objects: objects as usize,
            frames: later as usize + 1,
            ..file
        })
    }

    fn fill(&mut self, bytes: &mut [u8], part: &str) -> Result<()> {
        self.stream
            .read_exact(bytes)
            .map_err(|error| match error.kind() {
                io::ErrorKind::UnexpectedEof => {
                    Error::new(&self.path, format!("the file is cut off within {part}"))
                }
                _ => unreadable(&self.path, &error),
            })
    }

    pub(super) fn next_frame(&mut self) -> Result<Option<Frame>> {
        if self.next == self.frames {
            return match self
                .stream
                .fill_buf()
                .map_err(|error| unreadable(&self.path, &error))?
            {
                [] => Ok(None),
                _ => Err(Error::new(
                    &self.path,
                    "there is more data than its header claims",
                )),
            };
        }
        let (mut frame, part) = (Frame::new(3, true), format!("frame {}", self.next));
        for object in 0..self.objects {
            let mut bytes = [0; BOX_BYTES];
            self.fill(&mut bytes, &part)?;
            let [low, high] = [0, 4].map(|first| {
                [0, 1, 2]
                    .map(|axis| f64::from(f32::from_le_bytes(bytes.as_chunks().0[first + axis])))
            });
            if !(0..3).all(|axis| (0.0..f64::INFINITY).contains(&(high[axis] - low[axis]))) {
                return Err(Error::new(
                    &self.path,
                    format!("{part}, object {object}: the box is inverted or not finite"),
                ));
            }
            frame.push(low.into_iter().chain(high));
            frame.lines.push(object as u64);
        }
        self.next += 1;
        Ok(Some(frame))
    }
}

/// `frames` counts the first too, and `bounds` hold all their boxes.
pub(crate) fn write_header<const D: usize>(
    file: &mut AtomicFile,
    name: &str,
    [objects, frames]: [usize; 2],
    bounds: ([f32; D], [f32; D]),
) -> Result<()> {
    let mut bytes = Vec::new();
    for name in [name, "marbles"] {
        let plain = |letter: char| {
            if letter.is_ascii_graphic() {
                letter as u8
            } else {
                b'_'
            }
        };
        let text = name.chars().map(plain).take(NAME_BYTES - 1);
        bytes.extend(text.chain([0; NAME_BYTES]).take(NAME_BYTES));
    }
    for count in [objects, frames - 1, 0, 0] {
        bytes.extend(
            i32::try_from(count)
                .map_err(|error| file.error(io::Error::other(error)))?
                .to_le_bytes(),
        );
    }
    file.write_all(&bytes).map_err(|error| file.error(error))?;
    write_boxes(file, [world(bounds)].into_iter())
}

/// Broadmark divides by each side of the world, after it scales the corners by 1.1 about the origin.
/// This box has no flat side, and holds `bounds` both before and after.
fn world<const D: usize>((min, max): ([f32; D], [f32; D])) -> ([f32; 3], [f32; 3]) {
    const SCALE: f32 = 1.1;
    let widest = (0..D).map(|axis| max[axis] - min[axis]).fold(0.0, f32::max);
    let padding = if widest > 0.0 { widest / 2.0 } else { 1.0 };
    let sides: [[f32; 2]; 3] = from_fn(|axis| {
        let [low, high] = [min, max].map(|corner| corner.get(axis).copied().unwrap_or(0.0));
        let [low, high] = if low < high {
            [low, high]
        } else {
            [low - padding, high + padding]
        };
        let sides = [
            low.min((low / SCALE).next_down()),
            high.max((high / SCALE).next_up()),
        ];
        sides.map(|side| side.clamp(f32::MIN, f32::MAX))
    });
    (sides.map(|side| side[0]), sides.map(|side| side[1]))
}

/// Flat boxes lie at z = 0.
pub(crate) fn write_boxes<const D: usize>(
    file: &mut AtomicFile,
    boxes: impl Iterator<Item = ([f32; D], [f32; D])>,
) -> Result<()> {
    let corner = |corner: [f32; D]| corner.into_iter().chain([0.0; 2]).take(4);
    let mut numbers = boxes.flat_map(|(min, max)| corner(min).chain(corner(max)));
    numbers
        .try_for_each(|number| file.write_all(&number.to_le_bytes()))
        .map_err(|error| file.error(error))
}
