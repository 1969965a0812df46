//! How a policy tells of one decision. None of this runs except in a replay.

use super::world::{Task, World};
use crate::base::explanation::{
    Candidate, Candidates, Explanation, Figure, Heading, Mark, Phrase, Sentence, listed, plain, say, strong,
};
use crate::base::message::counted;
use crate::base::ordering::OrderBy;
use crate::base::time::significant;

pub const MOST_ROWS: usize = 16;
/// The rows that show without scrolling.
const IN_VIEW: usize = 5;

/// What a replay notes down.
#[derive(Default)]
pub struct Trace {
    /// The decision to tell of, counted from 1.
    pub watched: Option<usize>,
    /// Each host's waiting tasks just before it, and whether it was busy.
    pub before: Vec<(usize, bool)>,
    pub moves: Vec<Move>,
    pub story: Option<Story>,
}

#[derive(Debug, Clone, Copy)]
pub struct Move {
    pub task: Task,
    pub from: usize,
    pub to: usize,
    pub at: f64,
    pub decision: usize,
}

pub struct Story {
    pub explanation: Explanation,
    pub thresholds: Vec<Threshold>,
    /// Where new arrivals will be sent: from, to, and the share.
    pub routes: Vec<(usize, usize, f64)>,
    pub dispatched_to: Option<usize>,
    pub looks: Vec<Look>,
    /// For a student, with the marks of the table's rows that answer it.
    pub question: (&'static str, &'static [Mark]),
    /// How many of the table's first columns the student is given.
    pub given: usize,
    /// What is happening, and whatever the student needs of the rule that its pseudocode leaves out.
    pub occasion: String,
    /// Further columns for the student, each with a text for every host or group.
    pub further: Vec<(Heading, Vec<String>)>,
    /// Answers that tie, or that the rounded figures cannot tell from the right one.
    pub also_right: Vec<Answer>,
    /// Answers that fitted all that the first edition of homework showed.
    pub seemed_right: Vec<Answer>,
    pub credits: Credits,
}

/// A host or a group, or none of them.
pub type Answer = Option<usize>;

/// Each of these, or "none of them" if there are none.
pub fn answers(named: impl IntoIterator<Item = usize>) -> Vec<Answer> {
    let named: Vec<_> = named.into_iter().map(Some).collect();
    if named.is_empty() { vec![None] } else { named }
}

/// A question on spending shows a donor's credits, and so gives away the earlier questions of its period.
#[derive(Clone, Copy, PartialEq)]
pub enum Credits {
    Unused,
    Granted,
    Spent,
}

/// One host, or the dispatcher, has looked at another.
#[derive(Clone)]
pub struct Look {
    /// It is `None` for the dispatcher.
    pub from: Option<usize>,
    pub to: usize,
    /// This says what was seen there.
    pub label: String,
}

/// The picture draws these parts of a story.
#[derive(Default)]
pub struct Marks {
    pub thresholds: Vec<Threshold>,
    pub routes: Vec<(usize, usize, f64)>,
    pub dispatched_to: Option<usize>,
    pub looks: Vec<Look>,
}

/// A queue length that the policy compares with.
#[derive(Clone)]
pub struct Threshold {
    pub length: f64,
    pub label: String,
    /// The group that it holds for, if not all hosts.
    pub group: Option<usize>,
}

impl Story {
    pub fn new(line: usize, sentence: Sentence, table: Candidates) -> Self {
        Self {
            explanation: Explanation::new(line, sentence, table),
            thresholds: Vec::new(),
            routes: Vec::new(),
            dispatched_to: None,
            looks: Vec::new(),
            question: ("Name a host that sends waiting tasks away.", &[Mark::Winner]),
            given: 1,
            occasion: String::new(),
            further: Vec::new(),
            also_right: Vec::new(),
            seemed_right: Vec::new(),
            credits: Credits::Unused,
        }
    }

    pub fn marks(&self) -> Marks {
        Marks {
            thresholds: self.thresholds.clone(),
            routes: self.routes.clone(),
            dispatched_to: self.dispatched_to,
            looks: self.looks.clone(),
        }
    }

    pub fn asking(self, words: &'static str, marks: &'static [Mark]) -> Self {
        Self { question: (words, marks), ..self }
    }

    pub fn giving(self, given: usize) -> Self {
        Self { given, ..self }
    }

    pub fn with_threshold(mut self, length: f64, label: String) -> Self {
        self.thresholds.push(Threshold { length, label, group: None });
        self
    }

    pub fn with_remark(mut self, remark: Option<Sentence>) -> Self {
        self.explanation.remarks.extend(remark);
        self
    }
}

/// Tasks that went one way in one decision.
#[derive(Clone, Copy)]
pub struct Batch {
    pub from: usize,
    pub to: usize,
    pub count: usize,
}

