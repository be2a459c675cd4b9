// Every use that the API of marbles 0.1.0 allows. Written by scripts/record-release.sh.
// Features: cli default ffi formats lab profile view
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
    { fn pin(it: marbles::broad::Error) { match it { marbles::broad::Error::InvalidRow { .. } | marbles::broad::Error::UnequalColumns { .. } | marbles::broad::Error::InvalidTolerance { .. } | marbles::broad::Error::TooManyPairs { .. } | marbles::broad::Error::TooManyBodies { .. } | _ => {} } } }
    { fn pin(it: marbles::broad::Error) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::fmt::Display + std::error::Error { it } }
    { fn pin(it: marbles::Error) -> impl std::convert::From<marbles::broad::Error> { it } }
    { fn pin() -> marbles::broad::Fault { marbles::broad::Fault::NotFinite } }
    { assert!(marbles::broad::Fault::NotFinite as isize == 0); }
    { fn pin() -> marbles::broad::Fault { marbles::broad::Fault::NegativeRadius } }
    { assert!(marbles::broad::Fault::NegativeRadius as isize == 1); }
    { fn pin() -> marbles::broad::Fault { marbles::broad::Fault::Inverted } }
    { assert!(marbles::broad::Fault::Inverted as isize == 2); }
    { fn pin(it: marbles::broad::Fault) { match it { marbles::broad::Fault::NotFinite { .. } | marbles::broad::Fault::NegativeRadius { .. } | marbles::broad::Fault::Inverted { .. } | _ => {} } } }
    { fn pin(it: marbles::broad::Fault) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::fmt::Display { it } }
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
    { fn pin(it: marbles::broad::Strategy) { match it { marbles::broad::Strategy::Brute { .. } | marbles::broad::Strategy::BruteSimd { .. } | marbles::broad::Strategy::SweepScalar { .. } | marbles::broad::Strategy::Sweep { .. } | marbles::broad::Strategy::SweepIncremental { .. } | marbles::broad::Strategy::Grid { .. } | marbles::broad::Strategy::Bvh { .. } | marbles::broad::Strategy::TiledSweep { .. } | _ => {} } } }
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
    { use marbles::geometry as _; }
    { fn pin(it: &marbles::geometry::Aabb) { match it { marbles::geometry::Aabb { min: field, .. } => { let _: *const marbles::geometry::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::geometry::Aabb) { match it { marbles::geometry::Aabb { max: field, .. } => { let _: *const marbles::geometry::Vec2 = field; } _ => {} } } }
    { fn pin() -> marbles::geometry::Aabb { marbles::geometry::Aabb { min: panic!(), max: panic!() } } }
    { fn pin(a0: impl std::convert::Into<marbles::geometry::Vec2>, a1: impl std::convert::Into<marbles::geometry::Vec2>) -> marbles::geometry::Aabb { <marbles::geometry::Aabb>::new(a0, a1) } }
    { fn pin(a0: marbles::geometry::Aabb, a1: marbles::geometry::Aabb) -> bool { <marbles::geometry::Aabb>::overlaps(a0, a1) } }
    { fn pin(a0: marbles::geometry::Aabb, a1: marbles::geometry::Aabb) -> std::option::Option<marbles::geometry::Aabb> { <marbles::geometry::Aabb>::intersection(a0, a1) } }
    { fn pin(a0: marbles::geometry::Aabb, a1: impl std::convert::Into<marbles::geometry::Vec2>) -> marbles::geometry::Vec2 { <marbles::geometry::Aabb>::closest_point(a0, a1) } }
    { fn pin(a0: marbles::geometry::Aabb, a1: marbles::geometry::Aabb) -> marbles::geometry::Aabb { <marbles::geometry::Aabb>::union(a0, a1) } }
    { fn pin(a0: marbles::geometry::Aabb, a1: f32) -> marbles::geometry::Aabb { <marbles::geometry::Aabb>::expanded(a0, a1) } }
    { fn pin(it: marbles::geometry::Aabb) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + marbles::geometry::Figure { it } }
    { fn pin(it: &marbles::geometry::Circle) { match it { marbles::geometry::Circle { center: field, .. } => { let _: *const marbles::geometry::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::geometry::Circle) { match it { marbles::geometry::Circle { radius: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin() -> marbles::geometry::Circle { marbles::geometry::Circle { center: panic!(), radius: panic!() } } }
    { fn pin(a0: impl std::convert::Into<marbles::geometry::Vec2>, a1: f32) -> marbles::geometry::Circle { <marbles::geometry::Circle>::new(a0, a1) } }
    { fn pin(a0: marbles::geometry::Circle, a1: impl std::convert::Into<marbles::geometry::Vec2>) -> marbles::geometry::Vec2 { <marbles::geometry::Circle>::closest_point(a0, a1) } }
    { fn pin(a0: marbles::geometry::Circle) -> marbles::geometry::Aabb { <marbles::geometry::Circle>::bounds(a0) } }
    { fn pin(it: marbles::geometry::Circle) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + marbles::geometry::Figure { it } }
    { fn pin<T: marbles::geometry::Figure>(it: T) -> impl std::marker::Copy { it } }
    { fn pin(it: marbles::geometry::Vec2) -> impl marbles::geometry::Figure { it } }
    { fn pin(it: [f32; 2]) -> impl marbles::geometry::Figure { it } }
    { fn pin(it: marbles::geometry::Ray) -> impl marbles::geometry::Figure { it } }
    { fn pin(it: marbles::geometry::Segment) -> impl marbles::geometry::Figure { it } }
    { fn pin(it: marbles::geometry::Circle) -> impl marbles::geometry::Figure { it } }
    { fn pin(it: marbles::geometry::Aabb) -> impl marbles::geometry::Figure { it } }
    { fn pin(it: &marbles::geometry::Impact) { match it { marbles::geometry::Impact { time: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::geometry::Impact) { match it { marbles::geometry::Impact { point: field, .. } => { let _: *const marbles::geometry::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::geometry::Impact) { match it { marbles::geometry::Impact { normal: field, .. } => { let _: *const marbles::geometry::Vec2 = field; } _ => {} } } }
    { fn pin(it: marbles::geometry::Impact) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq { it } }
    { fn pin(a0: impl marbles::geometry::Figure, a1: impl marbles::geometry::Figure) -> (marbles::geometry::Vec2, marbles::geometry::Vec2) { marbles::geometry::closest_points(a0, a1) } }
    { fn pin(a0: impl marbles::geometry::Figure, a1: impl marbles::geometry::Figure) -> f32 { marbles::geometry::distance(a0, a1) } }
    { fn pin(a0: impl marbles::geometry::Figure, a1: impl marbles::geometry::Figure) -> bool { marbles::geometry::intersects(a0, a1) } }
    { fn pin(a0: impl marbles::geometry::Figure, a1: impl std::convert::Into<marbles::geometry::Vec2>, a2: impl marbles::geometry::Figure) -> std::option::Option<marbles::geometry::Impact> { marbles::geometry::time_of_impact(a0, a1, a2) } }
    { fn pin(it: &marbles::geometry::Ray) { match it { marbles::geometry::Ray { origin: field, .. } => { let _: *const marbles::geometry::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::geometry::Ray) { match it { marbles::geometry::Ray { delta: field, .. } => { let _: *const marbles::geometry::Vec2 = field; } _ => {} } } }
    { fn pin() -> marbles::geometry::Ray { marbles::geometry::Ray { origin: panic!(), delta: panic!() } } }
    { fn pin(a0: impl std::convert::Into<marbles::geometry::Vec2>, a1: impl std::convert::Into<marbles::geometry::Vec2>) -> marbles::geometry::Ray { <marbles::geometry::Ray>::new(a0, a1) } }
    { fn pin(a0: marbles::geometry::Ray, a1: f32) -> marbles::geometry::Vec2 { <marbles::geometry::Ray>::at(a0, a1) } }
    { fn pin(a0: marbles::geometry::Ray, a1: impl marbles::geometry::Figure) -> std::option::Option<marbles::geometry::Impact> { <marbles::geometry::Ray>::cast(a0, a1) } }
    { fn pin(it: marbles::geometry::Ray) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + marbles::geometry::Figure + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq { it } }
    { fn pin(it: &marbles::geometry::Segment) { match it { marbles::geometry::Segment { from: field, .. } => { let _: *const marbles::geometry::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::geometry::Segment) { match it { marbles::geometry::Segment { to: field, .. } => { let _: *const marbles::geometry::Vec2 = field; } _ => {} } } }
    { fn pin() -> marbles::geometry::Segment { marbles::geometry::Segment { from: panic!(), to: panic!() } } }
    { fn pin(a0: impl std::convert::Into<marbles::geometry::Vec2>, a1: impl std::convert::Into<marbles::geometry::Vec2>) -> marbles::geometry::Segment { <marbles::geometry::Segment>::new(a0, a1) } }
    { fn pin(a0: marbles::geometry::Segment) -> marbles::geometry::Aabb { <marbles::geometry::Segment>::bounds(a0) } }
    { fn pin(a0: marbles::geometry::Segment, a1: impl std::convert::Into<marbles::geometry::Vec2>) -> marbles::geometry::Vec2 { <marbles::geometry::Segment>::closest_point(a0, a1) } }
    { fn pin(a0: marbles::geometry::Segment, a1: marbles::geometry::Segment) -> std::option::Option<marbles::geometry::Segment> { <marbles::geometry::Segment>::intersection(a0, a1) } }
    { fn pin(it: marbles::geometry::Segment) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + marbles::geometry::Figure + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq { it } }
    { fn pin(it: &marbles::geometry::Vec2) { match it { marbles::geometry::Vec2 { x: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::geometry::Vec2) { match it { marbles::geometry::Vec2 { y: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin() -> marbles::geometry::Vec2 { marbles::geometry::Vec2 { x: panic!(), y: panic!() } } }
    { assert!(std::mem::offset_of!(marbles::geometry::Vec2, x) < std::mem::offset_of!(marbles::geometry::Vec2, y)); }
    { fn pin() -> marbles::geometry::Vec2 { const { <marbles::geometry::Vec2>::ZERO } } }
    { const fn pin(a0: f32, a1: f32) -> marbles::geometry::Vec2 { <marbles::geometry::Vec2>::new(a0, a1) } }
    { fn pin(a0: marbles::geometry::Vec2, a1: marbles::geometry::Vec2) -> f32 { <marbles::geometry::Vec2>::dot(a0, a1) } }
    { fn pin(a0: marbles::geometry::Vec2, a1: marbles::geometry::Vec2) -> f32 { <marbles::geometry::Vec2>::cross(a0, a1) } }
    { fn pin(a0: marbles::geometry::Vec2) -> marbles::geometry::Vec2 { <marbles::geometry::Vec2>::perp(a0) } }
    { fn pin(a0: marbles::geometry::Vec2) -> f32 { <marbles::geometry::Vec2>::length(a0) } }
    { fn pin(a0: marbles::geometry::Vec2) -> f32 { <marbles::geometry::Vec2>::length_squared(a0) } }
    { fn pin(a0: marbles::geometry::Vec2) -> marbles::geometry::Vec2 { <marbles::geometry::Vec2>::normalize_or_zero(a0) } }
    { fn pin(a0: marbles::geometry::Vec2, a1: marbles::geometry::Vec2, a2: f32) -> marbles::geometry::Vec2 { <marbles::geometry::Vec2>::lerp(a0, a1, a2) } }
    { fn pin(a0: marbles::geometry::Vec2) -> bool { <marbles::geometry::Vec2>::is_finite(a0) } }
    { fn pin(it: marbles::geometry::Vec2) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + marbles::geometry::Figure + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::convert::From<[f32; 2]> + std::ops::Add<Output = marbles::geometry::Vec2> + std::ops::Sub<Output = marbles::geometry::Vec2> + std::ops::Neg<Output = marbles::geometry::Vec2> + std::ops::Mul<f32, Output = marbles::geometry::Vec2> + std::ops::Div<f32, Output = marbles::geometry::Vec2> + std::ops::AddAssign + std::ops::SubAssign + std::ops::MulAssign<f32> { it } }
    { fn pin(it: [f32; 2]) -> impl std::convert::From<marbles::geometry::Vec2> { it } }
    { fn pin(it: f32) -> impl std::ops::Mul<marbles::geometry::Vec2, Output = marbles::geometry::Vec2> { it } }
    { use marbles::Vec2 as _; }
    { fn pin() -> marbles::SimdLevel { marbles::SimdLevel::Portable } }
    { assert!(marbles::SimdLevel::Portable as isize == 0); }
    { fn pin() -> marbles::SimdLevel { marbles::SimdLevel::Avx2 } }
    { assert!(marbles::SimdLevel::Avx2 as isize == 1); }
    { fn pin() -> marbles::SimdLevel { marbles::SimdLevel::Avx512 } }
    { assert!(marbles::SimdLevel::Avx512 as isize == 2); }
    { fn pin(it: marbles::SimdLevel) { match it { marbles::SimdLevel::Portable { .. } | marbles::SimdLevel::Avx2 { .. } | marbles::SimdLevel::Avx512 { .. } | _ => {} } } }
    { fn pin() -> marbles::SimdLevel { <marbles::SimdLevel>::detect() } }
    { fn pin() -> impl Send + Sync + Unpin + std::iter::Iterator<Item = marbles::SimdLevel> { <marbles::SimdLevel>::available() } }
    { fn pin(a0: marbles::SimdLevel) -> &'static str { <marbles::SimdLevel>::name(a0) } }
    { fn pin(it: marbles::SimdLevel) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord + std::hash::Hash + std::default::Default + std::fmt::Display + std::str::FromStr<Err = std::string::String> { it } }
    { fn pin(it: &marbles::Body) { match it { marbles::Body { position: field, .. } => { let _: *const marbles::geometry::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::Body) { match it { marbles::Body { velocity: field, .. } => { let _: *const marbles::geometry::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::Body) { match it { marbles::Body { angle: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::Body) { match it { marbles::Body { spin: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::Body) { match it { marbles::Body { radius: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::Body) { match it { marbles::Body { mass: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::Body) { match it { marbles::Body { restitution: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::Body) { match it { marbles::Body { friction: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::Body) { match it { marbles::Body { kind: field, .. } => { let _: *const marbles::Kind = field; } _ => {} } } }
    { fn pin(it: &marbles::Body) { match it { marbles::Body { layers: field, .. } => { let _: *const u32 = field; } _ => {} } } }
    { fn pin(it: &marbles::Body) { match it { marbles::Body { mask: field, .. } => { let _: *const u32 = field; } _ => {} } } }
    { fn pin(it: &marbles::Body) { match it { marbles::Body { sensor: field, .. } => { let _: *const bool = field; } _ => {} } } }
    { fn pin(it: &marbles::Body) { match it { marbles::Body { user: field, .. } => { let _: *const u64 = field; } _ => {} } } }
    { fn pin(a0: impl std::convert::Into<marbles::geometry::Vec2>, a1: f32) -> marbles::Body { <marbles::Body>::new(a0, a1) } }
    { fn pin(a0: marbles::Body, a1: impl std::convert::Into<marbles::geometry::Vec2>) -> marbles::Body { <marbles::Body>::with_velocity(a0, a1) } }
    { fn pin(a0: marbles::Body, a1: f32) -> marbles::Body { <marbles::Body>::with_spin(a0, a1) } }
    { fn pin(a0: marbles::Body, a1: f32) -> marbles::Body { <marbles::Body>::with_mass(a0, a1) } }
    { fn pin(a0: marbles::Body, a1: f32) -> marbles::Body { <marbles::Body>::with_density(a0, a1) } }
    { fn pin(a0: marbles::Body, a1: f32) -> marbles::Body { <marbles::Body>::with_restitution(a0, a1) } }
    { fn pin(a0: marbles::Body, a1: f32) -> marbles::Body { <marbles::Body>::with_friction(a0, a1) } }
    { fn pin(a0: marbles::Body, a1: marbles::Kind) -> marbles::Body { <marbles::Body>::with_kind(a0, a1) } }
    { fn pin(a0: marbles::Body, a1: u32, a2: u32) -> marbles::Body { <marbles::Body>::with_layers(a0, a1, a2) } }
    { fn pin(a0: marbles::Body, a1: bool) -> marbles::Body { <marbles::Body>::with_sensor(a0, a1) } }
    { fn pin(a0: marbles::Body, a1: u64) -> marbles::Body { <marbles::Body>::with_user(a0, a1) } }
    { fn pin(it: marbles::Body) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq { it } }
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
    { fn pin(it: marbles::Kind) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + std::hash::Hash + std::fmt::Display + std::str::FromStr<Err = marbles::Error> { it } }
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
    { fn pin(it: marbles::Error) { match it { marbles::Error::InvalidValue { .. } | marbles::Error::InvalidShape { .. } | marbles::Error::UnknownName { .. } | marbles::Error::StaleBody { .. } | marbles::Error::StaleShape { .. } | marbles::Error::TooFast { .. } | marbles::Error::Limit { .. } | marbles::Error::InvalidSnapshot { .. } | _ => {} } } }
    { fn pin(it: marbles::Error) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::fmt::Display + std::error::Error + std::convert::From<marbles::broad::Error> { it } }
    { fn pin(it: &marbles::ContactEvent) { match it { marbles::ContactEvent { phase: field, .. } => { let _: *const marbles::Phase = field; } _ => {} } } }
    { fn pin(it: &marbles::ContactEvent) { match it { marbles::ContactEvent { body: field, .. } => { let _: *const marbles::BodyId = field; } _ => {} } } }
    { fn pin(it: &marbles::ContactEvent) { match it { marbles::ContactEvent { other: field, .. } => { let _: *const marbles::Target = field; } _ => {} } } }
    { fn pin(it: &marbles::ContactEvent) { match it { marbles::ContactEvent { point: field, .. } => { let _: *const marbles::geometry::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::ContactEvent) { match it { marbles::ContactEvent { normal: field, .. } => { let _: *const marbles::geometry::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::ContactEvent) { match it { marbles::ContactEvent { impulse: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::ContactEvent) { match it { marbles::ContactEvent { sensor: field, .. } => { let _: *const bool = field; } _ => {} } } }
    { fn pin(it: marbles::ContactEvent) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq { it } }
    { fn pin() -> marbles::Phase { marbles::Phase::Begin } }
    { assert!(marbles::Phase::Begin as isize == 0); }
    { fn pin() -> marbles::Phase { marbles::Phase::End } }
    { assert!(marbles::Phase::End as isize == 1); }
    { fn pin(it: marbles::Phase) { match it { marbles::Phase::Begin { .. } | marbles::Phase::End { .. } | _ => {} } } }
    { fn pin(it: marbles::Phase) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::hash::Hash { it } }
    { fn pin(a0: f32) -> std::result::Result<marbles::FixedStep, marbles::Error> { <marbles::FixedStep>::new(a0) } }
    { fn pin(a0: marbles::FixedStep, a1: u32) -> marbles::FixedStep { <marbles::FixedStep>::with_max_steps(a0, a1) } }
    { fn pin<'this>(a0: &'this mut marbles::FixedStep, a1: std::time::Duration) -> u32 { <marbles::FixedStep>::advance(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::FixedStep) -> f32 { <marbles::FixedStep>::dt(a0) } }
    { fn pin<'this>(a0: &'this marbles::FixedStep) -> f32 { <marbles::FixedStep>::alpha(a0) } }
    { fn pin<'this>(a0: &'this marbles::FixedStep) -> std::time::Duration { <marbles::FixedStep>::dropped(a0) } }
    { fn pin(it: marbles::FixedStep) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug { it } }
    { fn pin(a0: marbles::BodyId) -> usize { <marbles::BodyId>::index(a0) } }
    { fn pin(a0: marbles::BodyId) -> u64 { <marbles::BodyId>::to_bits(a0) } }
    { fn pin(a0: u64) -> marbles::BodyId { <marbles::BodyId>::from_bits(a0) } }
    { fn pin(it: marbles::BodyId) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord + std::hash::Hash { it } }
    { fn pin(a0: marbles::ShapeId) -> usize { <marbles::ShapeId>::index(a0) } }
    { fn pin(a0: marbles::ShapeId) -> u64 { <marbles::ShapeId>::to_bits(a0) } }
    { fn pin(a0: u64) -> marbles::ShapeId { <marbles::ShapeId>::from_bits(a0) } }
    { fn pin(it: marbles::ShapeId) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord + std::hash::Hash { it } }
    { fn pin(it: &marbles::Target) { match it { marbles::Target::Body { 0: field, .. } => { let _: *const marbles::BodyId = field; } _ => {} } } }
    { fn pin() -> marbles::Target { marbles::Target::Body(panic!()) } }
    { fn pin(it: &marbles::Target) { match it { marbles::Target::Shape { 0: field, .. } => { let _: *const marbles::ShapeId = field; } _ => {} } } }
    { fn pin() -> marbles::Target { marbles::Target::Shape(panic!()) } }
    { fn pin(it: marbles::Target) { match it { marbles::Target::Body { .. } | marbles::Target::Shape { .. } | _ => {} } } }
    { fn pin(it: marbles::Target) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord + std::hash::Hash { it } }
    { fn pin(a0: marbles::SimdLevel, a1: [&mut [f32]; 2], a2: [&mut [f32]; 2], a3: [&[f32]; 2], a4: marbles::geometry::Vec2, a5: f32) { marbles::integrate_columns(a0, a1, a2, a3, a4, a5) } }
    { fn pin(a0: marbles::Filter, a1: u32) -> marbles::Filter { <marbles::Filter>::with_mask(a0, a1) } }
    { fn pin(a0: marbles::Filter, a1: bool) -> marbles::Filter { <marbles::Filter>::with_sensors(a0, a1) } }
    { fn pin(a0: marbles::Filter, a1: marbles::BodyId) -> marbles::Filter { <marbles::Filter>::ignoring(a0, a1) } }
    { fn pin(it: marbles::Filter) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::default::Default { it } }
    { fn pin(it: &marbles::Hit) { match it { marbles::Hit { target: field, .. } => { let _: *const marbles::Target = field; } _ => {} } } }
    { fn pin(it: &marbles::Hit) { match it { marbles::Hit { time: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::Hit) { match it { marbles::Hit { point: field, .. } => { let _: *const marbles::geometry::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::Hit) { match it { marbles::Hit { normal: field, .. } => { let _: *const marbles::geometry::Vec2 = field; } _ => {} } } }
    { fn pin(it: marbles::Hit) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq { it } }
    { fn pin<'a>(it: &marbles::Circles<'a>) { match it { marbles::Circles { x: field, .. } => { let _: *const &'a [f32] = field; } _ => {} } } }
    { fn pin<'a>(it: &marbles::Circles<'a>) { match it { marbles::Circles { y: field, .. } => { let _: *const &'a [f32] = field; } _ => {} } } }
    { fn pin<'a>(it: &marbles::Circles<'a>) { match it { marbles::Circles { radius: field, .. } => { let _: *const &'a [f32] = field; } _ => {} } } }
    { fn pin<'a>(it: &marbles::Circles<'a>) { match it { marbles::Circles { ids: field, .. } => { let _: *const &'a [marbles::BodyId] = field; } _ => {} } } }
    { fn pin<'a>(it: &marbles::Circles<'a>) { match it { marbles::Circles { awake: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin<'a>(it: marbles::Circles<'a>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug { it } }
    { fn pin(it: &marbles::StepReport) { match it { marbles::StepReport { awake: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin(it: &marbles::StepReport) { match it { marbles::StepReport { pairs: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin(it: &marbles::StepReport) { match it { marbles::StepReport { contacts: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin(it: &marbles::StepReport) { match it { marbles::StepReport { impacts: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin(it: &marbles::StepReport) { match it { marbles::StepReport { tests: field, .. } => { let _: *const u64 = field; } _ => {} } } }
    { fn pin<'this>(a0: &'this marbles::StepReport) -> impl Send + Sync + Unpin + std::iter::Iterator<Item = (&'static str, std::time::Duration)> + use<> { <marbles::StepReport>::stages(a0) } }
    { fn pin<'this>(a0: &'this marbles::StepReport) -> std::time::Duration { <marbles::StepReport>::time(a0) } }
    { fn pin(it: marbles::StepReport) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default { it } }
    { fn pin(it: &marbles::Settings) { match it { marbles::Settings { gravity: field, .. } => { let _: *const marbles::geometry::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::Settings) { match it { marbles::Settings { solver: field, .. } => { let _: *const marbles::Solver = field; } _ => {} } } }
    { fn pin(it: &marbles::Settings) { match it { marbles::Settings { substeps: field, .. } => { let _: *const u32 = field; } _ => {} } } }
    { fn pin(it: &marbles::Settings) { match it { marbles::Settings { iterations: field, .. } => { let _: *const u32 = field; } _ => {} } } }
    { fn pin(it: &marbles::Settings) { match it { marbles::Settings { sleep: field, .. } => { let _: *const bool = field; } _ => {} } } }
    { fn pin(it: &marbles::Settings) { match it { marbles::Settings { bounce_threshold: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::Settings) { match it { marbles::Settings { continuous: field, .. } => { let _: *const bool = field; } _ => {} } } }
    { fn pin(it: &marbles::Settings) { match it { marbles::Settings { linear_damping: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::Settings) { match it { marbles::Settings { angular_damping: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::Settings) { match it { marbles::Settings { correction: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::Settings) { match it { marbles::Settings { slop: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::Settings) { match it { marbles::Settings { pair_limit: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin(it: marbles::Settings) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::default::Default { it } }
    { fn pin() -> marbles::Solver { marbles::Solver::SinglePass } }
    { assert!(marbles::Solver::SinglePass as isize == 0); }
    { fn pin() -> marbles::Solver { marbles::Solver::Substep } }
    { assert!(marbles::Solver::Substep as isize == 1); }
    { fn pin(it: marbles::Solver) { match it { marbles::Solver::SinglePass { .. } | marbles::Solver::Substep { .. } | _ => {} } } }
    { fn pin(a0: marbles::Solver) -> &'static str { <marbles::Solver>::name(a0) } }
    { fn pin(it: marbles::Solver) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + std::hash::Hash + std::fmt::Display + std::str::FromStr<Err = marbles::Error> { it } }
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
    { fn pin(it: marbles::Outline) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq { it } }
    { fn pin(it: &marbles::Shape) { match it { marbles::Shape { outline: field, .. } => { let _: *const marbles::Outline = field; } _ => {} } } }
    { fn pin(it: &marbles::Shape) { match it { marbles::Shape { restitution: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::Shape) { match it { marbles::Shape { friction: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::Shape) { match it { marbles::Shape { layers: field, .. } => { let _: *const u32 = field; } _ => {} } } }
    { fn pin(it: &marbles::Shape) { match it { marbles::Shape { mask: field, .. } => { let _: *const u32 = field; } _ => {} } } }
    { fn pin(it: &marbles::Shape) { match it { marbles::Shape { user: field, .. } => { let _: *const u64 = field; } _ => {} } } }
    { fn pin(a0: f32) -> marbles::Shape { <marbles::Shape>::floor(a0) } }
    { fn pin(a0: impl std::convert::Into<marbles::geometry::Vec2>, a1: impl std::convert::Into<marbles::geometry::Vec2>) -> marbles::Shape { <marbles::Shape>::container(a0, a1) } }
    { fn pin(a0: impl std::convert::Into<marbles::geometry::Vec2>, a1: impl std::convert::Into<marbles::geometry::Vec2>) -> marbles::Shape { <marbles::Shape>::segment(a0, a1) } }
    { fn pin(a0: impl std::iter::IntoIterator<Item: std::convert::Into<marbles::geometry::Vec2>>) -> marbles::Shape { <marbles::Shape>::chain(a0) } }
    { fn pin(a0: impl std::iter::IntoIterator<Item: std::convert::Into<marbles::geometry::Vec2>>) -> marbles::Shape { <marbles::Shape>::polygon(a0) } }
    { fn pin(a0: marbles::Shape, a1: f32) -> marbles::Shape { <marbles::Shape>::with_restitution(a0, a1) } }
    { fn pin(a0: marbles::Shape, a1: f32) -> marbles::Shape { <marbles::Shape>::with_friction(a0, a1) } }
    { fn pin(a0: marbles::Shape, a1: u32, a2: u32) -> marbles::Shape { <marbles::Shape>::with_layers(a0, a1, a2) } }
    { fn pin(a0: marbles::Shape, a1: u64) -> marbles::Shape { <marbles::Shape>::with_user(a0, a1) } }
    { fn pin(it: marbles::Shape) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq { it } }
    { fn pin(it: &marbles::Slide) { match it { marbles::Slide { position: field, .. } => { let _: *const marbles::geometry::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::Slide) { match it { marbles::Slide { motion: field, .. } => { let _: *const marbles::geometry::Vec2 = field; } _ => {} } } }
    { fn pin(it: &marbles::Slide) { match it { marbles::Slide { hits: field, .. } => { let _: *const std::vec::Vec<marbles::Hit> = field; } _ => {} } } }
    { fn pin(it: marbles::Slide) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq { it } }
    { fn pin() -> [u8; 8] { const { <marbles::Snapshot>::MAGIC } } }
    { fn pin<'this>(a0: &'this marbles::Snapshot) -> std::vec::Vec<u8> { <marbles::Snapshot>::to_bytes(a0) } }
    { fn pin(a0: &[u8]) -> std::result::Result<marbles::Snapshot, marbles::Error> { <marbles::Snapshot>::from_bytes(a0) } }
    { fn pin(it: marbles::Snapshot) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug { it } }
    { fn pin<'this>(a0: &'this mut marbles::World, a1: marbles::Body) -> std::result::Result<marbles::BodyId, marbles::Error> { <marbles::World>::add(a0, a1) } }
    { fn pin<'this>(a0: &'this mut marbles::World, a1: marbles::BodyId) -> std::result::Result<marbles::Body, marbles::Error> { <marbles::World>::remove(a0, a1) } }
    { fn pin<'this>(a0: &'this mut marbles::World, a1: marbles::BodyId, a2: marbles::Body) -> std::result::Result<(), marbles::Error> { <marbles::World>::set_body(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this mut marbles::World, a1: marbles::BodyId, a2: impl std::convert::Into<marbles::geometry::Vec2>) -> std::result::Result<(), marbles::Error> { <marbles::World>::set_position(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this mut marbles::World, a1: marbles::BodyId, a2: f32) -> std::result::Result<(), marbles::Error> { <marbles::World>::set_radius(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this mut marbles::World, a1: marbles::BodyId, a2: impl std::convert::Into<marbles::geometry::Vec2>) -> std::result::Result<(), marbles::Error> { <marbles::World>::set_velocity(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this mut marbles::World, a1: marbles::BodyId, a2: impl std::convert::Into<marbles::geometry::Vec2>) -> std::result::Result<(), marbles::Error> { <marbles::World>::apply_impulse(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this mut marbles::World, a1: marbles::BodyId, a2: impl std::convert::Into<marbles::geometry::Vec2>) -> std::result::Result<(), marbles::Error> { <marbles::World>::apply_force(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this mut marbles::World, a1: marbles::BodyId) -> std::result::Result<(), marbles::Error> { <marbles::World>::wake(a0, a1) } }
    { fn pin<'this>(a0: &'this mut marbles::World, a1: marbles::Shape) -> std::result::Result<marbles::ShapeId, marbles::Error> { <marbles::World>::add_shape(a0, a1) } }
    { fn pin<'this>(a0: &'this mut marbles::World, a1: marbles::ShapeId) -> std::result::Result<marbles::Shape, marbles::Error> { <marbles::World>::remove_shape(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::World, a1: marbles::geometry::Ray, a2: marbles::Filter) -> std::result::Result<std::option::Option<marbles::Hit>, marbles::Error> { <marbles::World>::cast_ray(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this marbles::World, a1: marbles::geometry::Circle, a2: impl std::convert::Into<marbles::geometry::Vec2>, a3: marbles::Filter) -> std::result::Result<std::option::Option<marbles::Hit>, marbles::Error> { <marbles::World>::cast_circle(a0, a1, a2, a3) } }
    { fn pin<'this>(a0: &'this marbles::World, a1: impl std::convert::Into<marbles::geometry::Vec2>, a2: marbles::Filter) -> std::result::Result<std::vec::Vec<marbles::Target>, marbles::Error> { <marbles::World>::overlap_point(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this marbles::World, a1: marbles::geometry::Circle, a2: marbles::Filter) -> std::result::Result<std::vec::Vec<marbles::Target>, marbles::Error> { <marbles::World>::overlap_circle(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this marbles::World, a1: marbles::geometry::Aabb, a2: marbles::Filter) -> std::result::Result<std::vec::Vec<marbles::Target>, marbles::Error> { <marbles::World>::overlap_box(a0, a1, a2) } }
    { fn pin<'this>(a0: &'this marbles::World) -> usize { <marbles::World>::len(a0) } }
    { fn pin<'this>(a0: &'this marbles::World) -> bool { <marbles::World>::is_empty(a0) } }
    { fn pin<'this>(a0: &'this marbles::World) -> usize { <marbles::World>::awake_count(a0) } }
    { fn pin<'this>(a0: &'this marbles::World, a1: marbles::BodyId) -> std::result::Result<marbles::Body, marbles::Error> { <marbles::World>::body(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::World, a1: marbles::BodyId) -> std::result::Result<bool, marbles::Error> { <marbles::World>::is_asleep(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::World) -> impl Send + Sync + Unpin + std::iter::Iterator<Item = (marbles::BodyId, marbles::Body)> { <marbles::World>::bodies(a0) } }
    { fn pin<'this>(a0: &'this marbles::World) -> marbles::Circles<'this> { <marbles::World>::circles(a0) } }
    { fn pin<'this>(a0: &'this marbles::World, a1: marbles::ShapeId) -> std::result::Result<&'this marbles::Shape, marbles::Error> { <marbles::World>::shape(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::World) -> impl Send + Sync + Unpin + std::iter::Iterator<Item = (marbles::ShapeId, &'this marbles::Shape)> { <marbles::World>::shapes(a0) } }
    { fn pin<'this>(a0: &'this marbles::World) -> f64 { <marbles::World>::kinetic_energy(a0) } }
    { fn pin<'this>(a0: &'this marbles::World) -> u64 { <marbles::World>::hash(a0) } }
    { fn pin<'this>(a0: &'this marbles::World, a1: marbles::geometry::Circle, a2: impl std::convert::Into<marbles::geometry::Vec2>, a3: f32, a4: marbles::Filter) -> std::result::Result<marbles::Slide, marbles::Error> { <marbles::World>::move_and_slide(a0, a1, a2, a3, a4) } }
    { fn pin<'this>(a0: &'this marbles::World) -> marbles::Snapshot { <marbles::World>::snapshot(a0) } }
    { fn pin<'this>(a0: &'this mut marbles::World, a1: &marbles::Snapshot) { <marbles::World>::restore(a0, a1) } }
    { fn pin(a0: marbles::Settings) -> std::result::Result<marbles::World, marbles::Error> { <marbles::World>::new(a0) } }
    { fn pin<'this>(a0: &'this mut marbles::World, a1: f32) -> std::result::Result<marbles::StepReport, marbles::Error> { <marbles::World>::step(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::World) -> u64 { <marbles::World>::steps(a0) } }
    { fn pin<'this>(a0: &'this marbles::World) -> std::option::Option<f32> { <marbles::World>::last_dt(a0) } }
    { fn pin<'this>(a0: &'this marbles::World) -> &'this marbles::Settings { <marbles::World>::settings(a0) } }
    { fn pin<'this>(a0: &'this mut marbles::World, a1: marbles::Settings) -> std::result::Result<(), marbles::Error> { <marbles::World>::set_settings(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::World) -> std::option::Option<marbles::broad::Strategy> { <marbles::World>::strategy(a0) } }
    { fn pin<'this>(a0: &'this mut marbles::World, a1: marbles::broad::Strategy) { <marbles::World>::set_strategy(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::World) -> &'this dyn marbles::broad::BroadPhase<2> { <marbles::World>::broad_phase(a0) } }
    { fn pin<'this>(a0: &'this mut marbles::World, a1: std::boxed::Box<dyn marbles::broad::BroadPhase<2>>) { <marbles::World>::set_broad_phase(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::World) -> marbles::SimdLevel { <marbles::World>::simd(a0) } }
    { fn pin<'this>(a0: &'this mut marbles::World, a1: marbles::SimdLevel) { <marbles::World>::set_simd(a0, a1) } }
    { fn pin<'this>(a0: &'this mut marbles::World, a1: bool) { <marbles::World>::set_events(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::World) -> &'this [marbles::ContactEvent] { <marbles::World>::events(a0) } }
    { fn pin(it: marbles::World) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::default::Default + std::fmt::Debug { it } }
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
    { fn pin(it: marbles::lab::scenes::Scene) { match it { marbles::lab::scenes::Scene::Uniform { .. } | marbles::lab::scenes::Scene::Packed { .. } | marbles::lab::scenes::Scene::Clusters { .. } | marbles::lab::scenes::Scene::Mixed { .. } | marbles::lab::scenes::Scene::Corridor { .. } | marbles::lab::scenes::Scene::Cross { .. } | marbles::lab::scenes::Scene::MostlyStatic { .. } | marbles::lab::scenes::Scene::Outliers { .. } | marbles::lab::scenes::Scene::Giants { .. } | marbles::lab::scenes::Scene::Diagonal { .. } | marbles::lab::scenes::Scene::Ring { .. } | marbles::lab::scenes::Scene::Contrast { .. } | marbles::lab::scenes::Scene::Teleport { .. } | marbles::lab::scenes::Scene::Patterned { .. } | marbles::lab::scenes::Scene::Gas { .. } | marbles::lab::scenes::Scene::Pile { .. } | marbles::lab::scenes::Scene::Cradle { .. } | marbles::lab::scenes::Scene::Galton { .. } | _ => {} } } }
    { fn pin() -> &'static [marbles::lab::scenes::Scene] { const { <marbles::lab::scenes::Scene>::ALL } } }
    { fn pin(a0: marbles::lab::scenes::Scene) -> &'static str { <marbles::lab::scenes::Scene>::name(a0) } }
    { fn pin(a0: marbles::lab::scenes::Scene) -> &'static str { <marbles::lab::scenes::Scene>::description(a0) } }
    { fn pin() -> &'static [marbles::lab::scenes::Scene] { const { <marbles::lab::scenes::Scene>::STANDARD } } }
    { fn pin() -> &'static [marbles::lab::scenes::Scene] { const { <marbles::lab::scenes::Scene>::HOSTILE } } }
    { fn pin(a0: marbles::lab::scenes::Scene) -> bool { <marbles::lab::scenes::Scene>::is_world(a0) } }
    { fn pin(a0: marbles::lab::scenes::Scene) -> usize { <marbles::lab::scenes::Scene>::default_bodies(a0) } }
    { fn pin<const D: usize>(a0: marbles::lab::scenes::Scene, a1: &marbles::lab::scenes::Options) -> std::result::Result<marbles::lab::scenes::Swarm<D>, marbles::lab::Error> { <marbles::lab::scenes::Scene>::swarm::<D>(a0, a1) } }
    { fn pin(a0: marbles::lab::scenes::Scene, a1: &marbles::lab::scenes::Options) -> std::result::Result<marbles::World, marbles::lab::Error> { <marbles::lab::scenes::Scene>::world(a0, a1) } }
    { fn pin(it: marbles::lab::scenes::Scene) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::hash::Hash + std::fmt::Display + std::str::FromStr<Err = marbles::lab::Error> { it } }
    { fn pin(it: marbles::lab::Input) -> impl std::convert::From<marbles::lab::scenes::Scene> { it } }
    { fn pin(it: &marbles::lab::scenes::Options) { match it { marbles::lab::scenes::Options { bodies: field, .. } => { let _: *const usize = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::scenes::Options) { match it { marbles::lab::scenes::Options { seed: field, .. } => { let _: *const u64 = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::scenes::Options) { match it { marbles::lab::scenes::Options { density: field, .. } => { let _: *const f32 = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::scenes::Options) { match it { marbles::lab::scenes::Options { spread: field, .. } => { let _: *const std::option::Option<f32> = field; } _ => {} } } }
    { fn pin(it: &marbles::lab::scenes::Options) { match it { marbles::lab::scenes::Options { speed: field, .. } => { let _: *const f32 = field; } _ => {} } } }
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
    { fn pin<B: marbles::broad::BroadPhase<3> + 'static>(a0: marbles::lab::Contender, a1: impl std::ops::Fn() -> B + std::marker::Send + std::marker::Sync + 'static) -> marbles::lab::Contender { <marbles::lab::Contender>::with_3d::<B>(a0, a1) } }
    { fn pin(a0: marbles::lab::Contender, a1: impl std::convert::Into<std::string::String>) -> marbles::lab::Contender { <marbles::lab::Contender>::named(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::lab::Contender) -> &'this str { <marbles::lab::Contender>::name(a0) } }
    { fn pin(it: marbles::lab::Contender) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::clone::Clone + std::convert::From<marbles::broad::Strategy> + std::fmt::Debug { it } }
    { fn pin(a0: impl std::fmt::Display) -> marbles::lab::Error { <marbles::lab::Error>::new(a0) } }
    { fn pin(it: marbles::lab::Error) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::fmt::Display + std::error::Error { it } }
    { fn pin() -> marbles::lab::CountingAllocator { marbles::lab::CountingAllocator } }
    { fn pin<T>(a0: impl std::ops::FnOnce() -> T) -> (T, std::option::Option<usize>) { <marbles::lab::CountingAllocator>::peak_during::<T>(a0) } }
    { fn pin<T>(a0: T) -> std::option::Option<usize> { <marbles::lab::CountingAllocator>::freed_by_dropping::<T>(a0) } }
    { fn pin(it: marbles::lab::CountingAllocator) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::alloc::GlobalAlloc { it } }
    { fn pin(a0: marbles::lab::scenes::Scene, a1: marbles::lab::scenes::Options) -> marbles::lab::Input { <marbles::lab::Input>::scene(a0, a1) } }
    { fn pin(a0: impl std::convert::Into<std::string::String>, a1: &marbles::World, a2: f32) -> marbles::lab::Input { <marbles::lab::Input>::world(a0, a1, a2) } }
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
    { fn pin(a0: marbles::SimdLevel) -> marbles::lab::Machine { <marbles::lab::Machine>::detect(a0) } }
    { fn pin(it: marbles::lab::Machine) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + serde::ser::Serialize + std::fmt::Display { it } }
    { fn pin<'de>(it: marbles::lab::Machine) -> impl serde::de::Deserialize<'de> { it } }
    { fn pin<'this>(a0: &'this marbles::lab::Results) -> std::string::String { <marbles::lab::Results>::html(a0) } }
    { fn pin<'this>(a0: &'this marbles::lab::Results) -> std::string::String { <marbles::lab::Results>::markdown(a0) } }
    { fn pin<'this>(a0: &'this marbles::lab::Results) -> std::string::String { <marbles::lab::Results>::csv(a0) } }
    { fn pin<'this>(a0: &'this marbles::lab::Results) -> std::option::Option<std::string::String> { <marbles::lab::Results>::scaling_plot(a0) } }
    { fn pin<'this>(a0: &'this marbles::lab::Results, a1: impl std::convert::AsRef<std::path::Path>) -> std::result::Result<(), marbles::lab::Error> { <marbles::lab::Results>::save(a0, a1) } }
    { fn pin<'this>(a0: &'this marbles::lab::Results, a1: &marbles::lab::Results) -> std::result::Result<marbles::lab::Comparison, marbles::lab::Error> { <marbles::lab::Results>::against(a0, a1) } }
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
};

#[cfg(any(feature = "cli", feature = "default", feature = "view"))]
const _: () = {
    { use marbles::cli as _; }
    { fn pin(a0: std::vec::Vec<marbles::lab::Contender>) -> std::process::ExitCode { marbles::cli::compare_with(a0) } }
    { fn pin() -> std::process::ExitCode { marbles::cli::main() } }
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
