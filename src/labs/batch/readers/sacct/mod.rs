//! What Slurm's `sacct` prints, with `-P` or in columns.

mod lines;
mod values;

use std::collections::BTreeSet;

use lines::Line;
use values::{count, duration, instant};

use crate::base::message::{Error, Result, quoted, refuse};
use crate::base::number::Number;
use crate::text::json::is_json;
use crate::text::log::{Log, Logged, most_at_once};
use crate::text::roles::listed;
use crate::text::split::lines_named;

const ADVICE: &str =
    "Run sacct -P -o JobID,Submit,Start,Elapsed,Timelimit,AllocCPUS,State -a -X -S now-7days";
const ID: &[&str] = &["jobid", "jobidraw"];
const SIZE: &[&str] = &["alloccpus", "ncpus", "reqcpus"];
const ELAPSED: &[&str] = &["elapsed", "elapsedraw"];
const LIMIT: &[&str] = &["timelimit", "timelimitraw"];
/// A user chooses what these hold.
const FREE_TEXT: &[&str] =
    &["jobname", "comment", "admincomment", "constraints", "workdir", "submitline", "wckey"];
/// A job has these, and its steps leave them empty.
const ONLY_OF_JOBS: &[&str] = &["timelimit", "timelimitraw", "partition", "user"];

/// Whether the heading is that name, or is that name cut short: `AllocC+`.
fn is_called(heading: &str, name: &str) -> bool {
    let heading = heading.to_lowercase();
    heading == name
        || heading.strip_suffix('+').is_some_and(|start| start.len() > 2 && name.starts_with(start))
}

fn first_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty())
}

/// A prompt or a title may stand above it.
fn header(text: &str) -> Option<usize> {
    let is_header = |line: &str| {
        let words: Vec<_> =
            line.split(|c: char| !c.is_alphanumeric() && !"+_".contains(c)).take(400).collect();
        let has = |names: &[&str]| words.iter().any(|word| names.iter().any(|name| is_called(word, name)));
        // A table that a person made may well have a JobID and a count of CPUs.
        let is_raw = !line.contains([',', ';', '\t']);
        let is_own = is_raw && (has(SIZE) || has(LIMIT) || has(&["state", "maxrss"]));
        let has_span = has(&["submit"]) && has(&["start"]) && has(&["end"]);
        let is_account =
            has(ELAPSED) || has(&["exitcode", "alloccpus"]) || (has_span && (is_own || has(SIZE)));
        let lacks_times = is_own && words.contains(&"JobID") && words.contains(&"JobName");
        // What a spreadsheet saved is any table of jobs, unless it has sacct's own headings.
        let has_own_headings = is_raw || has(&["alloccpus"]) || (has(&["submit"]) && has(SIZE));
        (is_account || lacks_times)
            && has_own_headings
            && !has(&["sacct"])
            && (has(ID) || (has(&["submit"]) && has(SIZE)))
    };
    first_lines(text).take(5).find(|(_, line)| is_header(line)).map(|(at, _)| at)
}

/// As `sacct -n` prints it: a job's id, and then a date with a duration, or a state.
fn is_headless(text: &str) -> bool {
    let first = first_lines(text).next().map_or("", |(_, line)| line.trim());
    let fields: Vec<_> = first.split(['|', ' ']).take(400).collect();
    let has_date =
        fields.iter().any(|field| field.contains('T') && instant(field).is_ok_and(|at| at.is_some()));
    let has_state =
        ["COMPLETED", "FAILED", "TIMEOUT", "RUNNING", "CANCELLED"].iter().any(|state| fields.contains(state));
    first.starts_with(|c: char| c.is_ascii_digit()) && (has_date || has_state) && fields.len() > 2
}

pub fn fits(text: &str) -> bool {
    (header(text).is_some() || is_headless(text)) && !is_json(text)
}

/// Where each field is.
struct Columns {
    width: usize,
    id: Option<usize>,
    name: Option<usize>,
    submit: usize,
    size: usize,
    start: Option<usize>,
    end: Option<usize>,
    elapsed: Option<usize>,
    limit: Option<usize>,
    state: Option<usize>,
    only_of_jobs: Option<usize>,
    free_text: Vec<usize>,
}

/// A job as one line tells of it. Its times are in seconds.
#[derive(PartialEq)]
struct Record {
    id: Option<String>,
    processors: u64,
    submit: Option<i64>,
    start: Option<i64>,
    time: Option<i64>,
    limit: Option<i64>,
    is_running: bool,
    is_time_cut: bool,
}

