//! A study's tables, as rows of text and as LaTeX.

use std::collections::BTreeMap;

use statrs::statistics::Statistics;

use super::report::{Findings, Group};
use super::tally::Tally;
use super::words::chance;
use crate::base::message::counted;
use crate::base::time::significant;
use crate::figure::latex::{self, escaped};

/// What fits a page: rows, and columns beside the first.
const MOST: (usize, usize) = (40, 6);

/// The first row is the header, and the first cell of a row names it.
pub type Rows = Vec<Vec<String>>;

fn or_dash(text: Option<String>) -> String {
    text.unwrap_or_else(|| "–".into())
}

impl Group {
    /// "All (100 trials)".
    pub fn heading(&self) -> String {
        let place =
            if self.label.is_empty() { "All".into() } else { format!("{}: {}", self.sweep, self.label) };
        format!("{place} ({})", counted(self.trials, "trial"))
    }
}

impl Findings {
    pub fn groups(&self) -> impl Iterator<Item = &Group> {
        self.points.iter().chain(&self.overall)
    }

    /// A row for each contender that has figures.
    pub fn summary(&self, group: &Group) -> Rows {
        let percent = |value: f64| significant(value, 3) + "%";
        let header = [
            "Algorithm",
            self.measure.name,
            "Geometric mean",
            "Above bound",
            "Behind best",
            "Mean rank",
            self.beside.name,
            "Seconds",
        ];
        let rows =
            group.results.iter().zip(&self.algorithms).enumerate().filter_map(|(at, (result, label))| {
                let (result, is_apart) = (result.as_ref()?, self.ignoring_arrivals.contains(&at));
                let (mean, margin) = result.value.texts();
                Some(vec![
                    if is_apart {
                        format!("{label} (ignores arrivals, ranked apart)")
                    } else {
                        label.clone()
                    },
                    format!("{mean} {}", margin.unwrap_or_default()),
                    significant(result.geometric_mean, 4),
                    or_dash(result.above_bound.map(percent)),
                    percent(result.degradation),
                    significant(result.mean_rank, 3),
                    significant(result.beside.mean, 3),
                    or_dash(result.seconds.map(|seconds| significant(seconds, 2))),
                ])
            });
        [header.map(String::from).into()].into_iter().chain(rows).collect()
    }

    /// A row for each pair that met, the better one first.
    pub fn pairs(&self, group: &Group) -> Rows {
        let header = ["Pair", "Ratio", "95% interval", "Wins–ties–losses", "Sign p", "Wilcoxon p", "Holm p"];
        let all =
            (0..self.algorithms.len()).flat_map(|a| (a + 1..self.algorithms.len()).map(move |b| (a, b)));
        let rows = all.filter(|&(a, b)| group.duels[a][b].trials() > 0).map(|(a, b)| {
            let (a, b) =
                if group.duels[a][b].ratio.is_some_and(|ratio| ratio > 1.0) { (b, a) } else { (a, b) };
            let duel = &group.duels[a][b];
            vec![
                format!("{} ÷ {}", self.algorithms[a], self.algorithms[b]),
                or_dash(duel.ratio.map(|ratio| format!("{ratio:.3}"))),
                or_dash(duel.ratio_interval.map(|[low, high]| format!("{low:.3} to {high:.3}"))),
                format!("{}–{}–{}", duel.wins, duel.ties, duel.losses),
                chance(duel.sign_p),
                chance(duel.wilcoxon_p),
                chance(duel.holm_p),
            ]
        });
        [header.map(String::from).into()].into_iter().chain(rows).collect()
    }
}

impl Tally {
    /// A row for each file, with every contender's mean over its trials.
    fn by_file(&self, group: &Group) -> Rows {
        let mut files: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (trial, outcomes) in self.trials(group.points.clone()) {
            if let Some(file) = self.plan.file_of(trial).zip(self.plan.file_name(trial)) {
                files.entry(file).or_default().push(outcomes);
            }
        }
        let rows = files.into_iter().map(|((_, name), trials)| {
            let values = |at: usize| trials.iter().map(|all| all[at].taken()).collect::<Option<Vec<_>>>();
            let cell = |at| values(at).map_or("refused".into(), |values| significant(values.mean(), 4));
            [name.into()].into_iter().chain((0..self.labels.len()).map(cell)).collect()
        });
        [["File".into()].into_iter().chain(self.labels.iter().cloned()).collect()]
            .into_iter()
            .chain(rows)
            .collect()
    }

    /// A whole document, whose tables can be copied out one by one. Running times are left out, as no command
    /// repeats them.
    pub fn latex(&self, findings: &Findings, command: &str) -> String {
        let measure = findings.measure.name;
        let mut body = String::new();
        if findings.done < findings.total {
            body +=
                &format!("The study was stopped after {} of {} trials.\n\n", findings.done, findings.total);
        }
        for group in findings.overall.iter().chain(&findings.points) {
            let (place, mut summary) = (group.heading(), findings.summary(group));
            summary.iter_mut().for_each(|row| row.truncate(MOST.1));
            let words: Vec<_> = group.headline.iter().chain(&group.remarks).map(String::as_str).collect();
            body += &tables(&format!("{place}. Means, with 95% intervals. {}", words.join(" ")), &summary);
            body += &tables(
                &format!(
                    "{place}. {measure}: the geometric mean of each pair’s ratios, the exact sign test, and \
                     Wilcoxon’s signed ranks on the log ratios, both two-sided. The last column has Holm’s correction."
                ),
                &findings.pairs(group),
            );
            body += &tables(&format!("{place}. {measure}: the mean for each file."), &self.by_file(group));
        }
        let preamble = "\\documentclass{article}\n\\usepackage[margin=2cm]{geometry}\n\\usepackage{booktabs,float,graphicx}";
        latex::document(&format!("To repeat the study:\n{command}"), preamble, &(body + "\\mbox{}\n"))
    }
}

/// As many as the rows need, and none for a header alone.
fn tables(caption: &str, rows: &Rows) -> String {
    let (header, mut text) = (&rows[0], String::new());
    for first in (1..header.len()).step_by(MOST.1) {
        let columns = first..header.len().min(first + MOST.1);
        let line = |row: &Vec<String>| {
            let cells = row[..1].iter().chain(&row[columns.clone()]).map(|cell| escaped(cell.trim_end()));
            format!("    {} \\\\\n", cells.collect::<Vec<_>>().join(" & "))
        };
        for part in rows[1..].chunks(MOST.0) {
            text += &format!(
                "\\begin{{table}}[H]\n  \\centering\n  \\caption{{{}}}\n  \\medskip\n  \
                 \\resizebox{{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}}{{!}}{{%\n  \
                 \\begin{{tabular}}{{l{}}}\n    \\toprule\n{}    \\midrule\n{}    \\bottomrule\n  \\end{{tabular}}}}\n\\end{{table}}\n\n",
                escaped(caption.trim_end()),
                "r".repeat(columns.len()),
                line(header),
                part.iter().map(line).collect::<String>()
            );
        }
    }
    text
}
