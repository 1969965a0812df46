//! What GA and GSA share: a population, its crossover and mutation, and when to stop.

use super::journal::{ExplainedMove, Journal};
use super::space::{Plan, Space, compared, contents, describe, random_plan};
use super::{ITERATIONS, RANDOM_RUNS, SEEDED_RUNS, runs};
use crate::base::explanation::{Explanation, Sentence, plain, say, strong};
use crate::base::parameter::{Parameter, Settings};
use crate::base::random::Random;
use crate::base::time::{Ticks, significant};

pub const PARAMETERS: [Parameter; 9] = [
    Parameter::whole("population", "Population", "200", 2, 10_000),
    Parameter::whole("generations", "Generations", "1000", 1, 1_000_000),
    Parameter::chance("crossover", "Crossover", "0.6"),
    Parameter::chance("mutation", "Mutation", "0.4"),
    RANDOM_RUNS,
    SEEDED_RUNS,
    Parameter::whole("patience", "Patience", "150", 1, 1_000_000),
    Parameter::SEED,
    ITERATIONS,
];

pub struct Population<'a> {
    pub space: &'a dyn Space,
    pub journal: &'a Journal,
    pub random: Random,
    /// The first is the best, and is shielded from change.
    pub members: Vec<Plan>,
    pub generation: usize,
    /// GSA's, in ticks: a child survives only if it is less than this much longer than its parent.
    pub temperature: Option<f64>,
    run: usize,
}

/// Each generation begins with `prepare`, which returns false to end the run.
pub async fn evolve(
    space: &dyn Space,
    settings: &Settings,
    journal: &Journal,
    prepare: impl Fn(&mut Population) -> bool,
) {
    let [size, generations, patience] =
        ["population", "generations", "patience"].map(|name| settings.whole(name));
    let runs = runs(settings);
    let (heuristic, seed) = space.seed();
    let tasks = space.table().tasks();
    for (run, &is_seeded) in runs.iter().enumerate() {
        let mut random = Random::stream(settings.seed(), run, 0);
        let mut members: Vec<_> = (0..size).map(|_| random_plan(space, &mut random)).collect();
        if is_seeded {
            members[0] = seed.clone();
            journal.offer(&seed, || format!("{heuristic}’s schedule"));
        }
        let mut population =
            Population { space, journal, random, members, generation: 0, temperature: None, run };
        population.put_best_first();
        journal.offer(&population.members[0], || format!("the best of {size} random schedules"));
        let mut unchanged = 0;
        while population.generation < generations && unchanged < patience {
            journal.iterate(size * (tasks + space.effort())).await;
            population.generation += 1;
            let best = population.members[0].makespan;
            if !prepare(&mut population) {
                break;
            }
            population.cross(settings.float("crossover"));
            population.mutate(settings.float("mutation"));
            population.put_best_first();
            unchanged = if population.members[0].makespan < best { 0 } else { unchanged + 1 };
            journal
                .progress
                .set((run as f64 + population.generation as f64 / generations as f64) / runs.len() as f64);
        }
    }
}

impl Population<'_> {
    fn put_best_first(&mut self) {
        let best = (0..self.members.len()).min_by_key(|&member| self.members[member].makespan);
        self.members.swap(0, best.unwrap_or(0));
    }

    fn drawn(&mut self, chance: f64) -> Vec<usize> {
        (1..self.members.len()).filter(|_| self.random.between(0.0, 1.0) < chance).collect()
    }

    fn cross(&mut self, chance: f64) {
        let mut chosen = self.drawn(chance);
        let table = self.space.table();
        self.random.shuffle(&mut chosen);
        for pair in chosen.chunks_exact(2) {
            let one = &self.members[pair[0]];
            let other = &self.members[pair[1]];
            let cut = 1 + self.random.below(table.tasks() - 1);
            let children = [self.space.crossed(one, other, cut), self.space.crossed(other, one, cut)];
            self.journal.tell(|| {
                let [first, second] = &children;
                let rows = [
                    ("Parent 1", one, one),
                    ("Parent 2", other, other),
                    ("Child 1", first, one),
                    ("Child 2", second, other),
                ];
                let [a, b] = [first, second].map(|child| strong(table.scale.show(child.makespan)));
                let head = if cut == 1 { "the first task".into() } else { format!("the first {cut} tasks") };
                let template = match one.order.is_empty() {
                    true => "In this crossover, each child takes the machines of {} from one parent, and the rest from the other. The children’s makespans are {} and {}.",
                    false => "In this crossover, each child copies {} in one parent’s order. The other parent gives the order and the machines of the rest. The children’s makespans are {} and {}.",
                };
                let sentence = say(template, [strong(head), a, b]);
                let caption = format!("{}. The shaded machines come from the other parent.", contents(one));
                let mut explanation = Explanation::new(2, sentence, compared(table, &caption, &rows));
                explanation.remarks.extend(self.verdict("Child 1", first.makespan, one.makespan));
                explanation.remarks.extend(self.verdict("Child 2", second.makespan, other.makespan));
                ExplainedMove::new(explanation, self.space.slots(first))
            });
            for (&member, child) in pair.iter().zip(children) {
                self.admit(member, child, "a crossover");
            }
        }
    }

    fn mutate(&mut self, chance: f64) {
        for member in self.drawn(chance) {
            let parent = &self.members[member];
            let table = self.space.table();
            let change = self.space.random_change(parent, &mut self.random);
            let child = self.space.mutated(parent, change);
            self.journal.tell(|| {
                let [now, before] = [&child, parent].map(|plan| table.scale.show(plan.makespan));
                let phrases = [strong(describe(table, change, parent)), plain(before), strong(now)];
                let sentence = say("A mutation, {}, changes a schedule’s makespan from {} to {}.", phrases);
                let rows = [("Before", parent, parent), ("After", &child, parent)];
                let mut explanation = Explanation::new(3, sentence, compared(table, contents(parent), &rows));
                explanation.remarks.extend(self.verdict("It", child.makespan, parent.makespan));
                ExplainedMove::new(explanation, self.space.slots(&child))
            });
            self.admit(member, child, "a mutation");
        }
    }

    fn survives(&self, child: Ticks, parent: Ticks) -> bool {
        self.temperature.is_none_or(|temperature| ((child - parent) as f64) < temperature)
    }

    fn verdict(&self, name: &str, child: Ticks, parent: Ticks) -> Option<Sentence> {
        let scale = self.space.table().scale;
        let temperature = significant(self.temperature? / scale.per_unit() as f64, 3);
        let phrases = [plain(name), plain(scale.show(child)), plain(scale.show(parent)), plain(temperature)];
        Some(match self.survives(child, parent) {
            true => say(
                "{} is kept, since its makespan of {} is less than its parent’s {} plus the temperature of {}.",
                phrases,
            ),
            false => say(
                "{} is dropped, since its makespan of {} is not less than its parent’s {} plus the temperature of {}.",
                phrases,
            ),
        })
    }

    fn admit(&mut self, member: usize, child: Plan, how: &str) {
        self.journal
            .offer(&child, || format!("{how} in generation {} of run {}", self.generation, self.run + 1));
        if self.survives(child.makespan, self.members[member].makespan) {
            self.members[member] = child;
        }
    }
}
