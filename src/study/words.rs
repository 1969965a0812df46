//! A study's figures, in sentences.

use super::duel::{Duel, Trials, without_repeats};
use super::plan::{Origin, Outcome};
use super::report::Group;
use super::significance::LEVEL;
use super::tally::Tally;
use crate::base::message::counted;
use crate::base::ordering::OrderBy;
use crate::base::time::significant;

/// "0.031", or "< 0.001".
pub fn chance(p: f64) -> String {
    if p < 0.001 { "< 0.001".into() } else { significant(p, 2) }
}

pub fn stated_chance(p: f64) -> String {
    format!("p {}{}", if p < 0.001 { "" } else { "= " }, chance(p))
}

/// "3.1% shorter", and " (2.4 to 3.8)".
fn saving(duel: &Duel) -> Option<(String, String)> {
    let ratio = duel.ratio?;
    let (word, sign) = if ratio <= 1.0 { ("shorter", -100.0) } else { ("longer", 100.0) };
    let places = if (ratio - 1.0).abs() < 0.002 { 2 } else { 1 };
    let percent = |ratio: f64| format!("{:.places$}", sign * (ratio - 1.0) + 0.0).replace('-', "−");
    let range = duel.ratio_interval.map(|[low, high]| {
        let [from, to] = if sign < 0.0 { [high, low] } else { [low, high] };
        format!(" ({} to {})", percent(from), percent(to))
    });
    Some((format!("{}% {word}", percent(ratio)), range.unwrap_or_default()))
}

impl Group {
    /// The best contender that has a rival, and the best of its rivals.
    pub fn leaders(&self) -> Option<[usize; 2]> {
        let mut order: Vec<usize> = (0..self.results.len()).collect();
        let standing = |at: usize| self.results[at].as_ref().map(|own| [own.geometric_mean, own.value.mean]);
        for key in [1, 0] {
            order.order_by(|&at| standing(at).map_or(f64::MAX, |figures| figures[key]));
        }
        let pairs = order.iter().flat_map(|&best| order.iter().map(move |&next| [best, next]));
        pairs.into_iter().find(|&[best, next]| best != next && self.duels[best][next].trials() > 0)
    }
}

impl Tally {
    /// How the first did against the second.
    pub fn sentence(&self, group: &Group, [own, other]: [usize; 2]) -> String {
        let (duel, [name, rival]) = (&group.duels[own][other], [own, other].map(|at| &self.labels[at]));
        let (measure, trials) = (self.plan.lab.measures[0].name.to_lowercase(), duel.trials());
        let ties =
            if duel.ties > 0 { format!(", with {}", counted(duel.ties, "tie")) } else { String::new() };
        let wins = format!("wins {} of {trials}{ties}", duel.wins);
        let is_sure = duel.is_surely_lower || group.duels[other][own].is_surely_lower;
        let these = if trials == 1 { "One trial".into() } else { format!("These {trials} trials") };
        match saving(duel) {
            _ if trials == 0 => format!("{name} and {rival} took no problem under the same rules."),
            _ if duel.ties == trials => format!("{name} and {rival} tie in every trial."),
            Some((saving, range)) if is_sure => {
                format!("{name}’s {measure} is {saving} than {rival}’s{range}, and it {wins}.")
            }
            Some((saving, range)) => {
                format!(
                    "{these} cannot tell {name} from {rival}: {name}’s {measure} is {saving}{range}, and it {wins}."
                )
            }
            None => format!("Against {rival}, {name} {wins}."),
        }
    }

    /// What a reader must know to weigh the figures. `shared` trials are those that the table is of.
    pub fn remarks(&self, group: &Group, trials: &Trials, shared: usize) -> Vec<String> {
        let mut remarks = Vec::new();
        if let Some(test) = group.friedman {
            remarks.push(format!(
                "Friedman’s test finds {} difference among the {} ({}).",
                if test.p < LEVEL { "a" } else { "no sure" },
                test.degrees + 1,
                stated_chance(test.p)
            ));
        }
        for (entrant, label) in self.labels.iter().enumerate() {
            let first = trials.iter().find_map(|(trial, all)| Some((*trial, all[entrant].refusal.as_ref()?)));
            remarks.extend(first.map(|(trial, why)| {
                let (count, name) = (group.refused[entrant], self.plan.name_of(trial));
                format!(
                    "{label} refused {count} of {}, first {name}: {why}",
                    counted(trials.len(), "problem")
                )
            }));
        }
        if shared < trials.len() {
            remarks.push(format!(
                "The means and ranks are of the {} that all took, and each pair’s figures of those that both took.",
                counted(shared, "problem")
            ));
        }
        if let Origin::Documents(all) = &self.plan.points[0].origin
            && all.len() > self.plan.rounds
        {
            remarks.push(format!(
                "Only {} of the {} files are run: ask for more trials.",
                self.plan.rounds,
                all.len()
            ));
        }
        let files = self.plan.files_among(trials.iter().map(|(trial, _)| *trial));
        if (1..trials.len()).contains(&files) && self.labels.len() > 1 {
            let values = |&(trial, all): &(usize, &[Outcome])| {
                (trial, all.iter().map(|each| each.value).collect::<Vec<_>>())
            };
            let new = without_repeats(&self.plan, &trials.iter().map(values).collect::<Vec<_>>()).len();
            remarks.push(format!(
                "The trials come from {}, so the tests speak of no others.{}",
                counted(files, "given problem"),
                if new < trials.len() { " Exact repeats count once in them." } else { "" }
            ));
        }
        remarks
    }
}
