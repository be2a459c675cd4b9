//! The bytes that any program must move for a search or a step. At the machine's bandwidth, they give its *floor*:
//! the time to read its input and write its output once.

use crate::StepReport;

const NUMBER: f64 = size_of::<f32>() as f64;
const PAIR: f64 = size_of::<[u32; 2]>() as f64;

/// Boxes in, and pairs out.
pub(super) fn search_bytes(dimensions: usize, bodies: f64, pairs: f64) -> f64 {
    2.0 * dimensions as f64 * NUMBER * bodies + PAIR * pairs
}

/// The traffic of a step, or the sum of those of several.
#[derive(Clone, Default)]
pub(super) struct Traffic {
    pub stages: Vec<(&'static str, f64)>,
    /// The distinct bytes among those.
    pub working_set: f64,
}

impl Traffic {
    pub(super) fn add(&mut self, dimensions: usize, report: &StepReport) {
        let [bodies, pairs, contacts, impacts] = [
            report.awake,
            report.pairs,
            report.contacts - report.impacts,
            report.impacts,
        ]
        .map(|count| count as f64);
        let vector = dimensions as f64 * NUMBER;
        let [spin, angle] = if dimensions == 2 {
            [NUMBER; 2]
        } else {
            [vector, 4.0 * NUMBER]
        };
        let (pose, motion, its_box) = (vector + angle, vector + spin, 2.0 * vector);
        // A radius and a mass; and a position, a displacement and a radius.
        let (body, path) = (pose + motion + 2.0 * NUMBER, 2.0 * vector + NUMBER);
        // Two rows, a normal, a gap and an impulse.
        let contact = PAIR + vector + NUMBER + vector;
        let (paired, touching) = (bodies.min(2.0 * pairs), bodies.min(2.0 * contacts));
        self.stages.resize(report.stages().count(), ("", 0.0));
        for (sum, (name, _)) in self.stages.iter_mut().zip(report.stages()) {
            let bytes = match name {
                "order" => vector * bodies,
                "integrate" => (body + its_box + pose + motion) * bodies,
                "level" => its_box * bodies,
                "broad_phase" => search_bytes(dimensions, bodies, pairs),
                "contacts" => PAIR * pairs + path * paired + (vector + contact) * contacts,
                "solve" => (contact + vector) * contacts + 2.0 * (motion + vector) * touching,
                "impacts" => {
                    PAIR * (pairs - contacts).max(0.0)
                        + path * bodies
                        + 2.0 * (path + motion) * impacts
                }
                "events" => PAIR * (contacts + impacts),
                _ => NUMBER * bodies,
            };
            *sum = (name, sum.1 + bytes);
        }
        self.working_set += (body + its_box) * bodies + PAIR * pairs + contact * contacts;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_moves_its_bodies_pairs_and_contacts() {
        let (mut report, mut traffic) = (StepReport::default(), Traffic::default());
        (report.awake, report.pairs, report.contacts) = (10, 20, 15);
        traffic.add(2, &report);
        let bytes = |name| {
            traffic
                .stages
                .iter()
                .find(|stage| stage.0 == name)
                .unwrap()
                .1
        };
        assert_eq!(
            [bytes("integrate"), bytes("broad_phase"), bytes("solve")],
            [720.0, 320.0, 940.0]
        );
        assert_eq!(traffic.working_set, 480.0 + 160.0 + 420.0);
    }
}
