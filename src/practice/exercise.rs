//! Fresh problems of like difficulty, picked so that an algorithm's idea matters in them.

use std::collections::BTreeSet;

use serde::Deserialize;
use tsify::Tsify;

use crate::balance::document::Host;
use crate::cube::method::Model;
use crate::entrant::Entrant;
use crate::front::Front;
use crate::lab::{Document, Kind, Problem};
use crate::message::Result;
use crate::names::numbered;
use crate::number::Number;
use crate::parameter::Given;
use crate::random::Random;
use crate::study::finder::model_of;
use crate::study::small::Small;
use crate::{balance, catalog};

const CANDIDATES: usize = 24;

#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Easy,
    Medium,
    Hard,
}

pub fn exercise(kind: Kind, entrant: &Entrant, level: Level, seed: u32) -> Result<Document> {
    let (random, model) = (&mut Random::new(seed.into()), model_of(kind, entrant));
    let (tasks, size) = [(4, 2), (6, 3), (9, 3)][level as usize];
    let mut best = (0, hosts([3, 4, 8][level as usize], random));
    for _ in (0..CANDIDATES).filter(|_| kind != Kind::Balance) {
        let document = Small::random(kind, tasks, size, model == Model::Arriving, random).document();
        let merit = 1 + merit(&Problem::new(document.clone())?, entrant)?;
        if merit > best.0 {
            best = (merit, document);
        }
    }
    let mut document = best.1;
    let (algorithm, parameters) = (Some(entrant.about.id.into()), entrant.given.clone());
    *document.front_mut() =
        Front { title: Some(format!("Exercise {seed}")), note: None, algorithm, parameters };
    Ok(document)
}

/// High where the algorithm uses many of its rules, beats its rivals, and differs from those that it does not beat.
fn merit(problem: &Problem, entrant: &Entrant) -> Result<usize> {
    let kind = problem.document().kind();
    if entrant.about.has("iterations") {
        return Ok(0);
    }
    let run = problem.run(entrant.about.id, &entrant.given, |_| 0.0)?;
    let lines: BTreeSet<_> = (1..).map_while(|step| run.explain(step)).map(|why| why.line).collect();
    let rivals = catalog::algorithms(kind).into_iter().map(|about| Entrant { about, given: Given::new() });
    let edges = if let Problem::Graph(graph) = problem { graph.one_hop.len().min(graph.tasks()) } else { 0 };
    let mut merit = 3 * lines.len() + 8 * edges;
    for rival in rivals
        .filter(|rival| !rival.about.has("iterations") && model_of(kind, rival) == model_of(kind, entrant))
    {
        let other = problem.run(rival.about.id, &rival.given, |_| 0.0)?;
        merit += 2 * usize::from(run.makespan() < other.makespan())
            + usize::from(crate::api::placements(&run) != crate::api::placements(&other));
    }
    Ok(merit)
}

/// Light and heavy hosts with queues from the start, so that the first decision has something to do.
fn hosts(count: usize, random: &mut Random) -> Document {
    let mut levels: Vec<_> = (0..count).map(|at| (at * 8 / (count - 1)) as i64).collect();
    random.shuffle(&mut levels);
    let host = |(at, level): (usize, i64)| Host {
        queue: Number::whole(2 * level + random.index(3) as i64),
        group: if count < 4 { String::new() } else { numbered('G', 2 * at / count) },
        ..Host::new(numbered('H', at), Number::whole(10), Number::ratio(10 + level + level / 2, 2))
    };
    balance::document::Document {
        hosts: levels.into_iter().enumerate().map(host).collect(),
        ..Default::default()
    }
    .into()
}
