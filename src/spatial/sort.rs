//! Ordering rows by a column, without comparisons.

const DIGIT_BITS: usize = 11;
const DIGITS: usize = 1 << DIGIT_BITS;

/// A number that orders as the float does.
#[inline(always)]
pub(crate) fn ordered_bits(value: f32) -> u32 {
    let bits = value.to_bits();
    bits ^ ((bits as i32 >> 31) as u32 | 1 << 31)
}

#[inline(always)]
pub(crate) fn from_ordered_bits(bits: u32) -> f32 {
    f32::from_bits(bits ^ ((!bits as i32 >> 31) as u32 | 1 << 31))
}

/// A value and its row as one number, which sorts by the value.
#[inline(always)]
pub(crate) fn entry(value: f32, row: u32) -> u64 {
    u64::from(ordered_bits(value)) << 32 | u64::from(row)
}

/// Fills `order` with the rows of `values`, ascending. `buffer` is at least twice as long as they are.
#[inline(never)]
pub(crate) fn radix_sort(values: &[f32], order: &mut [u32], buffer: &mut [u64]) {
    let (entries, spare) = buffer[..2 * values.len()].split_at_mut(values.len());
    for (row, (to, &value)) in entries.iter_mut().zip(values).enumerate() {
        *to = entry(value, row as u32);
    }
    // Clearing the counters would take longer than sorting so few.
    if values.len() < 300 {
        entries.sort_unstable();
        order
            .iter_mut()
            .zip(entries)
            .for_each(|(row, entry)| *row = *entry as u32);
        return;
    }
    let digit = |entry: u64, pass: usize| (entry >> (32 + pass * DIGIT_BITS)) as usize % DIGITS;
    let mut next = [[0; DIGITS]; 3];
    for &entry in &*entries {
        (0..3).for_each(|pass| next[pass][digit(entry, pass)] += 1);
    }
    for counts in &mut next {
        counts_to_starts(counts);
    }
    let mut place = |entry: u64, pass: usize| take_place(&mut next[pass][digit(entry, pass)]);
    entries
        .iter()
        .for_each(|&entry| spare[place(entry, 0)] = entry);
    spare
        .iter()
        .for_each(|&entry| entries[place(entry, 1)] = entry);
    entries
        .iter()
        .for_each(|&entry| order[place(entry, 2)] = entry as u32);
}

/// Turns the count of each bucket into its start, and gives their sum.
#[inline]
pub(crate) fn counts_to_starts(counts: &mut [u32]) -> u32 {
    let mut total = 0;
    for count in counts {
        total += std::mem::replace(count, total);
    }
    total
}

/// The next place in a bucket. Once all are taken, each start has become an end.
#[inline(always)]
pub(crate) fn take_place(next: &mut u32) -> usize {
    *next += 1;
    *next as usize - 1
}

/// Visits the keys four at a time, since a loop this short is bound by its branches.
#[inline(always)]
pub(crate) fn for_each_key(keys: &mut [u32], mut visit: impl FnMut(&mut u32)) {
    let (fours, rest) = keys.as_chunks_mut::<4>();
    for four in fours {
        let mut copy = *four;
        copy.iter_mut().for_each(&mut visit);
        *four = copy;
    }
    rest.iter_mut().for_each(visit);
}
