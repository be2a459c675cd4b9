//! Keeps a crowd of bodies that never meet each other out of the broad phase, which knows only boxes.
//!
//! Bullets or debris may lie in thousands on one spot. They are paired with the other bodies through an index.

use std::cmp::Reverse;

use crate::broad::Pairs;
use crate::engine::model::Error;
use crate::engine::space::Space;
use crate::engine::step::box_tree::{Boxes, CLUSTER};
use crate::engine::store::{Relation, Role};
use crate::geometry::generic::Aabb;
use crate::simd::{SimdLevel, dispatch, ones};
use crate::spatial::BoxIndex;

/// Fewer loners have too few pairs to matter.
const FEWEST: usize = 64;
/// The different roles that are considered.
const ROLES: usize = 16;

#[derive(Default)]
pub(super) struct Loners<S: Space> {
    /// With the count of their bodies.
    roles: Vec<(Role, usize)>,
    /// The rows of those that can meet anything, and then of all the bodies that are no loners.
    rows: Vec<u32>,
    others: Vec<u32>,
    /// Those of the others.
    boxes: Boxes<S, Vec<f32>, 1>,
    /// By position in `rows`.
    index: BoxIndex<S>,
}

impl<S: Space> Loners<S> {
    /// Returns the boxes that are left for the broad phase and their count, unless those are all.
    pub(super) fn set_aside(
        &mut self,
        roles: &[Role],
        all: &Boxes<S, Vec<f32>, 1>,
    ) -> Option<(&Boxes<S, Vec<f32>, 1>, usize)> {
        if self.choose(roles) < FEWEST {
            return None;
        }
        self.rows.clear();
        self.others.clear();
        for (row, &role) in (0..).zip(roles).filter(|(_, role)| !role.meets_nothing()) {
            let is_loner = self.roles.iter().any(|&(loner, _)| loner == role);
            if is_loner {
                &mut self.rows
            } else {
                &mut self.others
            }
            .push(row);
        }
        for (sides, all) in [
            (&mut self.boxes.min, &all.min),
            (&mut self.boxes.max, &all.max),
        ] {
            for (side, all) in sides.as_mut().iter_mut().zip(all.as_ref()) {
                side.clear();
                side.extend(self.others.iter().map(|&row| all[row as usize]));
            }
        }
        Some((&self.boxes, self.others.len()))
    }

    /// Keeps the commonest roles of which no two meet. Returns how many bodies they leave out.
    fn choose(&mut self, roles: &[Role]) -> usize {
        let mut aloof = 0;
        self.roles.clear();
        for &role in roles
            .iter()
            .filter(|role| !role.is_plain() && role.relation(**role) == Relation::Ignore)
        {
            match self.roles.iter().position(|&(known, _)| known == role) {
                _ if role.meets_nothing() => aloof += 1,
                Some(known) => self.roles[known].1 += 1,
                None => self
                    .roles
                    .extend((self.roles.len() < ROLES).then_some((role, 1))),
            }
        }
        self.roles.sort_by_key(|&(_, count)| Reverse(count));
        let mut len = 0;
        for next in 0..self.roles.len() {
            self.roles[len] = self.roles[next];
            let role = self.roles[len].0;
            len += usize::from(
                self.roles[..len]
                    .iter()
                    .all(|&(kept, _)| kept.relation(role) == Relation::Ignore),
            );
        }
        self.roles.truncate(len);
        aloof + self.roles.iter().map(|&(_, count)| count).sum::<usize>()
    }

    /// Gives the `pairs` of those boxes their rows, and adds the loners' own. Returns the tests made.
    pub(super) fn rejoin(
        &mut self,
        pairs: &mut Pairs,
        roles: &[Role],
        all: &Boxes<S, Vec<f32>, 1>,
        simd: SimdLevel,
    ) -> Result<u64, Error> {
        for row in pairs.as_mut_slice().as_flattened_mut() {
            *row = self.others[*row as usize];
        }
        let boxes = self
            .rows
            .iter()
            .enumerate()
            .map(|(key, &row)| (key as u32, all.get(row as usize)));
        self.index = std::mem::take(&mut self.index).refilled(boxes, false);
        let (mut tests, mut outcome) = (0, Ok(()));
        for (first, others) in (0..)
            .step_by(CLUSTER)
            .zip(self.others.chunks(CLUSTER))
            .filter(|_| !self.rows.is_empty())
        {
            let bounds = (first..first + others.len())
                .map(|other| self.boxes.get(other))
                .reduce(Aabb::union);
            tests += self.index.query(bounds.unwrap_or_default(), |key| {
                let row = self.rows[key as usize];
                let near = dispatch!(simd, |lanes| self.boxes.meeting::<_, CLUSTER>(
                    lanes,
                    first,
                    all.get(row as usize)
                ));
                for &other in ones(near).filter_map(|lane| others.get(lane)) {
                    if outcome.is_ok()
                        && roles[row as usize].relation(roles[other as usize]) != Relation::Ignore
                    {
                        outcome = pairs.push(row, other);
                    }
                }
            });
        }
        Ok(outcome.map(|()| tests)?)
    }
}
