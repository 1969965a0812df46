//! A run on a task graph, as the page shows it.

use super::colours::{classes, colour_of};
use super::diagram::{Diagram, Pointed, State};
use super::document::Edge;
use super::drawing::{Emphasis, Progress};
use super::picture::{self, Focus, Part};
use super::ranks::{Kind, Means, Ranks};
use super::readers::precedence::write_work;
use super::run::Run;
use super::work_and_span::WorkAndSpan;
use super::{bound, causes, figures, network_drawing};
use crate::base::explanation::{Explanation, listed, plain, say};
use crate::base::fraction::{self, Fraction};
use crate::base::message::counted;
use crate::base::slot::{Slot, makespan};
use crate::base::time::{Ticks, significant};
use crate::figure::gantt::Viewport;
use crate::figure::marks::{Guide, GuideKind};
use crate::figure::scene::{Rect, Scene};
use crate::figure::{curve, overview};
use crate::lab::bound::Bound;
use crate::lab::colouring::{Basis, Colouring, LARGE};
use crate::lab::gesture::Item;
use crate::lab::terms;
use crate::lab::view::{
    Cursor, Ending, Frame, Inspection, LISTED, Lens, Listing, Phase, Stat, Summary, Surface, Tip, View,
};
use crate::machines::figures::utilisation;
use crate::machines::kinds::{busy, types};
use crate::machines::picture::horizon;
use crate::search::view::Stage;
use std::rc::Rc;

pub struct GraphView {
    run: Rc<Run>,
    bound: Bound,
    work_and_span: WorkAndSpan,
    /// Brent's bound, for a greedy rule.
    guarantee: Option<Fraction>,
    horizon: f64,
    imbalance: Vec<f64>,
    colouring: Colouring,
    critical_path: Vec<usize>,
    cursor: Cursor,
    /// The steps of groundwork that are made.
    prepared: usize,
    /// The task that the step is about.
    latest: Option<usize>,
    focus: Focus,
    parts: Vec<(Part, Option<usize>)>,
    chart: Scene,
    diagram: Diagram,
}

impl GraphView {
    pub fn new(run: Rc<Run>, bound: Option<Bound>) -> Self {
        let (diagram, work_and_span) = (Diagram::new(&run.problem), WorkAndSpan::of(&run.problem));
        let guarantee = work_and_span.brent_bound.filter(|_| run.about.can.guarantee.is_some());
        let bases = diagram.has_types.then_some(Basis::TYPE).into_iter().chain([
            Basis::PATH,
            Basis::TIME,
            Basis::WAIT,
        ]);
        Self {
            bound: bound.unwrap_or_else(|| Bound {
                model: run.about.can.model,
                ..bound::quick_bound(&run.problem).bound(&run.problem.table)
            }),
            horizon: horizon(&run.problem.table, run.end())
                .max(1.05 * guarantee.map_or(0.0, fraction::float)),
            work_and_span,
            guarantee,
            imbalance: figures::imbalance_curve(&run),
            colouring: Colouring::new(run.problem.tasks(), bases),
            critical_path: Ranks::new(Means::new(&run.problem), Kind::Upward).critical_path(),
            run,
            cursor: Cursor::default(),
            prepared: 0,
            latest: None,
            focus: Focus::default(),
            parts: Vec::new(),
            chart: Scene::default(),
            diagram,
        }
    }

    fn is_ranking(&self) -> bool {
        self.cursor.ranks && self.run.groundwork().is_some()
    }

    fn progress(&self) -> Vec<Progress> {
        let (problem, shown) = (&self.run.problem, self.run.after(self.focus.step).len());
        let is_done = |task: usize| self.run.slots_of[task].first().is_some_and(|&index| index < shown);
        let progress = |task| match problem.dag.parents(task).iter().all(|parent| is_done(parent.task)) {
            _ if is_done(task) => Progress::Done,
            true => Progress::Ready,
            false => Progress::Waiting,
        };
        (0..problem.tasks()).map(progress).collect()
    }

