//! What Algorithms I to III share: donors and acceptors by an index, and the dispatcher that spends credits.
//!
//! Spent credits are not refilled within a period. Chapter 4 refills them, but then a lone donor exports
//! every arrival, against the thesis's own trends.

use serde::{Deserialize, Serialize};

use crate::base::explanation::{Figure, Heading, Mark, listed, plain, say, strong};
use crate::base::parameter::{Parameter, Settings};
use crate::lab::question::rounding;
use crate::labs::balance::story::{Answer, Credits, Story, Telling, answers, cell, number};
use crate::labs::balance::world::{Task, World};

pub const BIAS: Parameter = Parameter::number("bias", "Bias", "2");
pub const QUANTUM: Parameter = Parameter::positive("quantum", "Credit per task", "0.1");
pub const TIES: &str =
    "A donor’s own credit is 100% minus the others. Ties go to the donor, then to the first host.";
pub const SPENDING: &str =
    "a donor’s new task goes to the host with most credit, which falls by the credit per task";
/// Each of these policies has five lines, and spends its credits in the last.
const SHARING_LINE: usize = 3;
const SPENDING_LINE: usize = 4;

/// Ten subtractions of 0.1 leave a residue.
const SPENT: f64 = 1e-9;
const EQUAL: f64 = 1e-12;

/// Writes out the sum that gives the first donor's share for the first acceptor. It is given that donor, and the two
/// hosts' distances from the mean. It returns the sum and its value.
pub type Working<'a> = &'a dyn Fn(usize, f64, f64) -> (String, f64);

pub struct Roles {
    pub index: Vec<f64>,
    pub mean: f64,
    /// Hosts, with how far they are above or below the mean: the thesis's D and A.
    pub donors: Vec<(usize, f64)>,
    pub acceptors: Vec<(usize, f64)>,
}

impl Roles {
    /// The tests are given a host's distance above, or below, the mean. A host at the mean has no role.
    pub fn new(index: Vec<f64>, is_donor: impl Fn(f64) -> bool, is_acceptor: impl Fn(f64) -> bool) -> Self {
        let mean = index.iter().sum::<f64>() / index.len() as f64;
        let beyond =
            |sign: f64| index.iter().map(move |x| sign * (x - mean)).enumerate().filter(|&(_, by)| by > 0.0);
        let donors = beyond(1.0).filter(|&(_, by)| is_donor(by)).collect();
        let acceptors = beyond(-1.0).filter(|&(_, by)| is_acceptor(by)).collect();
        Self { index, mean, donors, acceptors }
    }

    pub fn excess(&self) -> f64 {
        self.donors.iter().map(|(_, above)| above).sum()
    }

    pub fn room(&self) -> f64 {
        self.acceptors.iter().map(|(_, below)| below).sum()
    }

    /// A row for each donor, with a value for each acceptor.
    pub fn by_pair(&self, value: impl Fn((usize, f64), (usize, f64)) -> f64) -> Vec<Vec<f64>> {
        self.donors
            .iter()
            .map(|&donor| self.acceptors.iter().map(|&acceptor| value(donor, acceptor)).collect())
            .collect()
    }
}

/// What an algorithm calls its index, in a sentence and as a heading.
pub struct Index {
    pub noun: &'static str,
    pub heading: &'static str,
    pub means: &'static str,
    /// Whether a host donates when it is exactly the bias above the mean, and accepts when exactly as far below.
    pub donates_at_bias: bool,
    pub accepts_at_bias: bool,
}

