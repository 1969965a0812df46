//! A run on a hypercube, as the page shows it.

use super::figures::{imbalance_curve, mean_wait, utilisation};
use super::method::{Moment, Trail};
use super::run::{IGNORES_ARRIVALS, Run};
use super::schedule::Piece;
use super::subcube::Notation;
use super::{drawing, picture};
use crate::base::explanation::listed;
use crate::base::fraction::{self, float};
use crate::base::ordering::OrderBy;
use crate::base::time::significant;
use crate::figure::classes::Classes;
use crate::figure::curve;
use crate::figure::gantt::{Style, Viewport};
use crate::figure::overview::{self, Busy};
use crate::figure::palette::Colour;
use crate::figure::scene::{Rect, Scene};
use crate::lab::bound::{Bound, Model};
use crate::lab::colouring::{Basis, Colouring, LARGE};
use crate::lab::terms;
use crate::lab::view::{
    Cursor, Ending, Frame, LISTED, Lens, Listing, Occupancy, Stat, Summary, Surface, Tip, View,
};
use std::rc::Rc;

/// How near a bar's end the pointer must be to drag it.
const GRIP: f64 = 6.0;
/// How many of the running jobs are named.
const NAMED: usize = 4;

pub struct CubeView {
    run: Rc<Run>,
    bound: Bound,
    step: usize,
    notation: Notation,
    moment: Moment,
    /// Over the jobs: those of the whole run if a step places one, else those of the step's schedule.
    imbalance: Vec<f64>,
    chart: Scene,
    conceals: bool,
    /// The cube as last laid out, and the pieces lit in it.
    cube: (Scene, Vec<Piece>),
    colouring: Colouring,
}

fn classes(run: &Run, basis: Basis) -> Classes {
    let (problem, schedule) = (&run.problem, &run.record.schedule);
    let times: Vec<_> = problem.jobs.iter().map(|job| problem.unit.float(job.time)).collect();
    match basis {
        Basis::SIZE => Classes::of_sizes(
            &problem.jobs.iter().map(|job| f64::from(1 << job.dimension)).collect::<Vec<_>>(),
        ),
        Basis::WAIT => {
            let mut waits = vec![0.0; times.len()];
            for piece in &schedule.pieces {
                waits[piece.job] = schedule.unit.float(piece.start - problem.jobs[piece.job].release);
            }
            Classes::of_waits(&waits, &times)
        }
        _ => Classes::of_sizes(&times),
    }
}

impl CubeView {
    pub fn new(run: Rc<Run>, bound: Bound) -> Self {
        let notation = run.problem.binary();
        let (moment, imbalance) = (run.moment(0, true), imbalance_curve(&run.problem, &run.record.schedule));
        let waits = (run.method.model() == Model::Arriving).then_some(Basis::WAIT);
        let colouring =
            Colouring::new(run.problem.jobs.len(), [Basis::SIZE, Basis::TIME].into_iter().chain(waits));
        Self {
            run,
            bound,
            colouring,
            step: 0,
            notation,
            moment,
            imbalance,
            chart: Scene::default(),
            conceals: false,
            cube: Default::default(),
        }
    }

    fn colour_of(&self, job: usize) -> Colour {
        self.colouring.of(job).unwrap_or_else(|| picture::colour(&self.run.problem, job))
    }

    fn steps_are_jobs(&self) -> bool {
        matches!(self.run.record.trail, Trail::None | Trail::Deadline { .. })
    }

    fn jobs_shown(&self) -> usize {
        self.moment.schedule.by_job().count()
    }

    fn running_at(&self, time: f64) -> impl Iterator<Item = &Piece> {
        let unit = self.moment.schedule.unit;
        self.moment
            .schedule
            .pieces
            .iter()
            .filter(move |piece| (unit.float(piece.start)..unit.float(piece.end)).contains(&time))
    }

    fn tip(&self, piece: Piece, style: Style) -> Tip {
        Tip::new(
            picture::describe(&self.run.problem, &self.moment, piece, style, self.notation),
            Some(piece.job),
        )
    }

