//! A problem packed into an address: `1.`, then the problem file, deflated, in URL-safe base64.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};

use crate::base::limits;
use crate::base::message::{Error, Result, refuse};

const VERSION: &str = "1.";
const LONGEST: usize = 32_000;

/// `None` where the problem is too large for an address.
pub fn pack(file: &str) -> Option<String> {
    // Reading lazily stops the work as soon as the result is too long.
    let mut deflated = Vec::new();
    DeflateEncoder::new(file.as_bytes(), Compression::default())
        .take(LONGEST as u64)
        .read_to_end(&mut deflated)
        .ok()?;
    Some(format!("{VERSION}{}", URL_SAFE_NO_PAD.encode(deflated))).filter(|packed| packed.len() <= LONGEST)
}

pub fn unpack(packed: &str) -> Result<String> {
    let Some(encoded) = packed.strip_prefix(VERSION) else {
        refuse!("The link’s problem is damaged, or comes from a later version of Schedlab.");
    };
    let damaged = || Error::new("The link’s problem is damaged. Was the link cut short when it was copied?");
    let deflated = URL_SAFE_NO_PAD.decode(encoded).map_err(|_| damaged())?;
    let mut file = String::new();
    let mut inflater = DeflateDecoder::new(deflated.as_slice()).take(limits::FILE_BYTES as u64 + 1);
    inflater.read_to_string(&mut file).map_err(|_| damaged())?;
    limits::check_file(file.len() as u64)?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Made with Python's zlib and base64, so that it pins the format and not our code.
    const FROM_PYTHON: &str =
        "1.q1bKzsxLUbJSSkpMV9JRyk1MzsjMSy1WsjLUUSpJLM4GsqKrlfISc1OBap7s3v20ayFQWUkmiG9UG1sLAA";

    #[test]
    fn a_link_holds_its_problem() {
        let file = r#"{"kind":"bag","machines":1,"tasks":[{"name":"任务","time":2}]}"#;
        assert_eq!(unpack(FROM_PYTHON).unwrap(), file);
        assert_eq!(unpack(&pack(file).unwrap()).unwrap(), file);
    }

    #[test]
    fn a_link_that_was_cut_says_so() {
        for length in 8..FROM_PYTHON.len() - 2 {
            assert!(
                unpack(&FROM_PYTHON[..length]).unwrap_err().to_string().contains("cut short"),
                "{length}"
            );
        }
    }

    #[test]
    fn a_problem_above_32_kb_gets_no_link() {
        let noise: String = (0..20_000_u64).map(|n| (n * n * 2_654_435_761 % 9973).to_string()).collect();
        assert_eq!(pack(&noise), None);
    }
}