impl Index {
    pub fn roles(&self, values: Vec<f64>, bias: f64) -> Roles {
        let is_beyond = |counts_at_bias: bool| move |by: f64| by > bias || (counts_at_bias && by == bias);
        Roles::new(values, is_beyond(self.donates_at_bias), is_beyond(self.accepts_at_bias))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Dispatcher {
    pub bias: f64,
    quantum: f64,
    /// For each host: itself and then its acceptors, with their credits. Empty unless it is a donor with credit left.
    credits: Vec<Vec<(usize, f64)>>,
}

impl Dispatcher {
    pub fn new(hosts: usize, settings: &Settings) -> Self {
        Self {
            bias: settings.float("bias"),
            quantum: settings.float("quantum"),
            credits: vec![Vec::new(); hosts],
        }
    }

    /// `shares` is the thesis's P, by donor and acceptor.
    pub fn grant(&mut self, world: &mut World, roles: &Roles, shares: &[Vec<f64>]) {
        world.count_exchange(world.hosts.len());
        self.credits.iter_mut().for_each(Vec::clear);
        for (&(donor, _), row) in roles.donors.iter().zip(shares).filter(|(_, row)| !row.is_empty()) {
            let sum: f64 = row.iter().sum();
            self.credits[donor].push((donor, (1.0 - sum).max(0.0)));
            let scaled = roles
                .acceptors
                .iter()
                .zip(row)
                .map(|(&(acceptor, _), share)| (acceptor, share / sum.max(1.0)));
            self.credits[donor].extend(scaled);
        }
    }

    pub fn dispatch(&mut self, world: &mut World, host: usize, task: Task) {
        let credits = &self.credits[host];
        let most = credits.iter().map(|&(_, credit)| credit).fold(0.0, f64::max);
        let Some(chosen) = credits.iter().position(|&(_, credit)| most > SPENT && credit >= most - EQUAL)
        else {
            return world.join(host, task);
        };
        world.send(task, host, credits[chosen].0);
        world.decided(|told| self.tell_dispatch(told, host, chosen));
        self.credits[host][chosen].1 -= self.quantum;
    }

    pub fn tell_grant(&self, told: &Telling, roles: &Roles, index: &Index, working: Working) -> Story {
        let how_far = |counts_at_bias| if counts_at_bias { "at least" } else { "more than" };
        let occasion = format!(
            "A host donates if its {} is {} {bias} above the mean, and accepts if it is {} {bias} below. A donor gets credits only if some host accepts.",
            index.noun,
            how_far(index.donates_at_bias),
            how_far(index.accepts_at_bias),
            bias = number(self.bias),
        );
        Story {
            occasion,
            also_right: self.close_calls(roles),
            credits: Credits::Granted,
            ..self.grant_story(told, roles, index, working)
        }
        .asking("Name a host that gets credits for sending arrivals on.", &[Mark::Winner])
    }

    /// The answers that a student could come to from indices that are rounded to three digits.
    fn close_calls(&self, roles: &Roles) -> Vec<Answer> {
        let rounded = roles.index.iter().filter(|index| index.fract() != 0.0);
        let Some(error) = rounded.map(|&index| 2.0 * rounding(index)).reduce(f64::max) else {
            return Vec::new();
        };
        let with_bias = |bias: f64| {
            let roles = Roles::new(roles.index.clone(), |above| above > bias, |below| below > bias);
            answers(roles.donors.iter().map(|&(donor, _)| donor).filter(|_| !roles.acceptors.is_empty()))
        };
        [self.bias - error, self.bias + error].map(with_bias).concat()
    }

    fn grant_story(&self, told: &Telling, roles: &Roles, index: &Index, working: Working) -> Story {
        let share = |&(_, credit): &(usize, f64)| format!("{:.0}%", 100.0 * credit);
        let row = |donor: usize| {
            let parts: Vec<_> = self.credits[donor]
                .iter()
                .skip(1)
                .map(|to| format!("{} to {}", share(to), told.name(to.0)))
                .collect();
            listed(&parts.iter().map(String::as_str).collect::<Vec<_>>())
        };
        let columns = vec![
            Heading::defined(index.heading, index.means),
            Heading::new("From the mean"),
            Heading::defined(
                "Role",
                "A donor is above the mean, and an acceptor is below it. The bias says how far each must be.",
            ),
            Heading::defined(
                "Credits",
                "These shares of a donor’s next arrivals go to the acceptors. The other arrivals stay. Shares that add up to more than 100% are scaled down.",
            ),
        ];
        let table = told.table(&format!("with a mean of {}", number(roles.mean)), columns, |host| {
            let has = |hosts: &[(usize, f64)]| hosts.iter().any(|&(each, _)| each == host);
            let role = if has(&roles.donors) {
                "donor"
            } else if has(&roles.acceptors) {
                "acceptor"
            } else {
                "–"
            };
            let apart = roles.index[host] - roles.mean;
            let sends = !self.credits[host].is_empty();
            vec![
                Figure::new(number(roles.index[host])),
                Figure::new(format!("{}{}", if apart > 0.0 { "+" } else { "" }, number(apart))),
                cell(role, role != "–", Mark::Best),
                cell(if sends { row(host) } else { "–".into() }, sends, Mark::Winner),
            ]
        });
        let [noun, mean, bias] = [plain(index.noun), strong(number(roles.mean)), plain(number(self.bias))];
        let donors = || roles.donors.iter().map(|&(donor, _)| donor);
        let Some(first) = donors().next() else {
            return Story::new(
                2,
                say(
                    "The mean {} is {}, and the bias is {}. No host is far enough above the mean to be a donor, so new tasks stay where they arrive.",
                    [noun, mean, bias],
                ),
                table,
            );
        };
        if roles.acceptors.is_empty() {
            let template = "The mean {} is {}, and {} could donate. With a bias of {}, no host is far enough below the mean to accept, so new tasks stay where they arrive.";
            return Story::new(2, say(template, [noun, mean, told.hosts(donors()), bias]), table);
        }
        let sentence = say(
            "The mean {} is {}, and {} is {} above it. So it is a donor, and gets credits to redirect its next arrivals: {}.",
            [noun, mean, told.host(first), plain(number(roles.donors[0].1)), strong(row(first))],
        );
        let others =
            (donors().count() > 1).then(|| say("{} will donate too.", [told.hosts(donors().skip(1))]));
        let (acceptor, below) = roles.acceptors[0];
        let (sum, value) = working(first, roles.donors[0].1, below);
        let is_scaled = value > self.credits[first][1].1 + SPENT;
        let template = match is_scaled {
            true => {
                "The credit of {} is {} = {}. The credits add up to more than 100%, so all are scaled down."
            }
            false => "The credit of {} is {} = {}.",
        };
        let first_credit =
            say(template, [plain(told.name(acceptor)), plain(sum), plain(share(&(acceptor, value)))]);
        let own_credit = say(
            "{} keeps {} as its own credit.",
            [plain(told.name(first)), plain(share(&self.credits[first][0]))],
        );
        let routes = donors()
            .flat_map(|donor| self.credits[donor][1..].iter().map(move |&(to, share)| (donor, to, share)));
        Story {
            routes: routes.collect(),
            ..Story::new(SHARING_LINE, sentence, table)
                .with_remark(Some(first_credit))
                .with_remark(Some(own_credit))
                .with_remark(others)
        }
    }

    fn tell_dispatch(&self, told: &Telling, host: usize, chosen: usize) -> Story {
        let credits = &self.credits[host];
        let (target, most) = credits[chosen];
        let show = |credit: f64| number((credit.max(0.0) * 1e6).round() / 1e4) + "%";
        let credit_of =
            |host| credits.iter().find(|&&(each, _)| each == host).map_or(0.0, |&(_, credit)| credit);
        let is_tied = |other| other != target && credit_of(other) >= most - EQUAL;
        let hosts: Vec<_> = credits.iter().map(|&(each, _)| each).collect();
        let columns = vec![
            Heading::defined(
                "Credit",
                "This much of its share is left. The host with the largest credit gets the task.",
            ),
            Heading::new("Afterwards"),
        ];
        let table = told.table_of(&hosts, &format!("the credits of {}", told.name(host)), columns, |each| {
            let mark = if each == target { Mark::Winner } else { Mark::Tie };
            let after = credit_of(each) - if each == target { self.quantum } else { 0.0 };
            vec![cell(show(credit_of(each)), each == target || is_tied(each), mark), Figure::new(show(after))]
        });
        let sentence = match target == host {
            true => say(
                "A task arrives at {}, whose own credit of {} is the largest, so the task stays.",
                [told.host(host), strong(show(most))],
            ),
            false => say(
                "A task arrives at {}, and goes to {}, whose credit of {} is the largest.",
                [told.host(host), told.host(target), strong(show(most))],
            ),
        };
        let mut story = Story::new(SPENDING_LINE, sentence, table).asking(
            "A task arrives at a donor that has these credits. Which host gets it?",
            &[Mark::Winner, Mark::Tie],
        );
        story.credits = Credits::Spent;
        story.also_right = answers(hosts.iter().copied().filter(|&each| show(credit_of(each)) == show(most)));
        let tied = || hosts.iter().copied().filter(|&other| is_tied(other));
        let tie = tied().next().map(|_| {
            say("There is as much credit at {}, but {} comes first.", [told.hosts(tied()), told.host(target)])
        });
        story.explanation.ties.extend(tie);
        let is_last = credits
            .iter()
            .all(|&(each, credit)| credit - if each == target { self.quantum } else { 0.0 } <= SPENT);
        story.explanation.remarks.extend(
            is_last.then(|| say("That was its last credit, so its arrivals stay until the next period.", [])),
        );
        story
    }
}
