//! Every back end against plain numbers, bit for bit.

use super::*;
use crate::count::Dim;

/// Evaluates `body` on each back end that the CPU has, and on the emulated one.
macro_rules! on_every_back_end {
    (|$lanes:ident| $body:expr) => {{
        for level in SimdLevel::available() {
            dispatch_native!(level, |$lanes| $body);
        }
        Emulated.run(|$lanes| $body);
    }};
}

const AWKWARD: [f32; 16] = [
    0.0,
    -0.0,
    1.0,
    -1.5,
    0.3,
    1e-42,
    -1e-42,
    7.999,
    -1e30,
    3e9,
    8_388_607.5,
    1e-20,
    f32::MAX,
    f32::MIN,
    f32::INFINITY,
    f32::NAN,
];

fn same(got: f32, want: f32) -> bool {
    got.to_bits() == want.to_bits() || (got.is_nan() && want.is_nan())
}

fn check_floats<L: Lanes>(lanes: L, left: &[f32], right: &[f32]) {
    let (a, b) = (lanes.load(left), lanes.load(right));
    let check = |name: &str, vector: L::Floats, scalar: fn(f32, f32) -> f32| {
        let mut got = [0.0; MAX_WIDTH];
        vector.store(&mut got);
        for k in 0..L::WIDTH {
            let (a, b) = (left[k], right[k]);
            assert!(same(got[k], scalar(a, b)), "{name}({a}, {b}) = {}", got[k]);
        }
    };
    check("arithmetic", (a + b) * a - a / b, |a, b| {
        (a + b) * a - a / b
    });
    check("neg", -a, |a, _| -a);
    check("sqrt", a.sqrt(), |a, _| a.sqrt());
    check("abs", a.abs(), |a, _| a.abs());
    check("floor", a.floor(), |a, _| a.floor());
    check("min", a.min(b), |a, b| if a < b { a } else { b });
    check("max", a.max(b), |a, b| if a > b { a } else { b });
    check(
        "le",
        a.le(b).select(a, b),
        |a, b| if a <= b { a } else { b },
    );
    check(
        "eq",
        a.eq(b).select(a, b),
        |a, b| if a == b { a } else { b },
    );
}

fn check_ints<L: Lanes>(lanes: L, left: &[u32], right: &[u32]) {
    let (a, b) = (lanes.load_ints(left), lanes.load_ints(right));
    let spill = |vector: L::Ints| {
        let mut got = vec![0; L::WIDTH];
        vector.store(&mut got);
        got
    };
    let pairs = || {
        left.iter()
            .copied()
            .zip(right.iter().copied())
            .take(L::WIDTH)
    };
    let each = |scalar: fn(u32, u32) -> u32| pairs().map(|(a, b)| scalar(a, b)).collect::<Vec<_>>();
    assert_eq!(spill(a + b), each(u32::wrapping_add));
    assert_eq!(spill(a - b), each(u32::wrapping_sub));
    assert_eq!(spill(a * b), each(u32::wrapping_mul));

    assert_eq!(spill(a.max(b)), each(u32::max));
    assert_eq!(spill(a ^ b.shr(5)), each(|a, b| a ^ (b >> 5)));
    let less: Vec<u32> = pairs().filter(|(a, b)| a < b).map(|(a, _)| a).collect();
    assert_eq!(spill(a.compress(a.lt(b)))[..a.lt(b).count()], less);
    let chosen: Vec<u32> = (0..)
        .zip(pairs())
        .filter(|(_, (a, b))| a < b)
        .map(|(lane, _)| lane)
        .collect();
    assert_eq!(spill(lanes.chosen(a.lt(b)))[..chosen.len()], chosen);
}

