//! The queue and the curves over time beside a run, at the step that the page shows.

use super::queue_drawing;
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

    fn curves(&self, surface: Surface) -> Scene {
        let (problem, starts) = (&self.run.problem, &self.run.record.starts);
        let levels = |all: &mut dyn Iterator<Item = Busy>| {
            overview::by_column(all, self.horizon, strips::columns(surface.width))
        };
        let mut waits = starts.iter().map(|start| Busy {
            start: self.float(problem.jobs[start.job].release),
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
        let now = self.float(self.outlook.now);
        let shown = if self.step == starts.len() { self.horizon } else { now };
        strips::scene(&strips, self.horizon, [now, shown], surface.width, surface.height, surface.palette())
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
                Some(queue_drawing::scene(problem, &self.outlook.queue, longest, &colour, surface))
            }
            _ => None,
        }
    }

    fn tip(&self, _: Picture, job: usize) -> Option<Tip> {
        let problem = &self.run.problem;
        let own = problem.jobs[job];
        let [estimate, since] = [own.estimate, own.release].map(|ticks| problem.scale.show(ticks));
        let detail = format!(
            "Asks for {} for {estimate}, and has waited since {since}",
            counted(own.size as usize, "processor")
        );
        Some(Tip::new([problem.name(job).into(), detail], Some(job)))
    }

    fn stands_for(&self, _: Picture, job: usize, item: Item) -> bool {
        item == Item::Task(job)
    }

    fn listing(&self, _: Lens) -> Listing {
        let problem = &self.run.problem;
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
