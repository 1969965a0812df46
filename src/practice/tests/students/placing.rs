//! Students who place tasks on machines, or jobs on subcubes.

use super::{Answer, Shown, Student, options};
use crate::base::random::Random;
use crate::lab::question::{Question, rounded};

/// Those with the least key, or as little as makes no difference.
fn least<T: Copy>(items: &[T], key: impl Fn(T) -> f64) -> Vec<T> {
    let best = items.iter().map(|&item| key(item)).fold(f64::INFINITY, f64::min);
    items.iter().copied().filter(|&item| key(item) <= best + 1e-9).collect()
}

fn most(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(0.0, f64::max)
}

fn typed(value: f64) -> Answer {
    vec![rounded(value, 3).to_string()]
}

#[derive(Clone, Copy)]
struct Placed {
    task: usize,
    machine: usize,
    start: f64,
    end: f64,
}

#[derive(Clone)]
pub struct Placer {
    is_graph: bool,
    id: &'static str,
    names: Vec<String>,
    /// By task, by machine.
    times: Vec<Vec<f64>>,
    edges: Vec<(usize, usize, f64)>,
    dues: Vec<f64>,
    weights: Vec<f64>,
    /// How many digits they keep on the way.
    digits: usize,
    /// Of equally long critical paths.
    takes_last_path: bool,
    /// Where they are asked for: by task, as typed or with more digits.
    ranks: Vec<Option<f64>>,
    /// The task whose rank is being asked for, and what they have worked out, right or wrong.
    ranking: Option<(usize, f64)>,
    placed: Vec<Placed>,
}

impl Placer {
    pub fn new(is_graph: bool, id: &'static str, shown: &Shown, random: &mut Random) -> Self {
        let names = shown.texts("Task").unwrap();
        let columns: Vec<_> = (1..).map_while(|machine| shown.numbers(&format!("M{machine}"))).collect();
        let columns = if columns.is_empty() { vec![shown.numbers("Length").unwrap()] } else { columns };
        let task = |name: &String| names.iter().position(|own| own == name).unwrap();
        let [from, to] = ["From", "To"].map(|heading| shown.texts(heading).unwrap_or_default());
        let edges = from.iter().zip(&to).zip(shown.numbers("Data").unwrap_or_default());
        Self {
            is_graph,
            id,
            times: (0..names.len()).map(|task| columns.iter().map(|column| column[task]).collect()).collect(),
            edges: edges.map(|((from, to), data)| (task(from), task(to), data)).collect(),
            dues: shown.numbers("Due").unwrap_or_default(),
            weights: shown.numbers("Weight").unwrap_or_default(),
            digits: [3, 3, 15][random.index(3)],
            takes_last_path: random.index(2) == 0,
            ranks: vec![None; names.len()],
            ranking: None,
            placed: Vec::new(),
            names,
        }
    }

    fn kept(&self, value: f64) -> f64 {
        rounded(value, self.digits)
    }

    fn machines(&self) -> Vec<usize> {
        (0..self.times[0].len()).collect()
    }

    fn children(&self, task: usize) -> impl Iterator<Item = (usize, f64)> {
        self.edges.iter().filter(move |edge| edge.0 == task).map(|edge| (edge.1, edge.2))
    }

    fn parents(&self, task: usize) -> impl Iterator<Item = (usize, f64)> {
        self.edges.iter().filter(move |edge| edge.1 == task).map(|edge| (edge.0, edge.2))
    }

    fn mean(&self, task: usize) -> f64 {
        self.kept(self.times[task].iter().sum::<f64>() / self.times[task].len() as f64)
    }

    fn up(&self, task: usize) -> f64 {
        let transfers = if ["heft", "cpop"].contains(&self.id) { 1.0 } else { 0.0 };
        let ways = || self.children(task).map(|(child, data)| transfers * data + self.up(child));
        self.ranks[task].unwrap_or_else(|| self.kept(self.mean(task) + most(ways())))
    }

    fn down(&self, task: usize) -> f64 {
        self.kept(most(self.parents(task).map(|(parent, data)| self.down(parent) + self.mean(parent) + data)))
    }

    fn level(&self, task: usize) -> f64 {
        1.0 + most(self.parents(task).map(|(parent, _)| self.level(parent)))
    }

    fn outlook(&self, task: usize, machine: usize) -> f64 {
        most(self.children(task).map(|(child, data)| {
            let on = |other| {
                self.outlook(child, other)
                    + self.times[child][other]
                    + if other == machine { 0.0 } else { data }
            };
            self.machines().into_iter().map(on).fold(f64::INFINITY, f64::min)
        }))
    }

