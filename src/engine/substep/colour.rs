//! Deals contacts into batches in which no body appears twice.

use bumpalo::Bump;
use bumpalo::collections::Vec as ArenaVec;

use super::batch::Batch;
use super::flock::push;
use crate::simd::MAX_WIDTH;

/// Has `fill` write each of `contacts`, by its number, into a lane of a batch. A contact with an
/// obstacle names its body twice.
///
/// Each takes the lowest colour that neither body has, and each colour fills one batch at a time.
/// `taken` holds the bodies' colours, and starts and ends as zeros.
#[inline(always)]
pub(super) fn deal<S: Default>(
    contacts: &[[u32; 2]],
    taken: &mut [u32],
    batches: &mut Vec<Batch<S>>,
    arena: &Bump,
    mut fill: impl FnMut(usize, &mut Batch<S>, usize),
) {
    // By colour: its batch times the width, plus its next lane.
    let mut cursors = bumpalo::vec![in arena; 0_usize; u32::BITS as usize];
    let (mut used, mut crowded) = (0, ArenaVec::new_in(arena));
    let mut place = inlined(
        #[inline(always)]
        |contact: usize, cursor: &mut usize| {
            if cursor.is_multiple_of(MAX_WIDTH) {
                if used == batches.len() {
                    push(batches, Batch::default());
                }
                (*cursor, used) = (used * MAX_WIDTH, used + 1);
            }
            let (batch, lane) = (&mut batches[*cursor / MAX_WIDTH], *cursor % MAX_WIDTH);
            (*cursor, batch.len) = (*cursor + 1, lane + 1);
            fill(contact, batch, lane);
        },
    );
    for (contact, &[a, b]) in contacts.iter().enumerate() {
        let (of_a, of_b) = (taken[a as usize], taken[b as usize]);
        let free = !(of_a | of_b);
        if free == 0 {
            crowded.push(contact);
            continue;
        }
        let lowest = free & free.wrapping_neg();
        (taken[a as usize], taken[b as usize]) = (of_a | lowest, of_b | lowest);
        place(contact, &mut cursors[free.trailing_zeros() as usize]);
    }
    clear(taken, contacts);

    // Past the bits of a word, a body counts its colours instead, which never runs out.
    cursors.clear();
    for &contact in &crowded {
        let [a, b] = contacts[contact].map(|row| row as usize);
        let colour = taken[a].max(taken[b]);
        (taken[a], taken[b]) = (colour + 1, colour + 1);
        cursors.resize(cursors.len().max(colour as usize + 1), 0);
        place(contact, &mut cursors[colour as usize]);
    }
    if !crowded.is_empty() {
        clear(taken, contacts);
    }
    batches.truncate(used);
}

/// A closure takes an attribute only as an argument.
fn inlined<F>(closure: F) -> F {
    closure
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

/// Repeats the last of `len` lanes in the rest.
pub(super) fn pad<T: Copy>(column: &mut [T; MAX_WIDTH], len: usize) {
    if len < MAX_WIDTH {
        let last = column[len - 1];
        column[len..].fill(last);
    }
}
