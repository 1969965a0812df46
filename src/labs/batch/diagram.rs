//! The queue and the curves over time beside a run, at the step that the page shows.

use super::job_times;
use super::queue_drawing::{self, Block};
use super::rules::Order;
use super::run::Start;
use super::stepper::BatchStepper;
use crate::base::message::counted;
use crate::base::time::significant;
use crate::figure::overview::{self, Busy};
use crate::figure::scene::Scene;
use crate::figure::strips::{self, Strip};
use crate::lab::gesture::Item;
use crate::lab::view::{LISTED, Lens, Listing, Picture, Surface, Tip};
use crate::timetable::colouring::Colouring;
use crate::timetable::diagram::Diagram;

impl BatchStepper {
    fn busy(&self) -> impl Iterator<Item = Busy> {
        let problem = &self.run.problem;
        self.run.record.starts.iter().map(|Start { job, time, .. }| Busy {
            start: self.float(time.start),
            end: self.float(time.end),
            share: f64::from(problem.jobs[*job].size) / f64::from(problem.processors),
        })
    }

    /// A waiting job is as wide as the time that the rule expects it to need.
    fn block(&self, job: usize) -> Block {
        let problem = &self.run.problem;
        let own = problem.jobs[job];
        if problem.shows_sizes() && !self.run.is_time_shared() {
            let label = format!("{} for {}", own.size, problem.scale.brief(own.estimate));
            return Block { length: self.float(own.estimate), label };
        }
        let left = self.run.time_left(job, self.outlook.now);
        let label = match self.run.rule.order {
            Order::Priority => format!("priority {}", own.priority),
            _ => format!("{} left", problem.scale.brief(left)),
        };
        Block { length: self.float(left), label }
    }

    fn curves(&self, surface: Surface) -> Scene {
        let problem = &self.run.problem;
        let starts = &self.run.record.starts;
        let levels = |all: &mut dyn Iterator<Item = Busy>| {
            overview::by_column(all, self.horizon, strips::columns(surface.width))
        };
        let mut waits = starts.iter().enumerate().map(|(at, start)| Busy {
            start: self.float(self.run.joined(start.job, at).time),
            end: self.float(start.time.start),
            share: 1.0,
        });
        let mut imbalances = starts.iter().zip(self.imbalance.windows(2)).map(|(start, pair)| Busy {
            start: self.float(start.time.start),
            end: self.horizon,
            share: pair[1] - pair[0],
        });
        let in_use: u32 = self.outlook.running.iter().map(|&job| problem.jobs[job].size).sum();
        let strips = [
            Strip {
                name: "Utilisation",
                value: format!("{:.0}%", 100.0 * f64::from(in_use) / f64::from(problem.processors)),
                levels: levels(&mut self.busy().map(|busy| Busy { share: 100.0 * busy.share, ..busy })),
                top: Some(100.0),
            },
            Strip {
                name: "Queue length",
                value: self.outlook.queue.len().to_string(),
                levels: levels(&mut waits),
                top: None,
            },
            Strip {
                name: "Load imbalance",
                value: significant(self.imbalance[self.step], 3),
                levels: levels(&mut imbalances),
                top: None,
            },
        ];
        // One processor cannot be out of balance, so the last strip would say nothing.
        let strips = &strips[..strips.len() - usize::from(problem.processors == 1)];
        let now = self.float(self.outlook.now);
        let shown = if self.step == starts.len() { self.horizon } else { now };
        strips::scene(strips, self.horizon, [now, shown], surface.width, surface.height, surface.palette())
    }
}

/// The queue's targets are the jobs.
impl Diagram for BatchStepper {
    fn draw(&self, picture: Picture, surface: Surface, _: Lens, colouring: &Colouring) -> Option<Scene> {
        let problem = &self.run.problem;
        match picture {
            Picture::Curve => Some(self.curves(surface)),
            Picture::Diagram => {
                let longest = self.float(problem.jobs.iter().map(|job| job.estimate).max().unwrap_or(1));
                let colour = |job| colouring.of(job).unwrap_or_default();
                Some(queue_drawing::scene(
                    problem,
                    &self.outlook.queue,
                    &|job| self.block(job),
                    longest,
                    &colour,
                    surface,
                ))
            }
            _ => None,
        }
    }

    fn tip(&self, _: Picture, job: usize) -> Option<Tip> {
        let problem = &self.run.problem;
        let own = problem.jobs[job];
        let need = if problem.shows_sizes() && !self.run.is_time_shared() {
            format!(
                "It asks for {} for {}",
                counted(own.size as usize, "processor"),
                problem.duration(own.estimate)
            )
        } else {
            format!("It has {} left", problem.duration(self.run.time_left(job, self.outlook.now)))
        };
        let since = problem.scale.show(self.run.joined(job, self.step).time);
        let detail = format!("{need}, and has been waiting since time {since}.");
        Some(Tip::new([problem.name(job).into(), detail], Some(job)))
    }

    fn stands_for(&self, _: Picture, job: usize, item: Item) -> bool {
        item == Item::Task(job)
    }

    fn listing(&self, _: Lens) -> Listing {
        let problem = &self.run.problem;
        if !problem.shows_sizes() || self.run.is_time_shared() {
            return job_times::listing(&self.run, self.step, self.outlook.now, &self.outlook.queue);
        }
        let row = |&job: &usize| {
            let own = problem.jobs[job];
            let [estimate, since] = [own.estimate, own.release].map(|ticks| problem.scale.show(ticks));
            (Some(job), vec![problem.name(job).into(), own.size.to_string(), estimate, since])
        };
        Listing {
            caption: format!("The queue holds {}.", counted(self.outlook.queue.len(), "job")),
            headings: vec!["Job", "Size", "Estimate", "Arrived"],
            rows: self.outlook.queue.iter().take(LISTED).map(row).collect(),
        }
    }
}
