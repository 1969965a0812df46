//! Tabu search (Braun et al. 2001, section 3.2). Each lab has its own short hop.
//!
//! Ours: the limit is tested after every hop, and the search ends if no long hop can be found.

use super::journal::{ExplainedMove, Journal};
use super::space::{Plan, Space, compared, contents, random_plan};
use super::{BRAUN, FAMILY, ITERATIONS, Method};
use crate::base::explanation::{Explanation, Sentence, listed, plain, say, strong};
use crate::base::parameter::{Parameter, Settings};
use crate::base::random::Random;
use crate::lab::algorithm::{Abilities, Algorithm};

pub const LONG_HOP: &str = "  long hop: if no move does, put the schedule on the tabu list, and jump to a random one that differs from each on that list in half the tasks or more";

pub static ABOUT: Algorithm = Algorithm {
    id: "tabu",
    name: "Tabu",
    family: FAMILY,
    idea: "Tabu search improves in small steps. When it is stuck, it jumps far away.",
    source: BRAUN,
    addition: false,
    can: Abilities::SEARCH,
    complexity: "O(hops × tasks² × machines)",
    pseudocode: &[
        "start from a random schedule",
        "  short hop: make the first move that lowers the makespan; try each task alone, then with each later task",
        LONG_HOP,
        "return the shortest schedule seen",
    ],
    ties: "Tasks and machines are tried in table order.",
    parameters: &[Parameter::optional("hops", "Hops", "usual"), Parameter::SEED, ITERATIONS],
};

/// A legal long hop may not exist.
const TRIES: usize = 100;

pub const fn method<P: Space + 'static>() -> Method<P> {
    Method {
        about: &ABOUT,
        start: |problem, settings, journal| {
            Box::pin(async move { search(&*problem, &settings, &journal).await })
        },
    }
}

fn differing(one: &Plan, other: &Plan) -> usize {
    one.machines.iter().zip(&other.machines).filter(|(a, b)| a != b).count()
}

async fn search(space: &dyn Space, settings: &Settings, journal: &Journal) {
    let table = space.table();
    let mut random = Random::new(settings.seed());
    let hops = settings.number("hops").map_or(space.usual_hops(), |hops| hops.to_float() as usize);
    let tasks = table.tasks();
    let mut plan = random_plan(space, &mut random);
    let mut tabu = Vec::new();
    let show = |plan: &Plan| table.scale.show(plan.makespan);
    let told = |line, sentence: Sentence, before: &Plan, now: &Plan| {
        let rows = compared(table, contents(now), &[("Before", before, before), ("After", now, before)]);
        ExplainedMove::new(Explanation::new(line, sentence, rows), space.slots(now))
    };
    journal.offer(&plan, || "a random schedule".into());
    'hops: for hop in 1..=hops {
        journal.progress.set(hop as f64 / hops as f64);
        let before = plan.clone();
        let mut short_hop = space.short_hops(&plan);
        for task in 0..tasks {
            journal.iterate(space.hop_effort()).await;
            if short_hop(&mut plan, task) {
                journal.offer(&plan, || format!("hop {hop} (a short hop)"));
                journal.tell(|| {
                    let moved = (0..tasks).filter(|&each| plan.machines[each] != before.machines[each]);
                    let mut moves: Vec<_> = moved
                        .map(|each| format!("{} to {}", table.task_name(each), table.machine_name(plan.machine(each))))
                        .collect();
                    if plan.order != before.order {
                        let name = if moves.is_empty() { format!("{} ", table.task_name(task)) } else { String::new() };
                        moves.push(format!("{name}to place {} in the order", plan.places()[task]));
                    }
                    let moves = strong(listed(&moves.iter().map(String::as_str).collect::<Vec<_>>()));
                    let phrases = [plain(hop), moves, strong(show(&plan)), plain(show(&before))];
                    let sentence = say("Hop {} is a short hop. The first change that helps moves {}. The makespan is now {} instead of {}.", phrases);
                    told(1, sentence, &before, &plan)
                });
                continue 'hops;
            }
        }
        tabu.push(before.clone());
        let is_far = |far: &Plan| tabu.iter().all(|stored| 2 * differing(far, stored) >= tasks);
        let Some(far) = (0..TRIES).map(|_| random_plan(space, &mut random)).find(is_far) else {
            let remark = format!(
                "It ended at hop {hop}: none of {TRIES} random schedules was far enough from the tabu list."
            );
            return journal.remark.set(Some(remark));
        };
        plan = far;
        journal.offer(&plan, || format!("hop {hop} (a long hop)"));
        journal.tell(|| {
            let sentence = say(
                "Hop {} is a long hop. No small change improves on the makespan of {}, so that schedule joins the tabu list. The search jumps to a schedule that differs in {} of the {} tasks.",
                [plain(hop), strong(show(&before)), strong(differing(&plan, &before)), plain(tasks)],
            );
            told(2, sentence, &before, &plan)
        });
    }
}
