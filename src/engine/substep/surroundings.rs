//! Finds what each body may meet outside its flock: walls, resting bodies and earlier flocks.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::flock::{Flock, Rows};
use super::obstacle::Other;
use super::partition::{Node, each_block};
use super::scene::Scene;
use super::strike::reaches;
use crate::broad;
use crate::engine::Error;
use crate::engine::bodies::Region;
use crate::engine::role::Relation;
use crate::engine::tuning::{CLUSTER, SKIN, SWEEP};
use crate::geometry::Aabb;
use crate::simd::dispatch;

/// A cluster asks the indexes once, unless its box is this many times the area of its bodies'.
const SPARSE: f32 = 8.0;

/// A body, and something near it that would not yield.
#[derive(Clone, Copy, Debug)]
pub(super) struct Anchor {
    pub(super) row: u32,
    pub(super) other: Other,
    pub(super) serial: u64,
}

#[inline(never)]
pub(super) fn survey(flock: &mut Flock, scene: &Scene<'_>) -> Result<(), Error> {
    let (found, limit) = (AtomicUsize::new(0), scene.rules.settings.pair_limit);
    let (nodes, mut rows) = flock.parts(&mut [], &mut []);
    each_block(nodes, &mut rows, scene, |node, rows| {
        node.anchors.clear();
        node.sleepers.clear();
        let mut survey = Survey {
            node,
            rows,
            scene,
            counted: 0,
        };
        survey.planes();
        for cluster in (0..rows.len.div_ceil(CLUSTER)).take_while(|_| scene.has_scenery()) {
            survey.cluster(cluster);
            if survey.is_past(limit, &found) {
                return;
            }
        }
        survey.is_past(limit, &found);
        node.anchors
            .sort_unstable_by_key(|anchor| (anchor.row, anchor.serial));
        node.anchors
            .iter()
            .for_each(|anchor| rows.tab[anchor.row as usize].anchored = true);
    });
    if found.into_inner() > limit {
        return Err(broad::Error::TooManyPairs { limit }.into());
    }
    if scene.region == Region::Kinematic && scene.rules.events {
        sense_peers(flock, scene);
    }
    Ok(())
}

/// Kinematic bodies pass through each other, but a sensor among them still notices the rest.
fn sense_peers(flock: &mut Flock, scene: &Scene<'_>) {
    for row in (0..flock.slots.len()).filter(|&row| scene.role(row).sensor) {
        let mut visit = |peer: usize| {
            if scene.role(row).relation(scene.role(peer)) == Relation::Sense {
                flock.nodes[0]
                    .sensed
                    .push((row as u32, Other::Peer(peer as u32)));
            }
        };
        dispatch!(scene.rules.simd, |lanes| flock.bounds.query(
            lanes,
            flock.bounds.body(row),
            &mut visit
        ));
    }
}

struct Survey<'a> {
    node: &'a mut Node,
    rows: &'a Rows<'a>,
    scene: &'a Scene<'a>,
    /// How many of the node's finds the shared count includes.
    counted: usize,
}

impl Survey<'_> {
    fn is_past(&mut self, limit: usize, found: &AtomicUsize) -> bool {
        let held = self.node.anchors.len() + self.node.sensed.len() + self.node.sleepers.len();
        let new = held - std::mem::replace(&mut self.counted, held);
        new > 0 && found.fetch_add(new, Relaxed) + new > limit
    }

    fn planes(&mut self) {
        let (scene, rows) = (self.scene, self.rows);
        for (plane, region) in scene.planes() {
            let tests = dispatch!(scene.rules.simd, |lanes| rows.bounds.query(
                lanes,
                region,
                |row| self.meet(row, plane)
            ));
            self.node.tests += tests;
        }
    }

    fn cluster(&mut self, cluster: usize) {
        let (bounds, rows) = (
            &self.rows.bounds,
            cluster * CLUSTER..self.rows.len.min((cluster + 1) * CLUSTER),
        );
        let area = |Aabb { min, max }: Aabb| (max.x - min.x) * (max.y - min.y);
        let smallest = rows
            .clone()
            .map(|row| area(bounds.body(row)))
            .fold(f32::INFINITY, f32::min);
        if area(bounds.cluster(cluster)) <= SPARSE * smallest * rows.len() as f32 {
            self.search(bounds.cluster(cluster), rows);
        } else {
            rows.for_each(|row| self.search(bounds.body(row), row..row + 1));
        }
    }

    fn search(&mut self, region: Aabb, rows: Range<usize>) {
        let (scene, bounds) = (self.scene, &self.rows.bounds);
        let tests = scene.query_scenery(region, |other, others_box| {
            for row in rows
                .clone()
                .filter(|&row| bounds.body(row).overlaps(others_box))
            {
                self.meet(row, other);
            }
        });
        self.node.tests += tests;
    }

    fn meet(&mut self, row: usize, other: Other) {
        let (scene, me) = (self.scene, self.rows.start + row);
        let (role, others_role) = (scene.role(me), scene.role_of(other));
        match role.relation(others_role) {
            Relation::Sense if scene.rules.events => self.node.sensed.push((row as u32, other)),
            Relation::Sense | Relation::Ignore => {}
            Relation::Collide => match scene.sleeper_moved(role, other) {
                Some(slot)
                    if scene.is_stirring(Other::Peer(me as u32)) && self.comes_near(row, other) =>
                {
                    self.node
                        .sleepers
                        .push(scene.bodies.columns.id[slot].0.index);
                }
                None if role.yields_to(others_role) => {
                    self.node.anchors.push(Anchor {
                        row: row as u32,
                        other,
                        serial: scene.serial_of(other),
                    });
                }
                _ => {}
            },
        }
    }

    /// Whether the part of its path that its box covers takes a body within the skin of a sleeper.
    fn comes_near(&self, row: usize, sleeper: Other) -> bool {
        let (flight, sleeper) = (self.rows.flight(row), self.scene.obstacle(sleeper));
        let reach =
            flight.radius + sleeper.radius + f64::from(SKIN) * sleeper.smaller(flight.radius);
        let sweep = if self.scene.region == Region::Kinematic {
            f32::INFINITY
        } else {
            SWEEP
        };
        let covered = (f64::from(sweep) * flight.radius / flight.travel.length()).min(1.0);
        reaches(sleeper.form, flight.at(0.0), flight.travel * covered, reach)
    }
}
