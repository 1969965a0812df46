//! A study from its name and settings: a paper's, or the user's own.

use super::papers;
use super::plan::{Origin, Plan, Point};
use crate::base::decimal;
use crate::base::message::{Result, quoted, refuse};
use crate::base::parameter::{Parameter, ParameterValues, Settings};
use crate::lab::Document;
use crate::lab::entrant::{Choice, Entrant};
use crate::lab::metric::Quantity;

pub const CUSTOM: &str = "custom";
const MOST_VALUES: usize = 50;
/// Of each file, where its problem is drawn anew and the trials are not given.
pub const DRAWS: usize = 10;
const TRIALS: Parameter = Parameter::whole("trials", "Trials", "100", 1, 4_000_000);

/// All that fixes a study's results.
#[derive(Default)]
pub struct StudyDefinition {
    pub name: String,
    pub given: ParameterValues,
    pub seed: u64,
    /// Each with its name, if it came from a file.
    pub files: Vec<(String, Document)>,
    /// Contenders beside those that its settings name.
    pub rules: Vec<Choice>,
    /// Other programs' names and schedules.
    pub outside: Vec<(String, Vec<u8>)>,
}

impl StudyDefinition {
    pub fn plan(&self) -> Result<Plan> {
        let mut plan = if self.name.eq_ignore_ascii_case(CUSTOM) { self.custom()? } else { self.paper()? };
        self.outside.iter().try_for_each(|(name, file)| plan.admit(name, file))?;
        Ok(plan)
    }

    fn paper(&self) -> Result<Plan> {
        let paper = papers::find(&self.name)?;
        if !self.files.is_empty() {
            refuse!("A paper’s study has its own problems. For files, run the study “{CUSTOM}”.");
        }
        if !self.rules.is_empty() {
            refuse!("A paper’s study has its own algorithms. For a rule, run the study “{CUSTOM}”.");
        }
        let plan = (paper.plan)(&Settings::new(paper.id, paper.parameters, &self.given)?, self.seed)?;
        Ok(Plan { paper: Some(paper), ..plan })
    }

    fn custom(&self) -> Result<Plan> {
        let mut given = self.given.clone();
        let [generator, algorithms, trials, sweep, values] =
            ["generator", "algorithms", "trials", "sweep", "values"].map(|name| given.remove(name));
        let measure = given.remove(Quantity::SETTING);
        let origin = match (generator, &self.files[..]) {
            (Some(id), []) => Origin::generator(&id)?,
            (None, [first, rest @ ..]) if rest.iter().all(|other| other.1.lab() == first.1.lab()) => {
                Origin::Documents(self.files.clone().into())
            }
            (None, [_, ..]) => refuse!("The files belong to different labs."),
            _ => refuse!("Choose either a generator, as in --set generator=braun, or some files."),
        };
        // A file gives the same schedule every time, but a simulation does not.
        let is_fixed = !self.files.is_empty() && !origin.lab().is_simulation;
        let is_set = |name: &str| given.contains_key(name) || sweep.as_deref() == Some(name);
        let is_drawn =
            origin.lab().variations.iter().any(|each| each.is_drawn && is_set(each.parameter.name));
        let trials = trials
            .filter(|trials| !trials.trim().is_empty())
            .or(is_fixed.then(|| (self.files.len() * if is_drawn { DRAWS } else { 1 }).to_string()))
            .map(|trials| (TRIALS.name.into(), trials));
        let rounds = Settings::new("The study", &[TRIALS], &trials.into_iter().collect())?.whole(TRIALS.name);
        let quick = origin.lab().general_algorithms();
        let algorithms =
            algorithms.unwrap_or_else(|| quick.map(|about| about.id).collect::<Vec<_>>().join(","));
        let point = Point { sweep: String::new(), label: String::new(), origin, given };
        let values = swept_values(values.as_deref().unwrap_or_default())?;
        let points = match (sweep.filter(|name| !name.is_empty()), values.len()) {
            (None, 0) => vec![point],
            (None, _) => refuse!("There are values, but no parameter to sweep."),
            (Some(name), 1..=MOST_VALUES) => point.swept(&name, &name, &values),
            (Some(name), _) => refuse!("Give from 1 to {MOST_VALUES} values for {name}, such as 2, 4, 8."),
        };
        let contenders = format!("{algorithms},{}", Entrant::written(&self.rules));
        let plan = Plan::new(points, &contenders, rounds, self.seed)?;
        match measure {
            Some(key) => plan.measuring(&key),
            None => Ok(plan),
        }
    }
}

/// As a POSIX shell takes it.
pub fn command_line(arguments: Vec<String>) -> String {
    let is_plain =
        |word: &str| !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_=,:./-".contains(c));
    let quoted =
        |word: String| if is_plain(&word) { word } else { format!("'{}'", word.replace('\'', "'\\''")) };
    arguments.into_iter().map(quoted).fold("schedlab".into(), |line, word| line + " " + &word)
}

/// A sweep has several values, so commas part them if nothing else does.
fn swept_values(text: &str) -> Result<Vec<&str>> {
    let values = match decimal::items(text)[..] {
        [only] => only.split(',').filter(|value| !value.is_empty()).collect(),
        ref several => several.to_vec(),
    };
    let is_torn = |(at, value): (usize, &&str)| {
        (value.starts_with('0') && value.len() == 3 && !value.contains(['.', ',', '/']))
            || values[..at].contains(value)
    };
    if values.iter().enumerate().any(is_torn) {
        refuse!(
            "The values {} cannot be told apart. Part them with semicolons, as in 0,5; 1,5; 1000.",
            quoted(text)
        );
    }
    Ok(values)
}

impl Point {
    pub fn new(sweep: &str, label: &str, origin: &Origin, given: &[(&str, &str)]) -> Self {
        let given = given.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        Self { sweep: sweep.into(), label: label.into(), origin: origin.clone(), given }
    }

    /// A point like this one for each value of a parameter.
    pub fn swept(&self, sweep: &str, name: &str, values: &[&str]) -> Vec<Self> {
        let with = |&value: &&str| {
            let given = self.given.clone().into_iter().chain([(name.into(), value.into())]).collect();
            Self { sweep: sweep.into(), label: value.into(), origin: self.origin.clone(), given }
        };
        values.iter().map(with).collect()
    }
}
