//! The hypercube algorithms, a file each.

/// Tuned forms.
mod quick {
    pub mod ffdh;
    pub mod ldf;
    pub mod minimum_finish;
}

use super::method::Method;
use crate::lab::algorithm::{Abilities, Sweep};
use crate::lab::bound::Model;

macro_rules! catalog {
    ($($file:ident,)*) => {
        $(pub mod $file;)*
        /// In menu order.
        pub static ALL: &[&Method] = &[$(&$file::METHOD),*];
    };
}

catalog! {
    ldf,
    ldlpt,
    ffdh,
    best,
    feasibility,
    chen_lai,
    bisection,
    minimum_finish,
    buddy,
    gray_code,
    any_subcube,
}

const ZHU: &str = "Zhu 1990";
const CHEN_AND_SHIN: &str = "Chen and Shin 1987";

const LARGEST_FIRST: &str = "for each job, largest dimension first";
const FIRST_COME: &str = "for each job, in order of arrival";

static AGAINST_LOAD: Sweep = Sweep {
    label: "Sweep the load",
    parameter: "load",
    values: "20, 40, 60, 80",
    among: &["buddy", "gray-code", "any-subcube"],
    settings: &[("generator", "arriving-jobs"), ("measure", "mean_wait")],
};
const ALLOCATING: Abilities = Abilities { sweep: Some(&AGAINST_LOAD), ..Abilities::within(Model::Arriving) };

const STAIRS: &str =
    "a stair is all processors that become free at one time; the first has the least time left";
const TABLE_ORDER: &str =
    "Ties keep the table’s order. A job takes the lowest-numbered processors of a stair.";
const LOWEST_ADDRESS: &str = "A tie goes to the first job in the table, and to the lowest address.";
const ARRIVING_TOGETHER: &str =
    "No job passes an earlier one. Jobs that arrive together are served in table order.";
