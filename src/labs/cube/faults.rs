//! The list of a cube's faulty processors.

use crate::base::message::{Result, quoted, refuse};
use crate::base::parameter::{Parameter, Range};

const MOST_FAULTY: usize = 1024;

pub const FAULTY: Parameter = Parameter {
    name: "faulty",
    label: "Faulty processors",
    default: "",
    range: Range::Code { check: |text| read(text).map(drop) },
};

/// The numbers come back in rising order, and each comes once.
pub fn tidy(mut faulty: Vec<u32>) -> Vec<u32> {
    faulty.sort_unstable();
    faulty.dedup();
    faulty
}

/// Reads a list such as "0, 4".
pub fn read(text: &str) -> Result<Vec<u32>> {
    let number = |word: &str| match word.parse() {
        // Taken as a decimal number, an address such as 0010 would name another processor than was meant.
        Ok(_) if word.len() > 1 && word.starts_with('0') => {
            refuse!(
                "{} looks like a binary address. Give each faulty processor by its decimal number.",
                quoted(word)
            )
        }
        Ok(number) => Ok(number),
        Err(_) => refuse!(
            "{} is not the number of a processor. List the faulty processors like this: 0, 4.",
            quoted(word)
        ),
    };
    let words =
        text.split(|c: char| c == ',' || c == ';' || c.is_whitespace()).filter(|word| !word.is_empty());
    words.map(number).collect::<Result<_>>().map(tidy)
}

pub fn write(faulty: &[u32]) -> String {
    faulty.iter().map(u32::to_string).collect::<Vec<_>>().join(", ")
}

pub fn check(faulty: &[u32], dimension: u32) -> Result<()> {
    if faulty.len() > MOST_FAULTY {
        refuse!("{} faulty processors are more than the limit of {MOST_FAULTY}.", faulty.len());
    }
    match faulty.iter().find(|&&processor| processor >> dimension > 0) {
        Some(processor) => refuse!(
            "Processor {processor} is listed as faulty, but the last processor of a cube of dimension {dimension} is {}.",
            (1 << dimension) - 1
        ),
        None => Ok(()),
    }
}