    fn emphasis(&self, refused: Option<(usize, usize)>) -> Vec<Emphasis> {
        let (dag, edges) = (&self.run.problem.dag, &self.run.problem.document.edges);
        let mut emphasis = vec![Emphasis::None; edges.len()];
        let links = self
            .latest
            .map_or(&[][..], |task| if self.is_ranking() { dag.children(task) } else { dag.parents(task) });
        let is_downward = self.is_ranking() && self.prepared > dag.order.len();
        let named = self
            .run
            .groundwork()
            .filter(|_| self.is_ranking() && self.prepared > 0)
            .and_then(|work| work.edge(self.prepared));
        links
            .iter()
            .filter(|_| !is_downward && named.is_none())
            .for_each(|link| emphasis[link.edge] = Emphasis::Focus);
        if let Some(Edge { from, to, .. }) = named {
            dag.children(from)
                .iter()
                .filter(|child| child.task == to)
                .for_each(|child| emphasis[child.edge] = Emphasis::Focus);
        }
        for pair in self.critical_path.windows(2).filter(|_| !self.cursor.conceals() && named.is_none()) {
            dag.children(pair[0])
                .iter()
                .filter(|child| child.task == pair[1])
                .for_each(|child| emphasis[child.edge] = Emphasis::Critical);
        }
        if let Some(Item::Edge(edge)) = self.cursor.selected
            && edge < edges.len()
        {
            emphasis[edge] = Emphasis::Focus;
        }
        refused
            .into_iter()
            .flat_map(|(from, to)| dag.path(to, from))
            .for_each(|edge| emphasis[edge] = Emphasis::Cycle);
        emphasis
    }

    /// Moves to the step, and returns its number within its phase.
    fn move_to(&mut self) -> (usize, Option<Explanation>) {
        let groundwork = self.run.groundwork();
        self.prepared = groundwork.map_or(0, |work| work.steps());
        let explanation;
        if let Some(work) = groundwork.filter(|_| self.is_ranking()) {
            (self.prepared, self.focus) = (self.cursor.step_of(work.steps()), Focus::default());
            (self.latest, explanation) = (self.prepared > 0).then(|| work.explain(self.prepared)).unzip();
            return (self.prepared, explanation);
        }
        let step = if self.cursor.ranks { 0 } else { self.cursor.step_of(self.run.steps()) };
        let reasoned = self.run.reason(step);
        let is_whole = self.cursor.is_plain() || (self.run.scheduler.is_none() && self.cursor.step.is_none());
        self.latest = reasoned.as_ref().map(|reasoned| reasoned.slot.task).filter(|_| !is_whole);
        let ghosts;
        (ghosts, explanation) = reasoned.map(|reasoned| (reasoned.ghosts, reasoned.explanation)).unzip();
        let selected = if let Some(Item::Task(task)) = self.cursor.selected {
            self.run.slots_of.get(task)
        } else {
            None
        };
        let selected = selected
            .and_then(|slots| slots.first().copied())
            .filter(|&index| index < self.run.after(step).len());
        let chain = selected.map(|index| (index, causes::chain(&self.run, index)));
        self.focus = Focus {
            step,
            marks_latest: chain.is_none() && !is_whole,
            ghosts: ghosts.filter(|_| chain.is_none() && !is_whole).unwrap_or_default(),
            chain,
        };
        (step, explanation)
    }

    fn ratios(&self) -> Vec<Stat> {
        let ratios = figures::ratios(&self.run.problem, self.run.end());
        let show = |ratio: Option<f64>| ratio.map_or("–".into(), |ratio| significant(ratio, 3));
        let WorkAndSpan { work, span, parallelism, brent_bound } = self.work_and_span;
        let figures = [
            (terms::WORK, Some(work)),
            (terms::SPAN, Some(span)),
            (terms::PARALLELISM, parallelism),
            (terms::BRENT_BOUND, brent_bound),
        ];
        [
            Stat::of(terms::LENGTH_RATIO, show(ratios.length)),
            Stat::of(terms::SPEED_UP, show(ratios.speed_up)),
            Stat::of(terms::EFFICIENCY, show(ratios.efficiency)),
        ]
        .into_iter()
        .chain(figures.into_iter().filter_map(|(term, value)| Some(Stat::of(term, fraction::brief(value?)))))
        .collect()
    }
}

impl Stage for GraphView {
    fn bound(&self) -> &Bound {
        &self.bound
    }

    fn present(&mut self, slots: Vec<Slot>, longest: Ticks) {
        self.run = Run::given(self.run.problem.clone(), slots).into();
        self.colouring.forget();
        (self.imbalance, self.horizon) =
            (figures::imbalance_curve(&self.run), horizon(&self.run.problem.table, longest));
    }
}

impl View for GraphView {
    fn summary(&self) -> Summary {
        let (problem, scale) = (&self.run.problem, self.run.problem.table.scale);
        let phase = self.run.groundwork().map(|work| Phase {
            leads_on: true,
            name: work.name(),
            then: "Placing",
            step_name: work.step_name(),
            steps: work.steps(),
        });
        let mut summary = Summary::new(self.run.about, self.run.steps(), problem.machines(), self.horizon);
        if let Some(phase) = &phase {
            summary.opening = say(
                "The {} come first, and then the placing. Step forward, or press Play.",
                [plain(phase.name.to_lowercase())],
            );
        }
        Summary {
            ending: Some(Ending::new(Some(scale.value(self.run.end())), &self.bound)),
            stats: self.ratios(),
            remarks: self.run.scheduler.iter().filter_map(|scheduler| scheduler.remark()).collect(),
            phase,
            layers: self.diagram.layers(),
            ..summary
        }
    }

