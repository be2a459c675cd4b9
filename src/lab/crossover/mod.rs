//! From how many bodies a GPU is faster than all the cores of the CPU.

mod jobs;

use std::fmt;
use std::time::Instant;

use serde::Serialize;

use super::report::{Cell, Table};
use super::statistics::power_law_reaches;
use super::words::{count, duration, number, roughly, times};
use super::{Error, Machine};
use crate::SimdLevel;
use crate::generic::{D2, D3};
use crate::gpu::Gpu;
use jobs::Times;

pub(crate) struct Plan {
    /// They rise.
    pub sizes: Vec<usize>,
    pub dimensions: usize,
    /// The seconds that a row may take.
    pub time_limit: f64,
    pub simd: SimdLevel,
}

#[derive(Serialize)]
pub(crate) struct Crossover {
    adapter: String,
    software: bool,
    machine: Machine,
    threads: usize,
    dimensions: usize,
    jobs: Vec<Job>,
}

#[derive(Serialize)]
struct Job {
    name: &'static str,
    rows: Vec<Row>,
    /// Why the larger sizes have no rows.
    stopped: Option<String>,
    /// The bodies from which the device is faster at every size that was measured.
    crossover_resident: Option<usize>,
    crossover_read_back: Option<usize>,
}

#[derive(Serialize)]
struct Row {
    bodies: usize,
    #[serde(flatten)]
    times: Times,
}

impl Crossover {
    pub(crate) fn measure(plan: &Plan, progress: &dyn Fn(String)) -> Result<Self, Error> {
        let gpu = Gpu::open().map_err(Error::new)?;
        let work = match plan.dimensions {
            2 => [jobs::pairs::<2>, jobs::particles::<D2>],
            _ => [jobs::pairs::<3>, jobs::particles::<D3>],
        };
        let mut jobs = Vec::new();
        for (name, work) in ["pairs", "particles"].into_iter().zip(work) {
            let (mut rows, mut stopped, mut seconds_a_body) = (Vec::new(), None, 0.0);
            for &bodies in &plan.sizes {
                if seconds_a_body * bodies as f64 > plan.time_limit {
                    stopped = Some(format!(
                        "{} bodies would pass the time limit",
                        count(bodies)
                    ));
                    break;
                }
                progress(format!("{name}: {} bodies", count(bodies)));
                let start = Instant::now();
                match work(&gpu, plan.simd, bodies) {
                    Ok(times) => rows.push(Row { bodies, times }),
                    Err(error) if rows.is_empty() => return Err(Error::new(error)),
                    Err(error) => {
                        stopped = Some(format!("{} bodies: {error}", count(bodies)));
                        break;
                    }
                }
                seconds_a_body = start.elapsed().as_secs_f64() / bodies as f64;
            }
            let [crossover_resident, crossover_read_back] = [0, 1].map(|mode| {
                crossing(&Vec::from_iter(
                    rows.iter()
                        .map(|row| [row.bodies as f64, row.gains()[mode]]),
                ))
            });
            jobs.push(Job {
                name,
                rows,
                stopped,
                crossover_resident,
                crossover_read_back,
            });
        }
        Ok(Self {
            adapter: gpu.to_string(),
            software: gpu.is_software(),
            machine: Machine::detect(plan.simd),
            threads: rayon::current_num_threads(),
            dimensions: plan.dimensions,
            jobs,
        })
    }

    /// The first row in which the device's answer was not the CPU's.
    pub(crate) fn wrong(&self) -> Option<String> {
        self.jobs.iter().find_map(|job| {
            let row = job.rows.iter().find(|row| !row.times.agrees)?;
            Some(format!(
                "{}, {} bodies: the answer of the device differs from that of the CPU",
                job.name,
                count(row.bodies)
            ))
        })
    }

    fn table(&self, job: &Job) -> Table {
        let (device, subject) = if self.software {
            ("software", "the software adapter")
        } else {
            ("GPU", "the GPU")
        };
        let title = format!(
            "A frame of {} in {}D, and the speed of {subject} over that of {} CPU threads",
            job.name, self.dimensions, self.threads
        );
        let mut table = Table::new(
            title,
            [
                "bodies",
                "CPU",
                "by",
                device,
                "speed",
                "with read-back",
                "speed",
            ],
        );
        for row in &job.rows {
            let Times {
                cpu_ms,
                cpu_method,
                resident_ms,
                read_back_ms,
                agrees,
            } = row.times;
            let [cpu, resident, read_back] =
                [cpu_ms, resident_ms, read_back_ms].map(|ms| duration(1e6 * ms));
            let [first, second] = row.gains().map(|gain| match gain {
                _ if !agrees => "wrong".to_owned(),
                ..0.1 => format!("1/{}", number(1.0 / gain)),
                _ => times(gain),
            });
            table.push(
                [
                    count(row.bodies),
                    cpu,
                    cpu_method.to_owned(),
                    resident,
                    first,
                    read_back,
                    second,
                ]
                .map(Cell::from),
            );
        }
        let (least, most) = (job.rows[0].bodies, job.rows[job.rows.len() - 1].bodies);
        for (mode, crossover) in [
            ("Without", job.crossover_resident),
            ("With", job.crossover_read_back),
        ] {
            let verdict = match crossover {
                None => format!("has not overtaken the CPU by {} bodies", count(most)),
                Some(bodies) if bodies == least => {
                    format!("is faster at every size, from {} bodies", count(least))
                }
                Some(bodies) => format!(
                    "overtakes the CPU at about {} bodies",
                    roughly(bodies as f64)
                ),
            };
            table
                .notes
                .push(format!("{mode} read-back, {subject} {verdict}."));
        }
        table.notes.extend(
            job.stopped
                .iter()
                .map(|cause| format!("It stopped early: {cause}.")),
        );
        table
    }
}

impl Row {
    /// The device's speed over the CPU's, without read-back and with it. A wrong answer gains nothing.
    fn gains(&self) -> [f64; 2] {
        let Times {
            cpu_ms,
            resident_ms,
            read_back_ms,
            agrees,
            ..
        } = self.times;
        [resident_ms, read_back_ms].map(|ms| {
            if agrees {
                cpu_ms / ms
            } else {
                f64::MIN_POSITIVE
            }
        })
    }
}

/// The bodies at which the gain passes 1 for the last time, from points `[bodies, gain]`.
fn crossing(points: &[[f64; 2]]) -> Option<usize> {
    let bodies = match points.iter().rposition(|&[_, gain]| gain <= 1.0) {
        Some(last_loss) => power_law_reaches(points[last_loss], *points.get(last_loss + 1)?, 1.0),
        None => points.first()?[0],
    };
    Some(bodies.round() as usize)
}

impl fmt::Display for Crossover {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tables: String = self
            .jobs
            .iter()
            .map(|job| self.table(job).terminal())
            .collect();
        write!(
            formatter,
            "Adapter: {}\nCPU: {}\n\n{}",
            self.adapter,
            self.machine,
            tables.trim_end()
        )
    }
}

#[cfg(test)]
mod tests {
    use super::crossing;

    #[test]
    fn the_crossover_is_where_the_device_takes_the_lead_for_good() {
        assert_eq!(
            crossing(&[[10.0, 2.0], [100.0, 0.5], [10_000.0, 2.0], [1e5, 9.0]]),
            Some(1_000)
        );
        assert_eq!(crossing(&[[10.0, 2.0], [100.0, 3.0]]), Some(10));
        assert_eq!(crossing(&[[10.0, 2.0], [100.0, 0.9]]), None);
    }
}
