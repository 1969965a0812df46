use crate::lab::algorithm;

/// An algorithm, as [`Problem::algorithms`](crate::Problem::algorithms) lists it.
///
/// ```
/// let problem = schedlab::Problem::from_matrix(&[[140.0, 100.0], [20.0, 100.0]])?;
/// let kpb = problem.algorithms().into_iter().find(|each| each.id() == "kpb").unwrap();
/// assert_eq!(kpb.name(), "KPB");
/// assert_eq!(kpb.parameters()[0].0, "k");
/// # Ok::<(), schedlab::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Algorithm(pub(super) &'static algorithm::Algorithm);

impl Algorithm {
    /// Returns the id that [`Problem::run`](crate::Problem::run) takes. It never changes.
    pub fn id(self) -> &'static str {
        self.0.id
    }

    /// Returns the name by which the literature knows it.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// Says in a sentence what it does.
    pub fn idea(self) -> &'static str {
        self.0.idea
    }

    /// Returns its lines. Two spaces make a level of indentation.
    pub fn pseudocode(self) -> &'static [&'static str] {
        self.0.pseudocode
    }

    /// Lists the name and the default value of each parameter.
    pub fn parameters(self) -> Vec<(&'static str, &'static str)> {
        self.0.parameters.iter().map(|parameter| (parameter.name, parameter.default)).collect()
    }
}