    fn tighten(&mut self, bounds: &[Bound]) {
        self.bound.tighten(bounds);
    }

    fn seek(&mut self, cursor: &Cursor) -> Frame {
        (self.cursor, self.chart) = (cursor.clone(), Scene::default());
        let (step, explanation) = self.move_to();
        self.parts = picture::parts(&self.run, &self.focus);
        self.colouring.follow(cursor, |basis| classes(&self.run, &self.critical_path, basis));
        let sights = self.diagram.follow(&self.run.problem, cursor, self.latest);
        let (problem, slots) = (&self.run.problem, self.run.after(self.focus.step));
        let is_sent = |&(index, delivery): &(usize, causes::Delivery)| {
            slots[delivery.from].machine != slots[index].machine
        };
        let sent = (0..slots.len())
            .flat_map(|index| causes::deliveries(&self.run, index).map(move |each| (index, each)))
            .filter(is_sent);
        let unseen = self.diagram.left_out(problem).filter(|&(_, count)| count > 0);
        self.colouring.explained(Frame {
            sights,
            unseen: unseen.map(|(task, count)| {
                format!("{} has {} more.", problem.name(task), counted(count, "neighbour"))
            }),
            has_overview: problem.tasks() > LARGE,
            step,
            stats: vec![
                Stat::makespan(problem.show(makespan(slots))),
                Stat::utilisation(utilisation(&problem.table, slots, makespan(slots))),
                Stat::new(
                    "Transfers",
                    "The edges so far whose data goes from one machine to another.",
                    sent.count().to_string(),
                ),
            ],
            imbalance: significant(self.imbalance[self.focus.step], 3),
            explanation,
            causes: self.focus.chain.as_ref().map(|(index, chain)| causes::tell(&self.run, *index, chain)),
            ..Frame::default()
        })
    }

    fn gantt(&mut self, surface: Surface, viewport: Viewport) -> &Scene {
        let mut gantt = picture::gantt(&self.run, self.horizon, &self.bound, &self.focus, &self.parts);
        let label = |bound| format!("Brent’s bound {}", fraction::brief(bound));
        gantt.marks.guides.extend(self.guarantee.map(|bound| Guide {
            kind: GuideKind::Guarantee,
            at: fraction::float(bound),
            label: label(bound),
        }));
        let mut gantt = gantt.concealing(self.cursor.conceals());
        self.colouring.paint(&mut gantt, self.parts.iter().map(|(part, _)| part.task()));
        self.chart = gantt.scene(surface.width, surface.height, viewport, surface.palette());
        &self.chart
    }

    fn overview(&self, surface: Surface) -> Option<Scene> {
        let all = busy(&self.run.problem.table, &self.run.slots);
        Some(overview::scene(all, self.horizon, surface.width, surface.height, surface.palette()))
    }

    fn curve(&self, surface: Surface) -> Scene {
        curve::scene(
            &self.imbalance,
            self.focus.step,
            "Step",
            surface.width,
            surface.height,
            surface.palette(),
        )
    }

    fn diagram(&mut self, surface: Surface, lens: Lens) -> Option<&Scene> {
        let refused = lens.refused.filter(|&(from, to)| from.max(to) < self.run.problem.tasks());
        let state = State {
            progress: self.progress(),
            latest: self.latest,
            badges: self.run.groundwork().map(|work| work.badges(self.prepared)),
            emphasis: self.emphasis(refused),
            refused,
            colour: &|task| colour_of(&self.run, &self.colouring, task),
        };
        Some(self.diagram.lay_out(
            &self.run.problem,
            state,
            surface,
            lens.viewport.unwrap_or(Viewport::WHOLE),
        ))
    }

    fn tip_at(&self, x: f64, y: f64) -> Option<Tip> {
        let part = self.parts[self.chart.target_at(x, y)?].0;
        Some(Tip::new(part.describe(&self.run), part.task()))
    }