    /// Equal ranks are told by their exact values, as on paper one keeps thirds.
    fn critical_path(&self) -> Vec<usize> {
        let exact = Self { digits: 15, ..self.clone() };
        let longest = |ways: Vec<(usize, f64)>| {
            let tied = least(&ways, |(task, data)| -data - exact.up(task));
            Some(if self.takes_last_path { tied.last() } else { tied.first() }?.0)
        };
        let first = longest((0..self.names.len()).map(|task| (task, 0.0)).collect());
        std::iter::successors(first, |&task| longest(self.children(task).collect())).collect()
    }

    fn offer(&self, task: usize, machine: usize) -> Placed {
        let arrival = |(parent, data): (usize, f64)| {
            let own = self.placed.iter().find(|own| own.task == parent).unwrap();
            own.end + if own.machine == machine { 0.0 } else { data }
        };
        let time = self.times[task][machine];
        let uses_gaps = ["heft", "cpop", "peft"].contains(&self.id);
        let is_free = |start: f64| {
            let mut there = self.placed.iter().filter(|own| own.machine == machine);
            there.all(|own| own.end <= start || (uses_gaps && start + time <= own.start))
        };
        let start = (most(self.parents(task).map(arrival)) as u32..)
            .map(f64::from)
            .find(|&start| is_free(start))
            .unwrap();
        Placed { task, machine, start, end: start + time }
    }

    fn sorted(&self, task: usize, figure: fn(Placed) -> f64) -> Vec<f64> {
        let mut all: Vec<_> =
            self.machines().into_iter().map(|machine| figure(self.offer(task, machine))).collect();
        all.sort_by(f64::total_cmp);
        all
    }

    /// The task with the least goes next, first by the one key and then by the other.
    fn keys(&self, task: usize) -> [f64; 2] {
        let ends = self.sorted(task, |offer| offer.end);
        let soonest = self.sorted(task, |offer| offer.start)[0];
        let length = self.sorted(task, |offer| offer.end - offer.start)[0];
        let or_one = |data: f64| if data > 0.0 { data } else { 1.0 };
        match self.id {
            "list" if self.is_graph => [soonest, 0.0],
            "olb" | "met" | "mct" | "kpb" | "list" | "round-robin" => [task as f64, 0.0],
            "lpt" => [-length, 0.0],
            "spt" => [length, 0.0],
            "wspt" => [self.kept(length / self.weights[task]), 0.0],
            "edd" => [self.dues[task], 0.0],
            "min-min" => [self.level(task), ends[0]],
            "max-min" => [self.level(task), -ends[0]],
            "sufferage" => [self.level(task), ends[0] - ends[1]],
            "heft" | "hlfet" => [-self.up(task), 0.0],
            "cpop" => [-self.kept(self.up(task) + self.down(task)), 0.0],
            "peft" => {
                [-self.machines().into_iter().map(|machine| self.outlook(task, machine)).sum::<f64>(), 0.0]
            }
            "etf" => [soonest, -self.up(task)],
            "dls" => [ends[0] - self.up(task) - self.mean(task), 0.0],
            "p-tsa" => {
                let children = self.kept(self.children(task).map(|(child, _)| 1.0 / self.level(child)).sum());
                let out = or_one(most(self.children(task).map(|(_, data)| data)));
                let into = or_one(most(self.parents(task).map(|(_, data)| data)));
                [self.level(task), -rounded(children / (out * into * self.mean(task)), 3)]
            }
            other => panic!("no student knows {other}"),
        }
    }

    /// The machine with the least gets the task.
    fn cost(&self, task: usize, machine: usize) -> f64 {
        let offer = self.offer(task, machine);
        match self.id {
            "olb" | "list" | "etf" => offer.start,
            "met" | "kpb" => self.times[task][machine],
            "round-robin" => {
                let turn = self.placed.last().map_or(0, |last| last.machine + 1) % self.machines().len();
                f64::from(machine != turn)
            }
            "peft" => offer.end + self.outlook(task, machine),
            "cpop" if self.critical_path().contains(&task) => {
                self.critical_path().iter().map(|&own| self.times[own][machine]).sum()
            }
            _ => offer.end,
        }
    }

    fn result(&self) -> f64 {
        let ends = self.placed.iter();
        match self.id {
            "spt" => ends.map(|own| own.end).sum::<f64>() / self.names.len() as f64,
            "wspt" => ends.map(|own| own.end * self.weights[own.task]).sum(),
            "edd" => ends.map(|own| own.end - self.dues[own.task]).fold(f64::MIN, f64::max),
            _ => most(ends.map(|own| own.end)),
        }
    }

    fn task(&self, name: &str) -> usize {
        self.names.iter().position(|own| own == name).unwrap()
    }

