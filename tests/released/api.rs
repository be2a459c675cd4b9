// Every use that the API of marbles 0.2.0 allows. Written by scripts/record-release.sh.
// Features: 3d cli default ffi formats gpu lab mint profile serde view
#![allow(warnings)]

const _: () = {
    { use marbles::broad as _; }
    { fn pin<const D: usize>() -> marbles::broad::Boxes<D> { <marbles::broad::Boxes<D>>::new() } }
    { fn pin<'this, const D: usize>(a0: &'this mut marbles::broad::Boxes<D>, a1: impl std::iter::IntoIterator<Item = ([f32; D], [f32; D]), IntoIter: std::clone::Clone>, a2: f32) -> std::result::Result<(), marbles::broad::Error> { <marbles::broad::Boxes<D>>::set_boxes(a0, a1, a2) } }
    { fn pin<'this, const D: usize>(a0: &'this mut marbles::broad::Boxes<D>, a1: impl std::iter::IntoIterator<Item = ([f32; D], f32), IntoIter: std::clone::Clone>, a2: f32) -> std::result::Result<(), marbles::broad::Error> { <marbles::broad::Boxes<D>>::set_circles(a0, a1, a2) } }
    { fn pin<'this, const D: usize>(a0: &'this marbles::broad::Boxes<D>) -> marbles::broad::BoxesRef<'this, D> { <marbles::broad::Boxes<D>>::view(a0) } }
    { fn pin<'this, const D: usize>(a0: &'this marbles::broad::Boxes<D>) -> usize { <marbles::broad::Boxes<D>>::len(a0) } }
    { fn pin<'this, const D: usize>(a0: &'this marbles::broad::Boxes<D>) -> bool { <marbles::broad::Boxes<D>>::is_empty(a0) } }
    { fn pin<'this, const D: usize>(a0: &'this marbles::broad::Boxes<D>, a1: usize) -> &'this [f32] { <marbles::broad::Boxes<D>>::min(a0, a1) } }
    { fn pin<'this, const D: usize>(a0: &'this marbles::broad::Boxes<D>, a1: usize) -> &'this [f32] { <marbles::broad::Boxes<D>>::max(a0, a1) } }
    { fn pin<'this, const D: usize>(a0: &'this marbles::broad::Boxes<D>, a1: usize) -> ([f32; D], [f32; D]) { <marbles::broad::Boxes<D>>::get(a0, a1) } }
    { fn pin<const D: usize>(it: marbles::broad::Boxes<D>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::default::Default { it } }
    { fn pin<'a, const D: usize>(a0: [&'a [f32]; D], a1: [&'a [f32]; D]) -> std::result::Result<marbles::broad::BoxesRef<'a, D>, marbles::broad::Error> { <marbles::broad::BoxesRef<'a, D>>::new(a0, a1) } }
    { fn pin<'a, 'this, const D: usize>(a0: &'this marbles::broad::BoxesRef<'a, D>) -> usize { <marbles::broad::BoxesRef<'a, D>>::len(a0) } }
    { fn pin<'a, 'this, const D: usize>(a0: &'this marbles::broad::BoxesRef<'a, D>) -> bool { <marbles::broad::BoxesRef<'a, D>>::is_empty(a0) } }
    { fn pin<'a, 'this, const D: usize>(a0: &'this marbles::broad::BoxesRef<'a, D>, a1: usize) -> &'a [f32] { <marbles::broad::BoxesRef<'a, D>>::min(a0, a1) } }
    { fn pin<'a, 'this, const D: usize>(a0: &'this marbles::broad::BoxesRef<'a, D>, a1: usize) -> &'a [f32] { <marbles::broad::BoxesRef<'a, D>>::max(a0, a1) } }
    { fn pin<'a, 'this, const D: usize>(a0: &'this marbles::broad::BoxesRef<'a, D>, a1: usize) -> ([f32; D], [f32; D]) { <marbles::broad::BoxesRef<'a, D>>::get(a0, a1) } }
    { fn pin<'a, 'this, const D: usize>(a0: &'this marbles::broad::BoxesRef<'a, D>) -> impl Send + Sync + Unpin + std::iter::ExactSizeIterator<Item = ([f32; D], [f32; D])> + std::clone::Clone + use<'a, D> { <marbles::broad::BoxesRef<'a, D>>::iter(a0) } }
    { fn pin<'a, const D: usize>(it: marbles::broad::BoxesRef<'a, D>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug { it } }
    { const _: usize = marbles::broad::MAX_BODIES; }
    { fn pin<const D: usize>(a0: std::boxed::Box<dyn marbles::broad::BroadPhase<D>>) -> marbles::broad::CircleFinder<D> { <marbles::broad::CircleFinder<D>>::new(a0) } }
    { fn pin<'this, const D: usize>(a0: &'this mut marbles::broad::CircleFinder<D>, a1: impl std::iter::IntoIterator<Item = ([f32; D], f32), IntoIter: std::clone::Clone>, a2: f32, a3: &mut marbles::broad::Pairs) -> std::result::Result<marbles::broad::CircleStats, marbles::broad::Error> { <marbles::broad::CircleFinder<D>>::find_pairs(a0, a1, a2, a3) } }
    { fn pin<const D: usize>(it: marbles::broad::CircleFinder<D>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::default::Default { it } }
    { fn pin(it: &marbles::broad::CircleStats) { match it { marbles::broad::CircleStats { broad: field, .. } => { let _: *const marbles::broad::Stats = field; } _ => {} } } }
    { fn pin(it: &marbles::broad::CircleStats) { match it { marbles::broad::CircleStats { box_pairs: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin(it: marbles::broad::CircleStats) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug { it } }
    { fn pin(it: &marbles::broad::Error) { match it { marbles::broad::Error::InvalidRow { row: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin(it: &marbles::broad::Error) { match it { marbles::broad::Error::InvalidRow { fault: field, .. } => { let _: *const marbles::broad::Fault = field; } _ => {} } } }
    { fn pin() -> marbles::broad::Error { marbles::broad::Error::InvalidRow { row: panic!(), fault: panic!() } } }
    { fn pin() -> marbles::broad::Error { marbles::broad::Error::UnequalColumns } }
    { fn pin() -> marbles::broad::Error { marbles::broad::Error::InvalidTolerance } }
    { fn pin(it: &marbles::broad::Error) { match it { marbles::broad::Error::TooManyPairs { limit: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin() -> marbles::broad::Error { marbles::broad::Error::TooManyPairs { limit: panic!() } } }
    { fn pin(it: &marbles::broad::Error) { match it { marbles::broad::Error::TooManyBodies { limit: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin() -> marbles::broad::Error { marbles::broad::Error::TooManyBodies { limit: panic!() } } }
    { fn pin(it: &marbles::broad::Error) { match it { marbles::broad::Error::InvalidPair { pair: field, .. } => { let _: *const [u32; 2] = field; } _ => {} } } }
    { fn pin(it: &marbles::broad::Error) { match it { marbles::broad::Error::InvalidPair { rows: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin() -> marbles::broad::Error { marbles::broad::Error::InvalidPair { pair: panic!(), rows: panic!() } } }
    { fn pin() -> marbles::broad::Error { marbles::broad::Error::InvalidCell } }
    { fn pin(it: &marbles::broad::Error) { match it { marbles::broad::Error::TooManyImages { limit: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin() -> marbles::broad::Error { marbles::broad::Error::TooManyImages { limit: panic!() } } }
    { fn pin(it: marbles::Error) -> impl std::convert::From<marbles::broad::Error> { it } }
    { fn pin() -> marbles::broad::Fault { marbles::broad::Fault::NotFinite } }
    { assert!(marbles::broad::Fault::NotFinite as isize == 0); }
    { fn pin() -> marbles::broad::Fault { marbles::broad::Fault::NegativeRadius } }
    { assert!(marbles::broad::Fault::NegativeRadius as isize == 1); }
    { fn pin() -> marbles::broad::Fault { marbles::broad::Fault::Inverted } }
    { assert!(marbles::broad::Fault::Inverted as isize == 2); }
    { fn pin() -> marbles::broad::Fault { marbles::broad::Fault::TooFar } }
    { assert!(marbles::broad::Fault::TooFar as isize == 3); }
    { fn pin(it: marbles::broad::Fault) { match it { marbles::broad::Fault::NotFinite { .. } | marbles::broad::Fault::NegativeRadius { .. } | marbles::broad::Fault::Inverted { .. } | marbles::broad::Fault::TooFar { .. } | _ => {} } } }
    { fn pin(it: marbles::broad::Fault) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::fmt::Display { it } }
    { fn pin<'this, const D: usize, T: marbles::broad::BroadPhase<D>>(a0: &'this mut T, a1: marbles::broad::BoxesRef<'_, D>, a2: &mut marbles::broad::Pairs) -> std::result::Result<marbles::broad::Stats, marbles::broad::Error> { <T as marbles::broad::BroadPhase<D>>::find_pairs(a0, a1, a2) } }
    { fn pin<'this, const D: usize, T: marbles::broad::BroadPhase<D>>(a0: &'this T) -> std::vec::Vec<marbles::broad::Tile<D>> { <T as marbles::broad::BroadPhase<D>>::tiles(a0) } }
    { fn pin<const D: usize>(_: &dyn marbles::broad::BroadPhase<D>) {  } }
    { fn pin<const D: usize, T: marbles::broad::BroadPhase<D>>(it: T) -> impl std::marker::Send { it } }
    { fn pin<const D: usize, T: marbles::broad::BroadPhase<D>>(it: T) -> impl std::marker::Sync { it } }
    { struct Own; impl<const D: usize> marbles::broad::BroadPhase<D> for Own { fn find_pairs(self: &mut Self, _: marbles::broad::BoxesRef<'_, D>, _: &mut marbles::broad::Pairs) -> std::result::Result<marbles::broad::Stats, marbles::broad::Error> { panic!() } } }
    { struct Own; impl<const D: usize> marbles::broad::BroadPhase<D> for Own { fn find_pairs(self: &mut Self, _: marbles::broad::BoxesRef<'_, D>, _: &mut marbles::broad::Pairs) -> std::result::Result<marbles::broad::Stats, marbles::broad::Error> { panic!() } fn tiles(self: &Self) -> std::vec::Vec<marbles::broad::Tile<D>> { panic!() } } }
    { fn pin<const D: usize>(it: marbles::broad::TiledSweep<D>) -> impl marbles::broad::BroadPhase<D> { it } }
    { fn pin<const D: usize>(it: &marbles::broad::Tile<D>) { match it { marbles::broad::Tile { min: field, .. } => { let _: *const [f32; D] = field; } _ => {} } } }
    { fn pin<const D: usize>(it: &marbles::broad::Tile<D>) { match it { marbles::broad::Tile { max: field, .. } => { let _: *const [f32; D] = field; } _ => {} } } }
    { fn pin<const D: usize>(it: &marbles::broad::Tile<D>) { match it { marbles::broad::Tile { axis: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin<const D: usize>(it: marbles::broad::Tile<D>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq { it } }
    { fn pin<const D: usize>() -> marbles::broad::Cell<D> { const { <marbles::broad::Cell<D>>::OPEN } } }
    { fn pin<const D: usize>(a0: [[f64; D]; D], a1: [bool; D]) -> std::result::Result<marbles::broad::Cell<D>, marbles::broad::Error> { <marbles::broad::Cell<D>>::new(a0, a1) } }
    { fn pin<const D: usize>(a0: [f64; D]) -> std::result::Result<marbles::broad::Cell<D>, marbles::broad::Error> { <marbles::broad::Cell<D>>::upright(a0) } }
    { fn pin<const D: usize>(it: marbles::broad::Cell<D>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq { it } }
    { fn pin<const D: usize>(it: &marbles::broad::Neighbour<D>) { match it { marbles::broad::Neighbour { i: field, .. } => { let _: *const u32 = field; } _ => {} } } }
    { fn pin<const D: usize>(it: &marbles::broad::Neighbour<D>) { match it { marbles::broad::Neighbour { j: field, .. } => { let _: *const u32 = field; } _ => {} } } }
    { fn pin<const D: usize>(it: &marbles::broad::Neighbour<D>) { match it { marbles::broad::Neighbour { shift: field, .. } => { let _: *const [i32; D] = field; } _ => {} } } }
    { fn pin<const D: usize>() -> marbles::broad::Neighbour<D> { marbles::broad::Neighbour { i: panic!(), j: panic!(), shift: panic!() } } }
    { fn pin<const D: usize>(it: marbles::broad::Neighbour<D>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord + std::hash::Hash { it } }
    { fn pin<const D: usize>(a0: std::boxed::Box<dyn marbles::broad::BroadPhase<D>>) -> marbles::broad::NeighbourFinder<D> { <marbles::broad::NeighbourFinder<D>>::new(a0) } }
    { fn pin<const D: usize>(a0: marbles::broad::NeighbourFinder<D>, a1: usize) -> marbles::broad::NeighbourFinder<D> { <marbles::broad::NeighbourFinder<D>>::with_pair_limit(a0, a1) } }
    { fn pin<const D: usize>(a0: marbles::broad::NeighbourFinder<D>, a1: marbles::SimdLevel) -> marbles::broad::NeighbourFinder<D> { <marbles::broad::NeighbourFinder<D>>::with_simd(a0, a1) } }
    { fn pin<'this, const D: usize, T: std::convert::Into<f64>>(a0: &'this mut marbles::broad::NeighbourFinder<D>, a1: impl std::iter::IntoIterator<Item = ([T; D], T)>, a2: f64, a3: &marbles::broad::Cell<D>) -> std::result::Result<marbles::broad::Neighbours<'this, D>, marbles::broad::Error> { <marbles::broad::NeighbourFinder<D>>::find::<T>(a0, a1, a2, a3) } }
    { fn pin<'this, const D: usize, T: std::convert::Into<f64>>(a0: &'this mut marbles::broad::NeighbourFinder<D>, a1: impl std::iter::IntoIterator<Item = ([T; D], T)>, a2: impl std::iter::IntoIterator<Item = ([T; D], T)>, a3: f64, a4: &marbles::broad::Cell<D>) -> std::result::Result<marbles::broad::Neighbours<'this, D>, marbles::broad::Error> { <marbles::broad::NeighbourFinder<D>>::find_between::<T>(a0, a1, a2, a3, a4) } }
    { fn pin<'this, const D: usize, T: std::convert::Into<f64>>(a0: &'this mut marbles::broad::NeighbourFinder<D>, a1: impl std::iter::IntoIterator<Item = ([T; D], [T; D])>, a2: f64, a3: &marbles::broad::Cell<D>) -> std::result::Result<marbles::broad::Neighbours<'this, D>, marbles::broad::Error> { <marbles::broad::NeighbourFinder<D>>::find_boxes::<T>(a0, a1, a2, a3) } }
    { fn pin<'this, const D: usize, T: std::convert::Into<f64>>(a0: &'this mut marbles::broad::NeighbourFinder<D>, a1: impl std::iter::IntoIterator<Item = ([T; D], [T; D])>, a2: impl std::iter::IntoIterator<Item = ([T; D], [T; D])>, a3: f64, a4: &marbles::broad::Cell<D>) -> std::result::Result<marbles::broad::Neighbours<'this, D>, marbles::broad::Error> { <marbles::broad::NeighbourFinder<D>>::find_boxes_between::<T>(a0, a1, a2, a3, a4) } }
    { fn pin<const D: usize>(it: marbles::broad::NeighbourFinder<D>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::default::Default { it } }
    { fn pin<'a, const D: usize>(it: &marbles::broad::Neighbours<'a, D>) { match it { marbles::broad::Neighbours { stats: field, .. } => { let _: *const marbles::broad::Stats = field; } _ => {} } } }
    { fn pin<'a, const D: usize>(it: &marbles::broad::Neighbours<'a, D>) { match it { marbles::broad::Neighbours { box_pairs: field, .. } => { let _: *const std::option::Option<usize> = field; } _ => {} } } }
    { fn pin<'this, const D: usize>(a0: &'this marbles::broad::Neighbours<'_, D>) -> impl Send + Sync + Unpin + std::iter::ExactSizeIterator<Item = marbles::broad::Neighbour<D>> { <marbles::broad::Neighbours<'_, D>>::pairs(a0) } }
    { fn pin<const D: usize>(a0: marbles::broad::Neighbours<'_, D>) -> std::vec::Vec<[u32; 2]> { <marbles::broad::Neighbours<'_, D>>::into_rows(a0) } }
    { fn pin<'this, const D: usize>(a0: &'this mut marbles::broad::Neighbours<'_, D>) { <marbles::broad::Neighbours<'_, D>>::sort(a0) } }
    { fn pin<'this, const D: usize>(a0: &'this marbles::broad::Neighbours<'_, D>) -> impl Send + Sync + Unpin + std::iter::ExactSizeIterator<Item = [f64; D]> { <marbles::broad::Neighbours<'_, D>>::vectors(a0) } }
    { fn pin<'this, const D: usize>(a0: &'this marbles::broad::Neighbours<'_, D>) -> impl Send + Sync + Unpin + std::iter::ExactSizeIterator<Item = f64> { <marbles::broad::Neighbours<'_, D>>::distances(a0) } }
    { fn pin<'a, const D: usize>(it: marbles::broad::Neighbours<'a, D>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe { it } }
    { fn pin() -> usize { const { <marbles::broad::Pairs>::DEFAULT_LIMIT } } }
    { fn pin() -> marbles::broad::Pairs { <marbles::broad::Pairs>::new() } }
    { fn pin(a0: usize) -> marbles::broad::Pairs { <marbles::broad::Pairs>::with_limit(a0) } }
    { fn pin<'this>(a0: &'this marbles::broad::Pairs) -> usize { <marbles::broad::Pairs>::limit(a0) } }
    { fn pin<'this>(a0: &'this marbles::broad::Pairs) -> &'this [[u32; 2]] { <marbles::broad::Pairs>::as_slice(a0) } }
    { fn pin<'this>(a0: &'this marbles::broad::Pairs) -> usize { <marbles::broad::Pairs>::len(a0) } }
    { fn pin<'this>(a0: &'this marbles::broad::Pairs) -> bool { <marbles::broad::Pairs>::is_empty(a0) } }
    { fn pin<'this>(a0: &'this mut marbles::broad::Pairs) { <marbles::broad::Pairs>::sort(a0) } }
    { fn pin<'this>(a0: &'this mut marbles::broad::Pairs) { <marbles::broad::Pairs>::clear(a0) } }
    { fn pin<'this>(a0: &'this mut marbles::broad::Pairs, a1: u32, a2: u32) -> std::result::Result<(), marbles::broad::Error> { <marbles::broad::Pairs>::push(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this mut marbles::broad::Pairs, a1: impl std::ops::FnMut([u32; 2]) -> bool) { <marbles::broad::Pairs>::retain(a0, a1) } }
    { fn pin(it: marbles::broad::Pairs) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default { it } }
    { fn pin(it: &marbles::broad::Stats) { match it { marbles::broad::Stats { tests: field, .. } => { let _: *const u64 = field; } _ => {} } } }
    { fn pin(it: &marbles::broad::Stats) { match it { marbles::broad::Stats { axis: field, .. } => { let _: *const std::option::Option<usize> = field; } _ => {} } } }
    { fn pin(it: &marbles::broad::Stats) { match it { marbles::broad::Stats { serial: field, .. } => { let _: *const std::time::Duration = field; } _ => {} } } }
    { fn pin(it: &marbles::broad::Stats) { match it { marbles::broad::Stats { reused: field, .. } => { let _: *const std::option::Option<bool> = field; } _ => {} } } }
    { fn pin<'this>(a0: &'this marbles::broad::Stats) -> impl Send + Sync + Unpin + std::iter::Iterator<Item = (&'static str, std::time::Duration)> + use<> { <marbles::broad::Stats>::phases(a0) } }
    { fn pin<'this>(a0: &'this marbles::broad::Stats) -> f64 { <marbles::broad::Stats>::serial_share(a0) } }
    { fn pin<'this>(a0: &'this mut marbles::broad::Stats, a1: &'static str, a2: std::time::Duration) { <marbles::broad::Stats>::add_phase(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this mut marbles::broad::Stats, a1: &'static str, a2: std::time::Duration) { <marbles::broad::Stats>::add_serial_phase(a0, a1, a2) } }
    { fn pin(it: marbles::broad::Stats) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default { it } }
    { fn pin() -> marbles::broad::Strategy { marbles::broad::Strategy::Brute } }
    { assert!(marbles::broad::Strategy::Brute as isize == 0); }
    { fn pin() -> marbles::broad::Strategy { marbles::broad::Strategy::BruteSimd } }
    { assert!(marbles::broad::Strategy::BruteSimd as isize == 1); }
    { fn pin() -> marbles::broad::Strategy { marbles::broad::Strategy::SweepScalar } }
    { assert!(marbles::broad::Strategy::SweepScalar as isize == 2); }
    { fn pin() -> marbles::broad::Strategy { marbles::broad::Strategy::Sweep } }
    { assert!(marbles::broad::Strategy::Sweep as isize == 3); }
    { fn pin() -> marbles::broad::Strategy { marbles::broad::Strategy::SweepIncremental } }
    { assert!(marbles::broad::Strategy::SweepIncremental as isize == 4); }
    { fn pin() -> marbles::broad::Strategy { marbles::broad::Strategy::Grid } }
    { assert!(marbles::broad::Strategy::Grid as isize == 5); }
    { fn pin() -> marbles::broad::Strategy { marbles::broad::Strategy::Bvh } }
    { assert!(marbles::broad::Strategy::Bvh as isize == 6); }
    { fn pin() -> marbles::broad::Strategy { marbles::broad::Strategy::TiledSweep } }
    { assert!(marbles::broad::Strategy::TiledSweep as isize == 7); }
    { fn pin() -> &'static [marbles::broad::Strategy] { const { <marbles::broad::Strategy>::ALL } } }
    { fn pin(a0: marbles::broad::Strategy) -> &'static str { <marbles::broad::Strategy>::name(a0) } }
    { fn pin(a0: marbles::broad::Strategy) -> &'static str { <marbles::broad::Strategy>::description(a0) } }
    { fn pin<const D: usize>(a0: marbles::broad::Strategy) -> std::boxed::Box<dyn marbles::broad::BroadPhase<D>> { <marbles::broad::Strategy>::build::<D>(a0) } }
    { fn pin<const D: usize>(a0: marbles::broad::Strategy, a1: marbles::SimdLevel) -> std::boxed::Box<dyn marbles::broad::BroadPhase<D>> { <marbles::broad::Strategy>::build_at::<D>(a0, a1) } }
    { fn pin(it: marbles::broad::Strategy) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + std::hash::Hash + std::fmt::Display + std::str::FromStr<Err = std::string::String> { it } }
    { fn pin<const D: usize>() -> marbles::broad::TiledSweep<D> { <marbles::broad::TiledSweep<D>>::new() } }
    { fn pin<const D: usize>(a0: marbles::SimdLevel) -> marbles::broad::TiledSweep<D> { <marbles::broad::TiledSweep<D>>::with_simd(a0) } }
    { fn pin<'this, const D: usize>(a0: &'this mut marbles::broad::TiledSweep<D>, a1: marbles::broad::BoxesRef<'_, D>, a2: marbles::broad::BoxesRef<'_, D>, a3: &mut marbles::broad::Pairs) -> std::result::Result<marbles::broad::Stats, marbles::broad::Error> { <marbles::broad::TiledSweep<D>>::find_pairs_between(a0, a1, a2, a3) } }
    { fn pin<const D: usize>(it: marbles::broad::TiledSweep<D>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::default::Default + marbles::broad::BroadPhase<D> { it } }
    { use marbles::generic as _; }
    { fn pin(it: &marbles::generic::Anchor<marbles::generic::D2>) { match it { marbles::generic::Anchor::Body { 0: field, .. } => { let _: *const marbles::BodyId = field; } _ => {} } } }
    { fn pin() -> marbles::generic::Anchor<marbles::generic::D2> { marbles::generic::Anchor::Body(panic!()) } }
    { fn pin(it: &marbles::generic::Anchor<marbles::generic::D2>) { match it { marbles::generic::Anchor::Point { 0: field, .. } => { let _: *const marbles::Vec2 = field; } _ => {} } } }
    { fn pin() -> marbles::generic::Anchor<marbles::generic::D2> { marbles::generic::Anchor::Point(panic!()) } }
    { fn pin(it: marbles::generic::Anchor<marbles::generic::D2>) { match it { marbles::generic::Anchor::Body { .. } | marbles::generic::Anchor::Point { .. } | _ => {} } } }
    { fn pin<S>(it: marbles::generic::Anchor<marbles::generic::D2>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D2>) { match it { marbles::generic::Body { position: field, .. } => { let _: *const marbles::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D2>) { match it { marbles::generic::Body { velocity: field, .. } => { let _: *const marbles::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D2>) { match it { marbles::generic::Body { angle: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D2>) { match it { marbles::generic::Body { spin: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D2>) { match it { marbles::generic::Body { radius: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D2>) { match it { marbles::generic::Body { mass: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D2>) { match it { marbles::generic::Body { restitution: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D2>) { match it { marbles::generic::Body { friction: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D2>) { match it { marbles::generic::Body { kind: field, .. } => { let _: *const marbles::Kind = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D2>) { match it { marbles::generic::Body { layers: field, .. } => { let _: *const u32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D2>) { match it { marbles::generic::Body { mask: field, .. } => { let _: *const u32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D2>) { match it { marbles::generic::Body { sensor: field, .. } => { let _: *const bool = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D2>) { match it { marbles::generic::Body { user: field, .. } => { let _: *const u64 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D2>) { match it { marbles::generic::Body { restitution_rule: field, .. } => { let _: *const marbles::Combine = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D2>) { match it { marbles::generic::Body { friction_rule: field, .. } => { let _: *const marbles::Combine = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D2>) { match it { marbles::generic::Body { event_mask: field, .. } => { let _: *const u32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D2>) { match it { marbles::generic::Body { linear_damping: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D2>) { match it { marbles::generic::Body { angular_damping: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D2>) { match it { marbles::generic::Body { gravity_scale: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D2>) { match it { marbles::generic::Body { steady_force: field, .. } => { let _: *const marbles::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D2>) { match it { marbles::generic::Body { max_speed: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D2>) { match it { marbles::generic::Body { fixed_rotation: field, .. } => { let _: *const bool = field; } _ => {} } } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D2>, a1: f32) -> marbles::generic::Body<marbles::generic::D2> { <marbles::generic::Body<marbles::generic::D2>>::with_spin(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D2>, a1: f32) -> marbles::generic::Body<marbles::generic::D2> { <marbles::generic::Body<marbles::generic::D2>>::with_mass(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D2>, a1: f32) -> marbles::generic::Body<marbles::generic::D2> { <marbles::generic::Body<marbles::generic::D2>>::with_restitution(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D2>, a1: f32) -> marbles::generic::Body<marbles::generic::D2> { <marbles::generic::Body<marbles::generic::D2>>::with_friction(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D2>, a1: marbles::Kind) -> marbles::generic::Body<marbles::generic::D2> { <marbles::generic::Body<marbles::generic::D2>>::with_kind(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D2>, a1: bool) -> marbles::generic::Body<marbles::generic::D2> { <marbles::generic::Body<marbles::generic::D2>>::with_sensor(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D2>, a1: u64) -> marbles::generic::Body<marbles::generic::D2> { <marbles::generic::Body<marbles::generic::D2>>::with_user(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D2>, a1: marbles::Combine) -> marbles::generic::Body<marbles::generic::D2> { <marbles::generic::Body<marbles::generic::D2>>::with_restitution_rule(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D2>, a1: marbles::Combine) -> marbles::generic::Body<marbles::generic::D2> { <marbles::generic::Body<marbles::generic::D2>>::with_friction_rule(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D2>, a1: u32) -> marbles::generic::Body<marbles::generic::D2> { <marbles::generic::Body<marbles::generic::D2>>::with_event_mask(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D2>, a1: f32) -> marbles::generic::Body<marbles::generic::D2> { <marbles::generic::Body<marbles::generic::D2>>::with_linear_damping(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D2>, a1: f32) -> marbles::generic::Body<marbles::generic::D2> { <marbles::generic::Body<marbles::generic::D2>>::with_angular_damping(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D2>, a1: f32) -> marbles::generic::Body<marbles::generic::D2> { <marbles::generic::Body<marbles::generic::D2>>::with_gravity_scale(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D2>, a1: f32) -> marbles::generic::Body<marbles::generic::D2> { <marbles::generic::Body<marbles::generic::D2>>::with_max_speed(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D2>, a1: bool) -> marbles::generic::Body<marbles::generic::D2> { <marbles::generic::Body<marbles::generic::D2>>::with_fixed_rotation(a0, a1) } }
    { fn pin(a0: impl std::convert::Into<marbles::Vec2>, a1: f32) -> marbles::generic::Body<marbles::generic::D2> { <marbles::generic::Body<marbles::generic::D2>>::new(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D2>, a1: impl std::convert::Into<marbles::Vec2>) -> marbles::generic::Body<marbles::generic::D2> { <marbles::generic::Body<marbles::generic::D2>>::with_velocity(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D2>, a1: impl std::convert::Into<marbles::Vec2>) -> marbles::generic::Body<marbles::generic::D2> { <marbles::generic::Body<marbles::generic::D2>>::with_steady_force(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D2>, a1: f32) -> marbles::generic::Body<marbles::generic::D2> { <marbles::generic::Body<marbles::generic::D2>>::with_density(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D2>, a1: u32, a2: u32) -> marbles::generic::Body<marbles::generic::D2> { <marbles::generic::Body<marbles::generic::D2>>::with_layers(a0, a1, a2) } }
    { fn pin<S>(it: marbles::generic::Body<marbles::generic::D2>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it } }
    { fn pin(it: &marbles::generic::Character<marbles::generic::D2>) { match it { marbles::generic::Character { position: field, .. } => { let _: *const marbles::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Character<marbles::generic::D2>) { match it { marbles::generic::Character { velocity: field, .. } => { let _: *const marbles::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Character<marbles::generic::D2>) { match it { marbles::generic::Character { radius: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Character<marbles::generic::D2>) { match it { marbles::generic::Character { max_slope: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Character<marbles::generic::D2>) { match it { marbles::generic::Character { snap: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Character<marbles::generic::D2>) { match it { marbles::generic::Character { filter: field, .. } => { let _: *const marbles::Filter = field; } _ => {} } } }
    { fn pin(a0: impl std::convert::Into<marbles::Vec2>, a1: f32) -> marbles::generic::Character<marbles::generic::D2> { <marbles::generic::Character<marbles::generic::D2>>::new(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::generic::Character<marbles::generic::D2>) -> std::option::Option<marbles::generic::Hit<marbles::generic::D2>> { <marbles::generic::Character<marbles::generic::D2>>::ground(a0) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::Character<marbles::generic::D2>, a1: &marbles::generic::World<marbles::generic::D2>, a2: f32) -> std::result::Result<(), marbles::Error> { <marbles::generic::Character<marbles::generic::D2>>::step(a0, a1, a2) } }
    { fn pin<S>(it: marbles::generic::Character<marbles::generic::D2>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it } }
    { fn pin(it: marbles::generic::Character<marbles::generic::D2>) -> impl std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq { it } }
    { fn pin(it: &marbles::generic::ContactEvent<marbles::generic::D2>) { match it { marbles::generic::ContactEvent { phase: field, .. } => { let _: *const marbles::Phase = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::ContactEvent<marbles::generic::D2>) { match it { marbles::generic::ContactEvent { body: field, .. } => { let _: *const marbles::BodyId = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::ContactEvent<marbles::generic::D2>) { match it { marbles::generic::ContactEvent { other: field, .. } => { let _: *const marbles::Target = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::ContactEvent<marbles::generic::D2>) { match it { marbles::generic::ContactEvent { point: field, .. } => { let _: *const marbles::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::ContactEvent<marbles::generic::D2>) { match it { marbles::generic::ContactEvent { normal: field, .. } => { let _: *const marbles::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::ContactEvent<marbles::generic::D2>) { match it { marbles::generic::ContactEvent { impulse: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::ContactEvent<marbles::generic::D2>) { match it { marbles::generic::ContactEvent { sensor: field, .. } => { let _: *const bool = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::ContactEvent<marbles::generic::D2>) { match it { marbles::generic::ContactEvent { body_user: field, .. } => { let _: *const u64 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::ContactEvent<marbles::generic::D2>) { match it { marbles::generic::ContactEvent { other_user: field, .. } => { let _: *const u64 = field; } _ => {} } } }
    { fn pin<S>(it: marbles::generic::ContactEvent<marbles::generic::D2>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it } }
    { fn pin(it: marbles::generic::ContactEvent<marbles::generic::D2>) -> impl std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq { it } }
    { fn pin(it: &marbles::generic::Hit<marbles::generic::D2>) { match it { marbles::generic::Hit { target: field, .. } => { let _: *const marbles::Target = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Hit<marbles::generic::D2>) { match it { marbles::generic::Hit { time: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Hit<marbles::generic::D2>) { match it { marbles::generic::Hit { point: field, .. } => { let _: *const marbles::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Hit<marbles::generic::D2>) { match it { marbles::generic::Hit { normal: field, .. } => { let _: *const marbles::Vec2 = field; } _ => {} } } }
    { fn pin<S>(it: marbles::generic::Hit<marbles::generic::D2>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it } }
    { fn pin(it: marbles::generic::Hit<marbles::generic::D2>) -> impl std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq { it } }
    { fn pin(it: &marbles::generic::Link<marbles::generic::D2>) { match it { marbles::generic::Link { a: field, .. } => { let _: *const marbles::BodyId = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Link<marbles::generic::D2>) { match it { marbles::generic::Link { b: field, .. } => { let _: *const marbles::generic::Anchor<marbles::generic::D2> = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Link<marbles::generic::D2>) { match it { marbles::generic::Link { kind: field, .. } => { let _: *const marbles::LinkKind = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Link<marbles::generic::D2>) { match it { marbles::generic::Link { length: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Link<marbles::generic::D2>) { match it { marbles::generic::Link { frequency: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Link<marbles::generic::D2>) { match it { marbles::generic::Link { damping_ratio: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Link<marbles::generic::D2>) { match it { marbles::generic::Link { breaking_force: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Link<marbles::generic::D2>) { match it { marbles::generic::Link { user: field, .. } => { let _: *const u64 = field; } _ => {} } } }
    { fn pin(a0: marbles::generic::Link<marbles::generic::D2>, a1: marbles::LinkKind) -> marbles::generic::Link<marbles::generic::D2> { <marbles::generic::Link<marbles::generic::D2>>::with_kind(a0, a1) } }
    { fn pin(a0: marbles::generic::Link<marbles::generic::D2>, a1: f32) -> marbles::generic::Link<marbles::generic::D2> { <marbles::generic::Link<marbles::generic::D2>>::with_length(a0, a1) } }
    { fn pin(a0: marbles::generic::Link<marbles::generic::D2>, a1: f32) -> marbles::generic::Link<marbles::generic::D2> { <marbles::generic::Link<marbles::generic::D2>>::with_frequency(a0, a1) } }
    { fn pin(a0: marbles::generic::Link<marbles::generic::D2>, a1: f32) -> marbles::generic::Link<marbles::generic::D2> { <marbles::generic::Link<marbles::generic::D2>>::with_damping_ratio(a0, a1) } }
    { fn pin(a0: marbles::generic::Link<marbles::generic::D2>, a1: f32) -> marbles::generic::Link<marbles::generic::D2> { <marbles::generic::Link<marbles::generic::D2>>::with_breaking_force(a0, a1) } }
    { fn pin(a0: marbles::generic::Link<marbles::generic::D2>, a1: u64) -> marbles::generic::Link<marbles::generic::D2> { <marbles::generic::Link<marbles::generic::D2>>::with_user(a0, a1) } }
    { fn pin(a0: marbles::BodyId, a1: impl std::convert::Into<marbles::generic::Anchor<marbles::generic::D2>>, a2: f32) -> marbles::generic::Link<marbles::generic::D2> { <marbles::generic::Link<marbles::generic::D2>>::rod(a0, a1, a2) } }
    { fn pin(a0: marbles::BodyId, a1: impl std::convert::Into<marbles::generic::Anchor<marbles::generic::D2>>, a2: f32) -> marbles::generic::Link<marbles::generic::D2> { <marbles::generic::Link<marbles::generic::D2>>::rope(a0, a1, a2) } }
    { fn pin(a0: marbles::BodyId, a1: impl std::convert::Into<marbles::generic::Anchor<marbles::generic::D2>>, a2: f32) -> marbles::generic::Link<marbles::generic::D2> { <marbles::generic::Link<marbles::generic::D2>>::spring(a0, a1, a2) } }
    { fn pin<S>(it: marbles::generic::Link<marbles::generic::D2>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it } }
    { fn pin(it: &marbles::generic::Settings<marbles::generic::D2>) { match it { marbles::generic::Settings { gravity: field, .. } => { let _: *const marbles::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Settings<marbles::generic::D2>) { match it { marbles::generic::Settings { solver: field, .. } => { let _: *const marbles::Solver = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Settings<marbles::generic::D2>) { match it { marbles::generic::Settings { substeps: field, .. } => { let _: *const u32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Settings<marbles::generic::D2>) { match it { marbles::generic::Settings { iterations: field, .. } => { let _: *const u32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Settings<marbles::generic::D2>) { match it { marbles::generic::Settings { sleep: field, .. } => { let _: *const bool = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Settings<marbles::generic::D2>) { match it { marbles::generic::Settings { bounce_threshold: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Settings<marbles::generic::D2>) { match it { marbles::generic::Settings { continuous: field, .. } => { let _: *const bool = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Settings<marbles::generic::D2>) { match it { marbles::generic::Settings { linear_damping: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Settings<marbles::generic::D2>) { match it { marbles::generic::Settings { angular_damping: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Settings<marbles::generic::D2>) { match it { marbles::generic::Settings { correction: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Settings<marbles::generic::D2>) { match it { marbles::generic::Settings { slop: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Settings<marbles::generic::D2>) { match it { marbles::generic::Settings { pair_limit: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Settings<marbles::generic::D2>) { match it { marbles::generic::Settings { event_layers: field, .. } => { let _: *const u32 = field; } _ => {} } } }
    { fn pin(a0: marbles::generic::Settings<marbles::generic::D2>, a1: marbles::Solver) -> marbles::generic::Settings<marbles::generic::D2> { <marbles::generic::Settings<marbles::generic::D2>>::with_solver(a0, a1) } }
    { fn pin(a0: marbles::generic::Settings<marbles::generic::D2>, a1: u32) -> marbles::generic::Settings<marbles::generic::D2> { <marbles::generic::Settings<marbles::generic::D2>>::with_substeps(a0, a1) } }
    { fn pin(a0: marbles::generic::Settings<marbles::generic::D2>, a1: u32) -> marbles::generic::Settings<marbles::generic::D2> { <marbles::generic::Settings<marbles::generic::D2>>::with_iterations(a0, a1) } }
    { fn pin(a0: marbles::generic::Settings<marbles::generic::D2>, a1: bool) -> marbles::generic::Settings<marbles::generic::D2> { <marbles::generic::Settings<marbles::generic::D2>>::with_sleep(a0, a1) } }
    { fn pin(a0: marbles::generic::Settings<marbles::generic::D2>, a1: f32) -> marbles::generic::Settings<marbles::generic::D2> { <marbles::generic::Settings<marbles::generic::D2>>::with_bounce_threshold(a0, a1) } }
    { fn pin(a0: marbles::generic::Settings<marbles::generic::D2>, a1: bool) -> marbles::generic::Settings<marbles::generic::D2> { <marbles::generic::Settings<marbles::generic::D2>>::with_continuous(a0, a1) } }
    { fn pin(a0: marbles::generic::Settings<marbles::generic::D2>, a1: f32) -> marbles::generic::Settings<marbles::generic::D2> { <marbles::generic::Settings<marbles::generic::D2>>::with_linear_damping(a0, a1) } }
    { fn pin(a0: marbles::generic::Settings<marbles::generic::D2>, a1: f32) -> marbles::generic::Settings<marbles::generic::D2> { <marbles::generic::Settings<marbles::generic::D2>>::with_angular_damping(a0, a1) } }
    { fn pin(a0: marbles::generic::Settings<marbles::generic::D2>, a1: f32) -> marbles::generic::Settings<marbles::generic::D2> { <marbles::generic::Settings<marbles::generic::D2>>::with_correction(a0, a1) } }
    { fn pin(a0: marbles::generic::Settings<marbles::generic::D2>, a1: f32) -> marbles::generic::Settings<marbles::generic::D2> { <marbles::generic::Settings<marbles::generic::D2>>::with_slop(a0, a1) } }
    { fn pin(a0: marbles::generic::Settings<marbles::generic::D2>, a1: usize) -> marbles::generic::Settings<marbles::generic::D2> { <marbles::generic::Settings<marbles::generic::D2>>::with_pair_limit(a0, a1) } }
    { fn pin(a0: marbles::generic::Settings<marbles::generic::D2>, a1: u32) -> marbles::generic::Settings<marbles::generic::D2> { <marbles::generic::Settings<marbles::generic::D2>>::with_event_layers(a0, a1) } }
    { fn pin(a0: marbles::generic::Settings<marbles::generic::D2>, a1: impl std::convert::Into<marbles::Vec2>) -> marbles::generic::Settings<marbles::generic::D2> { <marbles::generic::Settings<marbles::generic::D2>>::with_gravity(a0, a1) } }
    { fn pin<S>(it: marbles::generic::Settings<marbles::generic::D2>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it } }
    { fn pin(it: &marbles::generic::Shape<marbles::generic::D2>) { match it { marbles::generic::Shape { outline: field, .. } => { let _: *const marbles::Outline = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Shape<marbles::generic::D2>) { match it { marbles::generic::Shape { restitution: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Shape<marbles::generic::D2>) { match it { marbles::generic::Shape { friction: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Shape<marbles::generic::D2>) { match it { marbles::generic::Shape { layers: field, .. } => { let _: *const u32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Shape<marbles::generic::D2>) { match it { marbles::generic::Shape { mask: field, .. } => { let _: *const u32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Shape<marbles::generic::D2>) { match it { marbles::generic::Shape { user: field, .. } => { let _: *const u64 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Shape<marbles::generic::D2>) { match it { marbles::generic::Shape { restitution_rule: field, .. } => { let _: *const marbles::Combine = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Shape<marbles::generic::D2>) { match it { marbles::generic::Shape { friction_rule: field, .. } => { let _: *const marbles::Combine = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Shape<marbles::generic::D2>) { match it { marbles::generic::Shape { event_mask: field, .. } => { let _: *const u32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Shape<marbles::generic::D2>) { match it { marbles::generic::Shape { pivot: field, .. } => { let _: *const marbles::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Shape<marbles::generic::D2>) { match it { marbles::generic::Shape { angle: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Shape<marbles::generic::D2>) { match it { marbles::generic::Shape { offset: field, .. } => { let _: *const marbles::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Shape<marbles::generic::D2>) { match it { marbles::generic::Shape { velocity: field, .. } => { let _: *const marbles::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Shape<marbles::generic::D2>) { match it { marbles::generic::Shape { spin: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Shape<marbles::generic::D2>) { match it { marbles::generic::Shape { surface_speed: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Shape<marbles::generic::D2>) { match it { marbles::generic::Shape { one_sided: field, .. } => { let _: *const bool = field; } _ => {} } } }
    { fn pin(a0: marbles::generic::Shape<marbles::generic::D2>, a1: f32) -> marbles::generic::Shape<marbles::generic::D2> { <marbles::generic::Shape<marbles::generic::D2>>::with_restitution(a0, a1) } }
    { fn pin(a0: marbles::generic::Shape<marbles::generic::D2>, a1: f32) -> marbles::generic::Shape<marbles::generic::D2> { <marbles::generic::Shape<marbles::generic::D2>>::with_friction(a0, a1) } }
    { fn pin(a0: marbles::generic::Shape<marbles::generic::D2>, a1: u64) -> marbles::generic::Shape<marbles::generic::D2> { <marbles::generic::Shape<marbles::generic::D2>>::with_user(a0, a1) } }
    { fn pin(a0: marbles::generic::Shape<marbles::generic::D2>, a1: marbles::Combine) -> marbles::generic::Shape<marbles::generic::D2> { <marbles::generic::Shape<marbles::generic::D2>>::with_restitution_rule(a0, a1) } }
    { fn pin(a0: marbles::generic::Shape<marbles::generic::D2>, a1: marbles::Combine) -> marbles::generic::Shape<marbles::generic::D2> { <marbles::generic::Shape<marbles::generic::D2>>::with_friction_rule(a0, a1) } }
    { fn pin(a0: marbles::generic::Shape<marbles::generic::D2>, a1: u32) -> marbles::generic::Shape<marbles::generic::D2> { <marbles::generic::Shape<marbles::generic::D2>>::with_event_mask(a0, a1) } }
    { fn pin(a0: marbles::generic::Shape<marbles::generic::D2>, a1: f32) -> marbles::generic::Shape<marbles::generic::D2> { <marbles::generic::Shape<marbles::generic::D2>>::with_spin(a0, a1) } }
    { fn pin(a0: marbles::generic::Shape<marbles::generic::D2>, a1: f32) -> marbles::generic::Shape<marbles::generic::D2> { <marbles::generic::Shape<marbles::generic::D2>>::with_surface_speed(a0, a1) } }
    { fn pin(a0: marbles::generic::Shape<marbles::generic::D2>, a1: bool) -> marbles::generic::Shape<marbles::generic::D2> { <marbles::generic::Shape<marbles::generic::D2>>::with_one_sided(a0, a1) } }
    { fn pin(a0: f32) -> marbles::generic::Shape<marbles::generic::D2> { <marbles::generic::Shape<marbles::generic::D2>>::floor(a0) } }
    { fn pin(a0: impl std::convert::Into<marbles::Vec2>, a1: impl std::convert::Into<marbles::Vec2>) -> marbles::generic::Shape<marbles::generic::D2> { <marbles::generic::Shape<marbles::generic::D2>>::container(a0, a1) } }
    { fn pin(a0: marbles::generic::Shape<marbles::generic::D2>, a1: u32, a2: u32) -> marbles::generic::Shape<marbles::generic::D2> { <marbles::generic::Shape<marbles::generic::D2>>::with_layers(a0, a1, a2) } }
    { fn pin(a0: marbles::generic::Shape<marbles::generic::D2>, a1: impl std::convert::Into<marbles::Vec2>) -> marbles::generic::Shape<marbles::generic::D2> { <marbles::generic::Shape<marbles::generic::D2>>::with_pivot(a0, a1) } }
    { fn pin(a0: marbles::generic::Shape<marbles::generic::D2>, a1: impl std::convert::Into<marbles::Vec2>) -> marbles::generic::Shape<marbles::generic::D2> { <marbles::generic::Shape<marbles::generic::D2>>::with_velocity(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::generic::Shape<marbles::generic::D2>, a1: impl std::convert::Into<marbles::Vec2>) -> marbles::Vec2 { <marbles::generic::Shape<marbles::generic::D2>>::place(a0, a1) } }
    { fn pin(a0: impl std::convert::Into<marbles::geometry::Vec2>, a1: impl std::convert::Into<marbles::geometry::Vec2>) -> marbles::generic::Shape<marbles::generic::D2> { <marbles::generic::Shape<marbles::generic::D2>>::segment(a0, a1) } }
    { fn pin(a0: impl std::iter::IntoIterator<Item: std::convert::Into<marbles::geometry::Vec2>>) -> marbles::generic::Shape<marbles::generic::D2> { <marbles::generic::Shape<marbles::generic::D2>>::chain(a0) } }
    { fn pin(a0: impl std::iter::IntoIterator<Item: std::convert::Into<marbles::geometry::Vec2>>) -> marbles::generic::Shape<marbles::generic::D2> { <marbles::generic::Shape<marbles::generic::D2>>::polygon(a0) } }
    { fn pin<S>(it: marbles::generic::Shape<marbles::generic::D2>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it } }
    { fn pin(it: &marbles::generic::Slide<marbles::generic::D2>) { match it { marbles::generic::Slide { position: field, .. } => { let _: *const marbles::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Slide<marbles::generic::D2>) { match it { marbles::generic::Slide { motion: field, .. } => { let _: *const marbles::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Slide<marbles::generic::D2>) { match it { marbles::generic::Slide { hits: field, .. } => { let _: *const std::vec::Vec<marbles::generic::Hit<marbles::generic::D2>> = field; } _ => {} } } }
    { fn pin<S>(it: marbles::generic::Slide<marbles::generic::D2>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it } }
    { fn pin(it: marbles::generic::Slide<marbles::generic::D2>) -> impl std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq { it } }
    { fn pin() -> [u8; 8] { const { <marbles::generic::Snapshot<marbles::generic::D2>>::MAGIC } } }
    { fn pin<'this>(a0: &'this marbles::generic::Snapshot<marbles::generic::D2>) -> std::vec::Vec<u8> { <marbles::generic::Snapshot<marbles::generic::D2>>::to_bytes(a0) } }
    { fn pin(a0: &[u8]) -> std::result::Result<marbles::generic::Snapshot<marbles::generic::D2>, marbles::Error> { <marbles::generic::Snapshot<marbles::generic::D2>>::from_bytes(a0) } }
    { fn pin<S>(it: marbles::generic::Snapshot<marbles::generic::D2>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it } }
    { fn pin(it: marbles::generic::Snapshot<marbles::generic::D2>) -> impl std::clone::Clone + std::fmt::Debug { it } }
    { fn pin(a0: marbles::generic::Settings<marbles::generic::D2>) -> std::result::Result<marbles::generic::World<marbles::generic::D2>, marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::new(a0) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D2>, a1: marbles::generic::Settings<marbles::generic::D2>) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::set_settings(a0, a1) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D2>, a1: marbles::generic::Body<marbles::generic::D2>) -> std::result::Result<marbles::BodyId, marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::add(a0, a1) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D2>, a1: marbles::BodyId) -> std::result::Result<marbles::generic::Body<marbles::generic::D2>, marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::remove(a0, a1) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D2>, a1: marbles::BodyId, a2: marbles::generic::Body<marbles::generic::D2>) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::set_body(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D2>, a1: marbles::BodyId, a2: impl std::convert::Into<marbles::Vec2>) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::set_position(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D2>, a1: marbles::BodyId, a2: f32) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::set_radius(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D2>, a1: marbles::BodyId) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::wake(a0, a1) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D2>, a1: marbles::generic::Shape<marbles::generic::D2>) -> std::result::Result<marbles::ShapeId, marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::add_shape(a0, a1) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D2>, a1: marbles::ShapeId) -> std::result::Result<marbles::generic::Shape<marbles::generic::D2>, marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::remove_shape(a0, a1) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D2>, a1: marbles::ShapeId, a2: marbles::generic::Shape<marbles::generic::D2>) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::set_shape(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D2>, a1: marbles::ShapeId, a2: impl std::convert::Into<marbles::Vec2>, a3: f32) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::set_shape_velocity(a0, a1, a2, a3) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D2>, a1: marbles::ShapeId, a2: impl std::convert::Into<marbles::Vec2>, a3: f32) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::move_shape_to(a0, a1, a2, a3) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D2>, a1: marbles::generic::Link<marbles::generic::D2>) -> std::result::Result<marbles::LinkId, marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::add_link(a0, a1) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D2>, a1: marbles::LinkId, a2: marbles::generic::Link<marbles::generic::D2>) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::set_link(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D2>, a1: marbles::LinkId) -> std::result::Result<marbles::generic::Link<marbles::generic::D2>, marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::remove_link(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>, a1: marbles::LinkId) -> std::result::Result<marbles::generic::Link<marbles::generic::D2>, marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::link(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>, a1: marbles::LinkId) -> std::result::Result<f32, marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::link_force(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>) -> impl Send + Sync + Unpin + std::iter::Iterator<Item = (marbles::LinkId, marbles::generic::Link<marbles::generic::D2>)> { <marbles::generic::World<marbles::generic::D2>>::links(a0) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>) -> &'this [(marbles::LinkId, marbles::generic::Link<marbles::generic::D2>)] { <marbles::generic::World<marbles::generic::D2>>::broken_links(a0) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D2>, a1: marbles::BodyId, a2: impl std::convert::Into<marbles::Vec2>) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::set_velocity(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D2>, a1: marbles::BodyId, a2: impl std::convert::Into<marbles::Vec2>) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::apply_impulse(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D2>, a1: marbles::BodyId, a2: impl std::convert::Into<marbles::Vec2>) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::apply_force(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D2>, a1: marbles::BodyId, a2: f32) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::set_spin(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D2>, a1: marbles::BodyId, a2: f32) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::apply_torque(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D2>, a1: &[marbles::Vec2]) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::apply_forces(a0, a1) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D2>, a1: &[marbles::Vec2]) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::set_velocities(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>, a1: marbles::generic::Ray<marbles::generic::D2>, a2: marbles::Filter) -> std::result::Result<std::option::Option<marbles::generic::Hit<marbles::generic::D2>>, marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::cast_ray(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>, a1: impl std::convert::Into<marbles::Vec2>, a2: marbles::Filter) -> std::result::Result<std::vec::Vec<marbles::Target>, marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::overlap_point(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>, a1: marbles::generic::Aabb<marbles::generic::D2>, a2: marbles::Filter) -> std::result::Result<std::vec::Vec<marbles::Target>, marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::overlap_box(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>, a1: marbles::generic::Aabb<marbles::generic::D2>, a2: marbles::Filter, a3: &mut std::vec::Vec<marbles::Target>) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::overlap_box_into(a0, a1, a2, a3) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>, a1: marbles::BodyId) -> std::result::Result<std::vec::Vec<marbles::generic::Hit<marbles::generic::D2>>, marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::contacts(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>, a1: marbles::generic::Ball<marbles::generic::D2>, a2: impl std::convert::Into<marbles::Vec2>, a3: f32, a4: marbles::Filter) -> std::result::Result<marbles::generic::Slide<marbles::generic::D2>, marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::move_and_slide(a0, a1, a2, a3, a4) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>, a1: marbles::generic::Ball<marbles::generic::D2>, a2: impl std::convert::Into<marbles::Vec2>, a3: marbles::Filter) -> std::result::Result<std::option::Option<marbles::generic::Hit<marbles::generic::D2>>, marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::cast_circle(a0, a1, a2, a3) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>, a1: marbles::generic::Ball<marbles::generic::D2>, a2: marbles::Filter) -> std::result::Result<std::vec::Vec<marbles::Target>, marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::overlap_circle(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>, a1: marbles::generic::Ball<marbles::generic::D2>, a2: marbles::Filter, a3: &mut std::vec::Vec<marbles::Target>) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::overlap_circle_into(a0, a1, a2, a3) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>) -> marbles::Circles<'this> { <marbles::generic::World<marbles::generic::D2>>::circles(a0) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>) -> usize { <marbles::generic::World<marbles::generic::D2>>::len(a0) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>) -> bool { <marbles::generic::World<marbles::generic::D2>>::is_empty(a0) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>) -> usize { <marbles::generic::World<marbles::generic::D2>>::awake_count(a0) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>, a1: marbles::BodyId) -> std::result::Result<marbles::generic::Body<marbles::generic::D2>, marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::body(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>, a1: marbles::BodyId) -> std::result::Result<bool, marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::is_asleep(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>) -> impl Send + Sync + Unpin + std::iter::Iterator<Item = (marbles::BodyId, marbles::generic::Body<marbles::generic::D2>)> { <marbles::generic::World<marbles::generic::D2>>::bodies(a0) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>) -> std::vec::Vec<marbles::BodyId> { <marbles::generic::World<marbles::generic::D2>>::ids_as_added(a0) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>, a1: marbles::ShapeId) -> std::result::Result<&'this marbles::generic::Shape<marbles::generic::D2>, marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::shape(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>) -> impl Send + Sync + Unpin + std::iter::Iterator<Item = (marbles::ShapeId, &'this marbles::generic::Shape<marbles::generic::D2>)> { <marbles::generic::World<marbles::generic::D2>>::shapes(a0) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>) -> f64 { <marbles::generic::World<marbles::generic::D2>>::kinetic_energy(a0) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>) -> u64 { <marbles::generic::World<marbles::generic::D2>>::hash(a0) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D2>, a1: f32) -> std::result::Result<marbles::StepReport, marbles::Error> { <marbles::generic::World<marbles::generic::D2>>::step(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>) -> u64 { <marbles::generic::World<marbles::generic::D2>>::steps(a0) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>) -> std::option::Option<f32> { <marbles::generic::World<marbles::generic::D2>>::last_dt(a0) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>) -> &'this marbles::generic::Settings<marbles::generic::D2> { <marbles::generic::World<marbles::generic::D2>>::settings(a0) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>) -> std::option::Option<marbles::broad::Strategy> { <marbles::generic::World<marbles::generic::D2>>::strategy(a0) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D2>, a1: marbles::broad::Strategy) { <marbles::generic::World<marbles::generic::D2>>::set_strategy(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>) -> &'this (dyn marbles::broad::BroadPhase<2> + 'static) { <marbles::generic::World<marbles::generic::D2>>::broad_phase(a0) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D2>, a1: std::boxed::Box<(dyn marbles::broad::BroadPhase<2> + 'static)>) { <marbles::generic::World<marbles::generic::D2>>::set_broad_phase(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>) -> marbles::SimdLevel { <marbles::generic::World<marbles::generic::D2>>::simd(a0) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D2>, a1: marbles::SimdLevel) { <marbles::generic::World<marbles::generic::D2>>::set_simd(a0, a1) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D2>, a1: bool) { <marbles::generic::World<marbles::generic::D2>>::set_events(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>) -> &'this [marbles::generic::ContactEvent<marbles::generic::D2>] { <marbles::generic::World<marbles::generic::D2>>::events(a0) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>) -> marbles::generic::Snapshot<marbles::generic::D2> { <marbles::generic::World<marbles::generic::D2>>::snapshot(a0) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D2>, a1: &mut marbles::generic::Snapshot<marbles::generic::D2>) { <marbles::generic::World<marbles::generic::D2>>::snapshot_into(a0, a1) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D2>, a1: &marbles::generic::Snapshot<marbles::generic::D2>) { <marbles::generic::World<marbles::generic::D2>>::restore(a0, a1) } }
    { fn pin<S>(it: marbles::generic::World<marbles::generic::D2>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin { it } }
    { fn pin(it: marbles::generic::World<marbles::generic::D2>) -> impl std::default::Default + std::fmt::Debug { it } }
    { fn pin(it: &marbles::generic::Aabb<marbles::generic::D2>) { match it { marbles::generic::Aabb { min: field, .. } => { let _: *const marbles::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Aabb<marbles::generic::D2>) { match it { marbles::generic::Aabb { max: field, .. } => { let _: *const marbles::Vec2 = field; } _ => {} } } }
    { fn pin() -> marbles::generic::Aabb<marbles::generic::D2> { marbles::generic::Aabb { min: panic!(), max: panic!() } } }
    { fn pin(a0: impl std::convert::Into<marbles::Vec2>, a1: impl std::convert::Into<marbles::Vec2>) -> marbles::generic::Aabb<marbles::generic::D2> { <marbles::generic::Aabb<marbles::generic::D2>>::new(a0, a1) } }
    { fn pin(a0: marbles::generic::Aabb<marbles::generic::D2>, a1: marbles::generic::Aabb<marbles::generic::D2>) -> bool { <marbles::generic::Aabb<marbles::generic::D2>>::overlaps(a0, a1) } }
    { fn pin(a0: marbles::generic::Aabb<marbles::generic::D2>, a1: marbles::generic::Aabb<marbles::generic::D2>) -> std::option::Option<marbles::generic::Aabb<marbles::generic::D2>> { <marbles::generic::Aabb<marbles::generic::D2>>::intersection(a0, a1) } }
    { fn pin(a0: marbles::generic::Aabb<marbles::generic::D2>, a1: impl std::convert::Into<marbles::Vec2>) -> marbles::Vec2 { <marbles::generic::Aabb<marbles::generic::D2>>::closest_point(a0, a1) } }
    { fn pin(a0: marbles::generic::Aabb<marbles::generic::D2>, a1: marbles::generic::Aabb<marbles::generic::D2>) -> marbles::generic::Aabb<marbles::generic::D2> { <marbles::generic::Aabb<marbles::generic::D2>>::union(a0, a1) } }
    { fn pin(a0: marbles::generic::Aabb<marbles::generic::D2>, a1: f32) -> marbles::generic::Aabb<marbles::generic::D2> { <marbles::generic::Aabb<marbles::generic::D2>>::expanded(a0, a1) } }
    { fn pin<S>(it: marbles::generic::Aabb<marbles::generic::D2>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it } }
    { fn pin(it: marbles::generic::Aabb<marbles::generic::D2>) -> impl std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq { it } }
    { fn pin(it: &marbles::generic::Ball<marbles::generic::D2>) { match it { marbles::generic::Ball { center: field, .. } => { let _: *const marbles::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Ball<marbles::generic::D2>) { match it { marbles::generic::Ball { radius: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin() -> marbles::generic::Ball<marbles::generic::D2> { marbles::generic::Ball { center: panic!(), radius: panic!() } } }
    { fn pin(a0: impl std::convert::Into<marbles::Vec2>, a1: f32) -> marbles::generic::Ball<marbles::generic::D2> { <marbles::generic::Ball<marbles::generic::D2>>::new(a0, a1) } }
    { fn pin(a0: marbles::generic::Ball<marbles::generic::D2>) -> marbles::generic::Aabb<marbles::generic::D2> { <marbles::generic::Ball<marbles::generic::D2>>::bounds(a0) } }
    { fn pin(a0: marbles::generic::Ball<marbles::generic::D2>, a1: impl std::convert::Into<marbles::geometry::Vec2>) -> marbles::geometry::Vec2 { <marbles::generic::Ball<marbles::generic::D2>>::closest_point(a0, a1) } }
    { fn pin<S>(it: marbles::generic::Ball<marbles::generic::D2>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it } }
    { fn pin(it: marbles::generic::Ball<marbles::generic::D2>) -> impl std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq { it } }
    { fn pin(it: &marbles::generic::Impact<marbles::generic::D2>) { match it { marbles::generic::Impact { time: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Impact<marbles::generic::D2>) { match it { marbles::generic::Impact { point: field, .. } => { let _: *const marbles::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Impact<marbles::generic::D2>) { match it { marbles::generic::Impact { normal: field, .. } => { let _: *const marbles::Vec2 = field; } _ => {} } } }
    { fn pin<S>(it: marbles::generic::Impact<marbles::generic::D2>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it } }
    { fn pin(it: marbles::generic::Impact<marbles::generic::D2>) -> impl std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq { it } }
    { fn pin(it: &marbles::generic::Ray<marbles::generic::D2>) { match it { marbles::generic::Ray { origin: field, .. } => { let _: *const marbles::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Ray<marbles::generic::D2>) { match it { marbles::generic::Ray { delta: field, .. } => { let _: *const marbles::Vec2 = field; } _ => {} } } }
    { fn pin() -> marbles::generic::Ray<marbles::generic::D2> { marbles::generic::Ray { origin: panic!(), delta: panic!() } } }
    { fn pin(a0: impl std::convert::Into<marbles::Vec2>, a1: impl std::convert::Into<marbles::Vec2>) -> marbles::generic::Ray<marbles::generic::D2> { <marbles::generic::Ray<marbles::generic::D2>>::new(a0, a1) } }
    { fn pin(a0: marbles::generic::Ray<marbles::generic::D2>, a1: f32) -> marbles::Vec2 { <marbles::generic::Ray<marbles::generic::D2>>::at(a0, a1) } }
    { fn pin(a0: marbles::generic::Ray<marbles::generic::D2>, a1: impl marbles::geometry::Figure) -> std::option::Option<marbles::geometry::Impact> { <marbles::generic::Ray<marbles::generic::D2>>::cast(a0, a1) } }
    { fn pin<S>(it: marbles::generic::Ray<marbles::generic::D2>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it } }
    { fn pin(it: marbles::generic::Ray<marbles::generic::D2>) -> impl std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq { it } }
    { fn pin(it: marbles::generic::D2) -> marbles::generic::D2 { it } }
    { use marbles::geometry as _; }
    { fn pin(it: marbles::geometry::Aabb) -> marbles::generic::Aabb<marbles::generic::D2> { it } }
    { fn pin(it: marbles::geometry::Circle) -> marbles::generic::Ball<marbles::generic::D2> { it } }
    { fn pin<T: marbles::geometry::Figure>(it: T) -> impl std::marker::Copy { it } }
    { fn pin(it: marbles::geometry::Vec2) -> impl marbles::geometry::Figure { it } }
    { fn pin(it: [f32; 2]) -> impl marbles::geometry::Figure { it } }
    { fn pin(it: marbles::geometry::Segment) -> impl marbles::geometry::Figure { it } }
    { fn pin(it: marbles::geometry::Aabb) -> impl marbles::geometry::Figure { it } }
    { fn pin(it: marbles::geometry::Circle) -> impl marbles::geometry::Figure { it } }
    { fn pin(it: marbles::geometry::Ray) -> impl marbles::geometry::Figure { it } }
    { fn pin(it: marbles::geometry::Impact) -> marbles::generic::Impact<marbles::generic::D2> { it } }
    { fn pin(it: marbles::geometry::Ray) -> marbles::generic::Ray<marbles::generic::D2> { it } }
    { fn pin(it: &marbles::geometry::Segment) { match it { marbles::geometry::Segment { from: field, .. } => { let _: *const marbles::geometry::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::geometry::Segment) { match it { marbles::geometry::Segment { to: field, .. } => { let _: *const marbles::geometry::Vec2 = field; } _ => {} } } }
    { fn pin() -> marbles::geometry::Segment { marbles::geometry::Segment { from: panic!(), to: panic!() } } }
    { fn pin(a0: impl std::convert::Into<marbles::geometry::Vec2>, a1: impl std::convert::Into<marbles::geometry::Vec2>) -> marbles::geometry::Segment { <marbles::geometry::Segment>::new(a0, a1) } }
    { fn pin(a0: marbles::geometry::Segment) -> marbles::geometry::Aabb { <marbles::geometry::Segment>::bounds(a0) } }
    { fn pin(a0: marbles::geometry::Segment, a1: impl std::convert::Into<marbles::geometry::Vec2>) -> marbles::geometry::Vec2 { <marbles::geometry::Segment>::closest_point(a0, a1) } }
    { fn pin(a0: marbles::geometry::Segment, a1: marbles::geometry::Segment) -> std::option::Option<marbles::geometry::Segment> { <marbles::geometry::Segment>::intersection(a0, a1) } }
    { fn pin(it: marbles::geometry::Segment) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + marbles::geometry::Figure + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq { it } }
    { fn pin(a0: impl marbles::geometry::Figure, a1: impl marbles::geometry::Figure) -> (marbles::geometry::Vec2, marbles::geometry::Vec2) { marbles::geometry::closest_points(a0, a1) } }
    { fn pin(a0: impl marbles::geometry::Figure, a1: impl marbles::geometry::Figure) -> f32 { marbles::geometry::distance(a0, a1) } }
    { fn pin(a0: impl marbles::geometry::Figure, a1: impl marbles::geometry::Figure) -> bool { marbles::geometry::intersects(a0, a1) } }
    { fn pin(a0: impl marbles::geometry::Figure, a1: impl std::convert::Into<marbles::geometry::Vec2>, a2: impl marbles::geometry::Figure) -> std::option::Option<marbles::geometry::Impact> { marbles::geometry::time_of_impact(a0, a1, a2) } }
    { fn pin(it: &marbles::geometry::Vec2) { match it { marbles::geometry::Vec2 { x: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::geometry::Vec2) { match it { marbles::geometry::Vec2 { y: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin() -> marbles::geometry::Vec2 { marbles::geometry::Vec2 { x: panic!(), y: panic!() } } }
    { assert!(std::mem::offset_of!(marbles::geometry::Vec2, x) < std::mem::offset_of!(marbles::geometry::Vec2, y)); }
    { fn pin() -> marbles::geometry::Vec2 { const { <marbles::geometry::Vec2>::ZERO } } }
    { const fn pin(a0: f32, a1: f32) -> marbles::geometry::Vec2 { <marbles::geometry::Vec2>::new(a0, a1) } }
    { fn pin(a0: marbles::geometry::Vec2, a1: marbles::geometry::Vec2) -> f32 { <marbles::geometry::Vec2>::dot(a0, a1) } }
    { fn pin(a0: marbles::geometry::Vec2) -> f32 { <marbles::geometry::Vec2>::length(a0) } }
    { fn pin(a0: marbles::geometry::Vec2) -> f32 { <marbles::geometry::Vec2>::length_squared(a0) } }
    { fn pin(a0: marbles::geometry::Vec2) -> marbles::geometry::Vec2 { <marbles::geometry::Vec2>::normalize_or_zero(a0) } }
    { fn pin(a0: marbles::geometry::Vec2, a1: marbles::geometry::Vec2, a2: f32) -> marbles::geometry::Vec2 { <marbles::geometry::Vec2>::lerp(a0, a1, a2) } }
    { fn pin(a0: marbles::geometry::Vec2) -> bool { <marbles::geometry::Vec2>::is_finite(a0) } }
    { fn pin(a0: marbles::geometry::Vec2, a1: marbles::geometry::Vec2) -> f32 { <marbles::geometry::Vec2>::cross(a0, a1) } }
    { fn pin(a0: marbles::geometry::Vec2) -> marbles::geometry::Vec2 { <marbles::geometry::Vec2>::perp(a0) } }
    { fn pin(it: marbles::generic::Anchor<marbles::generic::D2>) -> impl std::convert::From<marbles::geometry::Vec2> { it } }
    { fn pin(it: [f32; 2]) -> impl std::convert::From<marbles::geometry::Vec2> { it } }
    { fn pin(it: f32) -> impl std::ops::Mul<marbles::geometry::Vec2, Output = marbles::geometry::Vec2> { it } }
    { fn pin(it: &marbles::Outline) { match it { marbles::Outline::Floor { y: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin() -> marbles::Outline { marbles::Outline::Floor { y: panic!() } } }
    { fn pin(it: &marbles::Outline) { match it { marbles::Outline::Container { min: field, .. } => { let _: *const marbles::geometry::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::Outline) { match it { marbles::Outline::Container { max: field, .. } => { let _: *const marbles::geometry::Vec2 = field; } _ => {} } } }
    { fn pin() -> marbles::Outline { marbles::Outline::Container { min: panic!(), max: panic!() } } }
    { fn pin(it: &marbles::Outline) { match it { marbles::Outline::Chain { 0: field, .. } => { let _: *const std::vec::Vec<marbles::geometry::Vec2> = field; } _ => {} } } }
    { fn pin() -> marbles::Outline { marbles::Outline::Chain(panic!()) } }
    { fn pin(it: &marbles::Outline) { match it { marbles::Outline::Polygon { 0: field, .. } => { let _: *const std::vec::Vec<marbles::geometry::Vec2> = field; } _ => {} } } }
    { fn pin() -> marbles::Outline { marbles::Outline::Polygon(panic!()) } }
    { fn pin(it: marbles::Outline) { match it { marbles::Outline::Floor { .. } | marbles::Outline::Container { .. } | marbles::Outline::Chain { .. } | marbles::Outline::Polygon { .. } | _ => {} } } }
    { fn pin(a0: marbles::BodyId) -> usize { <marbles::BodyId>::index(a0) } }
    { fn pin(a0: marbles::BodyId) -> u64 { <marbles::BodyId>::to_bits(a0) } }
    { fn pin(a0: u64) -> marbles::BodyId { <marbles::BodyId>::from_bits(a0) } }
    { fn pin(it: marbles::generic::Anchor<marbles::generic::D2>) -> impl std::convert::From<marbles::BodyId> { it } }
    { fn pin<'a>(it: &marbles::Circles<'a>) { match it { marbles::Circles { x: field, .. } => { let _: *const &'a [f32] = field; } _ => {} } } }
    { fn pin<'a>(it: &marbles::Circles<'a>) { match it { marbles::Circles { y: field, .. } => { let _: *const &'a [f32] = field; } _ => {} } } }
    { fn pin<'a>(it: &marbles::Circles<'a>) { match it { marbles::Circles { radius: field, .. } => { let _: *const &'a [f32] = field; } _ => {} } } }
    { fn pin<'a>(it: &marbles::Circles<'a>) { match it { marbles::Circles { velocity: field, .. } => { let _: *const [&'a [f32]; 2] = field; } _ => {} } } }
    { fn pin<'a>(it: &marbles::Circles<'a>) { match it { marbles::Circles { previous: field, .. } => { let _: *const [&'a [f32]; 2] = field; } _ => {} } } }
    { fn pin<'a>(it: &marbles::Circles<'a>) { match it { marbles::Circles { user: field, .. } => { let _: *const &'a [u64] = field; } _ => {} } } }
    { fn pin<'a>(it: &marbles::Circles<'a>) { match it { marbles::Circles { ids: field, .. } => { let _: *const &'a [marbles::BodyId] = field; } _ => {} } } }
    { fn pin<'a>(it: &marbles::Circles<'a>) { match it { marbles::Circles { awake: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin<'a>(it: marbles::Circles<'a>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug { it } }
    { fn pin() -> marbles::Combine { marbles::Combine::Min } }
    { assert!(marbles::Combine::Min as isize == 0); }
    { fn pin() -> marbles::Combine { marbles::Combine::Average } }
    { assert!(marbles::Combine::Average as isize == 1); }
    { fn pin() -> marbles::Combine { marbles::Combine::Multiply } }
    { assert!(marbles::Combine::Multiply as isize == 2); }
    { fn pin() -> marbles::Combine { marbles::Combine::Max } }
    { assert!(marbles::Combine::Max as isize == 3); }
    { fn pin(it: marbles::Combine) { match it { marbles::Combine::Min { .. } | marbles::Combine::Average { .. } | marbles::Combine::Multiply { .. } | marbles::Combine::Max { .. } | _ => {} } } }
    { fn pin(a0: marbles::Combine) -> &'static str { <marbles::Combine>::name(a0) } }
    { fn pin(it: &marbles::Error) { match it { marbles::Error::InvalidValue { name: field, .. } => { let _: *const &'static str = field; } _ => {} } } }
    { fn pin(it: &marbles::Error) { match it { marbles::Error::InvalidValue { value: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::Error) { match it { marbles::Error::InvalidValue { expected: field, .. } => { let _: *const &'static str = field; } _ => {} } } }
    { fn pin(it: &marbles::Error) { match it { marbles::Error::InvalidShape { 0: field, .. } => { let _: *const &'static str = field; } _ => {} } } }
    { fn pin() -> marbles::Error { marbles::Error::InvalidShape(panic!()) } }
    { fn pin(it: &marbles::Error) { match it { marbles::Error::UnknownName { name: field, .. } => { let _: *const std::string::String = field; } _ => {} } } }
    { fn pin(it: &marbles::Error) { match it { marbles::Error::UnknownName { expected: field, .. } => { let _: *const &'static str = field; } _ => {} } } }
    { fn pin(it: &marbles::Error) { match it { marbles::Error::StaleBody { 0: field, .. } => { let _: *const marbles::BodyId = field; } _ => {} } } }
    { fn pin() -> marbles::Error { marbles::Error::StaleBody(panic!()) } }
    { fn pin(it: &marbles::Error) { match it { marbles::Error::StaleShape { 0: field, .. } => { let _: *const marbles::ShapeId = field; } _ => {} } } }
    { fn pin() -> marbles::Error { marbles::Error::StaleShape(panic!()) } }
    { fn pin(it: &marbles::Error) { match it { marbles::Error::TooFast { 0: field, .. } => { let _: *const marbles::BodyId = field; } _ => {} } } }
    { fn pin() -> marbles::Error { marbles::Error::TooFast(panic!()) } }
    { fn pin(it: &marbles::Error) { match it { marbles::Error::Limit { 0: field, .. } => { let _: *const marbles::broad::Error = field; } _ => {} } } }
    { fn pin() -> marbles::Error { marbles::Error::Limit(panic!()) } }
    { fn pin(it: &marbles::Error) { match it { marbles::Error::InvalidSnapshot { 0: field, .. } => { let _: *const std::string::String = field; } _ => {} } } }
    { fn pin() -> marbles::Error { marbles::Error::InvalidSnapshot(panic!()) } }
    { fn pin(it: &marbles::Error) { match it { marbles::Error::UnknownVertex { triangle: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin(it: &marbles::Error) { match it { marbles::Error::UnknownVertex { vertices: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin(it: &marbles::Error) { match it { marbles::Error::StaleLink { 0: field, .. } => { let _: *const marbles::LinkId = field; } _ => {} } } }
    { fn pin() -> marbles::Error { marbles::Error::StaleLink(panic!()) } }
    { fn pin(it: &marbles::Error) { match it { marbles::Error::LinkedToItself { 0: field, .. } => { let _: *const marbles::BodyId = field; } _ => {} } } }
    { fn pin() -> marbles::Error { marbles::Error::LinkedToItself(panic!()) } }
    { fn pin(it: &marbles::Error) { match it { marbles::Error::WrongLength { items: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin(it: &marbles::Error) { match it { marbles::Error::WrongLength { bodies: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin(it: &marbles::Error) { match it { marbles::Error::InvalidRow { name: field, .. } => { let _: *const &'static str = field; } _ => {} } } }
    { fn pin(it: &marbles::Error) { match it { marbles::Error::InvalidRow { row: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin(it: marbles::Error) { match it { marbles::Error::InvalidValue { .. } | marbles::Error::InvalidShape { .. } | marbles::Error::UnknownName { .. } | marbles::Error::StaleBody { .. } | marbles::Error::StaleShape { .. } | marbles::Error::TooFast { .. } | marbles::Error::Limit { .. } | marbles::Error::InvalidSnapshot { .. } | marbles::Error::UnknownVertex { .. } | marbles::Error::StaleLink { .. } | marbles::Error::LinkedToItself { .. } | marbles::Error::WrongLength { .. } | marbles::Error::InvalidRow { .. } | _ => {} } } }
    { fn pin(it: marbles::Error) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::fmt::Display + std::error::Error + std::convert::From<marbles::broad::Error> { it } }
    { fn pin(a0: marbles::Filter, a1: u32) -> marbles::Filter { <marbles::Filter>::with_mask(a0, a1) } }
    { fn pin(a0: marbles::Filter, a1: bool) -> marbles::Filter { <marbles::Filter>::with_sensors(a0, a1) } }
    { fn pin(a0: marbles::Filter, a1: marbles::BodyId) -> marbles::Filter { <marbles::Filter>::ignoring(a0, a1) } }
    { fn pin(a0: marbles::Filter, a1: marbles::ShapeId) -> marbles::Filter { <marbles::Filter>::ignoring_shape(a0, a1) } }
    { fn pin(a0: marbles::Filter) -> marbles::Filter { <marbles::Filter>::ignoring_start(a0) } }
    { fn pin(a0: marbles::Filter) -> marbles::Filter { <marbles::Filter>::ignoring_what_it_leaves(a0) } }
    { fn pin(it: marbles::Filter) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::default::Default { it } }
    { fn pin(a0: f32) -> std::result::Result<marbles::FixedStep, marbles::Error> { <marbles::FixedStep>::new(a0) } }
    { fn pin(a0: marbles::FixedStep, a1: u32) -> marbles::FixedStep { <marbles::FixedStep>::with_max_steps(a0, a1) } }
    { fn pin<'this>(a0: &'this mut marbles::FixedStep, a1: std::time::Duration) -> u32 { <marbles::FixedStep>::advance(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::FixedStep) -> f32 { <marbles::FixedStep>::dt(a0) } }
    { fn pin<'this>(a0: &'this marbles::FixedStep) -> f32 { <marbles::FixedStep>::alpha(a0) } }
    { fn pin<'this>(a0: &'this marbles::FixedStep) -> std::time::Duration { <marbles::FixedStep>::dropped(a0) } }
    { fn pin(it: marbles::FixedStep) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug { it } }
    { fn pin() -> marbles::Kind { marbles::Kind::Dynamic } }
    { assert!(marbles::Kind::Dynamic as isize == 0); }
    { fn pin() -> marbles::Kind { marbles::Kind::Static } }
    { assert!(marbles::Kind::Static as isize == 1); }
    { fn pin() -> marbles::Kind { marbles::Kind::Kinematic } }
    { assert!(marbles::Kind::Kinematic as isize == 2); }
    { fn pin() -> marbles::Kind { marbles::Kind::OneWay } }
    { assert!(marbles::Kind::OneWay as isize == 3); }
    { fn pin(it: marbles::Kind) { match it { marbles::Kind::Dynamic { .. } | marbles::Kind::Static { .. } | marbles::Kind::Kinematic { .. } | marbles::Kind::OneWay { .. } | _ => {} } } }
    { fn pin(a0: marbles::Kind) -> &'static str { <marbles::Kind>::name(a0) } }
    { fn pin(a0: marbles::LinkId) -> usize { <marbles::LinkId>::index(a0) } }
    { fn pin(a0: marbles::LinkId) -> u64 { <marbles::LinkId>::to_bits(a0) } }
    { fn pin(a0: u64) -> marbles::LinkId { <marbles::LinkId>::from_bits(a0) } }
    { fn pin() -> marbles::LinkKind { marbles::LinkKind::Rod } }
    { assert!(marbles::LinkKind::Rod as isize == 0); }
    { fn pin() -> marbles::LinkKind { marbles::LinkKind::Rope } }
    { assert!(marbles::LinkKind::Rope as isize == 1); }
    { fn pin() -> marbles::LinkKind { marbles::LinkKind::Spring } }
    { assert!(marbles::LinkKind::Spring as isize == 2); }
    { fn pin(it: marbles::LinkKind) { match it { marbles::LinkKind::Rod { .. } | marbles::LinkKind::Rope { .. } | marbles::LinkKind::Spring { .. } | _ => {} } } }
    { fn pin(a0: marbles::LinkKind) -> &'static str { <marbles::LinkKind>::name(a0) } }
    { fn pin() -> marbles::Phase { marbles::Phase::Begin } }
    { assert!(marbles::Phase::Begin as isize == 0); }
    { fn pin() -> marbles::Phase { marbles::Phase::End } }
    { assert!(marbles::Phase::End as isize == 1); }
    { fn pin(it: marbles::Phase) { match it { marbles::Phase::Begin { .. } | marbles::Phase::End { .. } | _ => {} } } }
    { fn pin(it: marbles::Phase) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::hash::Hash { it } }
    { fn pin(a0: marbles::ShapeId) -> usize { <marbles::ShapeId>::index(a0) } }
    { fn pin(a0: marbles::ShapeId) -> u64 { <marbles::ShapeId>::to_bits(a0) } }
    { fn pin(a0: u64) -> marbles::ShapeId { <marbles::ShapeId>::from_bits(a0) } }
    { fn pin() -> marbles::Solver { marbles::Solver::SinglePass } }
    { assert!(marbles::Solver::SinglePass as isize == 0); }
    { fn pin() -> marbles::Solver { marbles::Solver::Substep } }
    { assert!(marbles::Solver::Substep as isize == 1); }
    { fn pin(it: marbles::Solver) { match it { marbles::Solver::SinglePass { .. } | marbles::Solver::Substep { .. } | _ => {} } } }
    { fn pin(a0: marbles::Solver) -> &'static str { <marbles::Solver>::name(a0) } }
    { fn pin(it: &marbles::StepReport) { match it { marbles::StepReport { awake: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin(it: &marbles::StepReport) { match it { marbles::StepReport { pairs: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin(it: &marbles::StepReport) { match it { marbles::StepReport { contacts: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin(it: &marbles::StepReport) { match it { marbles::StepReport { impacts: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin(it: &marbles::StepReport) { match it { marbles::StepReport { tests: field, .. } => { let _: *const u64 = field; } _ => {} } } }
    { fn pin<'this>(a0: &'this marbles::StepReport) -> impl Send + Sync + Unpin + std::iter::Iterator<Item = (&'static str, std::time::Duration)> + use<> { <marbles::StepReport>::stages(a0) } }
    { fn pin<'this>(a0: &'this marbles::StepReport) -> std::time::Duration { <marbles::StepReport>::time(a0) } }
    { fn pin<'this>(a0: &'this marbles::StepReport) -> std::time::Duration { <marbles::StepReport>::serial_time(a0) } }
    { fn pin(it: marbles::StepReport) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default { it } }
    { fn pin(it: &marbles::Target) { match it { marbles::Target::Body { 0: field, .. } => { let _: *const marbles::BodyId = field; } _ => {} } } }
    { fn pin() -> marbles::Target { marbles::Target::Body(panic!()) } }
    { fn pin(it: &marbles::Target) { match it { marbles::Target::Shape { 0: field, .. } => { let _: *const marbles::ShapeId = field; } _ => {} } } }
    { fn pin() -> marbles::Target { marbles::Target::Shape(panic!()) } }
    { fn pin(it: marbles::Target) { match it { marbles::Target::Body { .. } | marbles::Target::Shape { .. } | _ => {} } } }
    { fn pin(a0: marbles::SimdLevel, a1: [&mut [f32]; 2], a2: [&mut [f32]; 2], a3: [&[f32]; 2], a4: marbles::geometry::Vec2, a5: f32) { marbles::integrate_columns(a0, a1, a2, a3, a4, a5) } }
    { use marbles::Vec2 as _; }
    { fn pin() -> marbles::SimdLevel { marbles::SimdLevel::Portable } }
    { assert!(marbles::SimdLevel::Portable as isize == 0); }
    { fn pin() -> marbles::SimdLevel { marbles::SimdLevel::Avx2 } }
    { assert!(marbles::SimdLevel::Avx2 as isize == 1); }
    { fn pin() -> marbles::SimdLevel { marbles::SimdLevel::Avx512 } }
    { assert!(marbles::SimdLevel::Avx512 as isize == 2); }
    { fn pin() -> marbles::SimdLevel { marbles::SimdLevel::Scalar } }
    { assert!(marbles::SimdLevel::Scalar as isize == 3); }
    { fn pin(it: marbles::SimdLevel) { match it { marbles::SimdLevel::Portable { .. } | marbles::SimdLevel::Avx2 { .. } | marbles::SimdLevel::Avx512 { .. } | marbles::SimdLevel::Scalar { .. } | _ => {} } } }
    { fn pin() -> marbles::SimdLevel { <marbles::SimdLevel>::detect() } }
    { fn pin() -> impl Send + Sync + Unpin + std::iter::Iterator<Item = marbles::SimdLevel> { <marbles::SimdLevel>::available() } }
    { fn pin(a0: marbles::SimdLevel) -> &'static str { <marbles::SimdLevel>::name(a0) } }
    { fn pin(it: marbles::SimdLevel) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::hash::Hash + std::cmp::Ord + std::cmp::PartialOrd + std::default::Default + std::fmt::Display + std::str::FromStr<Err = std::string::String> { it } }
    { fn pin(it: marbles::Body) -> marbles::generic::Body<marbles::generic::D2> { it } }
    { fn pin(it: marbles::ContactEvent) -> marbles::generic::ContactEvent<marbles::generic::D2> { it } }
    { fn pin(it: marbles::Hit) -> marbles::generic::Hit<marbles::generic::D2> { it } }
    { fn pin(it: marbles::Anchor) -> marbles::generic::Anchor<marbles::generic::D2> { it } }
    { fn pin(it: marbles::Link) -> marbles::generic::Link<marbles::generic::D2> { it } }
    { fn pin(it: marbles::Character) -> marbles::generic::Character<marbles::generic::D2> { it } }
    { fn pin(it: marbles::Settings) -> marbles::generic::Settings<marbles::generic::D2> { it } }
    { fn pin(it: marbles::Shape) -> marbles::generic::Shape<marbles::generic::D2> { it } }
    { fn pin(it: marbles::Slide) -> marbles::generic::Slide<marbles::generic::D2> { it } }
    { fn pin(it: marbles::Snapshot) -> marbles::generic::Snapshot<marbles::generic::D2> { it } }
    { fn pin(it: marbles::World) -> marbles::generic::World<marbles::generic::D2> { it } }
};

const _: () = {
    { fn pin(it: marbles::broad::Error) { match it { marbles::broad::Error::InvalidRow { .. } | marbles::broad::Error::UnequalColumns { .. } | marbles::broad::Error::InvalidTolerance { .. } | marbles::broad::Error::TooManyPairs { .. } | marbles::broad::Error::TooManyBodies { .. } | marbles::broad::Error::InvalidPair { .. } | marbles::broad::Error::InvalidCell { .. } | marbles::broad::Error::TooManyImages { .. } | _ => {} } } }
    { fn pin(it: marbles::broad::Error) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::fmt::Display + std::error::Error { it } }
    { fn pin(it: marbles::broad::Strategy) { match it { marbles::broad::Strategy::Brute { .. } | marbles::broad::Strategy::BruteSimd { .. } | marbles::broad::Strategy::SweepScalar { .. } | marbles::broad::Strategy::Sweep { .. } | marbles::broad::Strategy::SweepIncremental { .. } | marbles::broad::Strategy::Grid { .. } | marbles::broad::Strategy::Bvh { .. } | marbles::broad::Strategy::TiledSweep { .. } | _ => {} } } }
};

const _: () = {
    { fn pin(it: marbles::generic::Anchor<marbles::generic::D2>) -> impl std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::convert::From<marbles::BodyId> + std::convert::From<[f32; 2]> + std::convert::From<marbles::geometry::Vec2> { it } }
    { fn pin(it: marbles::generic::Body<marbles::generic::D2>) -> impl std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq { it } }
    { fn pin(it: marbles::generic::Link<marbles::generic::D2>) -> impl std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq { it } }
    { fn pin(it: marbles::generic::Settings<marbles::generic::D2>) -> impl std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::default::Default { it } }
    { fn pin(it: marbles::generic::Shape<marbles::generic::D2>) -> impl std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq { it } }
    { fn pin(it: marbles::Outline) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq { it } }
    { fn pin(it: marbles::BodyId) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord + std::hash::Hash { it } }
    { fn pin(it: marbles::Combine) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord + std::hash::Hash + std::fmt::Display + std::str::FromStr<Err = marbles::Error> { it } }
    { fn pin(it: marbles::Kind) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + std::hash::Hash + std::fmt::Display + std::str::FromStr<Err = marbles::Error> { it } }
    { fn pin(it: marbles::LinkId) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord + std::hash::Hash { it } }
    { fn pin(it: marbles::LinkKind) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + std::hash::Hash + std::fmt::Display + std::str::FromStr<Err = marbles::Error> { it } }
    { fn pin(it: marbles::ShapeId) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord + std::hash::Hash { it } }
    { fn pin(it: marbles::Solver) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + std::hash::Hash + std::fmt::Display + std::str::FromStr<Err = marbles::Error> { it } }
    { fn pin(it: marbles::Target) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord + std::hash::Hash { it } }
};

const _: () = {
    { fn pin(it: marbles::geometry::Vec2) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + marbles::geometry::Figure + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::convert::From<[f32; 2]> + std::ops::Add<Output = marbles::geometry::Vec2> + std::ops::Sub<Output = marbles::geometry::Vec2> + std::ops::Neg<Output = marbles::geometry::Vec2> + std::ops::Mul<f32, Output = marbles::geometry::Vec2> + std::ops::Div<f32, Output = marbles::geometry::Vec2> + std::ops::AddAssign + std::ops::SubAssign + std::ops::MulAssign<f32> { it } }
};

#[cfg(any(feature = "3d", feature = "cli", feature = "default", feature = "ffi", feature = "formats", feature = "lab", feature = "profile", feature = "view"))]
const _: () = {
    { fn pin(it: marbles::generic::Anchor<marbles::generic::D3>) -> impl std::convert::From<[f32; 3]> + std::convert::From<marbles::three::Vec3> { it } }
    { fn pin(a0: impl std::convert::Into<marbles::three::Vec3>, a1: impl std::convert::Into<marbles::three::Vec3>) -> marbles::generic::Shape<marbles::generic::D3> { <marbles::generic::Shape<marbles::generic::D3>>::plane(a0, a1) } }
    { fn pin(a0: impl std::iter::IntoIterator<Item: std::convert::Into<marbles::three::Vec3>>, a1: impl std::iter::IntoIterator<Item = [u32; 3]>) -> marbles::generic::Shape<marbles::generic::D3> { <marbles::generic::Shape<marbles::generic::D3>>::mesh(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>, a1: marbles::generic::Ball<marbles::generic::D3>, a2: impl std::convert::Into<marbles::three::Vec3>, a3: marbles::Filter) -> std::result::Result<std::option::Option<marbles::generic::Hit<marbles::generic::D3>>, marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::cast_sphere(a0, a1, a2, a3) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>, a1: marbles::generic::Ball<marbles::generic::D3>, a2: marbles::Filter) -> std::result::Result<std::vec::Vec<marbles::Target>, marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::overlap_sphere(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>, a1: marbles::generic::Ball<marbles::generic::D3>, a2: marbles::Filter, a3: &mut std::vec::Vec<marbles::Target>) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::overlap_sphere_into(a0, a1, a2, a3) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>) -> marbles::three::Spheres<'this> { <marbles::generic::World<marbles::generic::D3>>::spheres(a0) } }
    { fn pin(a0: marbles::generic::Ball<marbles::generic::D3>, a1: impl std::convert::Into<marbles::three::Vec3>) -> marbles::three::Vec3 { <marbles::generic::Ball<marbles::generic::D3>>::closest_point(a0, a1) } }
    { fn pin(a0: marbles::generic::Ray<marbles::generic::D3>, a1: impl marbles::three::geometry::Figure) -> std::option::Option<marbles::three::geometry::Impact> { <marbles::generic::Ray<marbles::generic::D3>>::cast(a0, a1) } }
    { fn pin(it: marbles::generic::D3) -> marbles::generic::D3 { it } }
    { use marbles::three as _; }
    { use marbles::three::geometry as _; }
    { fn pin(it: marbles::three::geometry::Aabb) -> marbles::generic::Aabb<marbles::generic::D3> { it } }
    { fn pin<T: marbles::three::geometry::Figure>(it: T) -> impl std::marker::Copy { it } }
    { fn pin(it: marbles::three::Vec3) -> impl marbles::three::geometry::Figure { it } }
    { fn pin(it: [f32; 3]) -> impl marbles::three::geometry::Figure { it } }
    { fn pin(it: marbles::three::geometry::Segment) -> impl marbles::three::geometry::Figure { it } }
    { fn pin(it: marbles::three::geometry::Triangle) -> impl marbles::three::geometry::Figure { it } }
    { fn pin(it: marbles::three::geometry::Sphere) -> impl marbles::three::geometry::Figure { it } }
    { fn pin(it: marbles::three::geometry::Impact) -> marbles::generic::Impact<marbles::generic::D3> { it } }
    { fn pin(it: marbles::three::geometry::Ray) -> marbles::generic::Ray<marbles::generic::D3> { it } }
    { fn pin(it: &marbles::three::geometry::Segment) { match it { marbles::three::geometry::Segment { from: field, .. } => { let _: *const marbles::three::Vec3 = field; } _ => {} } } }
    { fn pin(it: &marbles::three::geometry::Segment) { match it { marbles::three::geometry::Segment { to: field, .. } => { let _: *const marbles::three::Vec3 = field; } _ => {} } } }
    { fn pin() -> marbles::three::geometry::Segment { marbles::three::geometry::Segment { from: panic!(), to: panic!() } } }
    { fn pin(a0: impl std::convert::Into<marbles::three::Vec3>, a1: impl std::convert::Into<marbles::three::Vec3>) -> marbles::three::geometry::Segment { <marbles::three::geometry::Segment>::new(a0, a1) } }
    { fn pin(a0: marbles::three::geometry::Segment, a1: impl std::convert::Into<marbles::three::Vec3>) -> marbles::three::Vec3 { <marbles::three::geometry::Segment>::closest_point(a0, a1) } }
    { fn pin(it: marbles::three::geometry::Segment) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + marbles::three::geometry::Figure { it } }
    { fn pin(it: marbles::three::geometry::Sphere) -> marbles::generic::Ball<marbles::generic::D3> { it } }
    { fn pin(it: &marbles::three::geometry::Triangle) { match it { marbles::three::geometry::Triangle { corners: field, .. } => { let _: *const [marbles::three::Vec3; 3] = field; } _ => {} } } }
    { fn pin() -> marbles::three::geometry::Triangle { marbles::three::geometry::Triangle { corners: panic!() } } }
    { fn pin(a0: impl std::convert::Into<marbles::three::Vec3>, a1: impl std::convert::Into<marbles::three::Vec3>, a2: impl std::convert::Into<marbles::three::Vec3>) -> marbles::three::geometry::Triangle { <marbles::three::geometry::Triangle>::new(a0, a1, a2) } }
    { fn pin(a0: marbles::three::geometry::Triangle) -> marbles::generic::Aabb<marbles::generic::D3> { <marbles::three::geometry::Triangle>::bounds(a0) } }
    { fn pin(a0: marbles::three::geometry::Triangle, a1: impl std::convert::Into<marbles::three::Vec3>) -> marbles::three::Vec3 { <marbles::three::geometry::Triangle>::closest_point(a0, a1) } }
    { fn pin(it: marbles::three::geometry::Triangle) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + marbles::three::geometry::Figure + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq { it } }
    { fn pin(a0: impl marbles::three::geometry::Figure, a1: impl marbles::three::geometry::Figure) -> (marbles::three::Vec3, marbles::three::Vec3) { marbles::three::geometry::closest_points(a0, a1) } }
    { fn pin(a0: impl marbles::three::geometry::Figure, a1: impl marbles::three::geometry::Figure) -> f32 { marbles::three::geometry::distance(a0, a1) } }
    { fn pin(a0: impl marbles::three::geometry::Figure, a1: impl marbles::three::geometry::Figure) -> bool { marbles::three::geometry::intersects(a0, a1) } }
    { fn pin(a0: impl marbles::three::geometry::Figure, a1: impl std::convert::Into<marbles::three::Vec3>, a2: impl marbles::three::geometry::Figure) -> std::option::Option<marbles::three::geometry::Impact> { marbles::three::geometry::time_of_impact(a0, a1, a2) } }
    { fn pin<'a>(it: &marbles::three::Spheres<'a>) { match it { marbles::three::Spheres { x: field, .. } => { let _: *const &'a [f32] = field; } _ => {} } } }
    { fn pin<'a>(it: &marbles::three::Spheres<'a>) { match it { marbles::three::Spheres { y: field, .. } => { let _: *const &'a [f32] = field; } _ => {} } } }
    { fn pin<'a>(it: &marbles::three::Spheres<'a>) { match it { marbles::three::Spheres { z: field, .. } => { let _: *const &'a [f32] = field; } _ => {} } } }
    { fn pin<'a>(it: &marbles::three::Spheres<'a>) { match it { marbles::three::Spheres { radius: field, .. } => { let _: *const &'a [f32] = field; } _ => {} } } }
    { fn pin<'a>(it: &marbles::three::Spheres<'a>) { match it { marbles::three::Spheres { angle: field, .. } => { let _: *const [&'a [f32]; 4] = field; } _ => {} } } }
    { fn pin<'a>(it: &marbles::three::Spheres<'a>) { match it { marbles::three::Spheres { velocity: field, .. } => { let _: *const [&'a [f32]; 3] = field; } _ => {} } } }
    { fn pin<'a>(it: &marbles::three::Spheres<'a>) { match it { marbles::three::Spheres { previous: field, .. } => { let _: *const [&'a [f32]; 3] = field; } _ => {} } } }
    { fn pin<'a>(it: &marbles::three::Spheres<'a>) { match it { marbles::three::Spheres { user: field, .. } => { let _: *const &'a [u64] = field; } _ => {} } } }
    { fn pin<'a>(it: &marbles::three::Spheres<'a>) { match it { marbles::three::Spheres { ids: field, .. } => { let _: *const &'a [marbles::BodyId] = field; } _ => {} } } }
    { fn pin<'a>(it: &marbles::three::Spheres<'a>) { match it { marbles::three::Spheres { awake: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin<'a>(it: marbles::three::Spheres<'a>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug { it } }
    { fn pin(it: &marbles::three::Outline) { match it { marbles::three::Outline::Floor { y: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin() -> marbles::three::Outline { marbles::three::Outline::Floor { y: panic!() } } }
    { fn pin(it: &marbles::three::Outline) { match it { marbles::three::Outline::Container { min: field, .. } => { let _: *const marbles::three::Vec3 = field; } _ => {} } } }
    { fn pin(it: &marbles::three::Outline) { match it { marbles::three::Outline::Container { max: field, .. } => { let _: *const marbles::three::Vec3 = field; } _ => {} } } }
    { fn pin() -> marbles::three::Outline { marbles::three::Outline::Container { min: panic!(), max: panic!() } } }
    { fn pin(it: &marbles::three::Outline) { match it { marbles::three::Outline::Plane { point: field, .. } => { let _: *const marbles::three::Vec3 = field; } _ => {} } } }
    { fn pin(it: &marbles::three::Outline) { match it { marbles::three::Outline::Plane { normal: field, .. } => { let _: *const marbles::three::Vec3 = field; } _ => {} } } }
    { fn pin() -> marbles::three::Outline { marbles::three::Outline::Plane { point: panic!(), normal: panic!() } } }
    { fn pin(it: &marbles::three::Outline) { match it { marbles::three::Outline::Mesh { vertices: field, .. } => { let _: *const std::vec::Vec<marbles::three::Vec3> = field; } _ => {} } } }
    { fn pin(it: &marbles::three::Outline) { match it { marbles::three::Outline::Mesh { triangles: field, .. } => { let _: *const std::vec::Vec<[u32; 3]> = field; } _ => {} } } }
    { fn pin() -> marbles::three::Outline { marbles::three::Outline::Mesh { vertices: panic!(), triangles: panic!() } } }
    { fn pin(it: marbles::three::Outline) { match it { marbles::three::Outline::Floor { .. } | marbles::three::Outline::Container { .. } | marbles::three::Outline::Plane { .. } | marbles::three::Outline::Mesh { .. } | _ => {} } } }
    { fn pin(it: marbles::three::Outline) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq { it } }
    { fn pin(it: &marbles::three::Quat) { match it { marbles::three::Quat { axis: field, .. } => { let _: *const marbles::three::Vec3 = field; } _ => {} } } }
    { fn pin(it: &marbles::three::Quat) { match it { marbles::three::Quat { w: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin() -> marbles::three::Quat { marbles::three::Quat { axis: panic!(), w: panic!() } } }
    { assert!(std::mem::offset_of!(marbles::three::Quat, axis) < std::mem::offset_of!(marbles::three::Quat, w)); }
    { fn pin() -> marbles::three::Quat { const { <marbles::three::Quat>::IDENTITY } } }
    { fn pin(a0: impl std::convert::Into<marbles::three::Vec3>, a1: f32) -> marbles::three::Quat { <marbles::three::Quat>::from_axis_angle(a0, a1) } }
    { fn pin(a0: marbles::three::Quat, a1: impl std::convert::Into<marbles::three::Vec3>) -> marbles::three::Vec3 { <marbles::three::Quat>::rotate(a0, a1) } }
    { fn pin(it: marbles::three::Quat) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::default::Default + std::convert::From<[f32; 4]> { it } }
    { fn pin(it: [f32; 4]) -> impl std::convert::From<marbles::three::Quat> { it } }
    { fn pin(it: &marbles::three::Vec3) { match it { marbles::three::Vec3 { x: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::three::Vec3) { match it { marbles::three::Vec3 { y: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::three::Vec3) { match it { marbles::three::Vec3 { z: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin() -> marbles::three::Vec3 { marbles::three::Vec3 { x: panic!(), y: panic!(), z: panic!() } } }
    { assert!(std::mem::offset_of!(marbles::three::Vec3, x) < std::mem::offset_of!(marbles::three::Vec3, y)); }
    { assert!(std::mem::offset_of!(marbles::three::Vec3, y) < std::mem::offset_of!(marbles::three::Vec3, z)); }
    { fn pin() -> marbles::three::Vec3 { const { <marbles::three::Vec3>::ZERO } } }
    { const fn pin(a0: f32, a1: f32, a2: f32) -> marbles::three::Vec3 { <marbles::three::Vec3>::new(a0, a1, a2) } }
    { fn pin(a0: marbles::three::Vec3, a1: marbles::three::Vec3) -> f32 { <marbles::three::Vec3>::dot(a0, a1) } }
    { fn pin(a0: marbles::three::Vec3) -> f32 { <marbles::three::Vec3>::length(a0) } }
    { fn pin(a0: marbles::three::Vec3) -> f32 { <marbles::three::Vec3>::length_squared(a0) } }
    { fn pin(a0: marbles::three::Vec3) -> marbles::three::Vec3 { <marbles::three::Vec3>::normalize_or_zero(a0) } }
    { fn pin(a0: marbles::three::Vec3, a1: marbles::three::Vec3, a2: f32) -> marbles::three::Vec3 { <marbles::three::Vec3>::lerp(a0, a1, a2) } }
    { fn pin(a0: marbles::three::Vec3) -> bool { <marbles::three::Vec3>::is_finite(a0) } }
    { fn pin(a0: marbles::three::Vec3, a1: marbles::three::Vec3) -> marbles::three::Vec3 { <marbles::three::Vec3>::cross(a0, a1) } }
    { fn pin(it: marbles::three::Vec3) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + marbles::three::geometry::Figure + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::convert::From<[f32; 3]> + std::ops::Add<Output = marbles::three::Vec3> + std::ops::Sub<Output = marbles::three::Vec3> + std::ops::Neg<Output = marbles::three::Vec3> + std::ops::Mul<f32, Output = marbles::three::Vec3> + std::ops::Div<f32, Output = marbles::three::Vec3> + std::ops::AddAssign + std::ops::SubAssign + std::ops::MulAssign<f32> { it } }
    { fn pin(it: marbles::generic::Anchor<marbles::generic::D3>) -> impl std::convert::From<marbles::three::Vec3> { it } }
    { fn pin(it: [f32; 3]) -> impl std::convert::From<marbles::three::Vec3> { it } }
    { fn pin(it: f32) -> impl std::ops::Mul<marbles::three::Vec3, Output = marbles::three::Vec3> { it } }
    { fn pin(it: marbles::three::Body) -> marbles::generic::Body<marbles::generic::D3> { it } }
    { fn pin(it: marbles::three::ContactEvent) -> marbles::generic::ContactEvent<marbles::generic::D3> { it } }
    { fn pin(it: marbles::three::Hit) -> marbles::generic::Hit<marbles::generic::D3> { it } }
    { fn pin(it: marbles::three::Anchor) -> marbles::generic::Anchor<marbles::generic::D3> { it } }
    { fn pin(it: marbles::three::Link) -> marbles::generic::Link<marbles::generic::D3> { it } }
    { fn pin(it: marbles::three::Character) -> marbles::generic::Character<marbles::generic::D3> { it } }
    { fn pin(it: marbles::three::Settings) -> marbles::generic::Settings<marbles::generic::D3> { it } }
    { fn pin(it: marbles::three::Shape) -> marbles::generic::Shape<marbles::generic::D3> { it } }
    { fn pin(it: marbles::three::Slide) -> marbles::generic::Slide<marbles::generic::D3> { it } }
    { fn pin(it: marbles::three::Snapshot) -> marbles::generic::Snapshot<marbles::generic::D3> { it } }
    { fn pin(it: marbles::three::World) -> marbles::generic::World<marbles::generic::D3> { it } }
    { fn pin(it: &marbles::generic::Anchor<marbles::generic::D3>) { match it { marbles::generic::Anchor::Body { 0: field, .. } => { let _: *const marbles::BodyId = field; } _ => {} } } }
    { fn pin() -> marbles::generic::Anchor<marbles::generic::D3> { marbles::generic::Anchor::Body(panic!()) } }
    { fn pin(it: &marbles::generic::Anchor<marbles::generic::D3>) { match it { marbles::generic::Anchor::Point { 0: field, .. } => { let _: *const marbles::three::Vec3 = field; } _ => {} } } }
    { fn pin() -> marbles::generic::Anchor<marbles::generic::D3> { marbles::generic::Anchor::Point(panic!()) } }
    { fn pin(it: marbles::generic::Anchor<marbles::generic::D3>) { match it { marbles::generic::Anchor::Body { .. } | marbles::generic::Anchor::Point { .. } | _ => {} } } }
    { fn pin<S>(it: marbles::generic::Anchor<marbles::generic::D3>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it } }
    { fn pin(it: marbles::generic::Anchor<marbles::generic::D3>) -> impl std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::convert::From<marbles::BodyId> + std::convert::From<[f32; 3]> + std::convert::From<marbles::three::Vec3> { it } }
    { fn pin(it: marbles::generic::Anchor<marbles::generic::D2>) -> impl std::convert::From<[f32; 2]> + std::convert::From<marbles::geometry::Vec2> { it } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D3>) { match it { marbles::generic::Body { position: field, .. } => { let _: *const marbles::three::Vec3 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D3>) { match it { marbles::generic::Body { velocity: field, .. } => { let _: *const marbles::three::Vec3 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D3>) { match it { marbles::generic::Body { angle: field, .. } => { let _: *const marbles::three::Quat = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D3>) { match it { marbles::generic::Body { spin: field, .. } => { let _: *const marbles::three::Vec3 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D3>) { match it { marbles::generic::Body { radius: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D3>) { match it { marbles::generic::Body { mass: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D3>) { match it { marbles::generic::Body { restitution: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D3>) { match it { marbles::generic::Body { friction: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D3>) { match it { marbles::generic::Body { kind: field, .. } => { let _: *const marbles::Kind = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D3>) { match it { marbles::generic::Body { layers: field, .. } => { let _: *const u32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D3>) { match it { marbles::generic::Body { mask: field, .. } => { let _: *const u32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D3>) { match it { marbles::generic::Body { sensor: field, .. } => { let _: *const bool = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D3>) { match it { marbles::generic::Body { user: field, .. } => { let _: *const u64 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D3>) { match it { marbles::generic::Body { restitution_rule: field, .. } => { let _: *const marbles::Combine = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D3>) { match it { marbles::generic::Body { friction_rule: field, .. } => { let _: *const marbles::Combine = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D3>) { match it { marbles::generic::Body { event_mask: field, .. } => { let _: *const u32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D3>) { match it { marbles::generic::Body { linear_damping: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D3>) { match it { marbles::generic::Body { angular_damping: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D3>) { match it { marbles::generic::Body { gravity_scale: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D3>) { match it { marbles::generic::Body { steady_force: field, .. } => { let _: *const marbles::three::Vec3 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D3>) { match it { marbles::generic::Body { max_speed: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Body<marbles::generic::D3>) { match it { marbles::generic::Body { fixed_rotation: field, .. } => { let _: *const bool = field; } _ => {} } } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D3>, a1: marbles::three::Vec3) -> marbles::generic::Body<marbles::generic::D3> { <marbles::generic::Body<marbles::generic::D3>>::with_spin(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D3>, a1: f32) -> marbles::generic::Body<marbles::generic::D3> { <marbles::generic::Body<marbles::generic::D3>>::with_mass(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D3>, a1: f32) -> marbles::generic::Body<marbles::generic::D3> { <marbles::generic::Body<marbles::generic::D3>>::with_restitution(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D3>, a1: f32) -> marbles::generic::Body<marbles::generic::D3> { <marbles::generic::Body<marbles::generic::D3>>::with_friction(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D3>, a1: marbles::Kind) -> marbles::generic::Body<marbles::generic::D3> { <marbles::generic::Body<marbles::generic::D3>>::with_kind(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D3>, a1: bool) -> marbles::generic::Body<marbles::generic::D3> { <marbles::generic::Body<marbles::generic::D3>>::with_sensor(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D3>, a1: u64) -> marbles::generic::Body<marbles::generic::D3> { <marbles::generic::Body<marbles::generic::D3>>::with_user(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D3>, a1: marbles::Combine) -> marbles::generic::Body<marbles::generic::D3> { <marbles::generic::Body<marbles::generic::D3>>::with_restitution_rule(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D3>, a1: marbles::Combine) -> marbles::generic::Body<marbles::generic::D3> { <marbles::generic::Body<marbles::generic::D3>>::with_friction_rule(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D3>, a1: u32) -> marbles::generic::Body<marbles::generic::D3> { <marbles::generic::Body<marbles::generic::D3>>::with_event_mask(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D3>, a1: f32) -> marbles::generic::Body<marbles::generic::D3> { <marbles::generic::Body<marbles::generic::D3>>::with_linear_damping(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D3>, a1: f32) -> marbles::generic::Body<marbles::generic::D3> { <marbles::generic::Body<marbles::generic::D3>>::with_angular_damping(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D3>, a1: f32) -> marbles::generic::Body<marbles::generic::D3> { <marbles::generic::Body<marbles::generic::D3>>::with_gravity_scale(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D3>, a1: f32) -> marbles::generic::Body<marbles::generic::D3> { <marbles::generic::Body<marbles::generic::D3>>::with_max_speed(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D3>, a1: bool) -> marbles::generic::Body<marbles::generic::D3> { <marbles::generic::Body<marbles::generic::D3>>::with_fixed_rotation(a0, a1) } }
    { fn pin(a0: impl std::convert::Into<marbles::three::Vec3>, a1: f32) -> marbles::generic::Body<marbles::generic::D3> { <marbles::generic::Body<marbles::generic::D3>>::new(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D3>, a1: impl std::convert::Into<marbles::three::Vec3>) -> marbles::generic::Body<marbles::generic::D3> { <marbles::generic::Body<marbles::generic::D3>>::with_velocity(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D3>, a1: impl std::convert::Into<marbles::three::Vec3>) -> marbles::generic::Body<marbles::generic::D3> { <marbles::generic::Body<marbles::generic::D3>>::with_steady_force(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D3>, a1: f32) -> marbles::generic::Body<marbles::generic::D3> { <marbles::generic::Body<marbles::generic::D3>>::with_density(a0, a1) } }
    { fn pin(a0: marbles::generic::Body<marbles::generic::D3>, a1: u32, a2: u32) -> marbles::generic::Body<marbles::generic::D3> { <marbles::generic::Body<marbles::generic::D3>>::with_layers(a0, a1, a2) } }
    { fn pin<S>(it: marbles::generic::Body<marbles::generic::D3>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it } }
    { fn pin(it: marbles::generic::Body<marbles::generic::D3>) -> impl std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq { it } }
    { fn pin(it: &marbles::generic::Character<marbles::generic::D3>) { match it { marbles::generic::Character { position: field, .. } => { let _: *const marbles::three::Vec3 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Character<marbles::generic::D3>) { match it { marbles::generic::Character { velocity: field, .. } => { let _: *const marbles::three::Vec3 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Character<marbles::generic::D3>) { match it { marbles::generic::Character { radius: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Character<marbles::generic::D3>) { match it { marbles::generic::Character { max_slope: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Character<marbles::generic::D3>) { match it { marbles::generic::Character { snap: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Character<marbles::generic::D3>) { match it { marbles::generic::Character { filter: field, .. } => { let _: *const marbles::Filter = field; } _ => {} } } }
    { fn pin(a0: impl std::convert::Into<marbles::three::Vec3>, a1: f32) -> marbles::generic::Character<marbles::generic::D3> { <marbles::generic::Character<marbles::generic::D3>>::new(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::generic::Character<marbles::generic::D3>) -> std::option::Option<marbles::generic::Hit<marbles::generic::D3>> { <marbles::generic::Character<marbles::generic::D3>>::ground(a0) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::Character<marbles::generic::D3>, a1: &marbles::generic::World<marbles::generic::D3>, a2: f32) -> std::result::Result<(), marbles::Error> { <marbles::generic::Character<marbles::generic::D3>>::step(a0, a1, a2) } }
    { fn pin<S>(it: marbles::generic::Character<marbles::generic::D3>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it } }
    { fn pin(it: marbles::generic::Character<marbles::generic::D3>) -> impl std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq { it } }
    { fn pin(it: &marbles::generic::ContactEvent<marbles::generic::D3>) { match it { marbles::generic::ContactEvent { phase: field, .. } => { let _: *const marbles::Phase = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::ContactEvent<marbles::generic::D3>) { match it { marbles::generic::ContactEvent { body: field, .. } => { let _: *const marbles::BodyId = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::ContactEvent<marbles::generic::D3>) { match it { marbles::generic::ContactEvent { other: field, .. } => { let _: *const marbles::Target = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::ContactEvent<marbles::generic::D3>) { match it { marbles::generic::ContactEvent { point: field, .. } => { let _: *const marbles::three::Vec3 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::ContactEvent<marbles::generic::D3>) { match it { marbles::generic::ContactEvent { normal: field, .. } => { let _: *const marbles::three::Vec3 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::ContactEvent<marbles::generic::D3>) { match it { marbles::generic::ContactEvent { impulse: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::ContactEvent<marbles::generic::D3>) { match it { marbles::generic::ContactEvent { sensor: field, .. } => { let _: *const bool = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::ContactEvent<marbles::generic::D3>) { match it { marbles::generic::ContactEvent { body_user: field, .. } => { let _: *const u64 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::ContactEvent<marbles::generic::D3>) { match it { marbles::generic::ContactEvent { other_user: field, .. } => { let _: *const u64 = field; } _ => {} } } }
    { fn pin<S>(it: marbles::generic::ContactEvent<marbles::generic::D3>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it } }
    { fn pin(it: marbles::generic::ContactEvent<marbles::generic::D3>) -> impl std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq { it } }
    { fn pin(it: &marbles::generic::Hit<marbles::generic::D3>) { match it { marbles::generic::Hit { target: field, .. } => { let _: *const marbles::Target = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Hit<marbles::generic::D3>) { match it { marbles::generic::Hit { time: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Hit<marbles::generic::D3>) { match it { marbles::generic::Hit { point: field, .. } => { let _: *const marbles::three::Vec3 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Hit<marbles::generic::D3>) { match it { marbles::generic::Hit { normal: field, .. } => { let _: *const marbles::three::Vec3 = field; } _ => {} } } }
    { fn pin<S>(it: marbles::generic::Hit<marbles::generic::D3>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it } }
    { fn pin(it: marbles::generic::Hit<marbles::generic::D3>) -> impl std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq { it } }
    { fn pin(it: &marbles::generic::Link<marbles::generic::D3>) { match it { marbles::generic::Link { a: field, .. } => { let _: *const marbles::BodyId = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Link<marbles::generic::D3>) { match it { marbles::generic::Link { b: field, .. } => { let _: *const marbles::generic::Anchor<marbles::generic::D3> = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Link<marbles::generic::D3>) { match it { marbles::generic::Link { kind: field, .. } => { let _: *const marbles::LinkKind = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Link<marbles::generic::D3>) { match it { marbles::generic::Link { length: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Link<marbles::generic::D3>) { match it { marbles::generic::Link { frequency: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Link<marbles::generic::D3>) { match it { marbles::generic::Link { damping_ratio: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Link<marbles::generic::D3>) { match it { marbles::generic::Link { breaking_force: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Link<marbles::generic::D3>) { match it { marbles::generic::Link { user: field, .. } => { let _: *const u64 = field; } _ => {} } } }
    { fn pin(a0: marbles::generic::Link<marbles::generic::D3>, a1: marbles::LinkKind) -> marbles::generic::Link<marbles::generic::D3> { <marbles::generic::Link<marbles::generic::D3>>::with_kind(a0, a1) } }
    { fn pin(a0: marbles::generic::Link<marbles::generic::D3>, a1: f32) -> marbles::generic::Link<marbles::generic::D3> { <marbles::generic::Link<marbles::generic::D3>>::with_length(a0, a1) } }
    { fn pin(a0: marbles::generic::Link<marbles::generic::D3>, a1: f32) -> marbles::generic::Link<marbles::generic::D3> { <marbles::generic::Link<marbles::generic::D3>>::with_frequency(a0, a1) } }
    { fn pin(a0: marbles::generic::Link<marbles::generic::D3>, a1: f32) -> marbles::generic::Link<marbles::generic::D3> { <marbles::generic::Link<marbles::generic::D3>>::with_damping_ratio(a0, a1) } }
    { fn pin(a0: marbles::generic::Link<marbles::generic::D3>, a1: f32) -> marbles::generic::Link<marbles::generic::D3> { <marbles::generic::Link<marbles::generic::D3>>::with_breaking_force(a0, a1) } }
    { fn pin(a0: marbles::generic::Link<marbles::generic::D3>, a1: u64) -> marbles::generic::Link<marbles::generic::D3> { <marbles::generic::Link<marbles::generic::D3>>::with_user(a0, a1) } }
    { fn pin(a0: marbles::BodyId, a1: impl std::convert::Into<marbles::generic::Anchor<marbles::generic::D3>>, a2: f32) -> marbles::generic::Link<marbles::generic::D3> { <marbles::generic::Link<marbles::generic::D3>>::rod(a0, a1, a2) } }
    { fn pin(a0: marbles::BodyId, a1: impl std::convert::Into<marbles::generic::Anchor<marbles::generic::D3>>, a2: f32) -> marbles::generic::Link<marbles::generic::D3> { <marbles::generic::Link<marbles::generic::D3>>::rope(a0, a1, a2) } }
    { fn pin(a0: marbles::BodyId, a1: impl std::convert::Into<marbles::generic::Anchor<marbles::generic::D3>>, a2: f32) -> marbles::generic::Link<marbles::generic::D3> { <marbles::generic::Link<marbles::generic::D3>>::spring(a0, a1, a2) } }
    { fn pin<S>(it: marbles::generic::Link<marbles::generic::D3>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it } }
    { fn pin(it: marbles::generic::Link<marbles::generic::D3>) -> impl std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq { it } }
    { fn pin(it: &marbles::generic::Settings<marbles::generic::D3>) { match it { marbles::generic::Settings { gravity: field, .. } => { let _: *const marbles::three::Vec3 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Settings<marbles::generic::D3>) { match it { marbles::generic::Settings { solver: field, .. } => { let _: *const marbles::Solver = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Settings<marbles::generic::D3>) { match it { marbles::generic::Settings { substeps: field, .. } => { let _: *const u32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Settings<marbles::generic::D3>) { match it { marbles::generic::Settings { iterations: field, .. } => { let _: *const u32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Settings<marbles::generic::D3>) { match it { marbles::generic::Settings { sleep: field, .. } => { let _: *const bool = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Settings<marbles::generic::D3>) { match it { marbles::generic::Settings { bounce_threshold: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Settings<marbles::generic::D3>) { match it { marbles::generic::Settings { continuous: field, .. } => { let _: *const bool = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Settings<marbles::generic::D3>) { match it { marbles::generic::Settings { linear_damping: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Settings<marbles::generic::D3>) { match it { marbles::generic::Settings { angular_damping: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Settings<marbles::generic::D3>) { match it { marbles::generic::Settings { correction: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Settings<marbles::generic::D3>) { match it { marbles::generic::Settings { slop: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Settings<marbles::generic::D3>) { match it { marbles::generic::Settings { pair_limit: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Settings<marbles::generic::D3>) { match it { marbles::generic::Settings { event_layers: field, .. } => { let _: *const u32 = field; } _ => {} } } }
    { fn pin(a0: marbles::generic::Settings<marbles::generic::D3>, a1: marbles::Solver) -> marbles::generic::Settings<marbles::generic::D3> { <marbles::generic::Settings<marbles::generic::D3>>::with_solver(a0, a1) } }
    { fn pin(a0: marbles::generic::Settings<marbles::generic::D3>, a1: u32) -> marbles::generic::Settings<marbles::generic::D3> { <marbles::generic::Settings<marbles::generic::D3>>::with_substeps(a0, a1) } }
    { fn pin(a0: marbles::generic::Settings<marbles::generic::D3>, a1: u32) -> marbles::generic::Settings<marbles::generic::D3> { <marbles::generic::Settings<marbles::generic::D3>>::with_iterations(a0, a1) } }
    { fn pin(a0: marbles::generic::Settings<marbles::generic::D3>, a1: bool) -> marbles::generic::Settings<marbles::generic::D3> { <marbles::generic::Settings<marbles::generic::D3>>::with_sleep(a0, a1) } }
    { fn pin(a0: marbles::generic::Settings<marbles::generic::D3>, a1: f32) -> marbles::generic::Settings<marbles::generic::D3> { <marbles::generic::Settings<marbles::generic::D3>>::with_bounce_threshold(a0, a1) } }
    { fn pin(a0: marbles::generic::Settings<marbles::generic::D3>, a1: bool) -> marbles::generic::Settings<marbles::generic::D3> { <marbles::generic::Settings<marbles::generic::D3>>::with_continuous(a0, a1) } }
    { fn pin(a0: marbles::generic::Settings<marbles::generic::D3>, a1: f32) -> marbles::generic::Settings<marbles::generic::D3> { <marbles::generic::Settings<marbles::generic::D3>>::with_linear_damping(a0, a1) } }
    { fn pin(a0: marbles::generic::Settings<marbles::generic::D3>, a1: f32) -> marbles::generic::Settings<marbles::generic::D3> { <marbles::generic::Settings<marbles::generic::D3>>::with_angular_damping(a0, a1) } }
    { fn pin(a0: marbles::generic::Settings<marbles::generic::D3>, a1: f32) -> marbles::generic::Settings<marbles::generic::D3> { <marbles::generic::Settings<marbles::generic::D3>>::with_correction(a0, a1) } }
    { fn pin(a0: marbles::generic::Settings<marbles::generic::D3>, a1: f32) -> marbles::generic::Settings<marbles::generic::D3> { <marbles::generic::Settings<marbles::generic::D3>>::with_slop(a0, a1) } }
    { fn pin(a0: marbles::generic::Settings<marbles::generic::D3>, a1: usize) -> marbles::generic::Settings<marbles::generic::D3> { <marbles::generic::Settings<marbles::generic::D3>>::with_pair_limit(a0, a1) } }
    { fn pin(a0: marbles::generic::Settings<marbles::generic::D3>, a1: u32) -> marbles::generic::Settings<marbles::generic::D3> { <marbles::generic::Settings<marbles::generic::D3>>::with_event_layers(a0, a1) } }
    { fn pin(a0: marbles::generic::Settings<marbles::generic::D3>, a1: impl std::convert::Into<marbles::three::Vec3>) -> marbles::generic::Settings<marbles::generic::D3> { <marbles::generic::Settings<marbles::generic::D3>>::with_gravity(a0, a1) } }
    { fn pin<S>(it: marbles::generic::Settings<marbles::generic::D3>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it } }
    { fn pin(it: marbles::generic::Settings<marbles::generic::D3>) -> impl std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::default::Default { it } }
    { fn pin(it: &marbles::generic::Shape<marbles::generic::D3>) { match it { marbles::generic::Shape { outline: field, .. } => { let _: *const marbles::three::Outline = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Shape<marbles::generic::D3>) { match it { marbles::generic::Shape { restitution: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Shape<marbles::generic::D3>) { match it { marbles::generic::Shape { friction: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Shape<marbles::generic::D3>) { match it { marbles::generic::Shape { layers: field, .. } => { let _: *const u32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Shape<marbles::generic::D3>) { match it { marbles::generic::Shape { mask: field, .. } => { let _: *const u32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Shape<marbles::generic::D3>) { match it { marbles::generic::Shape { user: field, .. } => { let _: *const u64 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Shape<marbles::generic::D3>) { match it { marbles::generic::Shape { restitution_rule: field, .. } => { let _: *const marbles::Combine = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Shape<marbles::generic::D3>) { match it { marbles::generic::Shape { friction_rule: field, .. } => { let _: *const marbles::Combine = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Shape<marbles::generic::D3>) { match it { marbles::generic::Shape { event_mask: field, .. } => { let _: *const u32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Shape<marbles::generic::D3>) { match it { marbles::generic::Shape { pivot: field, .. } => { let _: *const marbles::three::Vec3 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Shape<marbles::generic::D3>) { match it { marbles::generic::Shape { angle: field, .. } => { let _: *const marbles::three::Quat = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Shape<marbles::generic::D3>) { match it { marbles::generic::Shape { offset: field, .. } => { let _: *const marbles::three::Vec3 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Shape<marbles::generic::D3>) { match it { marbles::generic::Shape { velocity: field, .. } => { let _: *const marbles::three::Vec3 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Shape<marbles::generic::D3>) { match it { marbles::generic::Shape { spin: field, .. } => { let _: *const marbles::three::Vec3 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Shape<marbles::generic::D3>) { match it { marbles::generic::Shape { surface_speed: field, .. } => { let _: *const marbles::three::Vec3 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Shape<marbles::generic::D3>) { match it { marbles::generic::Shape { one_sided: field, .. } => { let _: *const bool = field; } _ => {} } } }
    { fn pin(a0: marbles::generic::Shape<marbles::generic::D3>, a1: f32) -> marbles::generic::Shape<marbles::generic::D3> { <marbles::generic::Shape<marbles::generic::D3>>::with_restitution(a0, a1) } }
    { fn pin(a0: marbles::generic::Shape<marbles::generic::D3>, a1: f32) -> marbles::generic::Shape<marbles::generic::D3> { <marbles::generic::Shape<marbles::generic::D3>>::with_friction(a0, a1) } }
    { fn pin(a0: marbles::generic::Shape<marbles::generic::D3>, a1: u64) -> marbles::generic::Shape<marbles::generic::D3> { <marbles::generic::Shape<marbles::generic::D3>>::with_user(a0, a1) } }
    { fn pin(a0: marbles::generic::Shape<marbles::generic::D3>, a1: marbles::Combine) -> marbles::generic::Shape<marbles::generic::D3> { <marbles::generic::Shape<marbles::generic::D3>>::with_restitution_rule(a0, a1) } }
    { fn pin(a0: marbles::generic::Shape<marbles::generic::D3>, a1: marbles::Combine) -> marbles::generic::Shape<marbles::generic::D3> { <marbles::generic::Shape<marbles::generic::D3>>::with_friction_rule(a0, a1) } }
    { fn pin(a0: marbles::generic::Shape<marbles::generic::D3>, a1: u32) -> marbles::generic::Shape<marbles::generic::D3> { <marbles::generic::Shape<marbles::generic::D3>>::with_event_mask(a0, a1) } }
    { fn pin(a0: marbles::generic::Shape<marbles::generic::D3>, a1: marbles::three::Vec3) -> marbles::generic::Shape<marbles::generic::D3> { <marbles::generic::Shape<marbles::generic::D3>>::with_spin(a0, a1) } }
    { fn pin(a0: marbles::generic::Shape<marbles::generic::D3>, a1: marbles::three::Vec3) -> marbles::generic::Shape<marbles::generic::D3> { <marbles::generic::Shape<marbles::generic::D3>>::with_surface_speed(a0, a1) } }
    { fn pin(a0: marbles::generic::Shape<marbles::generic::D3>, a1: bool) -> marbles::generic::Shape<marbles::generic::D3> { <marbles::generic::Shape<marbles::generic::D3>>::with_one_sided(a0, a1) } }
    { fn pin(a0: f32) -> marbles::generic::Shape<marbles::generic::D3> { <marbles::generic::Shape<marbles::generic::D3>>::floor(a0) } }
    { fn pin(a0: impl std::convert::Into<marbles::three::Vec3>, a1: impl std::convert::Into<marbles::three::Vec3>) -> marbles::generic::Shape<marbles::generic::D3> { <marbles::generic::Shape<marbles::generic::D3>>::container(a0, a1) } }
    { fn pin(a0: marbles::generic::Shape<marbles::generic::D3>, a1: u32, a2: u32) -> marbles::generic::Shape<marbles::generic::D3> { <marbles::generic::Shape<marbles::generic::D3>>::with_layers(a0, a1, a2) } }
    { fn pin(a0: marbles::generic::Shape<marbles::generic::D3>, a1: impl std::convert::Into<marbles::three::Vec3>) -> marbles::generic::Shape<marbles::generic::D3> { <marbles::generic::Shape<marbles::generic::D3>>::with_pivot(a0, a1) } }
    { fn pin(a0: marbles::generic::Shape<marbles::generic::D3>, a1: impl std::convert::Into<marbles::three::Vec3>) -> marbles::generic::Shape<marbles::generic::D3> { <marbles::generic::Shape<marbles::generic::D3>>::with_velocity(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::generic::Shape<marbles::generic::D3>, a1: impl std::convert::Into<marbles::three::Vec3>) -> marbles::three::Vec3 { <marbles::generic::Shape<marbles::generic::D3>>::place(a0, a1) } }
    { fn pin<S>(it: marbles::generic::Shape<marbles::generic::D3>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it } }
    { fn pin(it: marbles::generic::Shape<marbles::generic::D3>) -> impl std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq { it } }
    { fn pin(it: &marbles::generic::Slide<marbles::generic::D3>) { match it { marbles::generic::Slide { position: field, .. } => { let _: *const marbles::three::Vec3 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Slide<marbles::generic::D3>) { match it { marbles::generic::Slide { motion: field, .. } => { let _: *const marbles::three::Vec3 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Slide<marbles::generic::D3>) { match it { marbles::generic::Slide { hits: field, .. } => { let _: *const std::vec::Vec<marbles::generic::Hit<marbles::generic::D3>> = field; } _ => {} } } }
    { fn pin<S>(it: marbles::generic::Slide<marbles::generic::D3>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it } }
    { fn pin(it: marbles::generic::Slide<marbles::generic::D3>) -> impl std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq { it } }
    { fn pin() -> [u8; 8] { const { <marbles::generic::Snapshot<marbles::generic::D3>>::MAGIC } } }
    { fn pin<'this>(a0: &'this marbles::generic::Snapshot<marbles::generic::D3>) -> std::vec::Vec<u8> { <marbles::generic::Snapshot<marbles::generic::D3>>::to_bytes(a0) } }
    { fn pin(a0: &[u8]) -> std::result::Result<marbles::generic::Snapshot<marbles::generic::D3>, marbles::Error> { <marbles::generic::Snapshot<marbles::generic::D3>>::from_bytes(a0) } }
    { fn pin<S>(it: marbles::generic::Snapshot<marbles::generic::D3>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it } }
    { fn pin(it: marbles::generic::Snapshot<marbles::generic::D3>) -> impl std::clone::Clone + std::fmt::Debug { it } }
    { fn pin(a0: marbles::generic::Settings<marbles::generic::D3>) -> std::result::Result<marbles::generic::World<marbles::generic::D3>, marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::new(a0) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D3>, a1: marbles::generic::Settings<marbles::generic::D3>) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::set_settings(a0, a1) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D3>, a1: marbles::generic::Body<marbles::generic::D3>) -> std::result::Result<marbles::BodyId, marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::add(a0, a1) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D3>, a1: marbles::BodyId) -> std::result::Result<marbles::generic::Body<marbles::generic::D3>, marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::remove(a0, a1) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D3>, a1: marbles::BodyId, a2: marbles::generic::Body<marbles::generic::D3>) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::set_body(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D3>, a1: marbles::BodyId, a2: impl std::convert::Into<marbles::three::Vec3>) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::set_position(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D3>, a1: marbles::BodyId, a2: f32) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::set_radius(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D3>, a1: marbles::BodyId) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::wake(a0, a1) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D3>, a1: marbles::generic::Shape<marbles::generic::D3>) -> std::result::Result<marbles::ShapeId, marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::add_shape(a0, a1) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D3>, a1: marbles::ShapeId) -> std::result::Result<marbles::generic::Shape<marbles::generic::D3>, marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::remove_shape(a0, a1) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D3>, a1: marbles::ShapeId, a2: marbles::generic::Shape<marbles::generic::D3>) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::set_shape(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D3>, a1: marbles::ShapeId, a2: impl std::convert::Into<marbles::three::Vec3>, a3: marbles::three::Vec3) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::set_shape_velocity(a0, a1, a2, a3) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D3>, a1: marbles::ShapeId, a2: impl std::convert::Into<marbles::three::Vec3>, a3: marbles::three::Quat) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::move_shape_to(a0, a1, a2, a3) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D3>, a1: marbles::generic::Link<marbles::generic::D3>) -> std::result::Result<marbles::LinkId, marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::add_link(a0, a1) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D3>, a1: marbles::LinkId, a2: marbles::generic::Link<marbles::generic::D3>) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::set_link(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D3>, a1: marbles::LinkId) -> std::result::Result<marbles::generic::Link<marbles::generic::D3>, marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::remove_link(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>, a1: marbles::LinkId) -> std::result::Result<marbles::generic::Link<marbles::generic::D3>, marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::link(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>, a1: marbles::LinkId) -> std::result::Result<f32, marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::link_force(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>) -> impl Send + Sync + Unpin + std::iter::Iterator<Item = (marbles::LinkId, marbles::generic::Link<marbles::generic::D3>)> { <marbles::generic::World<marbles::generic::D3>>::links(a0) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>) -> &'this [(marbles::LinkId, marbles::generic::Link<marbles::generic::D3>)] { <marbles::generic::World<marbles::generic::D3>>::broken_links(a0) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D3>, a1: marbles::BodyId, a2: impl std::convert::Into<marbles::three::Vec3>) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::set_velocity(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D3>, a1: marbles::BodyId, a2: impl std::convert::Into<marbles::three::Vec3>) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::apply_impulse(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D3>, a1: marbles::BodyId, a2: impl std::convert::Into<marbles::three::Vec3>) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::apply_force(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D3>, a1: marbles::BodyId, a2: marbles::three::Vec3) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::set_spin(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D3>, a1: marbles::BodyId, a2: marbles::three::Vec3) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::apply_torque(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D3>, a1: &[marbles::three::Vec3]) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::apply_forces(a0, a1) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D3>, a1: &[marbles::three::Vec3]) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::set_velocities(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>, a1: marbles::generic::Ray<marbles::generic::D3>, a2: marbles::Filter) -> std::result::Result<std::option::Option<marbles::generic::Hit<marbles::generic::D3>>, marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::cast_ray(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>, a1: impl std::convert::Into<marbles::three::Vec3>, a2: marbles::Filter) -> std::result::Result<std::vec::Vec<marbles::Target>, marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::overlap_point(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>, a1: marbles::generic::Aabb<marbles::generic::D3>, a2: marbles::Filter) -> std::result::Result<std::vec::Vec<marbles::Target>, marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::overlap_box(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>, a1: marbles::generic::Aabb<marbles::generic::D3>, a2: marbles::Filter, a3: &mut std::vec::Vec<marbles::Target>) -> std::result::Result<(), marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::overlap_box_into(a0, a1, a2, a3) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>, a1: marbles::BodyId) -> std::result::Result<std::vec::Vec<marbles::generic::Hit<marbles::generic::D3>>, marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::contacts(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>, a1: marbles::generic::Ball<marbles::generic::D3>, a2: impl std::convert::Into<marbles::three::Vec3>, a3: f32, a4: marbles::Filter) -> std::result::Result<marbles::generic::Slide<marbles::generic::D3>, marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::move_and_slide(a0, a1, a2, a3, a4) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>) -> usize { <marbles::generic::World<marbles::generic::D3>>::len(a0) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>) -> bool { <marbles::generic::World<marbles::generic::D3>>::is_empty(a0) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>) -> usize { <marbles::generic::World<marbles::generic::D3>>::awake_count(a0) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>, a1: marbles::BodyId) -> std::result::Result<marbles::generic::Body<marbles::generic::D3>, marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::body(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>, a1: marbles::BodyId) -> std::result::Result<bool, marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::is_asleep(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>) -> impl Send + Sync + Unpin + std::iter::Iterator<Item = (marbles::BodyId, marbles::generic::Body<marbles::generic::D3>)> { <marbles::generic::World<marbles::generic::D3>>::bodies(a0) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>) -> std::vec::Vec<marbles::BodyId> { <marbles::generic::World<marbles::generic::D3>>::ids_as_added(a0) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>, a1: marbles::ShapeId) -> std::result::Result<&'this marbles::generic::Shape<marbles::generic::D3>, marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::shape(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>) -> impl Send + Sync + Unpin + std::iter::Iterator<Item = (marbles::ShapeId, &'this marbles::generic::Shape<marbles::generic::D3>)> { <marbles::generic::World<marbles::generic::D3>>::shapes(a0) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>) -> f64 { <marbles::generic::World<marbles::generic::D3>>::kinetic_energy(a0) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>) -> u64 { <marbles::generic::World<marbles::generic::D3>>::hash(a0) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D3>, a1: f32) -> std::result::Result<marbles::StepReport, marbles::Error> { <marbles::generic::World<marbles::generic::D3>>::step(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>) -> u64 { <marbles::generic::World<marbles::generic::D3>>::steps(a0) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>) -> std::option::Option<f32> { <marbles::generic::World<marbles::generic::D3>>::last_dt(a0) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>) -> &'this marbles::generic::Settings<marbles::generic::D3> { <marbles::generic::World<marbles::generic::D3>>::settings(a0) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>) -> std::option::Option<marbles::broad::Strategy> { <marbles::generic::World<marbles::generic::D3>>::strategy(a0) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D3>, a1: marbles::broad::Strategy) { <marbles::generic::World<marbles::generic::D3>>::set_strategy(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>) -> &'this (dyn marbles::broad::BroadPhase<3> + 'static) { <marbles::generic::World<marbles::generic::D3>>::broad_phase(a0) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D3>, a1: std::boxed::Box<(dyn marbles::broad::BroadPhase<3> + 'static)>) { <marbles::generic::World<marbles::generic::D3>>::set_broad_phase(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>) -> marbles::SimdLevel { <marbles::generic::World<marbles::generic::D3>>::simd(a0) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D3>, a1: marbles::SimdLevel) { <marbles::generic::World<marbles::generic::D3>>::set_simd(a0, a1) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D3>, a1: bool) { <marbles::generic::World<marbles::generic::D3>>::set_events(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>) -> &'this [marbles::generic::ContactEvent<marbles::generic::D3>] { <marbles::generic::World<marbles::generic::D3>>::events(a0) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>) -> marbles::generic::Snapshot<marbles::generic::D3> { <marbles::generic::World<marbles::generic::D3>>::snapshot(a0) } }
    { fn pin<'this>(a0: &'this marbles::generic::World<marbles::generic::D3>, a1: &mut marbles::generic::Snapshot<marbles::generic::D3>) { <marbles::generic::World<marbles::generic::D3>>::snapshot_into(a0, a1) } }
    { fn pin<'this>(a0: &'this mut marbles::generic::World<marbles::generic::D3>, a1: &marbles::generic::Snapshot<marbles::generic::D3>) { <marbles::generic::World<marbles::generic::D3>>::restore(a0, a1) } }
    { fn pin<S>(it: marbles::generic::World<marbles::generic::D3>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin { it } }
    { fn pin(it: marbles::generic::World<marbles::generic::D3>) -> impl std::default::Default + std::fmt::Debug { it } }
    { fn pin(it: &marbles::generic::Aabb<marbles::generic::D3>) { match it { marbles::generic::Aabb { min: field, .. } => { let _: *const marbles::three::Vec3 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Aabb<marbles::generic::D3>) { match it { marbles::generic::Aabb { max: field, .. } => { let _: *const marbles::three::Vec3 = field; } _ => {} } } }
    { fn pin() -> marbles::generic::Aabb<marbles::generic::D3> { marbles::generic::Aabb { min: panic!(), max: panic!() } } }
    { fn pin(a0: impl std::convert::Into<marbles::three::Vec3>, a1: impl std::convert::Into<marbles::three::Vec3>) -> marbles::generic::Aabb<marbles::generic::D3> { <marbles::generic::Aabb<marbles::generic::D3>>::new(a0, a1) } }
    { fn pin(a0: marbles::generic::Aabb<marbles::generic::D3>, a1: marbles::generic::Aabb<marbles::generic::D3>) -> bool { <marbles::generic::Aabb<marbles::generic::D3>>::overlaps(a0, a1) } }
    { fn pin(a0: marbles::generic::Aabb<marbles::generic::D3>, a1: marbles::generic::Aabb<marbles::generic::D3>) -> std::option::Option<marbles::generic::Aabb<marbles::generic::D3>> { <marbles::generic::Aabb<marbles::generic::D3>>::intersection(a0, a1) } }
    { fn pin(a0: marbles::generic::Aabb<marbles::generic::D3>, a1: impl std::convert::Into<marbles::three::Vec3>) -> marbles::three::Vec3 { <marbles::generic::Aabb<marbles::generic::D3>>::closest_point(a0, a1) } }
    { fn pin(a0: marbles::generic::Aabb<marbles::generic::D3>, a1: marbles::generic::Aabb<marbles::generic::D3>) -> marbles::generic::Aabb<marbles::generic::D3> { <marbles::generic::Aabb<marbles::generic::D3>>::union(a0, a1) } }
    { fn pin(a0: marbles::generic::Aabb<marbles::generic::D3>, a1: f32) -> marbles::generic::Aabb<marbles::generic::D3> { <marbles::generic::Aabb<marbles::generic::D3>>::expanded(a0, a1) } }
    { fn pin<S>(it: marbles::generic::Aabb<marbles::generic::D3>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it } }
    { fn pin(it: marbles::generic::Aabb<marbles::generic::D3>) -> impl std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq { it } }
    { fn pin(it: &marbles::generic::Ball<marbles::generic::D3>) { match it { marbles::generic::Ball { center: field, .. } => { let _: *const marbles::three::Vec3 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Ball<marbles::generic::D3>) { match it { marbles::generic::Ball { radius: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin() -> marbles::generic::Ball<marbles::generic::D3> { marbles::generic::Ball { center: panic!(), radius: panic!() } } }
    { fn pin(a0: impl std::convert::Into<marbles::three::Vec3>, a1: f32) -> marbles::generic::Ball<marbles::generic::D3> { <marbles::generic::Ball<marbles::generic::D3>>::new(a0, a1) } }
    { fn pin(a0: marbles::generic::Ball<marbles::generic::D3>) -> marbles::generic::Aabb<marbles::generic::D3> { <marbles::generic::Ball<marbles::generic::D3>>::bounds(a0) } }
    { fn pin<S>(it: marbles::generic::Ball<marbles::generic::D3>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it } }
    { fn pin(it: marbles::generic::Ball<marbles::generic::D3>) -> impl std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq { it } }
    { fn pin(it: &marbles::generic::Impact<marbles::generic::D3>) { match it { marbles::generic::Impact { time: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Impact<marbles::generic::D3>) { match it { marbles::generic::Impact { point: field, .. } => { let _: *const marbles::three::Vec3 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Impact<marbles::generic::D3>) { match it { marbles::generic::Impact { normal: field, .. } => { let _: *const marbles::three::Vec3 = field; } _ => {} } } }
    { fn pin<S>(it: marbles::generic::Impact<marbles::generic::D3>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it } }
    { fn pin(it: marbles::generic::Impact<marbles::generic::D3>) -> impl std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq { it } }
    { fn pin(it: &marbles::generic::Ray<marbles::generic::D3>) { match it { marbles::generic::Ray { origin: field, .. } => { let _: *const marbles::three::Vec3 = field; } _ => {} } } }
    { fn pin(it: &marbles::generic::Ray<marbles::generic::D3>) { match it { marbles::generic::Ray { delta: field, .. } => { let _: *const marbles::three::Vec3 = field; } _ => {} } } }
    { fn pin() -> marbles::generic::Ray<marbles::generic::D3> { marbles::generic::Ray { origin: panic!(), delta: panic!() } } }
    { fn pin(a0: impl std::convert::Into<marbles::three::Vec3>, a1: impl std::convert::Into<marbles::three::Vec3>) -> marbles::generic::Ray<marbles::generic::D3> { <marbles::generic::Ray<marbles::generic::D3>>::new(a0, a1) } }
    { fn pin(a0: marbles::generic::Ray<marbles::generic::D3>, a1: f32) -> marbles::three::Vec3 { <marbles::generic::Ray<marbles::generic::D3>>::at(a0, a1) } }
    { fn pin<S>(it: marbles::generic::Ray<marbles::generic::D3>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it } }
    { fn pin(it: marbles::generic::Ray<marbles::generic::D3>) -> impl std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq { it } }
    { fn pin(it: marbles::generic::Anchor<marbles::generic::D3>) -> impl std::convert::From<marbles::BodyId> { it } }
};

#[cfg(any(feature = "cli", feature = "default", feature = "lab", feature = "profile", feature = "view"))]
const _: () = {
    { fn pin(it: marbles::lab::Contender) -> impl std::convert::From<marbles::broad::Strategy> { it } }
    { use marbles::lab as _; }
    { use marbles::lab::scenes as _; }
    { fn pin() -> marbles::lab::scenes::Scene { marbles::lab::scenes::Scene::Uniform } }
    { assert!(marbles::lab::scenes::Scene::Uniform as isize == 0); }
    { fn pin() -> marbles::lab::scenes::Scene { marbles::lab::scenes::Scene::Packed } }
    { assert!(marbles::lab::scenes::Scene::Packed as isize == 1); }
    { fn pin() -> marbles::lab::scenes::Scene { marbles::lab::scenes::Scene::Clusters } }
    { assert!(marbles::lab::scenes::Scene::Clusters as isize == 2); }
    { fn pin() -> marbles::lab::scenes::Scene { marbles::lab::scenes::Scene::Mixed } }
    { assert!(marbles::lab::scenes::Scene::Mixed as isize == 3); }
    { fn pin() -> marbles::lab::scenes::Scene { marbles::lab::scenes::Scene::Corridor } }
    { assert!(marbles::lab::scenes::Scene::Corridor as isize == 4); }
    { fn pin() -> marbles::lab::scenes::Scene { marbles::lab::scenes::Scene::Cross } }
    { assert!(marbles::lab::scenes::Scene::Cross as isize == 5); }
    { fn pin() -> marbles::lab::scenes::Scene { marbles::lab::scenes::Scene::MostlyStatic } }
    { assert!(marbles::lab::scenes::Scene::MostlyStatic as isize == 6); }
    { fn pin() -> marbles::lab::scenes::Scene { marbles::lab::scenes::Scene::Outliers } }
    { assert!(marbles::lab::scenes::Scene::Outliers as isize == 7); }
    { fn pin() -> marbles::lab::scenes::Scene { marbles::lab::scenes::Scene::Giants } }
    { assert!(marbles::lab::scenes::Scene::Giants as isize == 8); }
    { fn pin() -> marbles::lab::scenes::Scene { marbles::lab::scenes::Scene::Diagonal } }
    { assert!(marbles::lab::scenes::Scene::Diagonal as isize == 9); }
    { fn pin() -> marbles::lab::scenes::Scene { marbles::lab::scenes::Scene::Ring } }
    { assert!(marbles::lab::scenes::Scene::Ring as isize == 10); }
    { fn pin() -> marbles::lab::scenes::Scene { marbles::lab::scenes::Scene::Contrast } }
    { assert!(marbles::lab::scenes::Scene::Contrast as isize == 11); }
    { fn pin() -> marbles::lab::scenes::Scene { marbles::lab::scenes::Scene::Teleport } }
    { assert!(marbles::lab::scenes::Scene::Teleport as isize == 12); }
    { fn pin() -> marbles::lab::scenes::Scene { marbles::lab::scenes::Scene::Patterned } }
    { assert!(marbles::lab::scenes::Scene::Patterned as isize == 13); }
    { fn pin() -> marbles::lab::scenes::Scene { marbles::lab::scenes::Scene::Gas } }
    { assert!(marbles::lab::scenes::Scene::Gas as isize == 14); }
    { fn pin() -> marbles::lab::scenes::Scene { marbles::lab::scenes::Scene::Pile } }
    { assert!(marbles::lab::scenes::Scene::Pile as isize == 15); }
    { fn pin() -> marbles::lab::scenes::Scene { marbles::lab::scenes::Scene::Cradle } }
    { assert!(marbles::lab::scenes::Scene::Cradle as isize == 16); }
    { fn pin() -> marbles::lab::scenes::Scene { marbles::lab::scenes::Scene::Galton } }
    { assert!(marbles::lab::scenes::Scene::Galton as isize == 17); }
    { fn pin() -> marbles::lab::scenes::Scene { marbles::lab::scenes::Scene::BouncyPile } }
    { assert!(marbles::lab::scenes::Scene::BouncyPile as isize == 18); }
    { fn pin() -> marbles::lab::scenes::Scene { marbles::lab::scenes::Scene::Silo } }
    { assert!(marbles::lab::scenes::Scene::Silo as isize == 19); }
    { fn pin() -> marbles::lab::scenes::Scene { marbles::lab::scenes::Scene::Collapse } }
    { assert!(marbles::lab::scenes::Scene::Collapse as isize == 20); }
    { fn pin() -> marbles::lab::scenes::Scene { marbles::lab::scenes::Scene::Drop } }
    { assert!(marbles::lab::scenes::Scene::Drop as isize == 21); }
    { fn pin() -> marbles::lab::scenes::Scene { marbles::lab::scenes::Scene::Graded } }
    { assert!(marbles::lab::scenes::Scene::Graded as isize == 22); }
    { fn pin() -> marbles::lab::scenes::Scene { marbles::lab::scenes::Scene::Blast } }
    { assert!(marbles::lab::scenes::Scene::Blast as isize == 23); }
    { fn pin() -> marbles::lab::scenes::Scene { marbles::lab::scenes::Scene::Wrecker } }
    { assert!(marbles::lab::scenes::Scene::Wrecker as isize == 24); }
    { fn pin() -> marbles::lab::scenes::Scene { marbles::lab::scenes::Scene::Convoy } }
    { assert!(marbles::lab::scenes::Scene::Convoy as isize == 25); }
    { fn pin() -> marbles::lab::scenes::Scene { marbles::lab::scenes::Scene::HotGas } }
    { assert!(marbles::lab::scenes::Scene::HotGas as isize == 26); }
    { fn pin() -> marbles::lab::scenes::Scene { marbles::lab::scenes::Scene::DenseGas } }
    { assert!(marbles::lab::scenes::Scene::DenseGas as isize == 27); }
    { fn pin() -> marbles::lab::scenes::Scene { marbles::lab::scenes::Scene::Cooling } }
    { assert!(marbles::lab::scenes::Scene::Cooling as isize == 28); }
    { fn pin() -> marbles::lab::scenes::Scene { marbles::lab::scenes::Scene::Ordinary } }
    { assert!(marbles::lab::scenes::Scene::Ordinary as isize == 29); }
    { fn pin() -> marbles::lab::scenes::Scene { marbles::lab::scenes::Scene::Dense30 } }
    { assert!(marbles::lab::scenes::Scene::Dense30 as isize == 30); }
    { fn pin() -> marbles::lab::scenes::Scene { marbles::lab::scenes::Scene::Dense100 } }
    { assert!(marbles::lab::scenes::Scene::Dense100 as isize == 31); }
    { fn pin() -> marbles::lab::scenes::Scene { marbles::lab::scenes::Scene::Dense300 } }
    { assert!(marbles::lab::scenes::Scene::Dense300 as isize == 32); }
    { fn pin(it: marbles::lab::scenes::Scene) { match it { marbles::lab::scenes::Scene::Uniform { .. } | marbles::lab::scenes::Scene::Packed { .. } | marbles::lab::scenes::Scene::Clusters { .. } | marbles::lab::scenes::Scene::Mixed { .. } | marbles::lab::scenes::Scene::Corridor { .. } | marbles::lab::scenes::Scene::Cross { .. } | marbles::lab::scenes::Scene::MostlyStatic { .. } | marbles::lab::scenes::Scene::Outliers { .. } | marbles::lab::scenes::Scene::Giants { .. } | marbles::lab::scenes::Scene::Diagonal { .. } | marbles::lab::scenes::Scene::Ring { .. } | marbles::lab::scenes::Scene::Contrast { .. } | marbles::lab::scenes::Scene::Teleport { .. } | marbles::lab::scenes::Scene::Patterned { .. } | marbles::lab::scenes::Scene::Gas { .. } | marbles::lab::scenes::Scene::Pile { .. } | marbles::lab::scenes::Scene::Cradle { .. } | marbles::lab::scenes::Scene::Galton { .. } | marbles::lab::scenes::Scene::BouncyPile { .. } | marbles::lab::scenes::Scene::Silo { .. } | marbles::lab::scenes::Scene::Collapse { .. } | marbles::lab::scenes::Scene::Drop { .. } | marbles::lab::scenes::Scene::Graded { .. } | marbles::lab::scenes::Scene::Blast { .. } | marbles::lab::scenes::Scene::Wrecker { .. } | marbles::lab::scenes::Scene::Convoy { .. } | marbles::lab::scenes::Scene::HotGas { .. } | marbles::lab::scenes::Scene::DenseGas { .. } | marbles::lab::scenes::Scene::Cooling { .. } | marbles::lab::scenes::Scene::Ordinary { .. } | marbles::lab::scenes::Scene::Dense30 { .. } | marbles::lab::scenes::Scene::Dense100 { .. } | marbles::lab::scenes::Scene::Dense300 { .. } | _ => {} } } }
    { fn pin() -> &'static [marbles::lab::scenes::Scene] { const { <marbles::lab::scenes::Scene>::ALL } } }
    { fn pin(a0: marbles::lab::scenes::Scene) -> &'static str { <marbles::lab::scenes::Scene>::name(a0) } }
    { fn pin(a0: marbles::lab::scenes::Scene) -> &'static str { <marbles::lab::scenes::Scene>::description(a0) } }
    { fn pin() -> &'static [marbles::lab::scenes::Scene] { const { <marbles::lab::scenes::Scene>::STANDARD } } }
    { fn pin() -> &'static [marbles::lab::scenes::Scene] { const { <marbles::lab::scenes::Scene>::HOSTILE } } }
    { fn pin() -> &'static [marbles::lab::scenes::Scene] { const { <marbles::lab::scenes::Scene>::DENSE } } }
    { fn pin() -> &'static [marbles::lab::scenes::Scene] { const { <marbles::lab::scenes::Scene>::BENCHMARK } } }
    { fn pin(a0: marbles::lab::scenes::Scene) -> bool { <marbles::lab::scenes::Scene>::is_world(a0) } }
    { fn pin(a0: marbles::lab::scenes::Scene) -> usize { <marbles::lab::scenes::Scene>::default_bodies(a0) } }
    { fn pin<const D: usize>(a0: marbles::lab::scenes::Scene, a1: &marbles::lab::scenes::Options) -> std::result::Result<marbles::lab::scenes::Swarm<D>, marbles::lab::Error> { <marbles::lab::scenes::Scene>::swarm::<D>(a0, a1) } }
    { fn pin(a0: marbles::lab::scenes::Scene, a1: &marbles::lab::scenes::Options) -> std::result::Result<marbles::generic::World<marbles::generic::D2>, marbles::lab::Error> { <marbles::lab::scenes::Scene>::world(a0, a1) } }
    { fn pin(a0: marbles::lab::scenes::Scene, a1: &marbles::lab::scenes::Options) -> std::result::Result<marbles::generic::World<marbles::generic::D3>, marbles::lab::Error> { <marbles::lab::scenes::Scene>::world_3d(a0, a1) } }
    { fn pin(a0: marbles::lab::scenes::Scene, a1: u64) -> std::option::Option<std::string::String> { <marbles::lab::scenes::Scene>::choices(a0, a1) } }
    { fn pin(it: marbles::lab::scenes::Scene) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::hash::Hash + std::fmt::Display + std::str::FromStr<Err = marbles::lab::Error> { it } }
    { fn pin(it: marbles::lab::Input) -> impl std::convert::From<marbles::lab::scenes::Scene> { it } }
    { fn pin(it: &marbles::lab::scenes::Options) { match it { marbles::lab::scenes::Options { bodies: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::scenes::Options) { match it { marbles::lab::scenes::Options { seed: field, .. } => { let _: *const u64 = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::scenes::Options) { match it { marbles::lab::scenes::Options { density: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::scenes::Options) { match it { marbles::lab::scenes::Options { spread: field, .. } => { let _: *const std::option::Option<f32> = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::scenes::Options) { match it { marbles::lab::scenes::Options { speed: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::scenes::Options) { match it { marbles::lab::scenes::Options { shuffled: field, .. } => { let _: *const std::option::Option<bool> = field; } _ => {} } } }
    { fn pin() -> usize { const { <marbles::lab::scenes::Options>::MAX_BODIES } } }
    { fn pin(a0: usize) -> marbles::lab::scenes::Options { <marbles::lab::scenes::Options>::new(a0) } }
    { fn pin(a0: marbles::lab::scenes::Options, a1: u64) -> marbles::lab::scenes::Options { <marbles::lab::scenes::Options>::with_seed(a0, a1) } }
    { fn pin(it: marbles::lab::scenes::Options) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq { it } }
    { fn pin<'this, const D: usize>(a0: &'this marbles::lab::scenes::Swarm<D>) -> usize { <marbles::lab::scenes::Swarm<D>>::len(a0) } }
    { fn pin<'this, const D: usize>(a0: &'this marbles::lab::scenes::Swarm<D>) -> bool { <marbles::lab::scenes::Swarm<D>>::is_empty(a0) } }
    { fn pin<'this, const D: usize>(a0: &'this marbles::lab::scenes::Swarm<D>) -> [&'this [f32]; D] { <marbles::lab::scenes::Swarm<D>>::centers(a0) } }
    { fn pin<'this, const D: usize>(a0: &'this marbles::lab::scenes::Swarm<D>) -> &'this [f32] { <marbles::lab::scenes::Swarm<D>>::radii(a0) } }
    { fn pin<'this, const D: usize>(a0: &'this marbles::lab::scenes::Swarm<D>) -> impl Send + Sync + Unpin + std::iter::ExactSizeIterator<Item = ([f32; D], f32)> + std::clone::Clone { <marbles::lab::scenes::Swarm<D>>::circles(a0) } }
    { fn pin<'this, const D: usize>(a0: &'this marbles::lab::scenes::Swarm<D>, a1: &mut marbles::broad::Boxes<D>) { <marbles::lab::scenes::Swarm<D>>::fill(a0, a1) } }
    { fn pin<'this, const D: usize>(a0: &'this mut marbles::lab::scenes::Swarm<D>) { <marbles::lab::scenes::Swarm<D>>::advance(a0) } }
    { fn pin<const D: usize>(it: marbles::lab::scenes::Swarm<D>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug { it } }
    { const _: f32 = marbles::lab::scenes::DT; }
    { fn pin<'this>(a0: &'this marbles::lab::Counterexample) -> usize { <marbles::lab::Counterexample>::boxes(a0) } }
    { fn pin(it: marbles::lab::Counterexample) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::cmp::PartialEq + std::cmp::Eq + std::fmt::Display + std::fmt::Debug + std::error::Error { it } }
    { fn pin(a0: &marbles::lab::Contender) -> std::result::Result<(), marbles::lab::Counterexample> { marbles::lab::check(a0) } }
    { fn pin<const D: usize, B: marbles::broad::BroadPhase<D> + 'static>(a0: impl std::convert::Into<std::string::String>, a1: impl std::ops::Fn() -> B + std::marker::Send + std::marker::Sync + 'static) -> marbles::lab::Contender { <marbles::lab::Contender>::new::<D, B>(a0, a1) } }
    { fn pin<E: marbles::lab::Engine + 'static>(a0: impl std::convert::Into<std::string::String>, a1: impl std::ops::Fn(&marbles::generic::World<marbles::generic::D2>, usize) -> std::result::Result<E, marbles::lab::Error> + std::marker::Send + std::marker::Sync + 'static) -> marbles::lab::Contender { <marbles::lab::Contender>::engine::<E>(a0, a1) } }
    { fn pin<E: marbles::lab::Engine<marbles::generic::D3> + 'static>(a0: impl std::convert::Into<std::string::String>, a1: impl std::ops::Fn(&marbles::generic::World<marbles::generic::D3>, usize) -> std::result::Result<E, marbles::lab::Error> + std::marker::Send + std::marker::Sync + 'static) -> marbles::lab::Contender { <marbles::lab::Contender>::engine_3d::<E>(a0, a1) } }
    { fn pin<B: marbles::broad::BroadPhase<3> + 'static>(a0: marbles::lab::Contender, a1: impl std::ops::Fn() -> B + std::marker::Send + std::marker::Sync + 'static) -> marbles::lab::Contender { <marbles::lab::Contender>::with_3d::<B>(a0, a1) } }
    { fn pin(a0: marbles::lab::Contender, a1: impl std::convert::Into<std::string::String>) -> marbles::lab::Contender { <marbles::lab::Contender>::named(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::lab::Contender) -> &'this str { <marbles::lab::Contender>::name(a0) } }
    { fn pin(it: marbles::lab::Contender) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::clone::Clone + std::convert::From<marbles::broad::Strategy> + std::fmt::Debug { it } }
    { fn pin<'this, T: marbles::lab::Engine<marbles::generic::D2>>(a0: &'this T) -> std::string::String { <T as marbles::lab::Engine<marbles::generic::D2>>::describe(a0) } }
    { fn pin<'this, T: marbles::lab::Engine<marbles::generic::D2>>(a0: &'this mut T, a1: f32) -> std::result::Result<(), marbles::lab::Error> { <T as marbles::lab::Engine<marbles::generic::D2>>::step(a0, a1) } }
    { fn pin<'this, T: marbles::lab::Engine<marbles::generic::D2>>(a0: &'this T, a1: &mut [marbles::generic::Body<marbles::generic::D2>]) { <T as marbles::lab::Engine<marbles::generic::D2>>::read(a0, a1) } }
    { fn pin<T: marbles::lab::Engine<marbles::generic::D2>>(a0: std::boxed::Box<T>) -> std::option::Option<usize> { <T as marbles::lab::Engine<marbles::generic::D2>>::weigh(a0) } }
    { fn pin(_: &dyn marbles::lab::Engine<marbles::generic::D2>) {  } }
    { fn pin<T: marbles::lab::Engine<marbles::generic::D2>>(it: T) -> impl std::marker::Send { it } }
    { struct Own; impl marbles::lab::Engine<marbles::generic::D2> for Own { fn describe(self: &Self) -> std::string::String { panic!() } fn step(self: &mut Self, _: f32) -> std::result::Result<(), marbles::lab::Error> { panic!() } fn read(self: &Self, _: &mut [marbles::generic::Body<marbles::generic::D2>]) { panic!() } } }
    { struct Own; impl marbles::lab::Engine<marbles::generic::D2> for Own { fn describe(self: &Self) -> std::string::String { panic!() } fn step(self: &mut Self, _: f32) -> std::result::Result<(), marbles::lab::Error> { panic!() } fn read(self: &Self, _: &mut [marbles::generic::Body<marbles::generic::D2>]) { panic!() } fn weigh(self: std::boxed::Box<Self>) -> std::option::Option<usize> { panic!() } } }
    { fn pin(a0: impl std::fmt::Display) -> marbles::lab::Error { <marbles::lab::Error>::new(a0) } }
    { fn pin(it: marbles::lab::Error) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::fmt::Display + std::error::Error { it } }
    { fn pin(a0: &[usize]) -> std::result::Result<marbles::lab::Ladder, marbles::lab::Error> { <marbles::lab::Ladder>::climb(a0) } }
    { fn pin<'this>(a0: &'this marbles::lab::Ladder) -> std::string::String { <marbles::lab::Ladder>::plot(a0) } }
    { fn pin(it: marbles::lab::Ladder) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Display { it } }
    { fn pin() -> marbles::lab::CountingAllocator { marbles::lab::CountingAllocator } }
    { fn pin<T>(a0: impl std::ops::FnOnce() -> T) -> (T, std::option::Option<usize>) { <marbles::lab::CountingAllocator>::peak_during::<T>(a0) } }
    { fn pin<T>(a0: T) -> std::option::Option<usize> { <marbles::lab::CountingAllocator>::freed_by_dropping::<T>(a0) } }
    { fn pin(it: marbles::lab::CountingAllocator) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::alloc::GlobalAlloc { it } }
    { fn pin(a0: marbles::lab::scenes::Scene, a1: marbles::lab::scenes::Options) -> marbles::lab::Input { <marbles::lab::Input>::scene(a0, a1) } }
    { fn pin(a0: marbles::lab::Input, a1: u64) -> marbles::lab::Input { <marbles::lab::Input>::with_seed(a0, a1) } }
    { fn pin(a0: impl std::convert::Into<std::string::String>, a1: &marbles::generic::World<marbles::generic::D2>, a2: f32) -> marbles::lab::Input { <marbles::lab::Input>::world(a0, a1, a2) } }
    { fn pin(a0: impl std::convert::Into<std::string::String>, a1: &marbles::generic::World<marbles::generic::D3>, a2: f32) -> marbles::lab::Input { <marbles::lab::Input>::world_3d(a0, a1, a2) } }
    { fn pin(a0: impl std::convert::AsRef<std::path::Path>) -> marbles::lab::Input { <marbles::lab::Input>::file(a0) } }
    { fn pin<const D: usize>(a0: impl std::convert::Into<std::string::String>, a1: std::vec::Vec<marbles::broad::Boxes<D>>) -> marbles::lab::Input { <marbles::lab::Input>::frames::<D>(a0, a1) } }
    { fn pin(it: marbles::lab::Input) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::clone::Clone + std::convert::From<marbles::lab::scenes::Scene> + std::fmt::Debug { it } }
    { fn pin(it: &marbles::lab::Race) { match it { marbles::lab::Race { inputs: field, .. } => { let _: *const std::vec::Vec<marbles::lab::Input> = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Race) { match it { marbles::lab::Race { contenders: field, .. } => { let _: *const std::vec::Vec<marbles::lab::Contender> = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Race) { match it { marbles::lab::Race { sizes: field, .. } => { let _: *const std::vec::Vec<usize> = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Race) { match it { marbles::lab::Race { scales: field, .. } => { let _: *const std::vec::Vec<f32> = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Race) { match it { marbles::lab::Race { dimensions: field, .. } => { let _: *const std::vec::Vec<usize> = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Race) { match it { marbles::lab::Race { threads: field, .. } => { let _: *const std::vec::Vec<usize> = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Race) { match it { marbles::lab::Race { seed: field, .. } => { let _: *const u64 = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Race) { match it { marbles::lab::Race { frames: field, .. } => { let _: *const std::option::Option<usize> = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Race) { match it { marbles::lab::Race { start: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Race) { match it { marbles::lab::Race { time_limit: field, .. } => { let _: *const std::option::Option<std::time::Duration> = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Race) { match it { marbles::lab::Race { pair_limit: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Race) { match it { marbles::lab::Race { simd: field, .. } => { let _: *const marbles::SimdLevel = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Race) { match it { marbles::lab::Race { progress: field, .. } => { let _: *const bool = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Race) { match it { marbles::lab::Race { stop: field, .. } => { let _: *const std::sync::Arc<std::sync::atomic::AtomicBool> = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Race) { match it { marbles::lab::Race { whole_step: field, .. } => { let _: *const bool = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Race) { match it { marbles::lab::Race { vary: field, .. } => { let _: *const std::vec::Vec<(std::string::String, std::vec::Vec<std::string::String>)> = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Race) { match it { marbles::lab::Race { spheres: field, .. } => { let _: *const bool = field; } _ => {} } } }
    { fn pin<'this>(a0: &'this marbles::lab::Race) -> std::result::Result<marbles::lab::Results, marbles::lab::Error> { <marbles::lab::Race>::run(a0) } }
    { fn pin(it: marbles::lab::Race) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::clone::Clone + std::fmt::Debug + std::default::Default { it } }
    { fn pin(it: &marbles::lab::Comparison) { match it { marbles::lab::Comparison { rows: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Comparison) { match it { marbles::lab::Comparison { regressions: field, .. } => { let _: *const std::vec::Vec<std::string::String> = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Comparison) { match it { marbles::lab::Comparison { warnings: field, .. } => { let _: *const std::vec::Vec<std::string::String> = field; } _ => {} } } }
    { fn pin(it: marbles::lab::Comparison) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default + std::cmp::PartialEq { it } }
    { fn pin(it: &marbles::lab::Machine) { match it { marbles::lab::Machine { cpu: field, .. } => { let _: *const std::string::String = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Machine) { match it { marbles::lab::Machine { threads: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Machine) { match it { marbles::lab::Machine { simd: field, .. } => { let _: *const std::string::String = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Machine) { match it { marbles::lab::Machine { system: field, .. } => { let _: *const std::string::String = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Machine) { match it { marbles::lab::Machine { compiler: field, .. } => { let _: *const std::string::String = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Machine) { match it { marbles::lab::Machine { target_cpu: field, .. } => { let _: *const std::string::String = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Machine) { match it { marbles::lab::Machine { version: field, .. } => { let _: *const std::string::String = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Machine) { match it { marbles::lab::Machine { debug: field, .. } => { let _: *const bool = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Machine) { match it { marbles::lab::Machine { gpu: field, .. } => { let _: *const std::option::Option<std::string::String> = field; } _ => {} } } }
    { fn pin(a0: marbles::SimdLevel) -> marbles::lab::Machine { <marbles::lab::Machine>::detect(a0) } }
    { fn pin(it: marbles::lab::Machine) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + serde::ser::Serialize + std::fmt::Display { it } }
    { fn pin<'de>(it: marbles::lab::Machine) -> impl serde::de::Deserialize<'de> { it } }
    { fn pin<'this>(a0: &'this marbles::lab::Results) -> std::string::String { <marbles::lab::Results>::html(a0) } }
    { fn pin<'this>(a0: &'this marbles::lab::Results) -> std::string::String { <marbles::lab::Results>::markdown(a0) } }
    { fn pin<'this>(a0: &'this marbles::lab::Results) -> std::string::String { <marbles::lab::Results>::csv(a0) } }
    { fn pin<'this>(a0: &'this marbles::lab::Results) -> std::option::Option<std::string::String> { <marbles::lab::Results>::scaling_plot(a0) } }
    { fn pin<'this>(a0: &'this marbles::lab::Results, a1: impl std::convert::AsRef<std::path::Path>) -> std::result::Result<(), marbles::lab::Error> { <marbles::lab::Results>::save(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::lab::Results, a1: &marbles::lab::Results) -> std::result::Result<marbles::lab::Comparison, marbles::lab::Error> { <marbles::lab::Results>::against(a0, a1) } }
    { fn pin<'this>(a0: &'this mut marbles::lab::Results, a1: f64) -> std::result::Result<(), marbles::lab::Error> { <marbles::lab::Results>::set_budget_ms(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::lab::Results) -> &'this [marbles::lab::Row] { <marbles::lab::Results>::rows(a0) } }
    { fn pin<'this>(a0: &'this marbles::lab::Results) -> &'this marbles::lab::Machine { <marbles::lab::Results>::machine(a0) } }
    { fn pin<'this>(a0: &'this marbles::lab::Results) -> bool { <marbles::lab::Results>::interrupted(a0) } }
    { fn pin<'this>(a0: &'this marbles::lab::Results) -> impl Send + Sync + Unpin + std::iter::Iterator<Item = &'this str> { <marbles::lab::Results>::warnings(a0) } }
    { fn pin<'this>(a0: &'this marbles::lab::Results) -> std::string::String { <marbles::lab::Results>::to_json(a0) } }
    { fn pin(a0: &[u8]) -> std::result::Result<marbles::lab::Results, marbles::lab::Error> { <marbles::lab::Results>::from_json(a0) } }
    { fn pin<'this>(a0: &'this mut marbles::lab::Results, a1: marbles::lab::Results) -> std::result::Result<(), marbles::lab::Error> { <marbles::lab::Results>::merge(a0, a1) } }
    { fn pin(a0: impl std::convert::AsRef<std::path::Path>) -> std::result::Result<marbles::lab::Results, marbles::lab::Error> { <marbles::lab::Results>::load(a0) } }
    { fn pin(it: marbles::lab::Results) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Display + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq { it } }
    { fn pin(it: &marbles::lab::Row) { match it { marbles::lab::Row { input: field, .. } => { let _: *const std::string::String = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Row) { match it { marbles::lab::Row { strategy: field, .. } => { let _: *const std::string::String = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Row) { match it { marbles::lab::Row { built_in: field, .. } => { let _: *const bool = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Row) { match it { marbles::lab::Row { dimensions: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Row) { match it { marbles::lab::Row { bodies: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Row) { match it { marbles::lab::Row { threads: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Row) { match it { marbles::lab::Row { pairs: field, .. } => { let _: *const u64 = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Row) { match it { marbles::lab::Row { status: field, .. } => { let _: *const marbles::lab::Status = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Row) { match it { marbles::lab::Row { reason: field, .. } => { let _: *const std::option::Option<std::string::String> = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Row) { match it { marbles::lab::Row { ns_per_body: field, .. } => { let _: *const std::option::Option<f64> = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Row) { match it { marbles::lab::Row { expected_ns_per_body: field, .. } => { let _: *const std::option::Option<f64> = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Row) { match it { marbles::lab::Row { timing: field, .. } => { let _: *const std::option::Option<marbles::lab::Timing> = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Row) { match it { marbles::lab::Row { variant: field, .. } => { let _: *const std::string::String = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Row) { match it { marbles::lab::Row { hash: field, .. } => { let _: *const std::option::Option<std::string::String> = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Row) { match it { marbles::lab::Row { step_ms: field, .. } => { let _: *const std::option::Option<marbles::lab::StepTimes> = field; } _ => {} } } }
    { fn pin(it: marbles::lab::Row) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + serde::ser::Serialize { it } }
    { fn pin<'de>(it: marbles::lab::Row) -> impl serde::de::Deserialize<'de> { it } }
    { fn pin() -> marbles::lab::Status { marbles::lab::Status::Ok } }
    { assert!(marbles::lab::Status::Ok as isize == 0); }
    { fn pin() -> marbles::lab::Status { marbles::lab::Status::Wrong } }
    { assert!(marbles::lab::Status::Wrong as isize == 1); }
    { fn pin() -> marbles::lab::Status { marbles::lab::Status::Skipped } }
    { assert!(marbles::lab::Status::Skipped as isize == 2); }
    { fn pin(it: marbles::lab::Status) { match it { marbles::lab::Status::Ok { .. } | marbles::lab::Status::Wrong { .. } | marbles::lab::Status::Skipped { .. } | _ => {} } } }
    { fn pin(a0: marbles::lab::Status) -> &'static str { <marbles::lab::Status>::name(a0) } }
    { fn pin(it: marbles::lab::Status) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + serde::ser::Serialize { it } }
    { fn pin<'de>(it: marbles::lab::Status) -> impl serde::de::Deserialize<'de> { it } }
    { fn pin(it: &marbles::lab::Timing) { match it { marbles::lab::Timing { frames: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Timing) { match it { marbles::lab::Timing { checked_against: field, .. } => { let _: *const std::string::String = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Timing) { match it { marbles::lab::Timing { interval_ns_per_body: field, .. } => { let _: *const [f64; 2] = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Timing) { match it { marbles::lab::Timing { mean_ns_per_body: field, .. } => { let _: *const f64 = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Timing) { match it { marbles::lab::Timing { cold_ns_per_body: field, .. } => { let _: *const f64 = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Timing) { match it { marbles::lab::Timing { worst_ns_per_body: field, .. } => { let _: *const f64 = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Timing) { match it { marbles::lab::Timing { p99_ns_per_body: field, .. } => { let _: *const std::option::Option<f64> = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Timing) { match it { marbles::lab::Timing { rounds_ns_per_body: field, .. } => { let _: *const std::vec::Vec<f64> = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Timing) { match it { marbles::lab::Timing { phases_ns_per_body: field, .. } => { let _: *const std::vec::Vec<(std::string::String, f64)> = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Timing) { match it { marbles::lab::Timing { serial_share: field, .. } => { let _: *const std::option::Option<f64> = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Timing) { match it { marbles::lab::Timing { tests_per_pair: field, .. } => { let _: *const std::option::Option<f64> = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Timing) { match it { marbles::lab::Timing { peak_bytes: field, .. } => { let _: *const std::option::Option<u64> = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Timing) { match it { marbles::lab::Timing { waiting_share: field, .. } => { let _: *const std::option::Option<f64> = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::Timing) { match it { marbles::lab::Timing { yardstick_ns: field, .. } => { let _: *const f64 = field; } _ => {} } } }
    { fn pin(it: marbles::lab::Timing) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + serde::ser::Serialize { it } }
    { fn pin<'de>(it: marbles::lab::Timing) -> impl serde::de::Deserialize<'de> { it } }
    { fn pin(it: &marbles::lab::StepTimes) { match it { marbles::lab::StepTimes { mean: field, .. } => { let _: *const f64 = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::StepTimes) { match it { marbles::lab::StepTimes { median: field, .. } => { let _: *const f64 = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::StepTimes) { match it { marbles::lab::StepTimes { p99: field, .. } => { let _: *const f64 = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::StepTimes) { match it { marbles::lab::StepTimes { max: field, .. } => { let _: *const f64 = field; } _ => {} } } }
    { fn pin(it: marbles::lab::StepTimes) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + serde::ser::Serialize { it } }
    { fn pin<'de>(it: marbles::lab::StepTimes) -> impl serde::de::Deserialize<'de> { it } }
    { fn pin<'this, T: marbles::lab::Engine<marbles::generic::D3>>(a0: &'this T) -> std::string::String { <T as marbles::lab::Engine<marbles::generic::D3>>::describe(a0) } }
    { fn pin<'this, T: marbles::lab::Engine<marbles::generic::D3>>(a0: &'this mut T, a1: f32) -> std::result::Result<(), marbles::lab::Error> { <T as marbles::lab::Engine<marbles::generic::D3>>::step(a0, a1) } }
    { fn pin<'this, T: marbles::lab::Engine<marbles::generic::D3>>(a0: &'this T, a1: &mut [marbles::generic::Body<marbles::generic::D3>]) { <T as marbles::lab::Engine<marbles::generic::D3>>::read(a0, a1) } }
    { fn pin<T: marbles::lab::Engine<marbles::generic::D3>>(a0: std::boxed::Box<T>) -> std::option::Option<usize> { <T as marbles::lab::Engine<marbles::generic::D3>>::weigh(a0) } }
    { fn pin(_: &dyn marbles::lab::Engine<marbles::generic::D3>) {  } }
    { fn pin<T: marbles::lab::Engine<marbles::generic::D3>>(it: T) -> impl std::marker::Send { it } }
    { struct Own; impl marbles::lab::Engine<marbles::generic::D3> for Own { fn describe(self: &Self) -> std::string::String { panic!() } fn step(self: &mut Self, _: f32) -> std::result::Result<(), marbles::lab::Error> { panic!() } fn read(self: &Self, _: &mut [marbles::generic::Body<marbles::generic::D3>]) { panic!() } } }
    { struct Own; impl marbles::lab::Engine<marbles::generic::D3> for Own { fn describe(self: &Self) -> std::string::String { panic!() } fn step(self: &mut Self, _: f32) -> std::result::Result<(), marbles::lab::Error> { panic!() } fn read(self: &Self, _: &mut [marbles::generic::Body<marbles::generic::D3>]) { panic!() } fn weigh(self: std::boxed::Box<Self>) -> std::option::Option<usize> { panic!() } } }
};

#[cfg(any(feature = "cli", feature = "default", feature = "view"))]
const _: () = {
    { use marbles::cli as _; }
    { fn pin(a0: std::vec::Vec<marbles::lab::Contender>) -> std::process::ExitCode { marbles::cli::compare_with(a0) } }
    { fn pin() -> std::process::ExitCode { marbles::cli::main() } }
};

#[cfg(any(feature = "cli", feature = "default", feature = "formats", feature = "lab", feature = "profile", feature = "view"))]
const _: () = {
    { use marbles::scene_file as _; }
    { fn pin(it: &marbles::scene_file::AnyWorld) { match it { marbles::scene_file::AnyWorld::Two { 0: field, .. } => { let _: *const std::boxed::Box<marbles::generic::World<marbles::generic::D2>> = field; } _ => {} } } }
    { fn pin() -> marbles::scene_file::AnyWorld { marbles::scene_file::AnyWorld::Two(panic!()) } }
    { fn pin(it: &marbles::scene_file::AnyWorld) { match it { marbles::scene_file::AnyWorld::Three { 0: field, .. } => { let _: *const std::boxed::Box<marbles::generic::World<marbles::generic::D3>> = field; } _ => {} } } }
    { fn pin() -> marbles::scene_file::AnyWorld { marbles::scene_file::AnyWorld::Three(panic!()) } }
    { fn pin(it: marbles::scene_file::AnyWorld) { match it { marbles::scene_file::AnyWorld::Two { .. } | marbles::scene_file::AnyWorld::Three { .. } => {} } } }
    { fn pin(a0: &[u8]) -> std::result::Result<marbles::scene_file::AnyWorld, marbles::Error> { <marbles::scene_file::AnyWorld>::from_snapshot(a0) } }
    { fn pin(it: marbles::scene_file::AnyWorld) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin { it } }
    { fn pin(it: marbles::scene_file::Error) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Debug + std::fmt::Display + std::error::Error { it } }
    { fn pin(it: &marbles::scene_file::LoadedWorld) { match it { marbles::scene_file::LoadedWorld { world: field, .. } => { let _: *const marbles::scene_file::AnyWorld = field; } _ => {} } } }
    { fn pin(it: &marbles::scene_file::LoadedWorld) { match it { marbles::scene_file::LoadedWorld { dt: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::scene_file::LoadedWorld) { match it { marbles::scene_file::LoadedWorld { warnings: field, .. } => { let _: *const std::vec::Vec<std::string::String> = field; } _ => {} } } }
    { fn pin(it: marbles::scene_file::LoadedWorld) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin { it } }
    { fn pin(a0: impl std::convert::AsRef<std::path::Path>) -> std::result::Result<marbles::scene_file::LoadedWorld, marbles::scene_file::Error> { marbles::scene_file::read(a0) } }
};

#[cfg(any(feature = "default", feature = "profile"))]
const _: () = {
    { fn pin<'this>(a0: &'this marbles::lab::Profile) -> usize { <marbles::lab::Profile>::samples(a0) } }
    { fn pin<'this>(a0: &'this marbles::lab::Profile, a1: &str) -> std::result::Result<std::vec::Vec<u8>, marbles::lab::Error> { <marbles::lab::Profile>::flamegraph(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::lab::Profile) -> std::result::Result<std::vec::Vec<u8>, marbles::lab::Error> { <marbles::lab::Profile>::protobuf(a0) } }
    { fn pin(it: marbles::lab::Profile) -> impl std::marker::Send + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Display { it } }
    { fn pin() -> std::result::Result<marbles::lab::Profiler, marbles::lab::Error> { <marbles::lab::Profiler>::start() } }
    { fn pin(a0: marbles::lab::Profiler) -> std::result::Result<marbles::lab::Profile, marbles::lab::Error> { <marbles::lab::Profiler>::finish(a0) } }
    { fn pin(it: marbles::lab::Profiler) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin { it } }
};

#[cfg(any(feature = "gpu"))]
const _: () = {
    { fn pin(it: &marbles::broad::Error) { match it { marbles::broad::Error::Gpu { 0: field, .. } => { let _: *const marbles::gpu::Error = field; } _ => {} } } }
    { fn pin() -> marbles::broad::Error { marbles::broad::Error::Gpu(panic!()) } }
    { fn pin(it: marbles::broad::Error) { match it { marbles::broad::Error::InvalidRow { .. } | marbles::broad::Error::UnequalColumns { .. } | marbles::broad::Error::InvalidTolerance { .. } | marbles::broad::Error::TooManyPairs { .. } | marbles::broad::Error::TooManyBodies { .. } | marbles::broad::Error::InvalidPair { .. } | marbles::broad::Error::InvalidCell { .. } | marbles::broad::Error::TooManyImages { .. } | marbles::broad::Error::Gpu { .. } | _ => {} } } }
    { fn pin(it: marbles::broad::Error) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::convert::From<marbles::gpu::Error> + std::fmt::Display + std::error::Error { it } }
    { fn pin<const D: usize>(it: marbles::gpu::GpuSearch<D>) -> impl marbles::broad::BroadPhase<D> { it } }
    { fn pin() -> marbles::broad::Strategy { marbles::broad::Strategy::Gpu } }
    { assert!(marbles::broad::Strategy::Gpu as isize == 8); }
    { fn pin(it: marbles::broad::Strategy) { match it { marbles::broad::Strategy::Brute { .. } | marbles::broad::Strategy::BruteSimd { .. } | marbles::broad::Strategy::SweepScalar { .. } | marbles::broad::Strategy::Sweep { .. } | marbles::broad::Strategy::SweepIncremental { .. } | marbles::broad::Strategy::Grid { .. } | marbles::broad::Strategy::Bvh { .. } | marbles::broad::Strategy::TiledSweep { .. } | marbles::broad::Strategy::Gpu { .. } | _ => {} } } }
    { use marbles::gpu as _; }
    { fn pin<const D: usize>(a0: &marbles::gpu::Gpu) -> marbles::gpu::GpuSearch<D> { <marbles::gpu::GpuSearch<D>>::new(a0) } }
    { fn pin<const D: usize>(it: marbles::gpu::GpuSearch<D>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + marbles::broad::BroadPhase<D> { it } }
    { fn pin() -> marbles::gpu::Error { marbles::gpu::Error::NoAdapter } }
    { fn pin() -> marbles::gpu::Error { marbles::gpu::Error::Lost } }
    { fn pin() -> marbles::gpu::Error { marbles::gpu::Error::OutOfMemory } }
    { fn pin(it: &marbles::gpu::Error) { match it { marbles::gpu::Error::Refused { 0: field, .. } => { let _: *const &'static str = field; } _ => {} } } }
    { fn pin() -> marbles::gpu::Error { marbles::gpu::Error::Refused(panic!()) } }
    { fn pin(it: &marbles::gpu::Error) { match it { marbles::gpu::Error::InvalidParticle { row: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin() -> marbles::gpu::Error { marbles::gpu::Error::InvalidParticle { row: panic!() } } }
    { fn pin() -> marbles::gpu::Error { marbles::gpu::Error::InvalidTimeStep } }
    { fn pin(it: marbles::gpu::Error) { match it { marbles::gpu::Error::NoAdapter { .. } | marbles::gpu::Error::Lost { .. } | marbles::gpu::Error::OutOfMemory { .. } | marbles::gpu::Error::Refused { .. } | marbles::gpu::Error::InvalidParticle { .. } | marbles::gpu::Error::InvalidTimeStep { .. } | _ => {} } } }
    { fn pin(it: marbles::gpu::Error) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::fmt::Display + std::error::Error { it } }
    { fn pin(it: marbles::broad::Error) -> impl std::convert::From<marbles::gpu::Error> { it } }
    { fn pin() -> std::result::Result<marbles::gpu::Gpu, marbles::gpu::Error> { <marbles::gpu::Gpu>::open() } }
    { fn pin(a0: marbles::gpu::wgpu::Device, a1: marbles::gpu::wgpu::Queue) -> marbles::gpu::Gpu { <marbles::gpu::Gpu>::from_device(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::gpu::Gpu) -> bool { <marbles::gpu::Gpu>::is_software(a0) } }
    { fn pin<'this>(a0: &'this marbles::gpu::Gpu) -> std::result::Result<(), marbles::gpu::Error> { <marbles::gpu::Gpu>::wait(a0) } }
    { fn pin(it: marbles::gpu::Gpu) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::clone::Clone + std::fmt::Display { it } }
    { fn pin(it: &marbles::gpu::Particle<marbles::generic::D2>) { match it { marbles::gpu::Particle { position: field, .. } => { let _: *const marbles::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::gpu::Particle<marbles::generic::D2>) { match it { marbles::gpu::Particle { velocity: field, .. } => { let _: *const marbles::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::gpu::Particle<marbles::generic::D2>) { match it { marbles::gpu::Particle { radius: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::gpu::Particle<marbles::generic::D2>) { match it { marbles::gpu::Particle { restitution: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(a0: impl std::convert::Into<marbles::Vec2>, a1: f32) -> marbles::gpu::Particle<marbles::generic::D2> { <marbles::gpu::Particle<marbles::generic::D2>>::new(a0, a1) } }
    { fn pin(a0: marbles::gpu::Particle<marbles::generic::D2>, a1: impl std::convert::Into<marbles::Vec2>) -> marbles::gpu::Particle<marbles::generic::D2> { <marbles::gpu::Particle<marbles::generic::D2>>::with_velocity(a0, a1) } }
    { fn pin(a0: marbles::gpu::Particle<marbles::generic::D2>, a1: f32) -> marbles::gpu::Particle<marbles::generic::D2> { <marbles::gpu::Particle<marbles::generic::D2>>::with_restitution(a0, a1) } }
    { fn pin<S>(it: marbles::gpu::Particle<marbles::generic::D2>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it } }
    { fn pin(it: marbles::gpu::Particle<marbles::generic::D2>) -> impl std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq { it } }
    { fn pin(a0: &marbles::gpu::Gpu, a1: &[marbles::gpu::Particle<marbles::generic::D2>]) -> std::result::Result<marbles::gpu::Particles<marbles::generic::D2>, marbles::gpu::Error> { <marbles::gpu::Particles<marbles::generic::D2>>::new(a0, a1) } }
    { fn pin(a0: marbles::gpu::Particles<marbles::generic::D2>, a1: u32, a2: u32) -> marbles::gpu::Particles<marbles::generic::D2> { <marbles::gpu::Particles<marbles::generic::D2>>::with_layers(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this marbles::gpu::Particles<marbles::generic::D2>) -> usize { <marbles::gpu::Particles<marbles::generic::D2>>::len(a0) } }
    { fn pin<'this>(a0: &'this marbles::gpu::Particles<marbles::generic::D2>) -> bool { <marbles::gpu::Particles<marbles::generic::D2>>::is_empty(a0) } }
    { fn pin<'this>(a0: &'this mut marbles::gpu::Particles<marbles::generic::D2>, a1: usize, a2: &[marbles::gpu::Particle<marbles::generic::D2>]) -> std::result::Result<(), marbles::gpu::Error> { <marbles::gpu::Particles<marbles::generic::D2>>::write(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this mut marbles::gpu::Particles<marbles::generic::D2>, a1: &marbles::generic::World<marbles::generic::D2>, a2: f32) -> std::result::Result<(), marbles::gpu::Error> { <marbles::gpu::Particles<marbles::generic::D2>>::step(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this mut marbles::gpu::Particles<marbles::generic::D2>, a1: &mut std::vec::Vec<marbles::gpu::Particle<marbles::generic::D2>>) -> std::result::Result<(), marbles::gpu::Error> { <marbles::gpu::Particles<marbles::generic::D2>>::read(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::gpu::Particles<marbles::generic::D2>) -> impl Send + Sync + Unpin + std::iter::ExactSizeIterator<Item = &'this marbles::gpu::wgpu::Buffer> { <marbles::gpu::Particles<marbles::generic::D2>>::buffers(a0) } }
    { fn pin<S>(it: marbles::gpu::Particles<marbles::generic::D2>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin { it } }
    { use marbles::gpu::wgpu as _; }
};

#[cfg(any(feature = "mint"))]
const _: () = {
    { fn pin(it: marbles::geometry::Vec2) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + marbles::geometry::Figure + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::convert::From<[f32; 2]> + std::convert::From<mint::Vector2<f32>> + std::convert::From<mint::Point2<f32>> + std::ops::Add<Output = marbles::geometry::Vec2> + std::ops::Sub<Output = marbles::geometry::Vec2> + std::ops::Neg<Output = marbles::geometry::Vec2> + std::ops::Mul<f32, Output = marbles::geometry::Vec2> + std::ops::Div<f32, Output = marbles::geometry::Vec2> + std::ops::AddAssign + std::ops::SubAssign + std::ops::MulAssign<f32> { it } }
    { fn pin(it: mint::Vector2<f32>) -> impl std::convert::From<marbles::geometry::Vec2> { it } }
    { fn pin(it: mint::Point2<f32>) -> impl std::convert::From<marbles::geometry::Vec2> { it } }
};

#[cfg(any(feature = "serde"))]
const _: () = {
    { fn pin(it: marbles::generic::Anchor<marbles::generic::D2>) -> impl serde::ser::Serialize + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::convert::From<marbles::BodyId> + std::convert::From<[f32; 2]> + std::convert::From<marbles::geometry::Vec2> { it } }
    { fn pin<'de>(it: marbles::generic::Anchor<marbles::generic::D2>) -> impl serde::de::Deserialize<'de> { it } }
    { fn pin(it: marbles::generic::Body<marbles::generic::D2>) -> impl serde::ser::Serialize + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq { it } }
    { fn pin<'de>(it: marbles::generic::Body<marbles::generic::D2>) -> impl serde::de::Deserialize<'de> { it } }
    { fn pin(it: marbles::generic::Link<marbles::generic::D2>) -> impl serde::ser::Serialize + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq { it } }
    { fn pin<'de>(it: marbles::generic::Link<marbles::generic::D2>) -> impl serde::de::Deserialize<'de> { it } }
    { fn pin(it: marbles::generic::Settings<marbles::generic::D2>) -> impl serde::ser::Serialize + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::default::Default { it } }
    { fn pin<'de>(it: marbles::generic::Settings<marbles::generic::D2>) -> impl serde::de::Deserialize<'de> { it } }
    { fn pin(it: marbles::generic::Shape<marbles::generic::D2>) -> impl serde::ser::Serialize + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq { it } }
    { fn pin<'de>(it: marbles::generic::Shape<marbles::generic::D2>) -> impl serde::de::Deserialize<'de> { it } }
    { fn pin(it: marbles::geometry::Vec2) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + marbles::geometry::Figure + serde::ser::Serialize + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::convert::From<[f32; 2]> + std::ops::Add<Output = marbles::geometry::Vec2> + std::ops::Sub<Output = marbles::geometry::Vec2> + std::ops::Neg<Output = marbles::geometry::Vec2> + std::ops::Mul<f32, Output = marbles::geometry::Vec2> + std::ops::Div<f32, Output = marbles::geometry::Vec2> + std::ops::AddAssign + std::ops::SubAssign + std::ops::MulAssign<f32> { it } }
    { fn pin<'de>(it: marbles::geometry::Vec2) -> impl serde::de::Deserialize<'de> { it } }
    { fn pin(it: marbles::Outline) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + serde::ser::Serialize + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq { it } }
    { fn pin<'de>(it: marbles::Outline) -> impl serde::de::Deserialize<'de> { it } }
    { fn pin(it: marbles::BodyId) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + serde::ser::Serialize + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord + std::hash::Hash { it } }
    { fn pin<'de>(it: marbles::BodyId) -> impl serde::de::Deserialize<'de> { it } }
    { fn pin(it: marbles::Combine) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + serde::ser::Serialize + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord + std::hash::Hash + std::fmt::Display + std::str::FromStr<Err = marbles::Error> { it } }
    { fn pin<'de>(it: marbles::Combine) -> impl serde::de::Deserialize<'de> { it } }
    { fn pin(it: marbles::Kind) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + serde::ser::Serialize + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + std::hash::Hash + std::fmt::Display + std::str::FromStr<Err = marbles::Error> { it } }
    { fn pin<'de>(it: marbles::Kind) -> impl serde::de::Deserialize<'de> { it } }
    { fn pin(it: marbles::LinkId) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + serde::ser::Serialize + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord + std::hash::Hash { it } }
    { fn pin<'de>(it: marbles::LinkId) -> impl serde::de::Deserialize<'de> { it } }
    { fn pin(it: marbles::LinkKind) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + serde::ser::Serialize + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + std::hash::Hash + std::fmt::Display + std::str::FromStr<Err = marbles::Error> { it } }
    { fn pin<'de>(it: marbles::LinkKind) -> impl serde::de::Deserialize<'de> { it } }
    { fn pin(it: marbles::ShapeId) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + serde::ser::Serialize + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord + std::hash::Hash { it } }
    { fn pin<'de>(it: marbles::ShapeId) -> impl serde::de::Deserialize<'de> { it } }
    { fn pin(it: marbles::Solver) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + serde::ser::Serialize + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + std::hash::Hash + std::fmt::Display + std::str::FromStr<Err = marbles::Error> { it } }
    { fn pin<'de>(it: marbles::Solver) -> impl serde::de::Deserialize<'de> { it } }
    { fn pin(it: marbles::Target) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + serde::ser::Serialize + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord + std::hash::Hash { it } }
    { fn pin<'de>(it: marbles::Target) -> impl serde::de::Deserialize<'de> { it } }
};
