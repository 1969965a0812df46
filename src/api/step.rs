use crate::base::explanation::Explanation;

/// Why an algorithm made one step, in the words that the page shows.
///
/// ```
/// let problem = schedlab::Problem::from_matrix(&[[140.0, 100.0], [20.0, 100.0], [60.0, 70.0]])?;
/// let first = problem.run("min-min", &[])?.steps().next().unwrap();
/// assert!(first.text().contains("T2"));
/// // There is a header, and a row for each waiting task.
/// assert_eq!(first.candidates().len(), 4);
/// # Ok::<(), schedlab::Error>(())
/// ```
#[derive(Debug)]
pub struct Step(pub(super) Explanation);

impl Step {
    /// Says what was decided and why. The wording may improve from release to release.
    pub fn text(&self) -> String {
        self.0.sentence.to_string()
    }

    /// Says how ties were settled, and what else is worth knowing.
    pub fn remarks(&self) -> Vec<String> {
        self.0.ties.iter().chain(&self.0.remarks).map(ToString::to_string).collect()
    }

    /// Returns the table of what the algorithm weighed, with its sums. The first row is the header.
    pub fn candidates(&self) -> Vec<Vec<String>> {
        self.0.table.spelled_out()
    }
}
