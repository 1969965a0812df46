//! The graph and the network beside a run, at the step that the page shows.

use super::document::Edge;
use super::drawing::{Emphasis, Progress};
use super::layout::{Pointed, State};
use super::readers::precedence::write_work;
use super::stepper::GraphStepper;
use super::{deque_drawing, figures, network_drawing};
use crate::base::explanation::listed;
use crate::base::message::counted;
use crate::figure::scene::Scene;
use crate::lab::gesture::Item;
use crate::lab::view::{Inspection, Lens, Listing, Picture, Surface, Tip};
use crate::machines::kinds::types;
use crate::timetable::colouring::Colouring;
use crate::timetable::diagram::Diagram;

impl GraphStepper {
    fn progress(&self) -> Vec<Progress> {
        let problem = &self.run.problem;
        let shown = self.run.after(self.focus.step).len();
        let is_done = |task: usize| self.run.slots_of[task].first().is_some_and(|&index| index < shown);
        let progress = |task| match problem.dag.parents(task).iter().all(|parent| is_done(parent.task)) {
            _ if is_done(task) => Progress::Done,
            true => Progress::Ready,
            false => Progress::Waiting,
        };
        (0..problem.tasks()).map(progress).collect()
    }

    fn emphasis(&self, refused: Option<(usize, usize)>) -> Vec<Emphasis> {
        let dag = &self.run.problem.dag;
        let edges = &self.run.problem.document.edges;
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

    pub(super) fn inspect(&self, item: Item) -> Option<Inspection> {
        let problem = &self.run.problem;
        let document = &self.run.problem.document;
        let (name, weight) = match item {
            Item::Task(task) => {
                document.table.tasks.get(task).map(|each| (each.name.clone(), write_work(&each.work)))?
            }
            Item::Edge(index) => {
                let edge = document.edges.get(index)?;
                (format!("{} → {}", problem.name(edge.from), problem.name(edge.to)), edge.data.to_string())
            }
        };
        Some(Inspection { name, weight })
    }
}

impl Diagram for GraphStepper {
    fn draw(&self, picture: Picture, surface: Surface, lens: Lens, colouring: &Colouring) -> Option<Scene> {
        let problem = &self.run.problem;
        if picture == Picture::Network {
            return Some(network_drawing::scene(problem, surface.width, surface.height, surface.palette()));
        }
        let refused = lens.refused.filter(|&(from, to)| from.max(to) < problem.tasks());
        let colour = |task| colouring.of(task).unwrap_or_default();
        if picture == Picture::Queues {
            return Some(deque_drawing::scene(problem, self.deques.as_ref()?, &colour, surface));
        }
        let state = || State {
            progress: self.progress(),
            latest: self.latest,
            badges: match self.run.groundwork() {
                Some(work) => Some(work.badges(self.prepared)),
                None => self.run.scheduler.as_ref().and_then(|rule| rule.badges(&self.run.problem)),
            },
            emphasis: self.emphasis(refused),
            refused,
            colour: &colour,
        };
        (picture == Picture::Diagram).then(|| self.layout.lay_out(problem, state(), surface, lens.viewport()))
    }

    fn tip(&self, picture: Picture, target: usize) -> Option<Tip> {
        let problem = &self.run.problem;
        if picture == Picture::Queues {
            let detail =
                "It is ready. Its owner pops tasks from the bottom, and a thief steals from the top.";
            return Some(Tip::new([problem.name(target).into(), detail.into()], Some(target)));
        }
        let target = match self.layout.at(target).filter(|_| picture == Picture::Diagram)? {
            Pointed::Item(Item::Task(task)) => task,
            Pointed::Item(Item::Edge(edge)) => {
                let Inspection { name, weight } = self.inspect(Item::Edge(edge))?;
                let detail = format!(
                    "Data {weight}, which takes {} for each hop",
                    problem.show(problem.one_hop[edge])
                );
                return Some(Tip { edge: Some(edge), ..Tip::new([name, detail], None) });
            }
            Pointed::Type(first, count) => {
                let detail =
                    format!("{}. Click to see the first one with its neighbours.", counted(count, "task"));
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

    fn stands_for(&self, picture: Picture, target: usize, item: Item) -> bool {
        match picture {
            Picture::Queues => item == Item::Task(target),
            _ => picture == Picture::Diagram && self.layout.target_of(item) == Some(target),
        }
    }

    fn listing(&self, _: Lens) -> Listing {
        let rows = figures::by_machine(&self.run, self.focus.step).into_iter().map(|row| (None, row));
        Listing {
            caption: "Each machine so far. A task queues from its last parent’s end.".into(),
            headings: figures::BY_MACHINE.into(),
            rows: rows.collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::lab::view::Cursor;
    use crate::testing::{example, given, own};
    use crate::timetable::stepper::Stepper;

    #[test]
    fn clustering_marks_only_the_edge_that_it_speaks_of() {
        let mut view =
            GraphStepper::new(Arc::new(own(example("heft-paper").solve("clustering", &given(&[])))), 0);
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
