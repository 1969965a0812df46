//! `link`: the address that opens a problem in the page.

use crate::base::message::{Result, refuse};
use crate::lab::Problem;
use crate::lab::entrant::Entrant;
use crate::open::link::pack;
use crate::open::problem_file::write_json;

pub fn link(page: &str, problem: &Problem, entrant: Option<&Entrant>) -> Result<String> {
    let Some(packed) = pack(&write_json(&problem.document)) else {
        refuse!(
            "The problem is too large for a link. Write its file with `schedlab convert`, and open that in the page."
        );
    };
    let mut fields = form_urlencoded::Serializer::new(String::new());
    if let Some(Entrant { about, given }) = entrant {
        // A link that the page would refuse is refused here.
        problem.setup(about.id, given)?;
        fields.append_pair("algorithm", about.id);
        fields.extend_pairs(given.iter().map(|(name, value)| (format!("{}.{name}", about.id), value)));
    }
    let address = page.split('#').next().unwrap_or(page);
    Ok(format!("{address}#{}", fields.append_pair("problem", &packed).finish()))
}
