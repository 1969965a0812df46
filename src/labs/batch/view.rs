//! A run of a batch queue, as the page shows it.

use std::rc::Rc;

use super::figures::{Figures, imbalance_curve};
use super::moment::Moment;
use super::outlook::Outlook;
use super::picture::{self, Part, Picture};
use super::run::{Run, Start};
use super::{causes, queue_drawing, seating, sheet};
use crate::base::message::counted;
use crate::base::time::significant;
use crate::figure::axis::Axis;
use crate::figure::classes::Classes;
use crate::figure::gantt::Viewport;
use crate::figure::overview::{self, Busy};
use crate::figure::palette::{Colour, task_colour};
use crate::figure::scene::{Rect, Scene};
use crate::figure::strips::{self, Strip};
use crate::lab::colouring::{Basis, Colouring, LARGE};
use crate::lab::gesture::{Handle, Item};
use crate::lab::view::{Cursor, Frame, LISTED, Lens, Listing, Stat, Summary, Surface, Tip, View};

pub struct BatchView {
    run: Rc<Run>,
    horizon: f64,
    imbalance: Vec<f64>,
    colouring: Colouring,
    step: usize,
    outlook: Outlook,
    is_plain: bool,
    selected: Option<usize>,
    /// These two as last laid out.
    chart: (Scene, Vec<Part>, Viewport),
    queue: Scene,
}

fn classes(run: &Run, basis: Basis) -> Classes {
    let by_job = |figure: &dyn Fn(usize) -> f64| (0..run.problem.jobs.len()).map(figure).collect::<Vec<_>>();
    let (jobs, scale) = (&run.problem.jobs, run.problem.scale);
    let times = by_job(&|job| scale.float(jobs[job].time));
    match basis {
        Basis::WAIT => Classes::of_waits(&by_job(&|job| scale.float(run.wait(run.start_of(job)))), &times),
        Basis::SIZE => Classes::of_sizes(&by_job(&|job| jobs[job].size.into())),
        _ => Classes::of_sizes(&times),
    }
}

impl BatchView {
    pub fn new(run: Rc<Run>) -> Self {
        Self {
            horizon: picture::horizon(&run),
            imbalance: imbalance_curve(&run),
            colouring: Colouring::new(run.problem.jobs.len(), [Basis::WAIT, Basis::SIZE, Basis::TIME]),
            run,
            step: 0,
            outlook: Outlook::default(),
            is_plain: false,
            selected: None,
            chart: (Scene::default(), Vec::new(), Viewport::WHOLE),
            queue: Scene::default(),
        }
    }

    fn colour_of(&self, job: usize) -> Colour {
        self.colouring.of(job).unwrap_or_else(|| task_colour(self.run.problem.name(job), job))
    }

    fn float(&self, ticks: i64) -> f64 {
        self.run.problem.scale.float(ticks)
    }

    fn busy(&self) -> impl Iterator<Item = Busy> {
        let problem = &self.run.problem;
        self.run.record.starts.iter().map(|Start { job, time, .. }| Busy {
            start: self.float(time.start),
            end: self.float(time.end),
            share: f64::from(problem.jobs[*job].size) / f64::from(problem.processors),
        })
    }

    fn task_of(&self, part: Part) -> Option<usize> {
        match part {
            Part::Job(job) => Some(job),
            Part::Reserved(at) => Some(self.outlook.reserved[at].job),
            Part::Hole => None,
        }
    }
}

impl View for BatchView {
    fn summary(&self) -> Summary {
        let (problem, figures) = (&self.run.problem, self.run.finished().measured());
        let load = problem.offered_load().filter(|_| problem.jobs.len() > LARGE);
        let remark =
            |load: f64| format!("While they arrive, the jobs ask for {:.0}% of the machine.", 100.0 * load);
        Summary {
            result: figures.first().map(|figure| figure.text.clone()),
            stats: figures.into_iter().skip(1).map(Stat::from).collect(),
            remarks: load.map(remark).into_iter().collect(),
            ..Summary::new(
                &self.run.rule.about,
                problem.jobs.len(),
                problem.processors as usize,
                self.horizon,
            )
        }
    }

    fn seek(&mut self, cursor: &Cursor) -> Frame {
        let (run, jobs) = (&*self.run, self.run.problem.jobs.len());
        // A question still needs the present moment and the estimates.
        (self.step, self.is_plain) =
            (cursor.step_of(jobs), cursor.is_plain() && !(cursor.conceals() && cursor.step.is_some()));
        self.selected = match cursor.selected {
            Some(Item::Task(job)) if job < jobs && !cursor.conceals() && !cursor.is_plain() => Some(job),
            _ => None,
        };
        let moment = Moment::of(run, self.step);
        self.outlook =
            moment.as_ref().map(|moment| Outlook::new(moment, !cursor.conceals())).unwrap_or_default();
        (self.chart.0, self.queue) = Default::default();
        self.colouring.follow(cursor, |basis| classes(run, basis));
        self.colouring.explained(Frame {
            step: self.step,
            stats: Figures::after(run, self.step).measured().into_iter().map(Stat::from).collect(),
            imbalance: significant(self.imbalance[self.step], 3),
            explanation: moment.map(|moment| moment.explanation()),
            starts_at: self.float(self.outlook.now),
            causes: self.selected.map(|job| causes::sentence(run, job, self.step)),
            has_overview: jobs > LARGE,
            ..Frame::default()
        })
    }