#[test]
fn every_back_end_agrees_with_plain_numbers() {
    let values = AWKWARD.repeat(2);
    let bits: Vec<u32> = values.iter().map(|value| value.to_bits()).collect();
    for (i, j) in (0..16).flat_map(|i| (0..16).map(move |j| (i, j))) {
        on_every_back_end!(|lanes| {
            check_floats(lanes, &values[i..], &values[j..]);
            check_ints(lanes, &bits[i..], &bits[j..]);
        });
    }
}

#[test]
fn lookup_works_for_tables_of_any_length() {
    let table: Vec<f32> = (0..200).map(|index| index as f32).collect();
    for len in [1, 5, 8, 16, 32, 64, 128, 200] {
        let indices: [u32; MAX_WIDTH] = std::array::from_fn(|lane| (lane * 37 % len) as u32);
        on_every_back_end!(|lanes| {
            let (mut found, width) = ([-1.0; MAX_WIDTH], lanes.mask(u32::MAX).count());
            let values = lanes.lookup(&table[..len], lanes.load_ints(&indices));
            Floats::store(values, &mut found);
            assert_eq!(found[..width], indices.map(|index| index as f32)[..width]);
        });
    }
}

#[test]
fn vectors_work_in_three_dimensions() {
    let [a, b] = [[2.0, -3.0, 6.0], [1.0, 4.0, -2.0]].map(|v| Vector::splat(Portable, v));
    let first = |floats: wide::f32x4| floats.to_array()[0];
    let numbers = [a.length(), a.dot(b), a.sum_norm(), b.max_norm()];
    assert_eq!(numbers.map(first), [7.0, -22.0, 11.0, 4.0]);
    assert_eq!((a - -b * Portable.splat(2.0)).0.map(first), [4.0, 5.0, 2.0]);
    let at_most = |a: Vector<Portable, Dim<3>>, b| Mask::<Portable>::any(a.all_le(b));
    assert!(at_most(a.min(b), a.max(b)) && !at_most(a, b));
}

#[test]
#[should_panic = "outside the table"]
fn an_index_outside_the_table_is_caught() {
    Lookup::new(Portable, &[0.0; 11], 4, &[0, 1, 0, 1, 0, 1, 0, 2]);
}

#[test]
#[should_panic = "outside the table"]
fn an_index_of_a_gather_outside_the_table_is_caught() {
    Indices::<_, Dim<1>>::new(Portable, &[0, 1, 0, 2], 2);
}

#[test]
#[should_panic = "out of range"]
fn indices_do_not_reach_into_a_shorter_table() {
    Portable.gather(
        &[Record::default()],
        &Indices::<_, Dim<1>>::new(Portable, &[0; 8], 2),
        0,
    );
}

#[test]
fn records_are_gathered_and_scattered_at_their_indices() {
    let table: Vec<Record> = (0..40)
        .map(|row| Record([0.0, 0.25, 0.5, 0.75].map(|field| row as f32 + field)))
        .collect();
    let indices: [u32; MAX_WIDTH] = std::array::from_fn(|lane| (lane * 13 % 40) as u32);
    on_every_back_end!(|lanes| {
        let (mut copy, mut thirds) = (vec![Record::default(); 40], [0.0; MAX_WIDTH]);
        let checked = Indices::<_, Dim<1>>::new(lanes, &indices, table.len());
        let fields = lanes.gather(&table, &checked, 0);
        fields[2].store(&mut thirds);
        lanes.scatter(fields, &mut copy, &checked, 0);
        let width = lanes.mask(u32::MAX).count();
        for (row, record) in (0..).zip(&copy) {
            let lane = indices[..width].iter().position(|&index| index == row);
            assert_eq!(record.0, lane.map_or([0.0; 4], |_| table[row as usize].0));
            assert!(lane.is_none_or(|lane| thirds[lane] == row as f32 + 0.5));
        }
    });
}

#[test]
fn names_parse_back() {
    for level in SimdLevel::available() {
        assert_eq!(level.to_string().parse(), Ok(level));
    }
    assert!("sse9".parse::<SimdLevel>().unwrap_err().contains("avx2"));
}
