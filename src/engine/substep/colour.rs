//! Deals contacts into batches in which no body appears twice.

use bumpalo::Bump;
use bumpalo::collections::Vec as ArenaVec;

use super::batch::Batch;
use super::flock::{Rows, resize};
use crate::simd::MAX_WIDTH;

/// Sizes `batches` for `contacts`, and returns the place of each: its batch times the width, plus
/// its lane. A contact with an obstacle names its body twice.
pub(super) fn deal<'a, S: Clone + Default>(
    contacts: &[[u32; 2]],
    rows: &mut Rows<'_>,
    batches: &mut Vec<Batch<S>>,
    arena: &'a Bump,
) -> &'a [u32] {
    let places = colour(contacts, rows.colours, arena);
    let colours = places.iter().max().map_or(0, |&last| last as usize + 1);
    let cursors = arena.alloc_slice_fill_copy(colours, 0_u32);
    places
        .iter()
        .for_each(|&colour| cursors[colour as usize] += 1);
    resize(
        batches,
        cursors
            .iter()
            .map(|&count| (count as usize).div_ceil(MAX_WIDTH))
            .sum(),
    );
    let mut next = 0;
    for cursor in &mut *cursors {
        let count = std::mem::replace(cursor, (next * MAX_WIDTH) as u32) as usize;
        for dealt in (0..count).step_by(MAX_WIDTH) {
            batches[next].len = MAX_WIDTH.min(count - dealt);
            next += 1;
        }
    }
    for place in &mut *places {
        let cursor = &mut cursors[*place as usize];
        (*place, *cursor) = (*cursor, *cursor + 1);
    }
    places
}

/// Gives each contact the lowest colour that neither body has. `taken` starts and ends as zeros.
fn colour<'a>(contacts: &[[u32; 2]], taken: &mut [u32], arena: &'a Bump) -> &'a mut [u32] {
    let clear = |taken: &mut [u32]| {
        contacts
            .as_flattened()
            .iter()
            .for_each(|&row| taken[row as usize] = 0)
    };
    let mut crowded = ArenaVec::new_in(arena);
    let colours = arena.alloc_slice_fill_with(contacts.len(), |contact| {
        let [a, b] = contacts[contact].map(|row| row as usize);
        let (of_a, of_b) = (taken[a], taken[b]);
        let free = !(of_a | of_b);
        let lowest = free & free.wrapping_neg();
        (taken[a], taken[b]) = (of_a | lowest, of_b | lowest);
        if free == 0 {
            crowded.push(contact);
        }
        free.trailing_zeros()
    });
    clear(taken);
    // Past the bits of a word, a body counts its colours instead, which never runs out.
    for &contact in &crowded {
        let [a, b] = contacts[contact].map(|row| row as usize);
        let extra = taken[a].max(taken[b]);
        (taken[a], taken[b], colours[contact]) = (extra + 1, extra + 1, u32::BITS + extra);
    }
    if !crowded.is_empty() {
        clear(taken);
    }
    colours
}

/// Repeats the last of `len` lanes in the rest.
pub(super) fn pad<T: Copy>(column: &mut [T; MAX_WIDTH], len: usize) {
    if len < MAX_WIDTH {
        let last = column[len - 1];
        column[len..].fill(last);
    }
}