impl Columns {
    fn new(header: &[String]) -> Result<Self> {
        // Whoever tidied the log may have made "Job Id" of "JobID".
        let header: Vec<_> = header.iter().map(|heading| heading.replace([' ', '_'], "")).collect();
        let find = |names: &[&str]| {
            names.iter().find_map(|name| header.iter().position(|each| is_called(each, name)))
        };
        let lacks = |name: &str| Error::new(format!("This output of sacct has no column {name}. {ADVICE}"));
        let columns = Self {
            width: header.len(),
            id: find(ID),
            name: find(&["jobname"]),
            submit: find(&["submit"]).ok_or_else(|| lacks("Submit"))?,
            size: find(SIZE).ok_or_else(|| lacks("AllocCPUS"))?,
            start: find(&["start"]),
            end: find(&["end"]),
            elapsed: find(ELAPSED),
            limit: find(LIMIT),
            state: find(&["state"]),
            only_of_jobs: find(ONLY_OF_JOBS),
            free_text: FREE_TEXT.iter().filter_map(|name| find(&[name])).collect(),
        };
        columns.elapsed.or(columns.start.and(columns.end)).ok_or_else(|| lacks("Elapsed"))?;
        Ok(columns)
    }

    fn is_read(&self, at: usize) -> bool {
        let optional = [self.id, self.start, self.end, self.elapsed, self.limit, self.state];
        [self.submit, self.size].contains(&at) || optional.contains(&Some(at))
    }

    /// `job` is the id of the job above. `has_steps` says that the log lists some.
    fn is_step(&self, line: &Line, job: &str, has_steps: bool) -> Result<bool> {
        let field = |at: Option<usize>| Some(line.fields.get(at?)?.as_str());
        let id = field(self.id).unwrap_or("");
        let Some(cut_id) = id.strip_suffix('+').filter(|_| !id.contains(['.', '['])) else {
            return Ok(id.contains('.') || (self.id.is_none() && field(self.name).is_some_and(is_step_name)));
        };
        match (field(self.only_of_jobs), field(self.name)) {
            (Some(of_job), _) => Ok(of_job.is_empty()),
            (_, Some(name)) if is_step_name(name) || cut_id == job => Ok(true),
            (_, Some(_)) if !has_steps => Ok(false),
            _ => refuse!(
                "Line {}: the id {} is cut short, so a job cannot be told from its steps. {ADVICE}",
                line.number,
                quoted(id)
            ),
        }
    }

    fn record(&self, fields: &[String], line: usize) -> Result<Record> {
        let placed = |at: usize| move |error: Error| error.at(format!("Line {line}, column {}", at + 1));
        let date = |at: Option<usize>| at.map_or(Ok(None), |at| instant(&fields[at]).map_err(placed(at)));
        let span = |at: usize, unit| duration(&fields[at], unit).map_err(placed(at));
        let submit = date(Some(self.submit))?;
        let start = date(self.start)?;
        let end = date(self.end)?;
        // Or a word, such as UNLIMITED.
        let limit = self.limit.filter(|&at| fields[at].starts_with(|c: char| c.is_ascii_digit()));
        let is_under_way =
            |at: usize| ["RUN", "SUSP", "RESIZ"].iter().any(|state| fields[at].starts_with(state));
        let time =
            self.elapsed.map_or(Ok(end.zip(start).map(|(end, start)| end - start)), |at| span(at, 1))?;
        let has_begun = start.is_some() || time.is_some_and(|time| time > 0);
        Ok(Record {
            id: self.id.map(|at| fields[at].clone()),
            processors: count(&fields[self.size]).map_err(placed(self.size))?,
            submit,
            start,
            time,
            limit: limit.map_or(Ok(None), |at| span(at, 60))?.filter(|&seconds| seconds > 0),
            is_running: self.state.is_some_and(is_under_way)
                || (self.end.is_some() && end.is_none() && has_begun),
            is_time_cut: self.elapsed.is_some_and(|at| fields[at].ends_with('+')),
        })
    }

    /// Fields beyond the header's belong to a name that holds the separator. `None` if the line cannot be mended.
    fn mended_record(&self, line: &Line) -> Result<Option<Record>> {
        let Some(surplus) = line.fields.len().checked_sub(self.width) else { return Ok(None) };
        if surplus == 0 {
            return self.record(&line.fields, line.number).map(Some);
        }
        let joined_at = |&at: &usize| {
            self.record(&[&line.fields[..=at], &line.fields[at + surplus + 1..]].concat(), line.number).ok()
        };
        let mut readings: Vec<_> = self.free_text.iter().filter_map(joined_at).collect();
        readings.dedup();
        Ok(readings.pop().filter(|_| readings.is_empty()))
    }
}

