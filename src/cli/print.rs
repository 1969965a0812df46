//! What the commands print.

use std::io::{Result, Write};

use serde::Serialize;

use crate::algorithm::Algorithm;
use crate::api::{Placement, placements};
use crate::bag::bound::Bound;
use crate::bag::run::Run;
use crate::bag::{figures, heuristics};
use crate::catalog::GENERATORS;
use crate::explanation::{Candidates, Figure, Mark};
use crate::gap::{Gap, gap};
use crate::message::printable;
use crate::parameter::Parameter;
use crate::time::significant;

fn json(out: &mut impl Write, value: &impl Serialize) -> Result<()> {
    serde_json::to_writer_pretty(&mut *out, value)?;
    writeln!(out)
}

fn aligned(out: &mut impl Write, indent: &str, rows: &[Vec<String>]) -> Result<()> {
    let width =
        |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    rows.iter().try_for_each(|row| {
        let line: String =
            row.iter().zip(&widths).map(|(cell, width)| format!("{:width$}  ", printable(cell))).collect();
        writeln!(out, "{indent}{}", line.trim_end())
    })
}

pub fn catalog(out: &mut impl Write) -> Result<()> {
    let entry = |id: &str, about: String, parameters: &[Parameter]| {
        let set = |each: &Parameter| {
            vec![String::new(), format!("  --set {}={} ({})", each.name, each.default, each.range)]
        };
        std::iter::once(vec![id.into(), about]).chain(parameters.iter().map(set)).collect::<Vec<_>>()
    };
    let algorithms = heuristics::ALL.iter().map(|heuristic| &heuristic.about);
    let algorithms: Vec<_> =
        algorithms.flat_map(|each| entry(each.id, each.idea.into(), each.parameters)).collect();
    let generators: Vec<_> =
        GENERATORS.iter().flat_map(|each| entry(each.id, each.name.into(), each.parameters)).collect();
    writeln!(out, "Algorithms for independent tasks")?;
    aligned(out, "  ", &algorithms)?;
    writeln!(out, "\nGenerators")?;
    aligned(out, "  ", &generators)
}

pub fn catalog_json(out: &mut impl Write) -> Result<()> {
    #[derive(Serialize)]
    struct Entry {
        kind: &'static str,
        #[serde(flatten)]
        about: &'static Algorithm,
    }
    json(
        out,
        &heuristics::ALL
            .iter()
            .map(|heuristic| Entry { kind: "bag", about: &heuristic.about })
            .collect::<Vec<_>>(),
    )
}

pub fn run_json(out: &mut impl Write, run: &Run, bound: &Bound, seconds: f64) -> Result<()> {
    #[derive(Serialize)]
    struct Report<'a> {
        algorithm: &'a str,
        seconds: f64,
        makespan: f64,
        makespan_exact: String,
        lower_bound: f64,
        optimal: bool,
        slots: Vec<Placement<'a>>,
    }
    let (scale, makespan) = (run.problem.scale, run.makespan());
    let report = Report {
        algorithm: run.heuristic.about.id,
        seconds,
        makespan: scale.float(makespan),
        makespan_exact: scale.exact(makespan),
        lower_bound: scale.float(bound.time),
        optimal: makespan == bound.time,
        slots: placements(run),
    };
    json(out, &report)
}

pub fn slots(out: &mut impl Write, run: &Run) -> Result<()> {
    let problem = &run.problem;
    let mut rows = vec![["Task", "Machine", "Start", "End"].map(String::from).to_vec()];
    rows.extend(run.slots().iter().map(|slot| {
        let (task, machine) = (problem.task_name(slot.task), problem.machine_name(slot.machine));
        vec![task.into(), machine.into(), problem.scale.exact(slot.start), problem.scale.exact(slot.end)]
    }));
    aligned(out, "", &rows)?;
    writeln!(out)
}

pub fn steps(out: &mut impl Write, run: &Run) -> Result<()> {
    for (step, reasoned) in (1..).map_while(|step| Some((step, run.explain(step)?))) {
        let explanation = reasoned.explanation;
        writeln!(out, "Step {step}. {}", explanation.sentence)?;
        explanation.ties.iter().try_for_each(|tie| writeln!(out, "  A tie: {tie}"))?;
        explanation.remarks.iter().try_for_each(|remark| writeln!(out, "  {remark}"))?;
        writeln!(out, "  {}", printable(&explanation.table.caption))?;
        aligned(out, "    ", &table(explanation.table))?;
        writeln!(out)?;
    }
    Ok(())
}

fn table(table: Candidates) -> Vec<Vec<String>> {
    let text = |Figure { value, working, mark }| {
        let sum = working.map(|working| format!("{working} = ")).unwrap_or_default();
        match mark {
            Mark::Winner => format!("{sum}{value} (chosen)"),
            Mark::Tie => format!("{sum}{value} (tie)"),
            _ => format!("{sum}{value}"),
        }
    };
    let header = [table.corner.into()]
        .into_iter()
        .chain(table.columns.into_iter().map(|heading| heading.text))
        .collect();
    let rows = table
        .rows
        .into_iter()
        .map(|row| [row.heading.text].into_iter().chain(row.cells.into_iter().map(text)).collect());
    [header].into_iter().chain(rows).collect()
}

pub fn summary(out: &mut impl Write, run: &Run, bound: &Bound) -> Result<()> {
    let (problem, makespan) = (&run.problem, run.makespan());
    let verdict = match gap(makespan, bound.time) {
        Gap::Optimal => ", which is optimal".into(),
        Gap::AtMost(percent) => format!(", at most {percent} above optimal"),
        Gap::Unbounded => String::new(),
    };
    writeln!(out, "{}: makespan {}{verdict}.", run.heuristic.about.name, problem.scale.exact(makespan))?;
    writeln!(out, "{}", bound.reason)?;
    if let Some((share, mean)) =
        figures::utilisation(problem, run.slots()).zip(figures::mean_completion(problem, run.slots()))
    {
        writeln!(
            out,
            "Utilisation {}%, mean completion time {}.",
            significant(share * 100.0, 3),
            significant(mean, 4)
        )?;
    }
    Ok(())
}
