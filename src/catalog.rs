//! Everything that can be asked for by id: algorithms, generators and examples.

use std::sync::Arc;

use crate::algorithm::Algorithm;
use crate::bag::rule::Heuristic;
use crate::bag::{generator, heuristics};
use crate::balance::policy::Policy;
use crate::balance::setup::Setup;
use crate::balance::{self, policies};
use crate::cube::method::Method;
use crate::cube::{generators, methods};
use crate::lab::{Document, Kind, Problem};
use crate::message::{Error, Result, quoted};
use crate::parameter::{Given, Parameter, Settings};
use crate::random::Random;
use crate::search::space::Space;
use crate::{bag, graph, search};

pub struct Generator {
    pub kind: Kind,
    pub id: &'static str,
    pub name: &'static str,
    pub idea: &'static str,
    pub parameters: &'static [Parameter],
    /// Whether the seed matters.
    pub is_random: bool,
    pub generate: fn(&Settings, &mut Random) -> Result<Document>,
}

pub static GENERATORS: &[&Generator] = &[
    &generator::BRAUN,
    &bag::grid_generator::GRID,
    &graph::generators::LAYERED,
    &graph::generators::FFT,
    &graph::generators::GAUSS,
    &graph::generators::FORK_JOIN,
    &graph::generators::TREE,
    &generators::RANDOM,
    &generators::LDF_WORST,
    &generators::LDLPT_WORST,
    &balance::generator::RANDOM,
];

pub struct Example {
    /// The name of its file in `examples/`.
    pub id: &'static str,
    pub group: &'static str,
    pub file: &'static str,
}

macro_rules! examples {
    ($($group:literal: [$($id:literal),* $(,)?],)*) => {
        &[$($(Example { id: $id, group: $group, file: include_str!(concat!("../examples/", $id, ".json")) },)*)*]
    };
}

/// In menu order. The page opens on the first.
pub static EXAMPLES: &[Example] = examples! {
    "Start here": ["heuristics-disagree", "lecture", "restrictions", "blank"],
    "Where each heuristic wins or fails": [
        "olb-fails", "met-fails", "mct-wins", "kpb-wins", "lpt-fails",
        "min-min-wins", "max-min-wins", "duplex-fails", "sufferage-wins",
    ],
    "On a grid": ["clusters", "shared-file", "replanning"],
"From Braun et al. 2001": ["braun-consistent", "braun-inconsistent", "braun-partial"],
    "From the papers": ["heft-paper", "peft-paper", "p-tsa-fft", "butt-27", "butt-30"],
    "Small lessons": ["insertion", "duplication", "graham-anomaly", "blank-graph"],
    "From Zhu 1990": ["zhu-feasibility", "zhu-minimum-finish", "online-bound", "chen-lai-preemptions"],
    "Small lessons": ["four-thirds", "square-jobs", "bad-order", "gray-beats-buddy"],
    "From Butt 1993": ["butt-4-hosts", "butt-low-costs", "butt-high-costs", "butt-16-hosts"],
    "Things to watch": ["given-queues", "hot-host", "burst", "slow-host"],
};

fn find<'a, T>(noun: &str, items: &'a [T], id_of: fn(&T) -> &'static str, id: &str) -> Result<&'a T> {
    items.iter().find(|item| id_of(item).eq_ignore_ascii_case(id)).ok_or_else(|| {
        let known: Vec<_> = items.iter().map(id_of).collect();
        Error::new(format!("There is no {noun} {}. Choose from {}.", quoted(id), known.join(", ")))
    })
}

pub fn example(id: &str) -> Result<&'static Example> {
    find("example", EXAMPLES, |example| example.id, id)
}

pub fn known(kind: Kind, id: &str) -> Result<&'static Algorithm> {
    let noun = ["algorithm", "task-graph algorithm", "hypercube algorithm", "policy"][kind as usize];
    find(noun, &algorithms(kind), |about| about.id, id).copied()
}

