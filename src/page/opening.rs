//! From a worker's packed record to a run, and to the view of it.

use crate::entrant::Choice;

use super::bag_view::BagView;
use super::balance_view::BalanceView;
use super::cube_view::CubeView;
use super::graph_view::GraphView;
use super::search_view::{SearchView, Stage};
use crate::catalog::{self, heuristic_with, method_with};
use crate::lab::Problem;
use crate::message::Result;
use crate::packing::unpack;
use crate::time::Ticks;
use crate::{bag, balance, cube, graph, lab, search};

use super::view::View;

/// `packed` comes from a [`super::runner::Runner`] that holds this very problem.
pub fn open(problem: &Problem, choice: &Choice, packed: &[u8]) -> Result<Box<dyn View>> {
    let Some(setup) = catalog::search_with(problem, &choice.algorithm, &choice.parameters)? else {
        return recorded(problem, choice, packed).map(|(run, bound)| of(run, bound));
    };
    let (record, seed) = unpack(packed)?;
    let run = search::run::Run { setup, record };
    let stage: Box<dyn Stage> = match problem.given(run.slots()) {
        lab::Run::Graph(best) => Box::new(GraphView::new(best)),
        lab::Run::Bag(best) => Box::new(BagView::new(best)),
        _ => unreachable!("only these labs have such searches"),
    };
    Ok(Box::new(SearchView::new(run, seed, stage)))
}

/// The run that was packed, or a search's best schedule. A hypercube's comes with its bound.
pub fn recorded(
    problem: &Problem,
    choice: &Choice,
    packed: &[u8],
) -> Result<(lab::Run, Option<cube::bound::Bound>)> {
    let Choice { algorithm: id, parameters: given } = choice;
    if let Some(setup) = catalog::search_with(problem, id, given)? {
        let (record, _): (_, (String, Ticks)) = unpack(packed)?;
        return Ok((problem.given(search::run::Run { setup, record }.slots()), None));
    }
    let run = match problem.clone() {
        Problem::Bag(problem) => {
            let (heuristic, settings) = heuristic_with(id, given)?;
            lab::Run::Bag(bag::run::Run {
                problem,
                heuristic: Some(heuristic),
                settings,
                record: unpack(packed)?,
            })
        }
        Problem::Graph(problem) => {
            let (method, settings) = catalog::graph_method_with(id, given)?;
            lab::Run::Graph(graph::run::Run::recorded(problem, method, &settings, unpack(packed)?))
        }
        Problem::Cube(problem) => {
            let ((method, settings), (record, bound)) = (method_with(id, given)?, unpack(packed)?);
            return Ok((lab::Run::Cube(cube::run::Run { problem, method, settings, record }), Some(bound)));
        }
        Problem::Balance(problem) => lab::Run::Balance(Box::new(balance::run::Run {
            setup: catalog::setup(&problem, id, given)?,
            record: unpack(packed)?,
        })),
    };
    Ok((run, None))
}

/// A search is shown by its best schedule.
pub fn of(run: lab::Run, bound: Option<cube::bound::Bound>) -> Box<dyn View> {
    match run {
        lab::Run::Search(run) => of(run.best, bound),
        lab::Run::Bag(run) => Box::new(BagView::new(run)),
        lab::Run::Graph(run) => Box::new(GraphView::new(run)),
        lab::Run::Cube(run) => {
            let bound = bound.unwrap_or_else(|| cube::bound::lower_bound(&run.problem, run.method.model));
            Box::new(CubeView::new(run, bound))
        }
        lab::Run::Balance(run) => Box::new(BalanceView::new(run.setup.policy.about.name.into(), *run)),
    }
}

/// Puts another policy's curves behind a simulation's.
pub fn overlay(view: &mut dyn View, problem: &Problem, choice: &Choice, packed: &[u8]) -> Result<()> {
    if let (Some(view), (lab::Run::Balance(run), _)) = (view.as_balance(), recorded(problem, choice, packed)?)
    {
        view.overlay(run.setup.policy.about.name.into(), *run);
    }
    Ok(())
}
