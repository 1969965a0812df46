use super::{Algorithm, Run, clock};
use crate::base::message::{Error, refuse};
use crate::base::parameter::ParameterValues;
use crate::lab::{self, Placement};
use crate::labs;
use crate::machines::rules::{self, program::Program};
use crate::open::problem_file::write_json;
use crate::open::{open, slots_writer};
use crate::text::options::Options;
use crate::text::{Reading, slots};

/// A scheduling problem that has passed its checks.
///
/// ```
/// // Each row is a task, with its run time on each of two machines.
/// let problem = schedlab::Problem::from_matrix(&[[140.0, 100.0], [20.0, 100.0], [60.0, 70.0]])?;
/// assert_eq!(problem.run("min-min", &[])?.makespan(), 160.0);
/// assert_eq!(problem.run("max-min", &[])?.makespan(), 100.0);
/// # Ok::<(), schedlab::Error>(())
/// ```
pub struct Problem {
    inner: lab::Problem,
    notices: Vec<String>,
}

fn given(parameters: &[(&str, &str)]) -> ParameterValues {
    parameters.iter().map(|&(name, value)| (name.into(), value.into())).collect()
}

impl Problem {
    pub(super) fn from(inner: lab::Problem) -> Self {
        Self { notices: inner.checked.facts().notice.map(String::from).into_iter().collect(), inner }
    }

    /// Reads a file in any format that the page opens.
    pub fn read(file: &[u8]) -> Result<Self, Error> {
        let mut reading = Reading::default();
        let inner = open(file, &Options::default(), &mut reading)?;
        Ok(Self { inner, notices: reading.notices.into_iter().map(|notice| notice.text).collect() })
    }

    /// Draws a random problem, as `schedlab generate` does.
    pub fn generate(generator: &str, parameters: &[(&str, &str)], seed: u64) -> Result<Self, Error> {
        let document = labs::generate(generator, &given(parameters), seed)?;
        Ok(Self { inner: lab::Problem::new(document)?, notices: Vec::new() })
    }

    /// Says what was guessed, skipped or rounded while reading.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// Writes its problem file, which the page and the command open.
    pub fn to_json(&self) -> String {
        write_json(&self.inner.document)
    }

    /// Lists the algorithms of its lab. One may still refuse it, as EDD refuses tasks without due dates.
    pub fn algorithms(&self) -> Vec<Algorithm> {
        (self.inner.lab().algorithms)().into_iter().map(Algorithm).collect()
    }

    /// Runs the algorithm with this id. Each parameter is a name and a value, such as `("k", "50")`.
    ///
    /// On `wasm32-unknown-unknown`, which has no clock, a search counts its work in place of its seconds.
    pub fn run(&self, algorithm: &str, parameters: &[(&str, &str)]) -> Result<Run, Error> {
        let mut seconds = clock::started();
        self.inner.run(algorithm, &given(parameters), &mut |_| seconds()).map(Run)
    }

    /// Runs a heuristic that is written in the rule language. A mistake in it is refused with its line.
    pub fn run_rule(&self, text: &str) -> Result<Run, Error> {
        if self.inner.lab().typed.is_none() {
            refuse!("A typed rule schedules only independent tasks and task graphs.");
        }
        Program::new(text).map_err(|mistake| mistake.error(text))?;
        self.run(rules::ABOUT.id, &[(rules::TEXT.name, text)])
    }

    /// Judges a schedule that was made elsewhere, with a checker that shares no code with the algorithms.
    ///
    /// A valid one becomes a run, with its metrics, its bound and its picture. The error says which rule another breaks.
    pub fn check(&self, placements: &[Placement]) -> Result<Run, Error> {
        if let Some(wrong) = placements.iter().find(|each| !(each.start.is_finite() && each.end.is_finite()))
        {
            refuse!("{} runs from {} to {}, which are not both times.", wrong.task, wrong.start, wrong.end);
        }
        let file = serde_json::json!(slots_writer::json_slots(placements.to_vec())).to_string();
        self.inner.judge(&slots::read(file.as_bytes())?).map(Run)
    }
}
