//! Integration in lanes, against two plain loops and a copy of as many bytes.

use std::array;
use std::collections::HashSet;
use std::hint::black_box;
use std::time::Instant;

use criterion::{BenchmarkId, Criterion, Throughput};
use marbles::{SimdLevel, Vec2, integrate_columns};

const GRAVITY: [f32; 2] = [0.0, -10.0];
const DT: f32 = 1.0 / 60.0;
/// Integration reads six numbers of a body and writes four. A copy of five moves as many.
const COPIED_A_BODY: usize = 5;
const ROUNDS: usize = 41;
const BODIES_A_ROUND: usize = 4_000_000;

type Kernel = fn(&mut Bodies);

const KERNELS: [(&str, Kernel); 4] = [
    ("simd", simd),
    ("scalar", scalar),
    ("array-of-structs", array_of_structs),
    ("copy", copy),
];

/// The same bodies in each layout.
struct Bodies {
    position: [Vec<f32>; 2],
    velocity: [Vec<f32>; 2],
    acceleration: [Vec<f32>; 2],
    records: Vec<Record>,
    source: Vec<f32>,
    target: Vec<f32>,
}

/// A body as an engine without columns would keep it.
struct Record {
    position: [f32; 2],
    velocity: [f32; 2],
    acceleration: [f32; 2],
    _radius_mass_restitution_friction: [f32; 4],
}

impl Bodies {
    fn new(count: usize) -> Self {
        let value = |field: usize, body: usize| ((body * 7 + field) % 101) as f32 - 50.0;
        let columns = |field| {
            array::from_fn(|axis| (0..count).map(|body| value(field + axis, body)).collect())
        };
        let record = |body| {
            let [position, velocity, acceleration] =
                [0, 2, 4].map(|field| array::from_fn(|axis| value(field + axis, body)));
            Record {
                position,
                velocity,
                acceleration,
                _radius_mass_restitution_friction: [0.5; 4],
            }
        };
        Self {
            position: columns(0),
            velocity: columns(2),
            acceleration: columns(4),
            records: (0..count).map(record).collect(),
            source: vec![1.0; COPIED_A_BODY * count],
            target: vec![2.0; COPIED_A_BODY * count],
        }
    }
}

#[inline(never)]
fn simd(bodies: &mut Bodies) {
    integrate_columns(
        SimdLevel::detect(),
        bodies.position.each_mut().map(Vec::as_mut_slice),
        bodies.velocity.each_mut().map(Vec::as_mut_slice),
        bodies.acceleration.each_ref().map(Vec::as_slice),
        Vec2::from(GRAVITY),
        DT,
    );
}

/// Written one body at a time. The compiler is free to vectorise it, and on x86-64 uses SSE2.
#[inline(never)]
fn scalar(bodies: &mut Bodies) {
    for (axis, gravity) in GRAVITY.into_iter().enumerate() {
        let motion = bodies.position[axis]
            .iter_mut()
            .zip(&mut bodies.velocity[axis]);
        for ((position, velocity), acceleration) in motion.zip(&bodies.acceleration[axis]) {
            *velocity += (gravity + acceleration) * DT;
            *position += *velocity * DT;
        }
    }
}

#[inline(never)]
fn array_of_structs(bodies: &mut Bodies) {
    for record in &mut bodies.records {
        for (axis, gravity) in GRAVITY.into_iter().enumerate() {
            record.velocity[axis] += (gravity + record.acceleration[axis]) * DT;
            record.position[axis] += record.velocity[axis] * DT;
        }
    }
}

#[inline(never)]
fn copy(bodies: &mut Bodies) {
    bodies.target.copy_from_slice(&bodies.source);
}

fn sizes() -> [usize; 2] {
    [
        4_000,
        if crate::is_smoke_test() {
            10_001
        } else {
            1_000_000
        },
    ]
}

fn verify() {
    let (mut lanes, mut plain) = (Bodies::new(1_001), Bodies::new(1_001));
    simd(&mut lanes);
    scalar(&mut plain);
    array_of_structs(&mut plain);
    assert_eq!(
        (&lanes.position, &lanes.velocity),
        (&plain.position, &plain.velocity)
    );
    for (body, record) in plain.records.iter().enumerate() {
        assert_eq!(
            record.position,
            [0, 1].map(|axis| lanes.position[axis][body])
        );
    }
}

/// Gives whether the filter let all of its benches run.
pub fn bench(criterion: &mut Criterion) -> bool {
    verify();
    let mut group = criterion.benchmark_group("integrate");
    let mut ran = HashSet::new();
    for count in sizes() {
        let mut bodies = Bodies::new(count);
        group.throughput(Throughput::Elements(count as u64));
        for (name, kernel) in KERNELS {
            group.bench_function(BenchmarkId::new(name, count), |bencher| {
                ran.insert((name, count));
                bencher.iter(|| kernel(black_box(&mut bodies)));
            });
        }
    }
    ran.len() == sizes().len() * KERNELS.len()
}

/// criterion times one bench after another, so its figures give poor ratios. These take turns.
pub fn print_ratios() {
    let level = SimdLevel::detect();
    println!("\n== Integration ==\nMedians of interleaved rounds, 1 thread, {level}");
    println!(
        "  {:>9}  {:<16}  {:>9}  {:>14}",
        "bodies", "kernel", "ns a body", "time over copy"
    );
    for count in sizes() {
        let mut bodies = Bodies::new(count);
        let repeats = BODIES_A_ROUND / count;
        let mut time = |(_, kernel): (&str, Kernel)| {
            // One call brings this kernel's data back into the caches.
            kernel(&mut bodies);
            let start = Instant::now();
            (0..repeats).for_each(|_| kernel(black_box(&mut bodies)));
            1e9 * start.elapsed().as_secs_f64() / (repeats * count) as f64
        };
        let rounds = if crate::is_smoke_test() { 1 } else { ROUNDS };
        let rounds: Vec<[f64; 4]> = (0..rounds).map(|_| KERNELS.map(&mut time)).collect();
        for (index, (name, _)) in KERNELS.iter().enumerate() {
            let nanoseconds = median(rounds.iter().map(|round| round[index]));
            let over_copy = median(rounds.iter().map(|round @ [.., copy]| round[index] / copy));
            println!("  {count:>9}  {name:<16}  {nanoseconds:>9.3}  {over_copy:>13.2}×");
        }
    }
}

fn median(samples: impl Iterator<Item = f64>) -> f64 {
    let mut samples: Vec<f64> = samples.collect();
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
