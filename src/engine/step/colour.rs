//! Graph colouring: groups contacts or links into batches in which no body appears twice.

use std::hint::select_unpredictable;

use crate::invariant::invariant;
use bumpalo::Bump;

use crate::simd::MAX_WIDTH;

/// One field of each member of a batch.
pub(crate) type PerLane<T> = [T; MAX_WIDTH];

/// The contacts of a batch, by their numbers. Lanes past `len` repeat the last.
pub(crate) struct Members<'a> {
    pub(crate) contacts: &'a [u32; MAX_WIDTH],
    pub(crate) len: usize,
}

/// Each colour fills one batch at a time, so that the batches keep to the order of `contacts`.
/// A contact with an obstacle names its body twice. `taken` starts and ends as zeros.
pub(crate) fn batch_contacts<'a>(
    contacts: &[[u32; 2]],
    taken: &mut [u32],
    arena: &'a Bump,
) -> impl ExactSizeIterator<Item = Members<'a>> + use<'a> {
    invariant!(
        contacts
            .as_flattened()
            .iter()
            .all(|&row| taken[row as usize] == 0)
    );
    let colours = arena.alloc_slice_fill_copy(contacts.len(), 0);
    let count = colour(contacts, taken, colours);
    // By colour: its batch times the width, plus its next lane.
    let cursors = arena.alloc_slice_fill_copy(count, 0_usize);
    let lanes = arena.alloc_slice_fill_copy(contacts.len() + count * MAX_WIDTH, 0);
    // Each colour gives way to a lane. Filling those here would make each turn wait for the last.
    let mut end = 0;
    for colour in &mut *colours {
        let cursor = &mut cursors[*colour as usize];
        let full = cursor.is_multiple_of(MAX_WIDTH);
        let lane = select_unpredictable(full, end, *cursor);
        end += usize::from(full) * MAX_WIDTH;
        (*colour, *cursor) = (lane as u32, lane + 1);
    }
    for (contact, &lane) in (0..).zip(&*colours) {
        lanes[lane as usize] = contact;
    }
    let batches = lanes[..end].as_chunks_mut::<MAX_WIDTH>().0;
    let lens = arena.alloc_slice_fill_copy(batches.len(), MAX_WIDTH);
    for cursor in cursors.iter().filter(|cursor| *cursor % MAX_WIDTH > 0) {
        let (batch, len) = (cursor / MAX_WIDTH, cursor % MAX_WIDTH);
        let last = batches[batch][len - 1];
        batches[batch][len..].fill(last);
        lens[batch] = len;
    }
    batches
        .iter()
        .zip(lens)
        .map(|(contacts, &mut len)| Members { contacts, len })
}

/// Gives each contact the lowest colour that neither of its bodies has. Returns a bound on them.
fn colour(contacts: &[[u32; 2]], taken: &mut [u32], colours: &mut [u32]) -> usize {
    let mut used = 0;
    for (&[a, b], colour) in contacts.iter().zip(&mut *colours) {
        let (of_a, of_b) = (taken[a as usize], taken[b as usize]);
        let free = !(of_a | of_b);
        let lowest = free & free.wrapping_neg();
        (taken[a as usize], taken[b as usize]) = (of_a | lowest, of_b | lowest);
        *colour = free.trailing_zeros();
        used |= lowest;
    }
    clear(taken, contacts);
    let mut count = used.count_ones();
    if count == u32::BITS {
        // Past the bits of a word, a body counts its colours instead, which never runs out.
        let crowded = contacts
            .iter()
            .zip(colours)
            .filter(|(_, colour)| **colour == u32::BITS);
        for (&[a, b], colour) in crowded {
            let extra = taken[a as usize].max(taken[b as usize]);
            (taken[a as usize], taken[b as usize]) = (extra + 1, extra + 1);
            *colour += extra;
            count = count.max(*colour + 1);
        }
        clear(taken, contacts);
    }
    count as usize
}

fn clear(taken: &mut [u32], contacts: &[[u32; 2]]) {
    if contacts.len() > taken.len() / 8 {
        taken.fill(0);
    } else {
        contacts
            .as_flattened()
            .iter()
            .for_each(|&row| taken[row as usize] = 0);
    }
}
