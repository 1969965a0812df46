//! Refuses JSON that is past a limit, in one pass that builds nothing. A reader would first build all of it.

use crate::base::limits;
use crate::base::message::{Result, refuse};

/// As deep as serde reads.
const DEEPEST: usize = 128;

/// A list or an object that is not closed yet.
struct Open<'a> {
    /// The key that a list stands under.
    key: &'a [u8],
    commas: usize,
}

impl Open<'_> {
    /// The formats that we read agree on these keys.
    fn check(&self) -> Result<()> {
        let count = self.commas + 1;
        match self.key {
            b"tasks" | b"nodes" => limits::check_table(count, 1),
            b"jobs" => limits::check_jobs(count),
            b"edges" | b"links" | b"dependencies" => limits::check_edges(count),
            _ if count > limits::EDGES => {
                refuse!("A list in the file has more than the limit of 2 million entries.")
            }
            _ => Ok(()),
        }
    }
}

/// Whatever else is wrong with the text is left to its reader, which names the place.
pub fn check(text: &str) -> Result<()> {
    if text.len() <= 2 * limits::TASKS {
        return Ok(());
    }
    let mut rest = text.as_bytes();
    let mut open: Vec<Open> = Vec::new();
    let mut last_string: &[u8] = &[];
    let mut objects = 0;
    while let [sign, after @ ..] = rest {
        rest = after;
        match sign {
            b'"' => (last_string, rest) = split_after_string(rest),
            b'[' | b'{' if open.len() == DEEPEST => {
                refuse!("The file’s lists are nested past the limit of 128 levels.")
            }
            b'[' => open.push(Open { key: std::mem::take(&mut last_string), commas: 0 }),
            b'{' => {
                objects += 1;
                open.push(Open { key: &[], commas: 0 });
            }
            b',' => open.last_mut().into_iter().for_each(|innermost| innermost.commas += 1),
            b']' | b'}' => open.pop().map_or(Ok(()), |closed| closed.check())?,
            _ => {}
        }
    }
    open.iter().try_for_each(Open::check)?;
    limits::check_records(objects)
}

/// The string that has just been opened, and what follows its closing mark.
fn split_after_string(text: &[u8]) -> (&[u8], &[u8]) {
    let mut end = 0;
    while let Some(&byte) = text.get(end) {
        match byte {
            b'"' => return (&text[..end], &text[end + 1..]),
            b'\\' => end += 2,
            _ => end += 1,
        }
    }
    (text, &[])
}
