//! The task-graph algorithms, a file each.

/// Tuned forms.
pub(super) mod quick {
    pub mod clustering;
    pub mod contest;
    mod heft;
    pub mod peft;
}
mod release;

use super::method::Method;
use super::state::Placing;
use crate::base::parameter::{Parameter, Settings};

macro_rules! catalog {
    ($($file:ident,)*) => {
        $(pub mod $file;)*
        /// In menu order.
        pub static ALL: &[&Method] = &[$(&$file::METHOD),*];
    };
}

catalog! {
    heft, cpop, peft, hlfet, etf, dls,
    list,
    p_tsa, min_min, max_min, sufferage,
    butt_uniform, butt_simple, butt_precedence,
    clustering, duplication,
    work_stealing,
}

const LIST: &str = "List scheduling";
const BY_LEVEL: &str = "Level by level";
const BY_RELEASE: &str = "In order of release";
const SAVING: &str = "Saving transfers";
const TOPCUOGLU: &str = "Topcuoglu, Hariri and Wu 2002; the lecture";
const BUTT: &str = "Butt 1993, chapter 5";
const LINEAR: &str = "O(edges × machines)";
const QUADRATIC: &str = "O(edges × machines × width)";
const QUEUED: &str = "O((tasks × log tasks + edges) × machines)";
const EACH_LEVEL: &str = "for each level, from level 1 (a task is one level below its deepest parent)";
const TIES: &str = "Ties go to the first task, then the first machine.";
const TIES_AMONG_READY: &str =
    "A task is ready once its parents are placed. Ties go to the first task, then the first machine.";

const INSERTION: Parameter = Parameter::choice("insertion", "Use idle gaps", "on", &["on", "off"]);
const NO_INSERTION: Parameter = Parameter { default: "off", ..INSERTION };

fn placing(settings: &Settings) -> Placing {
    if settings.choice(INSERTION.name) == "on" { Placing::Inserted } else { Placing::Appended }
}
