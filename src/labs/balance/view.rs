//! A simulation, as the page shows it.

use std::any::Any;
use std::rc::Rc;

use super::figures::Measure;
use super::policy::Role;
use super::replay::Moment;
use super::run::Run;
use super::{charts, picture};
use crate::base::explanation::{Sentence, plain, say};
use crate::base::message::counted;
use crate::base::time::significant;
use crate::figure::lines::Lines;
use crate::figure::scene::{Rect, Scene};
use crate::lab::gesture::Item;
use crate::lab::metric::{Audience, Metric, shown_to};
use crate::lab::terms::{self, Term, term};
use crate::lab::view::{Cursor, Lens, Listing, Picture, Snapshot, Summary, Surface, Tip, View, Viewing};
use crate::lab::{self};

/// At normal speed, this many typical tasks could be served in turn in a second.
const PACE: f64 = 2.5;
const MOST_IN_TIP: usize = 8;
const WAITING: Term = term("waiting", "Waiting", "The tasks in all the queues, without those in service.");

/// What the curve shows. The link's field `chart` chooses it.
#[derive(Clone, Copy, PartialEq)]
enum Plotted {
    Imbalance,
    Queues,
    Responses,
}

pub struct BalanceView {
    run: Rc<Run>,
    name: String,
    others: Vec<charts::Named>,
    moment: Moment,
    plotted: Plotted,
    /// These two are as they were last drawn.
    curves: Option<(Lines, Scene)>,
    queues: Scene,
}

impl BalanceView {
    pub fn new(run: Rc<Run>, viewing: Viewing) -> Self {
        let as_own = |(label, other): (String, Rc<dyn lab::Run>)| {
            Some((label, (other as Rc<dyn Any>).downcast().ok()?))
        };
        Self {
            moment: run.at_decision(0),
            run,
            name: viewing.label,
            others: viewing.others.into_iter().filter_map(as_own).collect(),
            plotted: Plotted::Imbalance,
            curves: None,
            queues: Scene::default(),
        }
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

    fn draw_curves(&mut self, surface: Surface, lens: Lens) -> &Scene {
        let palette = surface.palette();
        let mut lines = match self.plotted {
            Plotted::Imbalance => charts::imbalance(&self.name, &self.run, &self.others, palette),
            Plotted::Queues => charts::queues(&self.run, palette),
            Plotted::Responses => charts::responses(&self.name, &self.run, &self.others, palette),
        };
        if self.plotted != Plotted::Responses {
            let viewport = lens.viewport();
            lines.span = (viewport.left * lines.span.1, (viewport.left + viewport.width) * lines.span.1);
        }
        let scene = lines.scene(surface.width, surface.height, palette);
        &self.curves.insert((lines, scene)).1
    }

    fn tip_of_curves(&self, x: f64, y: f64) -> Option<Tip> {
        let (lines, Scene { plot, .. }) =
            self.curves.as_ref().filter(|(_, scene)| scene.plot.contains(x, y))?;
        let time = lines.span.0 + (lines.span.1 - lines.span.0) * (x - plot.left) / plot.width();
        let values = lines
            .series
            .iter()
            .rev()
            .take(MOST_IN_TIP)
            .map(|series| format!("{}: {}", series.name, significant(series.at(time), 2)));
        Some(Tip::new(
            [
                format!("Around {} {}", lines.unit.to_lowercase(), significant(time, 3)),
                values.collect::<Vec<_>>().join(", "),
            ],
            None,
        ))
    }

    fn tip_of_host(&self, x: f64, y: f64) -> Option<Tip> {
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
}

impl View for BalanceView {
    fn summary(&self) -> Summary {
        let Run { setup, record } = &*self.run;
        Summary {
            step_name: "Decision",
            metrics: shown_to(Audience::Curious, lab::Run::metrics(&*self.run)),
            opening: self.opening(),
            warning: lab::Run::notes(&*self.run).warning,
            pace: PACE * setup.problem.mean_size(),
            ..Summary::new(
                &setup.policy.about,
                record.course.decisions,
                setup.problem.hosts.len(),
                charts::horizon(&self.run),
            )
        }
    }

    fn seek(&mut self, cursor: &Cursor) -> Snapshot {
        let run = &self.run;
        let course = &run.record.course;
        let time =
            cursor.time.or((cursor.step.is_none() && course.decisions == 0).then_some(course.last_arrival));
        self.plotted = match cursor.options.get("chart").map(String::as_str) {
            Some("queues") => Plotted::Queues,
            Some("responses") => Plotted::Responses,
            _ => Plotted::Imbalance,
        };
        self.moment =
            time.map_or_else(|| run.at_decision(cursor.step_of(course.decisions)), |time| run.at_time(time));
        let world = &self.moment.world;
        let waiting = world.queues().iter().sum::<usize>() + world.shared.len();
        let term = Term { meaning: Measure::Imbalance.about().means, ..terms::IMBALANCE };
        let imbalance = Metric::real(term, Some(self.moment.imbalance()), 3);
        Snapshot {
            step: world.decisions,
            imbalance: imbalance.text.clone(),
            metrics: vec![Metric::count(WAITING, waiting), imbalance],
            explanation: run.at_decision(world.decisions).story.map(|story| story.explanation),
            starts_at: world.now,
            ..Snapshot::default()
        }
    }

    fn draw(&mut self, picture: Picture, surface: Surface, lens: Lens) -> Option<&Scene> {
        match picture {
            Picture::Curve => Some(self.draw_curves(surface, lens)),
            Picture::Diagram => {
                self.queues =
                    picture::scene(&self.run, &self.moment, surface.width, surface.height, surface.palette());
                Some(&self.queues)
            }
            _ => None,
        }
    }

    fn tip_at(&self, picture: Picture, x: f64, y: f64) -> Option<Tip> {
        match picture {
            Picture::Curve => self.tip_of_curves(x, y),
            Picture::Diagram => self.tip_of_host(x, y),
            _ => None,
        }
    }

    fn outlines(&self, picture: Picture, item: Item) -> Vec<Rect> {
        self.queues.rects_where(|host| picture == Picture::Diagram && item == Item::Task(host))
    }

    fn colour(&self, host: usize) -> Option<String> {
        let problem = &self.run.setup.problem;
        (host < problem.hosts.len()).then(|| problem.colour(host).to_string())
    }

    fn listing(&self, _: Picture, _: Lens) -> Option<Listing> {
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
        Some(Listing {
            caption: format!("The hosts at time {}", significant(world.now, 5)),
            headings: vec!["Host", "Groups", "Serving a task from", "Served", "Waiting"],
            rows: rows.collect(),
        })
    }
}
