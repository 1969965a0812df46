//! The genetic algorithm (Braun et al. 2001, section 3.2).
//!
//! Ours: the weights of the ranks fall linearly, and the best solution is shielded from change too.

use super::evolution::{PARAMETERS, Population, evolve};
use super::journal::ExplainedMove;
use super::space::{Space, compared, contents};
use super::{BRAUN, FAMILY, Method, TIES};
use crate::base::explanation::{Explanation, plain, say, strong};
use crate::lab::algorithm::{Abilities, Algorithm};

pub static ABOUT: Algorithm = Algorithm {
    id: "ga",
    name: "GA",
    family: FAMILY,
    idea: "A genetic algorithm breeds schedules. Shorter ones have more children.",
    source: BRAUN,
    addition: false,
    can: Abilities::SEARCH,
    complexity: "O(generations × population × tasks)",
    pseudocode: &[
        "start with a random population",
        "  selection: draw the next generation, favouring short schedules",
        "  crossover: in random pairs, swap the machines after a random task",
        "  mutation: in some schedules, move one random task",
        "return the shortest schedule seen",
    ],
    ties: TIES,
    parameters: &PARAMETERS,
};

pub const fn method<P: Space + 'static>() -> Method<P> {
    Method {
        about: &ABOUT,
        start: |problem, settings, journal| {
            Box::pin(async move { evolve(&*problem, &settings, &journal, select).await })
        },
    }
}

/// Rank-based roulette, which always keeps the best.
fn select(population: &mut Population) -> bool {
    let Population { space, journal, random, members, generation, .. } = population;
    if members.iter().all(|member| member == &members[0]) {
        return false;
    }
    members.sort_by_key(|member| member.makespan);
    let size = members.len();
    journal.tell(|| {
        let [best, middle, worst] = [0, size / 2, size - 1].map(|rank| &members[rank]);
        let [shortest, longest] = [best, worst].map(|plan| strong(space.table().scale.show(plan.makespan)));
        let sentence = say(
            "Generation {} is drawn at random from the population. The best schedule, with makespan {}, is always kept. It is {} times as likely to be drawn as the worst, whose makespan is {}.",
            [plain(generation), shortest, plain(size), longest],
        );
        let rows = [("Best", best, best), ("Middle", middle, middle), ("Worst", worst, worst)];
        let table = compared(space.table(), &format!("{}, before the draw", contents(best)), &rows);
        ExplainedMove::new(Explanation::new(1, sentence, table), space.slots(best))
    });
    // A rectangle folded into a triangle: rank r comes up in size − r ways from each half.
    let ranks = (1..size).map(|_| match (random.below(size), random.below(size + 1)) {
        (row, column) if row < column => row,
        (row, _) => size - 1 - row,
    });
    let drawn: Vec<usize> = [0].into_iter().chain(ranks).collect();
    // Copying takes a quarter of the time on large problems, so a member's last draw takes the member itself.
    let mut draws_left = vec![0; size];
    drawn.iter().for_each(|&rank| draws_left[rank] += 1);
    let member = |rank: usize| {
        draws_left[rank] -= 1;
        if draws_left[rank] == 0 { std::mem::take(&mut members[rank]) } else { members[rank].clone() }
    };
    *members = drawn.into_iter().map(member).collect();
    true
}
