//! A benchmark of the search for pairs: the same frames for everyone, with every answer verified.

use super::benchmark::{Benchmark, Outcome, ROUNDS, Size, rounds};
use super::entry::Entry;
use super::facts::Survey;
use super::forecast;
use super::frames::FrameSource;
use super::question::{Bodies, Searcher};
use super::reference::{Expected, References};
use super::samples::Sample;
use super::scale::scaled;
use super::scenery::Scenery;
use super::settings::Race;
use crate::broad::{Boxes, BroadPhase, Pairs};
use crate::lab::meter::Meter;
use crate::lab::random::Random;
use crate::lab::results::{Floor, InputNotes, Picture, Row, Status};
use crate::lab::{Contender, CountingAllocator, Error, floor};

/// A round's frames are held together, so their boxes are capped.
const MOST_BOXES_A_ROUND: usize = 2_000_000;
/// Bodies times frames. A small input gets many frames, too many for a branch predictor.
const USUAL_WORK: usize = 360_000;
const SECONDS_A_BOX: f64 = 1e-6;

/// A frame with its number in the input and its right answer.
struct Frame<const D: usize> {
    number: usize,
    bodies: Bodies<D>,
    expected: Expected,
}

/// Makes the frames, outside every timer. The first pass solves and surveys them.
struct Playlist<'a, const D: usize> {
    benchmark: &'a Benchmark<'a>,
    source: FrameSource<D>,
    /// The index of the next frame within the pass.
    next: usize,
    references: Option<References<D>>,
    answers: Vec<Expected>,
    survey: Survey,
    latest: Boxes<D>,
    /// The first frame with the most bodies and pairs together, how many those are, and its number.
    fullest: (Boxes<D>, usize, usize),
}

/// What every search is given.
struct Buffers<const D: usize> {
    /// Each frame is copied here just before its call, so that it is as warm for everyone.
    bodies: Bodies<D>,
    pairs: Pairs,
}

pub(super) fn run<const D: usize>(benchmark: &Benchmark<'_>) -> Outcome {
    let Benchmark { race, info, .. } = *benchmark;
    let mut playlist = Playlist::<D>::new(benchmark)?;
    let mut buffers = Buffers {
        bodies: Bodies::default(),
        pairs: Pairs::with_limit(race.pair_limit),
    };
    let first = playlist.next(&mut buffers.pairs)?;
    let bodies = first.bodies.boxes.len();
    let frames = match info.length_from(info.start(race.start)) {
        Some(left) => race.frames.unwrap_or(left).min(left - 1),
        None => {
            (race.frames).unwrap_or((USUAL_WORK / bodies.max(1) / ROUNDS).clamp(2, 100) * ROUNDS)
        }
    };
    let most_bodies = if bodies == 0 {
        0
    } else {
        bodies.max(info.most_bodies)
    };
    let allowance = benchmark.begin(most_bodies, frames + 1, SECONDS_A_BOX)?;
    let row = Row {
        pairs: first.expected.pairs() as u64,
        ..Row::new(&name(benchmark), D, bodies)
    };
    let mut entries = Vec::new();
    for pool in benchmark.pools {
        for contender in &race.contenders {
            if benchmark.stopped() {
                return Ok(None);
            }
            let mut entry = Entry::new(contender, pool, row.clone(), allowance);
            let make = || contender.make::<D>(race.simd);
            benchmark.admit(&mut entry, |limit| {
                forecast::too_slow(
                    &pool.meter,
                    make,
                    &first.bodies.boxes,
                    &mut buffers.pairs,
                    limit,
                )
            });
            entries.push(entry);
        }
    }

    let (mut random, mut second) = (Random::new(race.seed), None);
    let mut pass = |entries: &mut [Entry<'_>]| {
        playlist.return_to_second(&mut buffers.pairs)?;
        let start = |entry: &mut Entry<'_>| {
            entry
                .pool
                .install(|| start(entry, &first, benchmark, &mut buffers))
        };
        let mut finders: Vec<_> = entries.iter_mut().map(start).collect();
        for round in
            rounds(frames, MOST_BOXES_A_ROUND / most_bodies).take_while(|_| !benchmark.stopped())
        {
            let batch = round.map(|_| playlist.next(&mut buffers.pairs));
            let batch: Vec<Frame<D>> = batch.collect::<Result<_, _>>()?;
            benchmark.take_turns(entries, &mut random, |index, entry| {
                for frame in batch.iter().take_while(|_| !benchmark.stopped()) {
                    if let Some(finder) = finders[index].as_mut().filter(|_| entry.racing) {
                        search(entry, finder, frame, race, &mut buffers);
                    }
                }
            });
            second = second.take().or(batch.into_iter().next());
        }
        Ok(())
    };
    pass(&mut entries)?;
    benchmark.settle(&mut entries, pass)?;
    if benchmark.stopped() {
        return Ok(None);
    }

    let opening: Vec<Frame<D>> = [first].into_iter().chain(second).collect();
    for entry in entries
        .iter_mut()
        .filter(|entry| entry.row.status == Status::Ok)
    {
        let make = || fresh(entry.contender, &opening[0], race);
        entry.samples.peak_bytes = entry
            .pool
            .install(|| peak_bytes(make, &opening, &mut buffers.pairs));
    }
    let [bodies, pairs] = playlist.survey.means();
    let working_set_bytes = floor::search_bytes(D, bodies, pairs);
    let row = |mut entry: Entry<'_>| {
        let floor = Floor {
            working_set_bytes,
            bytes_per_ns: entry.pool.bandwidth(working_set_bytes),
            stage_bytes: Vec::new(),
        };
        entry.row.set_floor(working_set_bytes / bodies, floor);
        entry.finish(false)
    };
    Ok(Some((
        entries.into_iter().map(row).collect(),
        playlist.notes()?,
    )))
}

