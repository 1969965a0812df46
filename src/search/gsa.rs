//! Genetic simulated annealing (Braun et al. 2001, section 3.2): GA with a test in place of selection.
//!
//! The paper does not say whether it is seeded, or how often it runs. Ours: as GA.

use super::evolution::{self, evolve};
use super::space::Space;
use super::{BRAUN, FAMILY, Method, TIES};
use crate::base::parameter::Parameter;
use crate::lab::algorithm::{Abilities, Algorithm};

const PARAMETERS: [Parameter; 10] = {
    let [a, b, c, d, e, f, g, seed, iterations] = evolution::PARAMETERS;
    [a, b, c, d, e, f, g, Parameter::fraction("cooling", "Cooling", "0.9"), seed, iterations]
};

static ABOUT: Algorithm = Algorithm {
    id: "gsa",
    name: "GSA",
    family: FAMILY,
    idea: "Genetic simulated annealing is GA with a test in place of selection. The test gets stricter over time.",
    source: BRAUN,
    addition: false,
    can: Abilities::SEARCH,
    complexity: "O(generations × population × tasks)",
    pseudocode: &[
        "start with a random population; the temperature T = its mean makespan",
        "  in each generation after the first, set T = T × cooling",
        "  cross random pairs; keep a child if its makespan < its parent’s + T",
        "  mutate some, with the same test",
        "return the shortest schedule seen",
    ],
    ties: TIES,
    parameters: &PARAMETERS,
};

pub const fn method<P: Space + 'static>() -> Method<P> {
    Method {
        about: &ABOUT,
        start: |problem, settings, journal| {
            Box::pin(async move {
                evolve(&*problem, &settings, &journal, |population| {
                    let makespans = population.members.iter().map(|member| member.makespan as f64);
                    let mean = makespans.sum::<f64>() / population.members.len() as f64;
                    let cooled = population.temperature.map(|last| last * settings.float("cooling"));
                    population.temperature = cooled.or(Some(mean));
                    true
                })
                .await
            })
        },
    }
}
