//! Joint membership (Butt 1993, chapter 7).

use serde::{Deserialize, Serialize};

use super::PERIOD;
use super::groups::{
    self, AS_BETWEEN_GROUPS, AS_WITHIN_GROUPS, Averages, BIAS, MARGIN, NETWORK_BIAS, NETWORK_PERIOD,
    THROUGH_MANAGERS, TIES, group_averages, least,
};
use super::inter_cluster::Inter;
use crate::base::explanation::{Heading, Mark, plain, say, strong};
use crate::lab::algorithm::{Abilities, Algorithm, Design, Prominence};
use crate::lab::question::rounding;
use crate::labs::balance::policy::{Balancer, Lull, Policy, Role};
use crate::labs::balance::story::{Story, Telling, answers, cell, number};
use crate::labs::balance::world::World;

pub static POLICY: Policy = Policy {
    about: Algorithm {
        id: "joint-membership",
        name: "Groups lend hosts",
        family: super::BUTT,
        idea: "A busy group borrows each quiet group’s quietest member, which stays in its own group too.",
        source: "Butt 1993, chapter 7, calls it joint membership.",
        addition: false,
        can: Abilities {
            prominence: Prominence::Folded,
            design: Some(Design {
                transfer: super::EACH_PERIOD,
                selection: super::NEWEST_TASKS,
                location: "They go to the first host with room in the group, or among the managers.",
                information: "A manager knows its group’s queues, and the other groups’ means.",
            }),
            ..Abilities::RULE
        },
        complexity: THROUGH_MANAGERS,
        pseudocode: &[
            AS_WITHIN_GROUPS,
            AS_BETWEEN_GROUPS,
            "just before that, each light group gives back what it borrowed, and lends its quietest member to each heavy one",
            "  a light group’s average queue over that period is at least the margin below that of all hosts; a heavy one’s is as far above",
        ],
        ties: TIES,
        parameters: parameters![PERIOD, BIAS, NETWORK_PERIOD, NETWORK_BIAS, MARGIN],
    },
    role: Role::InGroups,
    start: |problem, settings| {
        let inter = Inter::new(problem, settings);
        let averages = Averages::new(problem.hosts.len(), settings);
        Box::new(Joint { inter, averages, margin: settings.float("margin") })
    },
};

#[derive(Serialize, Deserialize)]
struct Joint {
    inter: Inter,
    averages: Averages,
    margin: f64,
}

#[derive(Default)]
struct Regrouping {
    loads: Vec<f64>,
    mean: f64,
    heavy: Vec<usize>,
    light: Vec<usize>,
    /// A group, and its new guest.
    borrowed: Vec<(usize, usize)>,
    returned: Vec<usize>,
}

impl Balancer for Joint {
    fn due(&self) -> f64 {
        self.averages.clock.due().min(self.inter.due())
    }

    fn pass_lull(&mut self, world: &mut World, lull: Lull) {
        self.inter.pass_lull_with(world, lull, Some(&mut self.averages));
    }

    fn tick(&mut self, world: &mut World) {
        if self.inter.due() < self.averages.clock.due() {
            return self.inter.tick(world);
        }
        let averages = self.averages.take(world);
        let loads = group_averages(world, &averages);
        let mean = averages.iter().sum::<f64>() / averages.len() as f64;
        let beyond = |sign: f64| {
            let is_beyond =
                |&group: &usize| loads[group] != mean && sign * (loads[group] - mean) >= self.margin;
            (0..loads.len()).filter(is_beyond).collect()
        };
        let mut made =
            Regrouping { heavy: beyond(1.0), light: beyond(-1.0), loads, mean, ..Regrouping::default() };
        for &light in &made.light {
            made.returned.extend(world.groups[light].drain(world.problem.groups[light].len()..));
            let Some(guest) = least(world.groups[light][1..].iter().copied(), |host| averages[host]) else {
                continue;
            };
            for &heavy in &made.heavy {
                if !world.groups[heavy].contains(&guest) {
                    world.groups[heavy].push(guest);
                    made.borrowed.push((heavy, guest));
                }
            }
        }
        if !made.borrowed.is_empty() || !made.returned.is_empty() {
            self.averages.regrouped_at = world.now;
        }
        world.decided(|told| {
            tell(told, &made, self.margin)
                .asking("Name a group that counts as heavy or light.", &[Mark::Best])
        });
    }
}

fn tell(told: &Telling, made: &Regrouping, margin: f64) -> Story {
    let heading = Heading::defined(
        "Class",
        "A group is heavy if it is at least the margin above the average of all hosts, and light if it is as far below.",
    );
    let table = groups::table(told, &made.loads, heading, |group| {
        let class = if made.heavy.contains(&group) {
            "heavy"
        } else if made.light.contains(&group) {
            "light"
        } else {
            "–"
        };
        cell(class, class != "–", Mark::Best)
    });
    let beyond = |mean: f64, margin: f64| {
        answers((0..made.loads.len()).filter(|&group| (made.loads[group] - mean).abs() >= margin))
    };
    let error = 2.0 * rounding(made.loads.iter().copied().fold(0.0, f64::max));
    let also_right = [beyond(made.mean, margin - error), beyond(made.mean, margin + error)].concat();
    let seemed_right = beyond(made.loads.iter().sum::<f64>() / made.loads.len() as f64, margin);
    let occasion = format!(
        "The average queue of all hosts was {}. A group is heavy or light if its own is at least {} above or below that.",
        number(made.mean),
        number(margin)
    );
    let [mean, margin] = [made.mean, margin].map(|value| plain(number(value)));
    let sentence = match (made.borrowed.first(), made.heavy.first()) {
        (Some(&(group, _)), _) => {
            let guests = made.borrowed.iter().filter(|&&(each, _)| each == group).map(|&(_, guest)| guest);
            say(
                "{} is heavy: its average queue is {} tasks, and that of all hosts is {}. It borrows the quietest member of each light group: {}.",
                [told.group(group), strong(number(made.loads[group])), mean, told.hosts(guests)],
            )
        }
        (None, Some(&group)) => say(
            "{} is heavy: its average queue is {} tasks, and that of all hosts is {}. No light group has another host to lend.",
            [told.group(group), strong(number(made.loads[group])), mean],
        ),
        (None, None) => say(
            "No group is heavy, so none borrows a host. A heavy group’s average queue is at least {} above that of all hosts, which is {} tasks.",
            [margin, mean],
        ),
    };
    let returned = (!made.returned.is_empty()).then(|| {
        say(
            "The light groups give back the hosts that they had borrowed: {}.",
            [told.hosts(made.returned.iter().copied())],
        )
    });
    Story { occasion, also_right, seemed_right, ..Story::new(2, sentence, table) }.with_remark(returned)
}