    fn remarks(&self) -> Vec<String> {
        let (problem, method) = (&self.run.problem, self.run.method);
        let ratio = method.worst_case.filter(|_| !problem.jobs.is_empty()).map(|worst| {
            let ratio = float(self.run.record.schedule.makespan()) / float(self.bound.time);
            // Rounded, it must not pass for 1.
            let digits = (4..16).find(|&digits| significant(ratio, digits) != "1").unwrap_or(4);
            let here = significant(ratio, digits);
            let here = if here == significant(ratio, 14) { here } else { format!("≈{here}") };
            let at_most = if self.bound.is_optimum { "" } else { "at most " };
            let worst = fraction::show(worst(problem.dimension));
            format!(
                "Ratio to the optimum: {at_most}{here} here, and never above {worst} on a {}-cube.",
                problem.dimension
            )
        });
        ratio.into_iter().chain(self.run.ignores_arrivals().then(|| IGNORES_ARRIVALS.into())).collect()
    }
}

impl View for CubeView {
    fn summary(&self) -> Summary {
        let record = &self.run.record;
        let makespan = record.is_feasible().then(|| record.schedule.makespan());

        Summary {
            step_name: match record.trail {
                Trail::Probes(_) => "Probe",
                _ => "Step",
            },
            ending: Some(Ending::new(makespan, &self.bound)),
            remarks: self.remarks(),
            ..Summary::new(
                &self.run.method.about,
                record.steps,
                self.run.problem.processors() as usize,
                picture::horizon(&self.run, &self.bound),
            )
        }
    }

    fn tighten(&mut self, bounds: &[Bound]) {
        self.bound.tighten(bounds);
    }

    fn seek(&mut self, cursor: &Cursor) -> Frame {
        (self.step, self.notation.binary, self.chart) = (
            cursor.step_of(self.run.record.steps),
            !cursor.asks_for("addresses", "decimal"),
            Scene::default(),
        );
        self.conceals = cursor.conceals();
        self.moment = self.run.moment(self.step, self.notation.binary);
        if !self.steps_are_jobs() {
            self.imbalance = imbalance_curve(&self.run.problem, &self.moment.schedule);
        }
        let explanation = self.moment.explanation.take();
        if cursor.is_plain() {
            (self.moment.latest, self.moment.ghosts) = (None, Vec::new());
        }
        let (problem, schedule) = (&self.run.problem, &self.moment.schedule);
        let extra = if self.run.method.model() == Model::Arriving {
            let value = mean_wait(problem, schedule).map_or("–".into(), |wait| significant(wait, 4));
            Stat::of(terms::MEAN_WAIT, value)
        } else {
            Stat::of(terms::PREEMPTIONS, schedule.preemptions().to_string())
        };
        let own = schedule.pieces.iter().find(|piece| Some(piece.job) == self.moment.latest);
        self.colouring.follow(cursor, |basis| classes(&self.run, basis));
        self.colouring.explained(Frame {
            step: self.step,
            has_overview: problem.jobs.len() > LARGE,
            stats: vec![
                Stat::makespan(fraction::show(schedule.makespan())),
                Stat::utilisation(utilisation(problem, schedule)),
                extra,
            ],
            imbalance: significant(self.imbalance[self.jobs_shown()], 3),
            explanation,
            starts_at: own.map_or(0.0, |piece| schedule.unit.float(piece.start)),
            deadline: self.moment.deadline.map(|deadline| schedule.unit.float(deadline)),
            ..Frame::default()
        })
    }

    fn gantt(&mut self, surface: Surface, viewport: Viewport) -> &Scene {
        let mut gantt = picture::gantt(&self.run, &self.bound, &self.moment, self.step, self.notation);
        self.colouring.paint(&mut gantt, picture::parts(&self.moment).map(|(piece, ..)| Some(piece.job)));
        self.chart =
            gantt.concealing(self.conceals).scene(surface.width, surface.height, viewport, surface.palette());
        &self.chart
    }

    fn overview(&self, surface: Surface) -> Option<Scene> {
        let (schedule, processors) = (&self.run.record.schedule, f64::from(self.run.problem.processors()));
        let all = schedule.pieces.iter().map(|piece| Busy {
            start: schedule.unit.float(piece.start),
            end: schedule.unit.float(piece.end),
            share: f64::from(piece.subcube.size()) / processors,
        });
        let horizon = picture::horizon(&self.run, &self.bound);
        Some(overview::scene(all, horizon, surface.width, surface.height, surface.palette()))
    }