    fn gantt(&mut self, surface: Surface, viewport: Viewport) -> &Scene {
        let shade = |job| self.colouring.shade(job).unwrap_or_else(|| self.colour_of(job));
        let picture = Picture {
            run: &self.run,
            step: self.step,
            outlook: Some(&self.outlook).filter(|_| !self.is_plain && self.step > 0),
            selected: self.selected,
            horizon: self.horizon,
            colour: &shade,
        };
        let (gantt, parts) = picture.gantt(viewport);
        let scene = gantt.scene(surface.width, surface.height, viewport, surface.palette());
        drop(gantt);
        self.chart = (scene, parts, viewport);
        &self.chart.0
    }

    fn overview(&self, surface: Surface) -> Option<Scene> {
        Some(overview::scene(self.busy(), self.horizon, surface.width, surface.height, surface.palette()))
    }

    fn curve(&self, surface: Surface) -> Scene {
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

    fn diagram(&mut self, surface: Surface, _: Lens) -> Option<&Scene> {
        let problem = &self.run.problem;
        let longest = self.float(problem.jobs.iter().map(|job| job.estimate).max().unwrap_or(1));
        self.queue =
            queue_drawing::scene(problem, &self.outlook.queue, longest, &|job| self.colour_of(job), surface);
        Some(&self.queue)
    }

    fn tip_at(&self, x: f64, y: f64) -> Option<Tip> {
        let part = self.chart.1[self.chart.0.target_at(x, y)?];
        Some(Tip::new(picture::describe(&self.run, &self.outlook, part), self.task_of(part)))
    }

    fn diagram_tip_at(&self, x: f64, y: f64) -> Option<Tip> {
        let (problem, job) = (&self.run.problem, self.queue.target_at(x, y)?);
        let own = problem.jobs[job];
        let [estimate, since] = [own.estimate, own.release].map(|ticks| problem.scale.show(ticks));
        let detail = format!(
            "Asks for {} for {estimate}, and has waited since {since}",
            counted(own.size as usize, "processor")
        );
        Some(Tip::new([problem.name(job).into(), detail], Some(job)))
    }

    fn bars_of(&self, task: usize) -> Vec<Rect> {
        self.chart.0.rects_where(|index| self.task_of(self.chart.1[index]) == Some(task))
    }

    fn nodes_of(&self, task: usize) -> Vec<Rect> {
        self.queue.rects_where(|job| job == task)
    }

    fn handles(&self) -> Vec<Handle> {
        let Some(job) = self.selected.filter(|&job| self.run.step_of(job) <= self.step) else {
            return Vec::new();
        };
        let (problem, start, (scene, _, viewport)) = (&self.run.problem, self.run.start_of(job), &self.chart);
        let (own, written, rows) =
            (problem.jobs[job], &problem.document.jobs[job], picture::widest(&start.seats));
        let (time, down): (Axis, Axis) = viewport.axes(scene.plot, self.horizon, problem.processors as usize);
        let (middle, pace) = ((rows.start + rows.end) as f64 / 2.0, 1.0 / time.pixels_per_unit());
        let across = |name, column, ticks, value: f64, share: f64| Handle {
            name,
            cell: (job + 1, column),
            at: (time.pixel(self.float(ticks)), down.pixel(middle)),
            value,
            per_pixel: (pace * share, 0.0),
            is_count: false,
            allows_zero: column == sheet::ARRIVES,
        };
        let load = f64::from(problem.document.load) / 100.0;
        let estimate = written.estimate.unwrap_or(written.time).to_float();
        let expected_end = start.time.start + own.estimate;
        let handles = [
            Some(across("Arrives", sheet::ARRIVES, own.release, written.release.to_float(), load)),
            (!self.run.estimating.is_exact)
                .then(|| 100.0 / self.run.estimating.percent as f64)
                .map(|share| across("Estimate", sheet::ESTIMATE, expected_end, estimate, share)),
            Some(Handle {
                at: (
                    time.pixel(self.float(start.time.start + start.time.end) / 2.0),
                    down.pixel(rows.end as f64),
                ),
                per_pixel: (0.0, 1.0 / down.pixels_per_unit()),
                is_count: true,
                ..across("Size", sheet::SIZE, 0, own.size.into(), 0.0)
            }),
        ];
        // An estimate may run out of the chart, and must still be in reach.
        let inside =
            |own: Handle| Handle { at: (own.at.0.clamp(scene.plot.left, scene.plot.right), own.at.1), ..own };
        let is_seen = |own: &Handle| {
            !self.bars_of(job).is_empty() && scene.plot.inset(-1.0, -1.0).contains(own.at.0, own.at.1)
        };
        handles.into_iter().flatten().map(inside).filter(is_seen).collect()
    }

    fn colour(&self, task: usize) -> Option<String> {
        (task < self.run.problem.jobs.len()).then(|| self.colour_of(task).to_string())
    }

    fn listing(&self) -> Listing {
        let problem = &self.run.problem;
        let row = |start: &Start| {
            let own = problem.jobs[start.job];
            let times = [own.release, self.run.wait(start), start.time.start, start.time.end];
            let mut cells = vec![problem.name(start.job).into(), seating::named(&start.seats)];
            cells.extend(times.map(|ticks| problem.scale.show(ticks)));
            cells.last_mut().filter(|_| own.is_killed()).into_iter().for_each(|end| end.push_str(", killed"));
            (Some(start.job), cells)
        };
        Listing {
            caption: Listing::latest(self.step, "jobs"),
            headings: vec!["Job", "Processors", "Arrives", "Waits", "Start", "End"],
            rows: self.run.record.starts[self.step.saturating_sub(LISTED)..self.step]
                .iter()
                .map(row)
                .collect(),
        }
    }
}
