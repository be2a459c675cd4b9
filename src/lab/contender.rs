//! A named strategy, as races and checks take it.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use super::{Engine, Error};
use crate::SimdLevel;
use crate::broad::{BroadPhase, Strategy};
use crate::generic::{D2, D3, Dimension, World};

type Factory<const D: usize> = Box<dyn Fn(SimdLevel) -> Box<dyn BroadPhase<D>> + Send + Sync>;
type EngineFactory<S> =
    Box<dyn Fn(&World<S>, usize) -> Result<Box<dyn Engine<S>>, Error> + Send + Sync>;

/// A name, and a way to make fresh instances of a broad phase. The built-in ones convert from
/// [`Strategy`].
///
/// ```
/// use marbles::broad::{BoxesRef, BroadPhase, Error, Pairs, Stats};
/// use marbles::lab::{Contender, check};
///
/// struct FindsNothing;
///
/// impl BroadPhase<2> for FindsNothing {
///     fn find_pairs(&mut self, _: BoxesRef<'_, 2>, pairs: &mut Pairs) -> Result<Stats, Error> {
///         pairs.clear();
///         Ok(Stats::default())
///     }
/// }
///
/// let contender = Contender::new("finds-nothing", || FindsNothing);
/// assert_eq!(check(&contender).unwrap_err().boxes(), 2);
/// ```
#[derive(Clone)]
pub struct Contender {
    name: String,
    built_in: Option<Strategy>,
    /// Whether it stands for the search of a default `NeighbourFinder`, which is no broad phase.
    is_neighbours: bool,
    /// A `Factory<D>` for each `D` that it works in, or one `EngineFactory`.
    factories: Vec<Arc<dyn Any + Send + Sync>>,
}

impl Contender {
    /// The name of [`neighbours`](Self::neighbours).
    pub const NEIGHBOURS: &str = "neighbours";

    /// The default [`NeighbourFinder`](crate::broad::NeighbourFinder), for races of [spheres](super::Race::spheres). Others skip it.
    pub fn neighbours() -> Self {
        Self {
            is_neighbours: true,
            ..Self::unmade(Self::NEIGHBOURS.to_owned(), None)
        }
    }

    /// A strategy for `D` dimensions, 2 or 3. Inputs with the other number skip it.
    pub fn new<const D: usize, B: BroadPhase<D> + 'static>(
        name: impl Into<String>,
        make: impl Fn() -> B + Send + Sync + 'static,
    ) -> Self {
        Self::unmade(name.into(), None).with::<D>(Box::new(move |_| Box::new(make())))
    }

    /// Another engine, for races of [whole steps](super::Race::whole_step). `make` gets the world to
    /// copy and the number of threads. If it fails, the row is skipped with that reason.
    pub fn engine<E: Engine + 'static>(
        name: impl Into<String>,
        make: impl Fn(&World<D2>, usize) -> Result<E, Error> + Send + Sync + 'static,
    ) -> Self {
        Self::engine_in(name.into(), make)
    }

    /// The same for worlds of spheres.
    pub fn engine_3d<E: Engine<D3> + 'static>(
        name: impl Into<String>,
        make: impl Fn(&World<D3>, usize) -> Result<E, Error> + Send + Sync + 'static,
    ) -> Self {
        Self::engine_in(name.into(), make)
    }

    fn engine_in<S: Dimension, E: Engine<S> + 'static>(
        name: String,
        make: impl Fn(&World<S>, usize) -> Result<E, Error> + Send + Sync + 'static,
    ) -> Self {
        let factory: EngineFactory<S> =
            Box::new(move |world, threads| Ok(Box::new(make(world, threads)?)));
        Self {
            factories: vec![Arc::new(factory)],
            ..Self::unmade(name, None)
        }
    }

    /// Adds the 3D version of a 2D strategy.
    #[must_use]
    pub fn with_3d<B: BroadPhase<3> + 'static>(
        self,
        make: impl Fn() -> B + Send + Sync + 'static,
    ) -> Self {
        self.with::<3>(Box::new(move |_| Box::new(make())))
    }

    /// The same strategy under another name.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        let name = name.into();
        Self { name, ..self }
    }

    /// Its name in results.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn built_in(&self) -> Option<Strategy> {
        self.built_in
    }

    pub(super) fn is_neighbours(&self) -> bool {
        self.is_neighbours
    }

    /// A fresh instance, if it works in `D` dimensions.
    pub(super) fn make<const D: usize>(&self, simd: SimdLevel) -> Option<Box<dyn BroadPhase<D>>> {
        let mut factories = self.factories.iter().rev();
        let factory = factories.find_map(|factory| factory.downcast_ref::<Factory<D>>())?;
        Some(factory(simd))
    }

    pub(super) fn engine_factory<S: Dimension>(&self) -> Option<&EngineFactory<S>> {
        self.factories.first()?.downcast_ref()
    }

    fn unmade(name: String, built_in: Option<Strategy>) -> Self {
        Self {
            name,
            built_in,
            is_neighbours: false,
            factories: Vec::new(),
        }
    }

    fn with<const D: usize>(mut self, factory: Factory<D>) -> Self {
        self.factories.push(Arc::new(factory));
        self
    }
}

impl From<Strategy> for Contender {
    fn from(strategy: Strategy) -> Self {
        Self::unmade(strategy.name().to_owned(), Some(strategy))
            .with::<2>(Box::new(move |simd| strategy.build_at(simd)))
            .with::<3>(Box::new(move |simd| strategy.build_at(simd)))
    }
}

impl fmt::Debug for Contender {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_tuple("Contender")
            .field(&self.name)
            .finish()
    }
}
