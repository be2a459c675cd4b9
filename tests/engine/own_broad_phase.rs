//! Worlds that find their pairs with a caller's broad phase.

use marbles::Solver;
use marbles::broad::{BoxesRef, BroadPhase, Error, Pairs, Stats, Strategy};

use super::space::*;
use super::worlds::*;

/// Finds the right pairs in reverse order, and then lets a function that knows the rows change them.
pub struct Tampered(pub Fault);

type Fault = fn(&mut Pairs, u32);

impl BroadPhase<AXES> for Tampered {
    fn find_pairs(&mut self, boxes: BoxesRef<'_, AXES>, pairs: &mut Pairs) -> Result<Stats, Error> {
        let mut found = Pairs::new();
        let stats = Strategy::Grid.build().find_pairs(boxes, &mut found)?;
        pairs.clear();
        for &[i, j] in found.as_slice().iter().rev() {
            pairs.push(j, i)?;
        }
        self.0(pairs, boxes.len() as u32);
        Ok(stats)
    }
}

#[test]
fn a_pair_that_cannot_be_is_refused_and_changes_nothing() {
    let faults: [(Fault, &str); 4] = [
        (|pairs, _| pairs.push(5000, 7000).unwrap(), "(5000, 7000)"),
        (|pairs, _| pairs.push(7, 7).unwrap(), "(7, 7)"),
        (|pairs, rows| pairs.push(3, rows).unwrap(), "(3, "),
        (
            |pairs, _| (0..2).for_each(|_| pairs.push(1, 30).unwrap()),
            "(1, 30) twice",
        ),
    ];
    for solver in [Solver::SinglePass, Solver::Substep] {
        for (fault, named) in faults {
            let mut worlds = [(); 2].map(|()| medley(1, 60, 10));
            for world in &mut worlds {
                change(world, |settings| settings.solver = solver);
            }
            let [world, twin] = &mut worlds;
            world.set_broad_phase(Box::new(Tampered(fault)));
            assert_eq!(world.strategy(), None);
            let message = refused(world, |world| world.step(DT));
            assert!(message.contains(named), "{message}");

            world.set_strategy(Strategy::default());
            run(world, 10);
            run(twin, 10);
            assert_eq!(world.hash(), twin.hash());
        }
    }
}