    fn diagram_tip_at(&self, x: f64, y: f64) -> Option<Tip> {
        let problem = &self.run.problem;
        let target = match self.diagram.at(x, y)? {
            Pointed::Item(Item::Task(task)) => task,
            Pointed::Item(Item::Edge(edge)) => {
                let Inspection { name, weight, .. } = self.inspect(Item::Edge(edge))?;
                let detail = format!(
                    "Data {weight}, which takes {} for each hop",
                    problem.show(problem.one_hop[edge])
                );
                return Some(Tip { edge: Some(edge), ..Tip::new([name, detail], None) });
            }
            Pointed::Type(first, count) => {
                let detail = format!("{}. Click to see around the first.", counted(count, "task"));
                return Some(Tip {
                    first: Some(first),
                    ..Tip::new([types(&problem.table)[first].into(), detail], None)
                });
            }
        };
        let times: Vec<_> = problem
            .usable(target)
            .map(|machine| {
                format!(
                    "{} on {}",
                    problem.show(problem.time(target, machine)),
                    problem.machine_name(machine)
                )
            })
            .collect();
        let detail = format!("Takes {}", listed(&times.iter().map(String::as_str).collect::<Vec<_>>()));
        Some(Tip::new([problem.document.table.tasks[target].called(), detail], Some(target)))
    }

    fn bars_of(&self, task: usize) -> Vec<Rect> {
        self.chart.rects_where(|at| self.parts[at].1.is_some_and(|index| self.run.slots[index].task == task))
    }

    fn nodes_of(&self, task: usize) -> Vec<Rect> {
        self.diagram.rects_of(Item::Task(task))
    }

    fn colour(&self, task: usize) -> Option<String> {
        (task < self.run.problem.tasks()).then(|| colour_of(&self.run, &self.colouring, task).to_string())
    }

    fn listing(&self) -> Listing {
        let (problem, slots) = (&self.run.problem, self.run.after(self.focus.step));
        let rows = slots.iter().enumerate().skip(slots.len().saturating_sub(LISTED)).map(|(index, slot)| {
            let (step, name) = (
                self.run.step_of(index),
                problem.name(slot.task).to_string() + if self.run.is_copy(index) { " (copy)" } else { "" },
            );
            let data_in = causes::deliveries(&self.run, index).map(|delivery| delivery.at).max().unwrap_or(0);
            let times = [data_in, slot.start, slot.end].map(|time| problem.show(time));
            let cells =
                [name, step.to_string(), problem.machine_name(slot.machine).into()].into_iter().chain(times);
            (Some(slot.task), cells.chain([significant(self.imbalance[step], 3)]).collect())
        });
        Listing {
            caption: Listing::latest(slots.len(), "steps"),
            headings: vec!["Task", "Step", "Machine", "Data in", "Start", "End", "Imbalance"],
            rows: rows.collect(),
        }
    }

    fn network(&self, surface: Surface) -> Option<Scene> {
        Some(network_drawing::scene(&self.run.problem, surface.width, surface.height, surface.palette()))
    }

    fn by_machine(&self) -> Option<Listing> {
        let rows = figures::by_machine(&self.run, self.focus.step).into_iter().map(|row| (None, row));
        Some(Listing {
            caption: "Each machine so far. A task queues from its last parent’s end.".into(),
            headings: figures::BY_MACHINE.into(),
            rows: rows.collect(),
        })
    }

    fn inspect(&self, item: Item) -> Option<Inspection> {
        let (problem, document) = (&self.run.problem, &self.run.problem.document);
        let (name, weight) = match item {
            Item::Task(task) => {
                document.table.tasks.get(task).map(|each| (each.name.clone(), write_work(&each.work)))?
            }
            Item::Edge(index) => {
                let edge = document.edges.get(index)?;
                (format!("{} → {}", problem.name(edge.from), problem.name(edge.to)), edge.data.to_string())
            }
        };
        let rects = self.diagram.rects_of(item);
        Some(Inspection { name, weight, rect: rects.get(rects.len() / 2).copied() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{example, given, own};

    #[test]
    fn clustering_marks_only_the_edge_that_it_speaks_of() {
        let mut view =
            GraphView::new(Rc::new(own(example("heft-paper").solve("clustering", &given(&[])))), None);
        for step in 1..=15 {
            let said = view
                .seek(&Cursor { step: Some(step), ranks: true, ..Cursor::default() })
                .explanation
                .unwrap()
                .sentence
                .to_string();
            let marked = view
                .emphasis(None)
                .into_iter()
                .enumerate()
                .filter(|(_, each)| !matches!(each, Emphasis::None));
            let names: Vec<_> =
                marked.map(|(edge, _)| view.inspect(Item::Edge(edge)).unwrap().name).collect();
            assert!(matches!(&names[..], [only] if said.contains(only)), "{said} {names:?}");
        }
    }
}