/// `None` if the problem's lab has no such search. The hypercube's exact search is its own.
pub fn search_with(problem: &Problem, id: &str, given: &Given) -> Result<Option<search::run::Setup>> {
    fn among<P: Space + 'static>(
        all: &[search::Method<P>],
        problem: &Arc<P>,
        id: &str,
        given: &Given,
    ) -> Result<Option<search::run::Setup>> {
        let method = all.iter().find(|method| method.about.id.eq_ignore_ascii_case(id));
        method.map(|method| search::run::Setup::new(problem, method, given)).transpose()
    }
    match problem {
        Problem::Bag(problem) => among(bag::searches::ALL, problem, id, given),
        Problem::Graph(problem) => among(graph::searches::ALL, &Arc::new(problem.clone()), id, given),
        _ => Ok(None),
    }
}

pub fn heuristic_with(id: &str, given: &Given) -> Result<(&'static Heuristic, Settings)> {
    known(Kind::Bag, id)?;
    let heuristic = *find("heuristic", heuristics::ALL, |heuristic| heuristic.about.id, id)?;
    Ok((heuristic, Settings::new(heuristic.about.name, heuristic.about.parameters, given)?))
}

pub fn method_with(id: &str, given: &Given) -> Result<(&'static Method, Settings)> {
    let method = *find("hypercube algorithm", methods::ALL, |method| method.about.id, id)?;
    Ok((method, Settings::new(method.about.name, method.about.parameters, given)?))
}

pub fn graph_method_with(id: &str, given: &Given) -> Result<(&'static graph::method::Method, Settings)> {
    known(Kind::Graph, id)?;
    let method = *find("heuristic", graph::methods::ALL, |method| method.about.id, id)?;
    Ok((method, Settings::new(method.about.name, method.about.parameters, given)?))
}

fn policy_with(id: &str, given: &Given) -> Result<(&'static Policy, Settings)> {
    let policy = *find("policy", policies::ALL, |policy| policy.about.id, id)?;
    let of_run = given
        .clone()
        .into_iter()
        .filter(|(name, _)| balance::setup::RUN.iter().any(|each| each.name == name));
    Settings::new("The simulation", &balance::setup::RUN, &of_run.collect())?;
    let settings = Settings::new(policy.about.name, policy.about.parameters, given)?;
    balance::setup::check_length(&settings)?;
    Ok((policy, settings))
}

pub fn setup(problem: &Arc<balance::problem::Problem>, id: &str, given: &Given) -> Result<Setup> {
    let (policy, settings) = policy_with(id, given)?;
    Setup::new(problem.clone(), policy, settings)
}

pub fn algorithms(kind: Kind) -> Vec<&'static Algorithm> {
    match kind {
        Kind::Bag => heuristics::ALL
            .iter()
            .map(|heuristic| &heuristic.about)
            .chain(bag::searches::ALL.iter().map(|search| search.about))
            .collect(),
        Kind::Graph => graph::methods::ALL
            .iter()
            .map(|method| &method.about)
            .chain(graph::searches::ALL.iter().map(|search| search.about))
            .collect(),
        Kind::Cube => methods::ALL.iter().map(|method| &method.about).collect(),
        Kind::Balance => policies::ALL.iter().map(|policy| &policy.about).collect(),
    }
}

/// Refuses an algorithm that the lab lacks, or a wrong parameter.
pub fn check(kind: Kind, id: &str, given: &Given) -> Result<()> {
    let about = known(kind, id)?;
    match kind {
        _ if about.family == search::FAMILY => search::run::settings(about, given).map(drop),
        Kind::Bag => heuristic_with(id, given).map(drop),
        Kind::Graph => graph_method_with(id, given).map(drop),
        Kind::Cube => method_with(id, given).map(drop),
        Kind::Balance => policy_with(id, given).map(drop),
    }
}

pub fn generator(id: &str) -> Result<&'static Generator> {
    find("generator", GENERATORS, |generator| generator.id, id).copied()
}

pub fn generate(id: &str, given: &Given, seed: u64) -> Result<Document> {
    let generator = generator(id)?;
    (generator.generate)(&Settings::new(generator.name, generator.parameters, given)?, &mut Random::new(seed))
}