fn is_step_name(name: &str) -> bool {
    ["batch", "extern"].contains(&name)
}

/// The lines after the header, by what became of them.
#[derive(Default)]
struct Sorted {
    records: Vec<Record>,
    steps: usize,
    /// Headers and jobs, where several runs of sacct were put in one file.
    repeats: usize,
    damaged: Vec<usize>,
}

fn sort(header: &Line, body: &[Line], columns: &Columns) -> Result<Sorted> {
    let has_steps = body.iter().any(|line| line.fields.iter().any(|field| is_step_name(field)));
    let mut sorted = Sorted::default();
    let mut seen = BTreeSet::from([&header.fields]);
    for line in body {
        let job = sorted.records.last().and_then(|record| record.id.as_deref()).unwrap_or("");
        let has_whole_id = columns.id.and_then(|at| line.fields.get(at)).is_some_and(|id| !id.ends_with('+'));
        if columns.is_step(line, job, has_steps)? {
            sorted.steps += 1;
        } else if line.fields == header.fields || (has_whole_id && !seen.insert(&line.fields)) {
            sorted.repeats += 1;
        } else if let Some(record) = columns.mended_record(line)? {
            sorted.records.push(record);
        } else {
            sorted.damaged.push(line.number);
        }
    }
    if sorted.damaged.len() > sorted.records.len() {
        refuse!(
            "Line {}: its fields do not match the {} of the header. {ADVICE}",
            sorted.damaged[0],
            columns.width
        );
    }
    Ok(sorted)
}

pub fn read(text: &str) -> Result<Log> {
    if header(text).is_none() && is_headless(text) {
        refuse!(
            "This looks like the output of sacct without its header, which says what the columns are. {ADVICE}"
        );
    }
    let lines = lines::read(text, header(text).unwrap_or(0))?;
    let Some((header, body)) = lines.split_first() else { refuse!("The file is empty.") };
    let columns = Columns::new(&header.fields)?;
    let Sorted { records, steps, repeats, damaged } = sort(header, body, &columns)?;
    let span = |record: &Record| Some((record.start? as f64, record.time? as f64, record.processors));
    let at_once = most_at_once(records.iter().filter_map(span));
    let (running, ended): (Vec<_>, Vec<_>) = records.into_iter().partition(|record| record.is_running);
    let has_run = |record: &&Record| record.time.is_some_and(|time| time > 0) && record.processors > 0;
    let first = ended.iter().filter(has_run).filter_map(|record| record.submit).min().unwrap_or(0);
    let job = |(record, number): (&Record, usize)| Logged {
        name: format!("J{}", record.id.clone().unwrap_or_else(|| number.to_string())),
        processors: record.processors,
        time: Number::whole(record.time.unwrap_or(0)),
        estimate: record.limit.map(Number::whole),
        release: Number::whole(record.submit.map_or(-1, |submit| submit - first)),
    };
    let mut log = Log::new(ended.iter().zip(1..).map(job).collect()).without_unknown()?;
    log.at_once = at_once;
    let cut = ended.iter().filter(|record| record.is_time_cut).count();
    log.remark(running.len(), "Skipped", "job", " still running, whose true time is not known yet.");
    log.remark(cut, "Rounded down", "time", " that the column cuts short. sacct -P prints all.");
    log.remark(steps, "Skipped", "line", " for steps of jobs, such as 123.batch.");
    log.remark(repeats, "Skipped", "line", " that the file has twice.");
    let cause = format!(" whose fields do not match the header’s: {}.", lines_named(&damaged));
    log.remark(damaged.len(), "Skipped", "line", &cause);
    tell_of_the_header(text, header, &columns, &mut log);
    Ok(log)
}

fn tell_of_the_header(text: &str, header: &Line, columns: &Columns, log: &mut Log) {
    let above: Vec<_> =
        first_lines(text).map(|(at, _)| at + 1).take_while(|&line| line < header.number).collect();
    if !above.is_empty() {
        log.say(format!("Skipped the text above the header, in {}.", lines_named(&above)));
    }
    let unread =
        header.fields.iter().enumerate().filter(|&(at, name)| !columns.is_read(at) && !name.is_empty());
    let unread: Vec<_> = unread.map(|(_, name)| quoted(name)).collect();
    if !unread.is_empty() {
        log.say(format!("Left out what the log says under {}.", listed(unread.into_iter(), "and")));
    }
    if columns.start.is_none() {
        log.say(format!("Without start times, the log does not show how large the machine is. {ADVICE}"));
    }
}