/// Another question makes another input, so that no baseline of open boxes is held against it.
fn name(benchmark: &Benchmark<'_>) -> String {
    let question = if benchmark.race.spheres {
        " as spheres"
    } else {
        ""
    };
    let wrapped = if benchmark.info.recording.wraps {
        " wrapped"
    } else {
        ""
    };
    format!("{}{wrapped}{question}", benchmark.input.name)
}

fn searcher<const D: usize>(
    strategy: Box<dyn BroadPhase<D>>,
    frame: &Frame<D>,
    race: &Race,
) -> Searcher<D> {
    Searcher::new(
        strategy,
        race.simd,
        &frame.bodies,
        race.spheres,
        race.pair_limit,
    )
}

/// It gives nothing if the contender cannot answer the question.
fn fresh<const D: usize>(
    contender: &Contender,
    frame: &Frame<D>,
    race: &Race,
) -> Option<Searcher<D>> {
    if contender.is_neighbours() && race.spheres {
        return Some(Searcher::with_finder(
            Default::default(),
            race.simd,
            true,
            race.pair_limit,
        ));
    }
    Some(searcher(contender.make(race.simd)?, frame, race))
}

/// A fresh instance that has searched the cold frame.
fn start<const D: usize>(
    entry: &mut Entry<'_>,
    cold: &Frame<D>,
    benchmark: &Benchmark<'_>,
    buffers: &mut Buffers<D>,
) -> Option<Searcher<D>> {
    if !entry.racing || benchmark.stopped() {
        return None;
    }
    let race = benchmark.race;
    let mut finder = fresh(entry.contender, cold, race);
    match &mut finder {
        Some(finder) => search(entry, finder, cold, race, buffers),
        None if entry.contender.is_neighbours() => entry.exclude(
            Status::Skipped,
            "it pairs spheres, and these are boxes".to_owned(),
        ),
        None => entry.exclude(Status::Skipped, format!("it has no {D}D version")),
    }
    finder
}

/// Times and verifies one frame.
fn search<const D: usize>(
    entry: &mut Entry<'_>,
    finder: &mut Searcher<D>,
    frame: &Frame<D>,
    race: &Race,
    Buffers { bodies, pairs }: &mut Buffers<D>,
) {
    bodies.boxes.clone_from(&frame.bodies.boxes);
    bodies.rows.clone_from(&frame.bodies.rows);
    (bodies.round, bodies.cell) = (frame.bodies.round, frame.bodies.cell);
    let (reference, right) = frame.expected.reference_for(entry.contender);
    let verified = finder
        .answer(&entry.pool.meter, bodies, pairs)
        .and_then(|answer| {
            let diagnose =
                || finder.diagnose(searcher(reference.build(), frame, race), bodies, pairs);
            let fault = (answer.fingerprint != right).then(diagnose).flatten();
            fault.map_or(Ok(answer), Err)
        });
    let (cost, stats, boxes) = match verified {
        Ok(answer) => (answer.cost, answer.stats, &bodies.boxes),
        Err(fault) => {
            return entry.exclude(Status::Wrong, format!("in frame {}, {fault}", frame.number));
        }
    };
    entry.checked_against(reference.name());
    entry.record(&Sample {
        number: frame.number,
        cost,
        bodies: boxes.len(),
        pairs: right.pairs,
        tests: stats.tests,
        lanes: [stats.tests, stats.lanes],
        phases: &stats.phases().collect::<Vec<_>>(),
        serial: stats.serial,
        reused: stats.reused,
        counts: &[("bodies", boxes.len()), ("pairs", right.pairs)],
    });
}