/// The world just after the decision, with what it was just before.
pub struct Telling<'a> {
    pub world: &'a World,
    before: &'a [(usize, bool)],
    pub batches: Vec<Batch>,
}

pub fn number(value: f64) -> String {
    significant(value, 3).replace('-', "−")
}

/// This reads as "no tasks", "1 task" or "5 tasks".
pub fn tasks(count: usize) -> String {
    if count == 0 { "no tasks".into() } else { counted(count, "task") }
}

/// A cell that is marked if `is_marked`.
pub fn cell(value: impl ToString, is_marked: bool, mark: Mark) -> Figure {
    Figure::new(value.to_string()).marked(if is_marked { mark } else { Mark::Plain })
}

impl<'a> Telling<'a> {
    pub fn new(world: &'a World, trace: &'a Trace) -> Self {
        let own = &trace.moves[trace.moves.partition_point(|each| each.decision < world.decisions)..];
        let batches = own.chunk_by(|a, b| (a.from, a.to) == (b.from, b.to));
        let batches = batches.map(|moves| Batch { from: moves[0].from, to: moves[0].to, count: moves.len() });
        Self { world, before: &trace.before, batches: batches.collect() }
    }

    pub fn name(&self, host: usize) -> &'a str {
        self.world.problem.name(host)
    }

    pub fn host(&self, host: usize) -> Phrase {
        strong(self.name(host))
    }

    pub fn hosts(&self, hosts: impl Iterator<Item = usize>) -> Phrase {
        strong(listed(&hosts.map(|host| self.name(host)).collect::<Vec<_>>()))
    }

    pub fn group(&self, group: usize) -> Phrase {
        strong(self.world.problem.group_name(group))
    }

    /// Before the decision.
    pub fn waiting(&self, host: usize) -> usize {
        self.before[host].0
    }

    /// Before the decision, with the one in service.
    pub fn tasks(&self, host: usize) -> usize {
        self.before[host].0 + usize::from(self.before[host].1)
    }

    /// "4 to H2", or a dash.
    pub fn sent(&self, host: usize) -> Figure {
        let batches = self.batches.iter().filter(|batch| batch.from == host);
        let texts: Vec<_> =
            batches.map(|batch| format!("{} to {}", batch.count, self.name(batch.to))).collect();
        match listed(&texts.iter().map(String::as_str).collect::<Vec<_>>()) {
            none if none.is_empty() => Figure::new("–"),
            text => Figure::new(text).marked(Mark::Winner),
        }
    }

    /// The moves of every host but the first that moved any.
    pub fn other_senders(&self) -> Option<Sentence> {
        self.likewise(self.batches.iter().filter(|batch| batch.from != self.batches[0].from))
    }

    /// Every move but the first.
    pub fn other_moves(&self) -> Option<Sentence> {
        self.likewise(self.batches.iter().skip(1))
    }

    fn likewise<'b>(&self, batches: impl Iterator<Item = &'b Batch>) -> Option<Sentence> {
        let others = batches.map(|batch| {
            format!(
                "{} sends {} to {}",
                self.name(batch.from),
                counted(batch.count, "task"),
                self.name(batch.to)
            )
        });
        let others: Vec<_> = others.collect();
        let others: Vec<_> = others.iter().map(String::as_str).collect();
        (!others.is_empty()).then(|| say("Likewise, {}.", [plain(listed(&others))]))
    }

    /// A row for every host. Where there are too many, those that send or receive come first.
    pub fn table(
        &self,
        caption: &str,
        columns: Vec<Heading>,
        cells: impl Fn(usize) -> Vec<Figure>,
    ) -> Candidates {
        let mut hosts: Vec<usize> = (0..self.before.len()).collect();
        if hosts.len() > IN_VIEW {
            hosts.order_by(|&host| !self.batches.iter().any(|batch| [batch.from, batch.to].contains(&host)));
        }
        self.table_of(&hosts, caption, columns, cells)
    }

    pub fn table_of(
        &self,
        hosts: &[usize],
        caption: &str,
        columns: Vec<Heading>,
        cells: impl Fn(usize) -> Vec<Figure>,
    ) -> Candidates {
        let rows = hosts
            .iter()
            .take(MOST_ROWS)
            .map(|&host| Candidate { heading: Heading::of_task(self.name(host), host), cells: cells(host) });
        let part = if hosts.len() > MOST_ROWS {
            format!(" ({MOST_ROWS} of {} hosts)", hosts.len())
        } else {
            String::new()
        };
        let caption = format!("At time {}, {caption}{part}", significant(self.world.now, 5));
        Candidates { caption, corner: "Host", columns, rows: rows.collect() }
    }
}

pub fn waiting_heading() -> Heading {
    Heading::defined("Waiting", "This counts the tasks in its queue, without the one in service.")
}
