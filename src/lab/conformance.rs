//! Hostile cases for any strategy, and the shrinking of a failure.

use std::{array, fmt};

use super::meter::Meter;
use super::random::Random;
use super::scenes::{Options, Scene};
use super::{Contender, verify};
use crate::SimdLevel;
use crate::broad::{Boxes, Error, Pairs, Strategy};

/// Shrinking a fault that needs many boxes gives up after this many pair tests by the oracle.
const SHRINK_BUDGET: usize = 2_000_000_000;

type Corners<const D: usize> = ([f32; D], [f32; D]);
/// Frames for one instance, in order.
type Sequence<const D: usize> = Vec<Vec<Corners<D>>>;

/// A small input that a strategy gets wrong. It prints as the fault and the boxes.
#[derive(Clone, PartialEq, Eq)]
pub struct Counterexample {
    text: String,
    boxes: usize,
}

impl Counterexample {
    /// How many boxes its largest frame has.
    pub fn boxes(&self) -> usize {
        self.boxes
    }
}

impl fmt::Display for Counterexample {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

/// The same as `Display`, so that `unwrap` in a test shows the boxes.
impl fmt::Debug for Counterexample {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl std::error::Error for Counterexample {}

/// Holds a strategy to `brute` on the hostile cases, in each number of dimensions that it has.
///
/// The cases have far outliers, giants, exact touches, boxes without extent, crowds on one point,
/// and sequences with teleports and changing counts. A panic is caught; an endless loop is not.
///
/// ```
/// use marbles::broad::Strategy;
///
/// marbles::lab::check(&Strategy::Grid.into())?;
/// # Ok::<(), marbles::lab::Counterexample>(())
/// ```
///
/// # Errors
/// The first failure, shrunk to as few frames and boxes as still fail.
pub fn check(contender: &Contender) -> Result<(), Counterexample> {
    check_in::<2>(contender)?;
    check_in::<3>(contender)
}

fn check_in<const D: usize>(contender: &Contender) -> Result<(), Counterexample> {
    if contender.make::<D>(SimdLevel::detect()).is_none() {
        return Ok(());
    }
    for (case, sequence) in cases::<D>() {
        if let Some(fault) = first_fault(contender, &sequence) {
            let (sequence, fault) = shrink(contender, sequence, fault);
            return Err(describe(contender, &case, &sequence, &fault));
        }
    }
    let crowd = vec![ball([0.0; D], 0.5); 4];
    let mut finder = contender.make::<D>(SimdLevel::detect());
    let mut search = |limit| {
        let finder = finder.as_deref_mut()?;
        verify::call(
            &Meter::default(),
            finder,
            boxes(&crowd).view(),
            &mut Pairs::with_limit(limit),
        )
        .err()
    };
    let refusal = verify::failure(Error::TooManyPairs { limit: 5 });
    if search(5) != Some(refusal) || search(6).is_some() {
        let fault = "it must return `Error::TooManyPairs` under a limit of 5 pairs, and not of 6";
        return Err(describe(contender, "the pair limit", &vec![crowd], fault));
    }
    Ok(())
}

fn first_fault<const D: usize>(contender: &Contender, sequence: &Sequence<D>) -> Option<String> {
    let mut finder = contender.make::<D>(SimdLevel::detect())?;
    let (mut answer, mut reference) = (Pairs::new(), Pairs::new());
    sequence.iter().enumerate().find_map(|(number, frame)| {
        let frame = boxes(frame);
        Strategy::Brute
            .build()
            .find_pairs(frame.view(), &mut reference)
            .ok()?;
        let failure =
            verify::call(&Meter::default(), &mut *finder, frame.view(), &mut answer).err();
        let fault = failure.or_else(|| verify::fault(frame.view(), &mut answer, &reference))?;
        Some(format!("in frame {number}, {fault}"))
    })
}

/// Removes frames, then ever shorter runs of rows from every frame, for as long as a fault stays.
fn shrink<const D: usize>(
    contender: &Contender,
    mut sequence: Sequence<D>,
    mut fault: String,
) -> (Sequence<D>, String) {
    let mut budget = SHRINK_BUDGET;
    let mut attempt = |sequence: &mut Sequence<D>, cut: &dyn Fn(&mut Sequence<D>)| {
        let mut smaller = sequence.clone();
        cut(&mut smaller);
        budget = budget.saturating_sub(smaller.iter().map(|frame| frame.len().pow(2) / 2).sum());
        let found = (budget > 0)
            .then(|| first_fault(contender, &smaller))
            .flatten();
        found
            .map(|found| (*sequence, fault) = (smaller, found))
            .is_some()
    };
    let mut progress = true;
    while std::mem::take(&mut progress) {
        for frame in (0..sequence.len()).rev() {
            progress |= attempt(&mut sequence, &|smaller| drop(smaller.remove(frame)));
        }
        let mut run = rows(&sequence).next_power_of_two();
        while run > 0 {
            for start in (0..rows(&sequence)).step_by(run).rev() {
                progress |= attempt(&mut sequence, &|smaller| {
                    for frame in smaller {
                        frame.drain(start.min(frame.len())..(start + run).min(frame.len()));
                    }
                });
            }
            run /= 2;
        }
    }
    (sequence, fault)
}

fn describe<const D: usize>(
    contender: &Contender,
    case: &str,
    sequence: &Sequence<D>,
    fault: &str,
) -> Counterexample {
    let mut text = format!("{} fails in {D}D on {case}: {fault}", contender.name());
    for (number, frame) in sequence.iter().enumerate() {
        text += &format!("\nframe {number}:");
        for (row, (min, max)) in frame.iter().enumerate() {
            text += &format!("\n  {row}: {min:?} to {max:?}");
        }
    }
    Counterexample {
        text,
        boxes: rows(sequence),
    }
}

fn rows<const D: usize>(sequence: &Sequence<D>) -> usize {
    sequence.iter().map(Vec::len).max().unwrap_or(0)
}

fn boxes<const D: usize>(frame: &[Corners<D>]) -> Boxes<D> {
    let mut boxes = Boxes::new();
    boxes
        .set_boxes(frame.iter().copied(), 0.0)
        .expect("the cases hold valid boxes");
    boxes
}

fn ball<const D: usize>(center: [f32; D], radius: f32) -> Corners<D> {
    (
        center.map(|part| part - radius),
        center.map(|part| part + radius),
    )
}

fn cases<const D: usize>() -> Vec<(String, Sequence<D>)> {
    let at =
        |x: f32, y: f32, radius: f32| ball::<D>(array::from_fn(|axis| [x, y, x][axis]), radius);
    let many = |count: u16, place: &dyn Fn(f32) -> Corners<D>| -> Vec<Corners<D>> {
        (0..count).map(|index| place(index.into())).collect()
    };
    let lattice = |shift: f32| {
        many(100, &|i| {
            at(i % 10.0 + shift, (i / 10.0).floor() + shift, 0.5)
        })
    };
    let giant = [
        vec![at(0.0, 0.0, 1e6)],
        many(3, &|i| at(10.0 * i, 1_000_000.25, 0.5)),
    ]
    .concat();
    let extremes = vec![
        at(f32::MAX, f32::MIN, 0.0),
        at(0.0, 0.0, f32::MAX),
        at(-0.0, 1e-45, 0.0),
        at(0.0, 0.0, 1e-45),
    ];
    let fixed = [
        (
            "changing counts",
            [0, 1, 2, 7, 8, 9, 17, 0, 33, 16]
                .map(|count| many(count, &|i| at(0.7 * i, 0.0, 0.5)))
                .to_vec(),
        ),
        ("points", vec![many(40, &|i| at(i % 3.0, i % 2.0, 0.0))]),
        (
            "a pair across the origin",
            vec![vec![at(-0.1, -0.1, 0.5), at(0.1, 0.1, 0.5)]],
        ),
        (
            "a lattice that just touches",
            vec![lattice(0.0), lattice(-5.0)],
        ),
        (
            "a far outlier",
            vec![vec![
                at(0.0, 0.0, 0.5),
                at(0.9, 0.0, 0.5),
                at(1e30, -1e30, 0.5),
            ]],
        ),
        ("a giant", vec![giant]),
        (
            "the ends of the number range",
            vec![[extremes, lattice(0.0)].concat()],
        ),
        (
            "a row, then a column",
            vec![
                many(3_000, &|i| at(2.0 * i, 0.0, 0.5)),
                many(3_000, &|i| at(0.0, 2.0 * i, 0.5)),
            ],
        ),
        (
            "dust far from the origin",
            vec![many(1_000, &|i| at(30_000.0, 0.015 * i, 0.01))],
        ),
        (
            "a crowd on one point",
            vec![many(600, &|_| at(1.0, 1.0, 0.5))],
        ),
    ];
    let mut cases: Vec<_> = fixed
        .map(|(name, sequence)| (name.to_owned(), sequence))
        .into();

    let mut random = Random::new(1);
    for count in [5, 20, 80, 400] {
        let mut coarse_box = || {
            let min: [f32; D] = array::from_fn(|_| random.below(33) as f32 - 16.0);
            (
                min,
                min.map(|low| low + [0.0, 1.0, 1.0, 2.0, 16.0][random.below(5)]),
            )
        };
        let frames = (0..8).map(|frame| (0..count + frame / 3).map(|_| coarse_box()).collect());
        cases.push(("long, flat and touching boxes".to_owned(), frames.collect()));
    }
    for scene in Scene::ALL {
        if let Ok(mut swarm) = scene.swarm::<D>(&Options::new(600)) {
            let frames = (0..12).map(|_| {
                swarm.advance();
                swarm
                    .circles()
                    .map(|(center, radius)| ball(center, radius))
                    .collect()
            });
            cases.push((format!("the scene `{scene}`"), frames.collect()));
        }
    }
    cases
}
