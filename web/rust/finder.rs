//! The pair finder.

use std::array::from_fn;

use marbles::broad::{Cell, Error, NeighbourFinder, Strategy};

use crate::call::{Arguments, Call, Outcome, Results, Target};

/// With their copies on the way out, more would not fit in the module's memory.
const MOST_PAIRS: usize = 30_000_000;

pub struct Finder<const D: usize>(NeighbourFinder<D>);

impl<const D: usize> Default for Finder<D> {
    fn default() -> Self {
        Self(NeighbourFinder::default().with_pair_limit(MOST_PAIRS))
    }
}

pub fn strategy(arguments: &mut Arguments<'_>) -> Outcome<Strategy> {
    Ok(*(Strategy::ALL.get(arguments.take::<usize>()?)).ok_or("there is no such broad phase")?)
}

impl<const D: usize> Target for Finder<D> {
    fn call(
        &mut self,
        call: Call,
        arguments: &mut Arguments<'_>,
        results: &mut Results,
    ) -> Outcome {
        if let Call::SetStrategy = call {
            self.0 = NeighbourFinder::new(strategy(arguments)?.build()).with_pair_limit(MOST_PAIRS);
            return Ok(());
        }
        let (cutoff, tolerance): (f64, f64) = (arguments.take()?, arguments.take()?);
        let (lengths, rest) = arguments.0.split_at(D);
        let (points, radii) = rest[1..].split_at(rest[0] as usize * D);
        if let Some((name, value)) = (lengths.iter().map(|&length| ("a side of box", length)))
            .chain([("cutoff", cutoff)])
            .find(|(_, value)| !(0.0..f64::INFINITY).contains(value))
        {
            return Err(format!("{name} is {value}, but must be finite and not negative").into());
        }
        let periodic: [bool; D] = from_fn(|axis| lengths[axis] != 0.0);
        let edge = |axis: usize| from_fn(|along| if along == axis { lengths[axis] } else { 0.0 });
        let ball = |(row, point): (usize, &[f64; D])| {
            (*point, radii[row.min(radii.len() - 1)] + cutoff / 2.0)
        };
        let balls = points.as_chunks().0.iter().enumerate().map(ball);
        self.0.set_pair_once(true);
        let found = self
            .0
            .find(balls, tolerance, &Cell::new(from_fn(edge), periodic)?)
            .map_err(|error| match error {
                Error::TooManyPairs { limit } => format!(
                    "there are more than {limit} pairs, which is all that a search can give"
                ),
                error => error.to_string(),
            })?;
        results.0.extend(
            found
                .pairs()
                .flat_map(|pair| [pair.i, pair.j].map(f64::from)),
        );
        Ok(())
    }
}