    fn curve(&self, surface: Surface) -> Scene {
        let along = if self.steps_are_jobs() { "Step" } else { "Job" };
        curve::scene(
            &self.imbalance,
            self.jobs_shown(),
            along,
            surface.width,
            surface.height,
            surface.palette(),
        )
    }

    fn diagram(&mut self, surface: Surface, Lens { time, .. }: Lens) -> Option<&Scene> {
        let pieces: Vec<Piece> = self.running_at(time).copied().collect();
        let lit: Vec<_> = pieces.iter().map(|piece| (piece.subcube, self.colour_of(piece.job))).collect();
        self.cube =
            (drawing::scene(&lit, self.notation, surface.width, surface.height, surface.palette()), pieces);
        Some(&self.cube.0)
    }

    fn diagram_tip_at(&self, x: f64, y: f64) -> Option<Tip> {
        Some(self.tip(self.cube.1[self.cube.0.target_at(x, y)?], Style::Placed))
    }

    fn tip_at(&self, x: f64, y: f64) -> Option<Tip> {
        let index = self.chart.target_at(x, y)?;
        let (piece, style, _) = picture::parts(&self.moment).nth(index)?;
        let is_last =
            self.moment.schedule.pieces.iter().rfind(|other| other.job == piece.job) == Some(&piece);
        let on_end =
            |rect: &Rect| rect.right - x <= GRIP && rect.width() > GRIP && rect.right < self.chart.plot.right;
        let is_grip = is_last && self.chart.rects_where(|other| other == index).iter().any(on_end);
        let problem = &self.run.problem;
        Some(Tip {
            grip: is_grip.then(|| problem.unit.float(problem.jobs[piece.job].time)),
            ..self.tip(piece, style)
        })
    }

    fn bars_of(&self, task: usize) -> Vec<Rect> {
        let own: Vec<bool> = picture::parts(&self.moment)
            .map(|(piece, style, _)| piece.job == task && style != Style::Ghost)
            .collect();
        self.chart.rects_where(|index| own[index])
    }

    fn colour(&self, task: usize) -> Option<String> {
        (task < self.run.problem.jobs.len()).then(|| self.colour_of(task).to_string())
    }

    fn listing(&self) -> Listing {
        let (schedule, jobs) = (&self.moment.schedule, self.jobs_shown());
        let pieces = schedule.by_job().zip(&self.imbalance[1..]).skip(jobs.saturating_sub(LISTED));
        let rows = pieces.flat_map(|(pieces, &imbalance)| {
            pieces.iter().map(move |piece| {
                let [start, end] = [piece.start, piece.end].map(|ticks| schedule.unit.show(ticks));
                let (name, subcube) =
                    (self.run.problem.name(piece.job).into(), self.notation.subcube(piece.subcube));
                (Some(piece.job), vec![name, subcube, start, end, significant(imbalance, 3)])
            })
        });
        Listing {
            caption: Listing::latest(jobs, "jobs"),
            headings: vec!["Job", "Subcube", "Start", "End", "Imbalance"],
            rows: rows.take(10 * LISTED).collect(),
        }
    }

    fn occupancy(&self, time: f64) -> Option<Occupancy> {
        let (problem, unit) = (&self.run.problem, self.moment.schedule.unit);
        let mut running: Vec<_> = self.running_at(time).collect();
        running.order_by(|piece| (Some(piece.job) != self.moment.latest, piece.subcube.base));
        let named = |piece: &&Piece| {
            (piece.job, problem.name(piece.job).into(), self.notation.subcube(piece.subcube))
        };
        let waiting = (self.run.method.model() == Model::Arriving).then(|| {
            let is_queued = |&(index, piece): &(usize, &Piece)| {
                unit.float(problem.jobs[piece.job].release) <= time
                    && (index >= self.step || time < unit.float(piece.start))
            };
            let queued = self.run.record.schedule.pieces.iter().enumerate().filter(is_queued);
            listed(&queued.map(|(_, piece)| problem.name(piece.job)).collect::<Vec<_>>())
        });
        Some(Occupancy {
            more: running.len().saturating_sub(NAMED),
            idle: problem.processors() - running.iter().map(|piece| piece.subcube.size()).sum::<u32>(),
            running: running.iter().take(NAMED).map(named).collect(),
            waiting,
            has_fragmentation: !self.moment.stalls.is_empty(),
        })
    }
}
