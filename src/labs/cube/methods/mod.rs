//! The hypercube algorithms, a file each.

mod arrivals;
/// Tuned forms.
mod quick {
    pub mod ffdh;
    pub mod ldf;
    pub mod minimum_finish;
}

use super::method::Method;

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
}

const ZHU: &str = "Zhu 1990";

const TABLE_ORDER: &str = "Jobs of one dimension keep their table order.";
const LOWEST_ADDRESS: &str = "Ties go to the first job, and the lowest address.";
