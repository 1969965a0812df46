//! A simulation, as the page shows it.

use super::figures::Measure;
use super::policy::Role;
use super::replay::Moment;
use super::run::Run;
use super::{charts, picture, theory};
use crate::base::explanation::{Sentence, plain, say};
use crate::base::message::counted;
use crate::base::time::significant;
use crate::figure::gantt::Viewport;
use crate::figure::lines::Lines;
use crate::figure::scene::{Rect, Scene};
use crate::lab;
use crate::lab::view::{Cursor, Frame, Lens, Listing, Stat, Summary, Surface, Tip, View};
use std::rc::Rc;

/// At normal speed, this many typical tasks could be served in turn in a second.
const PACE: f64 = 2.5;
const MOST_IN_TIP: usize = 8;

pub struct BalanceView {
    run: Rc<Run>,
    name: String,
    others: Vec<charts::Named>,
    moment: Moment,
    shows_queues: bool,
    /// The curves over time and the queues, as last laid out.
    chart: Option<(Lines, Scene)>,
    queues: Scene,
}

impl BalanceView {
    pub fn new(name: String, run: Rc<Run>) -> Self {
        Self {
            moment: run.at_decision(0),
            run,
            name,
            others: Vec::new(),
            shows_queues: false,
            chart: None,
            queues: Scene::default(),
        }
    }

    fn stat(&self, measure: Measure) -> Stat {
        let (about, (mean, margin)) = (measure.about(), self.run.record.figure(measure).texts());
        Stat { margin, ..Stat::new(about.name, about.means, mean + about.unit) }
    }

    fn theory(&self) -> Stat {
        if let Some((mean, scope)) = theory::dispatched(&self.run.setup) {
            let means = format!(
                "This dispatcher’s mean response in the long run, where {scope}. A short run may be far from it."
            );
            return Stat::new("In theory", &means, significant(mean, 4));
        }
        let (value, means) = match theory::unbalanced(&self.run.setup.problem) {
            Some(theory) if theory.mean_response.is_finite() => (
                significant(theory.mean_response, 4),
                format!(
                    "The mean response without balancing, in the long run, by the formula for {} queues. A short run may be far from it.",
                    theory.queue
                ),
            ),
            Some(_) => ("∞".into(), "Without balancing, an overloaded host’s queue grows for ever.".into()),
            None => ("–".into(), "No formula covers these hosts exactly.".into()),
        };
        Stat::new("Unbalanced, in theory", &means, value)
    }

    fn opening(&self) -> Sentence {
        match self.run.record.course.decisions {
            0 if self.run.setup.policy.role == Role::Baseline => {
                say("Without balancing there is nothing to decide. Press Play to watch the queues.", [])
            }
            0 => say(
                "{} makes no decision before the last arrival, where the player ends.",
                [plain(self.run.setup.policy.about.name)],
            ),
            _ => say("Nothing is decided yet. Step to the first decision, or press Play.", []),
        }
    }
}

impl View for BalanceView {
    fn summary(&self) -> Summary {
        let Run { setup, record } = &*self.run;
        let others = Measure::ALL.into_iter().filter(|&measure| measure != Measure::Response);
        let first = [self.stat(Measure::Response), self.theory()];
        Summary {
            step_name: "Decision",
            stats: first.into_iter().chain(others.map(|measure| self.stat(measure))).collect(),
            opening: self.opening(),
            warning: lab::Run::warning(&*self.run),
            pace: PACE * setup.problem.mean_size(),
            ..Summary::new(
                &setup.policy.about,
                record.course.decisions,
                setup.problem.hosts.len(),
                charts::horizon(&self.run),
            )
        }
    }

    fn seek(&mut self, cursor: &Cursor) -> Frame {
        let (run, course) = (&self.run, &self.run.record.course);
        let time =
            cursor.time.or((cursor.step.is_none() && course.decisions == 0).then_some(course.last_arrival));
        self.shows_queues = cursor.asks_for("chart", "queues");
        self.moment =
            time.map_or_else(|| run.at_decision(cursor.step_of(course.decisions)), |time| run.at_time(time));
        let world = &self.moment.world;
        let waiting = world.queues().iter().sum::<usize>() + world.shared.len();
        let imbalance = significant(self.moment.imbalance(), 3);
        Frame {
            step: world.decisions,
            stats: vec![
                Stat::new(
                    "Waiting",
                    "The tasks in all the queues, without those in service.",
                    waiting.to_string(),
                ),
                Stat::new("Imbalance", Measure::Imbalance.about().means, imbalance.clone()),
            ],
            imbalance,
            explanation: run.at_decision(world.decisions).story.map(|story| story.explanation),
            starts_at: world.now,
            ..Frame::default()
        }
    }

