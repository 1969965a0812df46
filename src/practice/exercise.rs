//! Fresh problems of like difficulty, picked so that an algorithm's idea matters in them.

use std::collections::BTreeSet;

use crate::base::message::Result;
use crate::base::parameter::Given;
use crate::base::random::Random;
use crate::lab::bound::Model;
use crate::lab::entrant::Entrant;
use crate::lab::exercise::{Exercises, Level};
use crate::lab::small::{Small, Smalls};
use crate::lab::{Document, Front, Lab, Problem};

const CANDIDATES: usize = 24;

pub fn exercise(lab: &'static Lab, entrant: &Entrant, level: Level, seed: u32) -> Result<Document> {
    exercise_among(CANDIDATES, lab, entrant, level, seed)
}

pub fn exercise_among(
    candidates: usize,
    lab: &'static Lab,
    entrant: &Entrant,
    level: Level,
    seed: u32,
) -> Result<Document> {
    let (random, entrant) = (
        &mut Random::new(seed.into()),
        &Entrant { about: entrant.about, given: lab.portable(&entrant.given) },
    );
    let mut document = match &lab.exercises {
        Exercises::Drawn(draw) => Document::bare(draw(level, random)),
        Exercises::Picked(form) => most_telling(candidates, form, entrant, level, random)?,
    };
    let (algorithm, parameters) = (Some(entrant.about.id.into()), entrant.given.clone());
    document.front = Front { title: Some(format!("Exercise {seed}")), note: None, algorithm, parameters };
    Ok(document)
}

fn most_telling(
    candidates: usize,
    form: &'static Smalls,
    entrant: &Entrant,
    level: Level,
    random: &mut Random,
) -> Result<Document> {
    // Printed worksheets are known by their seeds, whose problems begin after so many draws.
    let (tasks, size, skipped) = [(4, 2, 5), (6, 3, 7), (9, 3, 15)][level as usize];
    (0..skipped).for_each(|_| _ = random.index(1));
    let mut draw = || {
        let small = Small::random(form, tasks, size, entrant.about.can.model == Model::Arriving, random)
            .suiting(entrant.about.can.needs);
        Ok((merit(&small, entrant)?, small))
    };
    let best = (1..candidates)
        .try_fold(draw()?, |best, _| draw().map(|other| if other.0 > best.0 { other } else { best }))?;
    Ok(best.1.document())
}

/// High where the algorithm uses many of its rules, beats its rivals, and differs from those that it does not beat.
fn merit(small: &Small, Entrant { about, given }: &Entrant) -> Result<usize> {
    if about.can.is_search {
        return Ok(0);
    }
    // Released seeds were picked with the rules that copy among the others.
    let is_peer = |model| {
        [model, about.can.model].iter().all(|model| [Model::Unbroken, Model::Copying].contains(model))
            || model == about.can.model
    };
    let problem = Problem::new(small.document())?;
    let run = problem.solve(about.id, given)?;
    let lines: BTreeSet<_> = (1..).map_while(|step| run.explain(step)).map(|why| why.line).collect();
    let mut merit = 3 * lines.len() + 8 * small.edges.len().min(small.rows.len());
    for rival in (problem.lab().algorithms)()
        .into_iter()
        .filter(|rival| rival.can.is_usual && !rival.can.is_search && is_peer(rival.can.model))
    {
        let other = problem.solve(rival.id, &Given::new())?;
        merit += 2 * usize::from(run.score().rank < other.score().rank)
            + usize::from(run.placements() != other.placements());
    }
    Ok(merit)
}