    fn number_asked(&mut self, question: &Question) -> Option<f64> {
        let ranked =
            question.prompt.0.iter().find(|phrase| phrase.strong).map(|phrase| self.task(&phrase.text));
        self.ranking = ranked.map(|task| (task, self.up(task)));
        question.fields[0].options.is_empty().then(|| self.ranking.map_or_else(|| self.result(), |own| own.1))
    }

    fn moves(&self, question: &Question) -> Vec<Answer> {
        let ready: Vec<_> = question.fields[0].options[0].iter().map(|name| self.task(name)).collect();
        let next = least(&least(&ready, |task| self.keys(task)[0]), |task| self.keys(task)[1]);
        let places = |task: usize| {
            let machines = least(&self.machines(), |machine| self.cost(task, machine));
            machines
                .into_iter()
                .map(move |machine| vec![self.names[task].clone(), format!("M{}", machine + 1)])
        };
        next.into_iter().flat_map(places).collect()
    }
}

impl Student for Placer {
    fn right(&mut self, question: &Question) -> Vec<Answer> {
        self.number_asked(question).map_or_else(|| self.moves(question), |value| vec![typed(value)])
    }

    /// A move is no slip if more digits, or another critical path, would give it.
    fn slips(&mut self, question: &Question) -> Vec<Answer> {
        if let Some(value) = self.number_asked(question) {
            return [-1.0, 1.0, 4.0]
                .map(|error| typed(value + error * if value < 100.0 { 1.0 } else { 2.0 }))
                .into();
        }
        let otherwise = [(3, false), (15, false), (15, true)].map(|(digits, takes_last_path)| {
            Self { digits, takes_last_path, ranks: vec![None; self.names.len()], ..self.clone() }
                .moves(question)
        });
        let right = [otherwise.concat(), self.moves(question)].concat();
        options(question).into_iter().filter(|answer| !right.contains(answer)).collect()
    }

    fn gave(&mut self, answer: &Answer) {
        if let [task, machine] = &answer[..] {
            self.placed.push(self.offer(self.task(task), machine[1..].parse::<usize>().unwrap() - 1));
        } else if let Some((task, worked_out)) = self.ranking {
            // A slip is off by a whole number, so it has the same digits behind the point.
            let error = (answer[0].parse::<f64>().unwrap() - worked_out).round();
            self.ranks[task] = Some(self.kept(worked_out + error));
        }
    }
}

pub struct CubeFiller {
    is_longest_first: bool,
    names: Vec<String>,
    dimensions: Vec<f64>,
    times: Vec<f64>,
    /// Each subcube that was given out, and until when.
    busy: Vec<(String, f64)>,
}

impl CubeFiller {
    pub fn new(id: &str, shown: &Shown) -> Self {
        Self {
            is_longest_first: id == "ldlpt",
            names: shown.texts("Job").unwrap(),
            dimensions: shown.numbers("Dimension").unwrap(),
            times: shown.numbers("Time").unwrap(),
            busy: Vec::new(),
        }
    }

    fn job(&self, answer: &Answer) -> usize {
        self.names.iter().position(|name| *name == answer[0]).unwrap()
    }

    fn free_at(&self, subcube: &str) -> f64 {
        let meets =
            |other: &str| other.chars().zip(subcube.chars()).all(|(a, b)| a == b || a == '*' || b == '*');
        most(self.busy.iter().filter(|own| meets(&own.0)).map(|own| own.1))
    }

    fn makespan(&self) -> f64 {
        most(self.busy.iter().map(|own| own.1))
    }
}

impl Student for CubeFiller {
    fn right(&mut self, question: &Question) -> Vec<Answer> {
        if question.fields.len() == 1 {
            return vec![typed(self.makespan())];
        }
        let all = options(question);
        let largest = least(&all.iter().collect::<Vec<_>>(), |answer| -self.dimensions[self.job(answer)]);
        let next =
            least(&largest, |answer| if self.is_longest_first { -self.times[self.job(answer)] } else { 0.0 });
        least(&next, |answer| self.free_at(&answer[1])).into_iter().cloned().collect()
    }

    fn slips(&mut self, question: &Question) -> Vec<Answer> {
        if question.fields.len() == 1 {
            return vec![typed(self.makespan() + 1.0)];
        }
        let right = self.right(question);
        options(question).into_iter().filter(|answer| !right.contains(answer)).collect()
    }

    fn gave(&mut self, answer: &Answer) {
        if let [_, subcube] = &answer[..] {
            self.busy.push((subcube.clone(), self.free_at(subcube) + self.times[self.job(answer)]));
        }
    }
}
