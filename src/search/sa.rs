//! Simulated annealing (Braun et al. 2001, section 3.2).
//!
//! The paper's y is the chance of rejection. Ours: an equal makespan is accepted and counts as unchanged,
//! and the result is the best schedule seen, not the last.

use super::journal::{ExplainedMove, Journal};
use super::space::{Space, compared, contents, describe, random_plan};
use super::{BRAUN, FAMILY, ITERATIONS, Method, RANDOM_RUNS, SEEDED_RUNS, TIES, runs};
use crate::base::explanation::{Explanation, plain, say, strong};
use crate::base::parameter::{Parameter, Settings};
use crate::base::random::Random;
use crate::base::time::significant;
use crate::lab::algorithm::{Abilities, Algorithm};

pub static ABOUT: Algorithm = Algorithm {
    id: "sa",
    name: "SA",
    family: FAMILY,
    idea: "Simulated annealing accepts some changes for the worse. It accepts fewer as the temperature T falls.",
    source: BRAUN,
    addition: false,
    can: Abilities::SEARCH,
    complexity: "O(moves × machines)",
    pseudocode: &[
        "in each run, start from a schedule; T = its makespan",
        "  move a random task; keep the move unless the makespan grows",
        "  if it grows by Δ, keep the move with probability 1 ÷ (1 + e^(Δ/T))",
        "  set T = T × cooling, and repeat",
        "return the shortest schedule seen",
    ],
    ties: TIES,
    parameters: &[
        Parameter::fraction("cooling", "Cooling", "0.8"),
        Parameter::fraction("second-cooling", "Second cooling", "0.9"),
        RANDOM_RUNS,
        SEEDED_RUNS,
        Parameter::whole("patience", "Patience", "200", 1, 1_000_000),
        Parameter::whole("coldest", "Stop at T = 10^−n, n", "200", 0, 300),
        Parameter::SEED,
        ITERATIONS,
    ],
};

pub const fn method<P: Space + 'static>() -> Method<P> {
    Method {
        about: &ABOUT,
        start: |problem, settings, journal| {
            Box::pin(async move { anneal(&*problem, &settings, &journal).await })
        },
    }
}

pub fn chance_of_keeping(worse_by: f64, temperature: f64) -> f64 {
    1.0 / (1.0 + libm::exp(worse_by / temperature))
}

async fn anneal(space: &dyn Space, settings: &Settings, journal: &Journal) {
    let table = space.table();
    let (heuristic, seed) = space.seed();
    let patience = settings.whole("patience");
    let coldest = libm::pow(10.0, -(settings.whole("coldest") as f64));
    let coolings = ["cooling", "second-cooling"].map(|name| settings.float(name));
    let runs: Vec<_> =
        runs(settings).into_iter().flat_map(|seeded| coolings.map(|cooling| (seeded, cooling))).collect();
    for (run, &(is_seeded, cooling)) in runs.iter().enumerate() {
        journal.progress.set(run as f64 / runs.len() as f64);
        let mut random = Random::stream(settings.seed(), run, 0);
        let mut plan = if is_seeded { seed.clone() } else { random_plan(space, &mut random) };
        journal.offer(&plan, || {
            if is_seeded { format!("{heuristic}’s schedule") } else { "a random schedule".into() }
        });
        let mut temperature = table.scale.float(plan.makespan);
        let mut unchanged = 0;
        while unchanged < patience && temperature >= coldest {
            journal.iterate(space.effort()).await;
            let before = plan.makespan;
            let change = space.random_change(&plan, &mut random);
            let undo = space.apply(&mut plan, change);
            space.score(&mut plan);
            let worse_by = table.scale.float(plan.makespan - before);
            let chance = if worse_by > 0.0 { chance_of_keeping(worse_by, temperature) } else { 1.0 };
            let is_kept = random.between(0.0, 1.0) < chance;
            journal.tell(|| {
                let mut old = plan.clone();
                space.apply(&mut old, undo);
                old.makespan = before;
                let [how, delta] = [plain(describe(table, change, &old)), strong(table.scale.show(plan.makespan - before).replace('-', "−"))];
                let heat = if temperature < 1e-4 { format!("{temperature:.1e}") } else { significant(temperature, 3) };
                let percent = if chance < 0.001 { "under 0.1".into() } else { significant(100.0 * chance, 2) };
                let sentence = match worse_by > 0.0 {
                    true => say(
                        "After {}, the makespan grows by Δ = {}. At temperature T = {}, such a move is kept with a probability of {}%. By chance, this one is {}.",
                        [how, delta, strong(heat), strong(percent), strong(if is_kept { "kept" } else { "undone" })],
                    ),
                    false => say("After {}, the makespan changes by Δ = {}. That is no worse, so the move is kept. The temperature is {}.", [how, delta, plain(heat)]),
                };
                let rows = [("Before", &old, &old), ("Tried", &plan, &old)];
                let caption = format!("{}, in run {}", contents(&plan), run + 1);
                let line = 1 + usize::from(worse_by > 0.0);
                ExplainedMove::new(Explanation::new(line, sentence, compared(table, &caption, &rows)), space.slots(&plan))
            });
            if is_kept {
                journal.offer(&plan, || {
                    format!("a move of {} in run {}", table.task_name(change.task), run + 1)
                });
            } else {
                space.apply(&mut plan, undo);
                plan.makespan = before;
            }
            unchanged = if plan.makespan == before { unchanged + 1 } else { 0 };
            temperature *= cooling;
        }
    }
}
