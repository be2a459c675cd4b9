//! The hash of a world.

use crate::engine::model::Digest;
use crate::engine::space::Space;
use crate::engine::store::State;

/// The bodies whose keys are kept at once.
const RUN: usize = 256;

/// A digest of every bit of every body, shape and link, and of which bodies are asleep. Those of each kind are
/// summed, each keyed by its handle, so they can be read in the order that they are stored.
pub(crate) fn hash<S: Space>(
    State {
        bodies,
        level,
        links,
        ..
    }: &State<S>,
) -> u64 {
    // More than a body has fields.
    let (mut sums, mut keys, mut digest) = ([[0; 4]; 32], [0; RUN], Digest::default());
    for (first, ids) in (0..).step_by(RUN).zip(bodies.columns.id.chunks(RUN)) {
        for ((slot, id), key) in (first..).zip(ids).zip(&mut keys) {
            let mut own = Digest::default();
            own.add(2 * id.index() as u64 + u64::from(bodies.is_asleep(slot)));
            *key = own.finish() | 1;
        }
        bodies.columns.weigh(first, &keys[..ids.len()], &mut sums);
    }
    sums.as_flattened().iter().for_each(|&sum| digest.add(sum));
    let of_links = links
        .links
        .iter()
        .map(|(id, link)| Digest::of_link(*id, link));
    digest.add(level.digest);
    digest.add(of_links.fold(0, u64::wrapping_add));
    digest.finish()
}
