//! A study's tables, as rows of text and as LaTeX.

use std::collections::BTreeMap;

use statrs::statistics::Statistics;

use super::duel::Observed;
use super::report::{Findings, Group};
use super::tally::Tally;
use super::verdict::Claim;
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

/// The decimals that give the least of them four digits.
fn places(values: impl Iterator<Item = f64>) -> usize {
    let least = values.filter(|&value| value > 0.0).reduce(f64::min).unwrap_or(1.0);
    (3.0 - least.log10().floor()).clamp(0.0, 9.0) as usize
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
                let result = result.as_ref()?;
                let is_apart = self.ignoring_arrivals.contains(&at);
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

    /// With as many decimals all down a column.
    fn for_paper(&self, group: &Group) -> Rows {
        let takers = || group.results.iter().flatten();
        let places = places(takers().map(|own| own.geometric_mean));
        let mut rows = self.summary(group);
        rows[0].truncate(MOST.1);
        for (row, own) in rows[1..].iter_mut().zip(takers()) {
            let margin = own.value.half_width.map(|half| format!(" ± {half:.places$}")).unwrap_or_default();
            let cells = [
                format!("{:.places$}{margin}", own.value.mean),
                format!("{:.places$}", own.geometric_mean),
                or_dash(own.above_bound.map(|above| format!("{above:.2}%"))),
                format!("{:.2}%", own.degradation),
                format!("{:.2}", own.mean_rank),
            ];
            row.splice(1.., cells);
        }
        rows
    }

    /// A row for each contender, and a column for each value of a sweep.
    fn swept(&self, points: &[Group]) -> Rows {
        let header = ["Algorithm".into()].into_iter().chain(points.iter().map(|point| point.label.clone()));
        let rows = self.algorithms.iter().enumerate().map(|(at, name)| {
            let cell = |point: &Group| {
                or_dash(point.results[at].as_ref().map(|own| format!("{:.2}", own.degradation)))
            };
            [name.clone()].into_iter().chain(points.iter().map(cell)).collect()
        });
        [header.collect()].into_iter().chain(rows).collect()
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
            let Observed { count, wins, ties, .. } = duel.observed;
            vec![
                format!("{} ÷ {}", self.algorithms[a], self.algorithms[b]),
                or_dash(duel.ratio.map(|ratio| format!("{ratio:.3}"))),
                or_dash(duel.ratio_interval.map(|[low, high]| format!("{low:.3} to {high:.3}"))),
                format!("{wins}–{ties}–{}", count - wins - ties),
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
            let means: Vec<_> = (0..self.labels.len()).map(|at| values(at).map(Statistics::mean)).collect();
            let places = places(means.iter().flatten().copied());
            let cell = |mean: Option<f64>| mean.map_or("refused".into(), |mean| format!("{mean:.places$}"));
            [name.into()].into_iter().chain(means.into_iter().map(cell)).collect()
        });
        [["File".into()].into_iter().chain(self.labels.iter().cloned()).collect()]
            .into_iter()
            .chain(rows)
            .collect()
    }

    /// The command, with the words that lead to it.
    pub fn repeating(&self, command: &str) -> String {
        let place =
            if self.plan.file_name(0).is_some() { ", where the files are found by these names" } else { "" };
        format!("To repeat the study{place}:\n{command}")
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
        body += &claims(findings);
        for points in findings.points.chunk_by(|a, b| a.sweep == b.sweep) {
            let setting = self.setting(points[0].points.start..points[points.len() - 1].points.end);
            let caption = format!("{measure}: the mean distance behind the best, in percent. {setting}");
            body += &tables(&caption, &findings.swept(points));
        }
        for group in findings.overall.iter().chain(&findings.points) {
            let place = self.setting(group.points.clone());
            let summary = findings.for_paper(group);
            let words: Vec<_> = group
                .headline
                .iter()
                .chain(&group.warning)
                .chain(&group.remarks)
                .map(String::as_str)
                .collect();
            body += &tables(&format!("{place} Means, with 95% intervals. {}", words.join(" ")), &summary);
            body += &tables(
                &format!(
                    "{place} {measure}: the geometric mean of each pair’s ratios, the exact sign test, and \
                     Wilcoxon’s signed ranks on the log ratios, both two-sided. The last column has Holm’s correction."
                ),
                &findings.pairs(group),
            );
            body += &tables(&format!("{place} {measure}: the mean for each file."), &self.by_file(group));
        }
        let preamble = "\\documentclass{article}\n\\usepackage[margin=2cm]{geometry}\n\\usepackage{booktabs,float,graphicx,longtable}";
        latex::document(&self.repeating(command), preamble, &(body + "\\mbox{}\n"))
    }
}

/// A paper's claims, each with what we found and the verdict. It may run over a page's end.
fn claims(findings: &Findings) -> String {
    if findings.claims.is_empty() {
        return String::new();
    }
    let row = |claim: &Claim| {
        let finding = claim.at_full_size.clone().unwrap_or_else(|| claim.finding());
        let proviso = claim.proviso.map(|words| format!(", {words}")).unwrap_or_default();
        let cells = [claim.published.clone(), finding.with_reason(), format!("{}{proviso}", finding.verdict)];
        format!(
            "  {} \\tabularnewline \\addlinespace\n",
            cells.map(|cell| format!("\\raggedright {}", escaped(&cell))).join(" & ")
        )
    };
    let scope = findings.kept_scope.as_deref().unwrap_or_default();
    format!(
        "\\begin{{longtable}}{{p{{0.35\\linewidth}}p{{0.38\\linewidth}}p{{0.17\\linewidth}}}}\n  \\caption{{{}}} \\\\\n  \
         \\toprule\n  Published & Ours & Verdict \\\\\n  \\midrule\n{}  \\bottomrule\n\\end{{longtable}}\n\n",
        escaped(format!("The published claims, judged by our 95% intervals. {scope}").trim_end()),
        findings.claims.iter().map(row).collect::<String>()
    )
}

/// As many as the rows need, and none for a header alone.
fn tables(caption: &str, rows: &Rows) -> String {
    let header = &rows[0];
    let mut text = String::new();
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