    fn gantt(&mut self, surface: Surface, viewport: Viewport) -> &Scene {
        let mut lines = match self.shows_queues {
            true => charts::queues(&self.run, surface.palette()),
            false => charts::imbalance(&self.name, &self.run, &self.others, surface.palette()),
        };
        lines.span = (viewport.left * lines.span.1, (viewport.left + viewport.width) * lines.span.1);
        let scene = lines.scene(surface.width, surface.height, surface.palette());
        &self.chart.insert((lines, scene)).1
    }

    fn curve(&self, surface: Surface) -> Scene {
        charts::responses(&self.name, &self.run, &self.others, surface.palette()).scene(
            surface.width,
            surface.height,
            surface.palette(),
        )
    }

    fn diagram(&mut self, surface: Surface, _: Lens) -> Option<&Scene> {
        self.queues =
            picture::scene(&self.run, &self.moment, surface.width, surface.height, surface.palette());
        Some(&self.queues)
    }

    fn tip_at(&self, x: f64, y: f64) -> Option<Tip> {
        let (lines, Scene { plot, .. }) =
            self.chart.as_ref().filter(|(_, scene)| scene.plot.contains(x, y))?;
        let time = lines.span.0 + (lines.span.1 - lines.span.0) * (x - plot.left) / plot.width();
        let values = lines
            .series
            .iter()
            .rev()
            .take(MOST_IN_TIP)
            .map(|series| format!("{}: {}", series.name, significant(series.at(time), 2)));
        Some(Tip::new(
            [format!("Around time {}", significant(time, 3)), values.collect::<Vec<_>>().join(", ")],
            None,
        ))
    }

    fn diagram_tip_at(&self, x: f64, y: f64) -> Option<Tip> {
        let (host, world) = (self.queues.target_at(x, y)?, &self.moment.world);
        let station = &world.hosts[host];
        let serving = station.serving.map_or("Idle".into(), |task| {
            format!("Serving a task from {}", world.problem.name(task.origin.into()))
        });
        let detail = format!(
            "{serving}, with {} waiting. It has served {}.",
            station.queue.len(),
            counted(station.completed as usize, "task")
        );
        Some(Tip::new([world.problem.name(host).into(), detail], Some(host)))
    }

    fn nodes_of(&self, host: usize) -> Vec<Rect> {
        self.queues.rects_where(|each| each == host)
    }

    fn colour(&self, host: usize) -> Option<String> {
        let problem = &self.run.setup.problem;
        (host < problem.hosts.len()).then(|| problem.colour(host).to_string())
    }

    fn listing(&self) -> Listing {
        let (world, problem) = (&self.moment.world, &self.run.setup.problem);
        let rows = world.hosts.iter().enumerate().map(|(host, station)| {
            let groups = (0..world.groups.len())
                .filter(|&group| world.groups.len() > 1 && world.groups[group].contains(&host));
            let groups = groups.map(|group| problem.group_name(group)).collect::<Vec<_>>().join(", ");
            let from = station.serving.map_or("–", |task| problem.name(task.origin.into()));
            (
                Some(host),
                vec![
                    problem.name(host).into(),
                    groups,
                    from.into(),
                    station.completed.to_string(),
                    station.queue.len().to_string(),
                ],
            )
        });
        Listing {
            caption: format!("The hosts at time {}", significant(world.now, 5)),
            headings: vec!["Host", "Groups", "Serving a task from", "Served", "Waiting"],
            rows: rows.collect(),
        }
    }

    fn overlay(&mut self, label: &str, other: Rc<dyn lab::Run>) -> bool {
        self.others.extend((other as Rc<dyn std::any::Any>).downcast().ok().map(|run| (label.into(), run)));
        true
    }
}