/// Counts the heap of a fresh instance over the first frames. This is apart from the timing, which it would slow.
fn peak_bytes<const D: usize>(
    make: impl FnOnce() -> Option<Searcher<D>>,
    frames: &[Frame<D>],
    pairs: &mut Pairs,
) -> Option<usize> {
    let meter = Meter::default();
    let ((), peak) = CountingAllocator::peak_during(|| {
        if let Some(mut finder) = make() {
            for frame in frames {
                // Its answers to these frames have been verified already.
                let _ = finder.answer(&meter, &frame.bodies, pairs);
            }
        }
    });
    peak
}

impl<'a, const D: usize> Playlist<'a, D> {
    fn new(benchmark: &'a Benchmark<'a>) -> Result<Self, Error> {
        Ok(Self {
            benchmark,
            source: Self::open(benchmark)?,
            next: 0,
            references: None,
            answers: Vec::new(),
            survey: Survey::default(),
            latest: Boxes::new(),
            fullest: (Boxes::new(), 0, 0),
        })
    }

    fn open(benchmark: &Benchmark<'_>) -> Result<FrameSource<D>, Error> {
        let Benchmark {
            race, input, info, ..
        } = *benchmark;
        let source = |bodies| input.frame_source(info, bodies, race.seed, info.start(race.start));
        match benchmark.size {
            Size::Bodies(bodies) => source(bodies),
            Size::Scale(1.0) => source(0),
            Size::Scale(_) if info.recording.wraps => Err(Error::new(format!(
                "{}: a periodic cell keeps its size; to scale its bodies in open space, add --no-wrap",
                input.name
            ))),
            Size::Scale(factor) => Ok(scaled(source(0)?, factor)),
        }
    }

    /// Makes the frame after the cold one the next.
    fn return_to_second(&mut self, pairs: &mut Pairs) -> Result<(), Error> {
        if self.next > 1 {
            (self.source, self.next) = (Self::open(self.benchmark)?, 0);
            self.next(pairs)?;
        }
        Ok(())
    }

    fn next(&mut self, pairs: &mut Pairs) -> Result<Frame<D>, Error> {
        let Benchmark {
            race, input, info, ..
        } = *self.benchmark;
        let (number, mut bodies) = (info.start(race.start) + self.next, Bodies::default());
        (self.source)(&mut bodies)?;
        if self.next == self.answers.len() {
            let (references, boxes) = (
                self.references
                    .get_or_insert_with(|| References::new(race, &bodies)),
                &bodies.boxes,
            );
            let expected = references.solve(&bodies, pairs).map_err(|fault| {
                Error::new(format!(
                    "{}, frame {number}: {}",
                    input.name,
                    fault.trim_start_matches("it failed: ")
                ))
            })?;
            self.answers.push(expected);
            self.survey.add_frame(&self.latest, boxes, expected.pairs());
            self.latest.clone_from(boxes);
            if boxes.len() + expected.pairs() > self.fullest.1 {
                self.fullest = (boxes.clone(), boxes.len() + expected.pairs(), number);
            }
        }
        let expected = self.answers[self.next];
        self.next += 1;
        Ok(Frame {
            number,
            bodies,
            expected,
        })
    }

    fn notes(&self) -> Result<InputNotes, Error> {
        let Benchmark {
            race,
            input,
            info,
            size,
            ..
        } = *self.benchmark;
        let scenery = match size {
            Size::Bodies(bodies) => Scenery::of_input(input, bodies, race.seed)?,
            Size::Scale(1.0) => Scenery::of_input(input, 0, race.seed)?,
            Size::Scale(_) => Scenery::default(),
        };
        let (picture, close_up) = Picture::of(
            self.fullest.0.view(),
            info.round,
            &scenery.edges,
            scenery.up,
        );
        Ok(InputNotes {
            name: name(self.benchmark),
            dimensions: D,
            description: input
                .description(D, race.seed)
                .unwrap_or_else(|| info.describe(race.start)),
            warnings: Vec::new(),
            picture,
            close_up,
            pictured: Some(self.fullest.2),
            facts: self.survey.facts(),
        })
    }
}
