//! Every reader, fed damaged input: it gives an error or a problem that can be run, and never panics.

use std::sync::LazyLock;

use proptest::prelude::*;

use super::problem_file::{open_example, open_json, write_json};
use super::{link, open, slots_writer};
use crate::base::parameter::ParameterValues;
use crate::lab::Problem;
use crate::lab::entrant::Entrant;
use crate::labs;
use crate::testing::{self, seeded};
use crate::text::options::Options;
use crate::text::{Reading, slots};

static SAMPLES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let folders =
        ["samples", "version-1"].map(|name| std::fs::read_dir(format!("tests/files/{name}")).unwrap());
    let mut paths: Vec<_> = folders.into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| std::fs::read(path).unwrap()).collect()
});

const INSERTS: [&str; 16] = [
    "",
    "-",
    "0",
    "999999999999999",
    "1e400",
    "1e-9",
    "/0",
    ",",
    ".",
    "\n",
    "\"",
    "é",
    "{",
    "[",
    "null",
    " ",
];

/// Each is a place, how many bytes go, and what comes instead.
type Damage = Vec<(usize, usize, &'static str)>;

fn damage() -> impl Strategy<Value = Damage> {
    let cut = prop_oneof![10 => 0..3_usize, 1 => Just(usize::MAX)];
    proptest::collection::vec((any::<usize>(), cut, proptest::sample::select(&INSERTS[..])), 1..4)
}

fn damaged(whole: &[u8], damage: &Damage) -> Vec<u8> {
    let mut bytes = whole.to_vec();
    for &(at, cut, insert) in damage {
        let at = at % (bytes.len() + 1);
        bytes.splice(at..at.saturating_add(cut).min(bytes.len()), insert.bytes());
    }
    bytes
}

fn read(file: &[u8]) -> crate::base::message::Result<Problem> {
    open(file, &Options::default(), &mut Reading::default())
}

fn assert_sound(problem: &Problem) {
    let first = (problem.lab().algorithms)()[0];
    let short = Entrant::plain(first).or_with(&testing::given(&[("tasks", "5")]));
    assert_eq!(problem.solve(first.id, &short.given).and_then(|run| run.check()), Ok(()));
    assert!(open_json(&write_json(&problem.document)).unwrap().document == problem.document);
}

#[test]
fn every_sample_opens() {
    SAMPLES.iter().for_each(|sample| assert_sound(&read(sample).unwrap()));
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_damaged_file_is_refused_or_sound(sample in 0..SAMPLES.len(), damage in damage()) {
        read(&damaged(&SAMPLES[sample], &damage)).iter().for_each(assert_sound);
    }

    #[test]
    fn a_damaged_link_is_refused_or_sound(damage in damage()) {
        let packed = link::pack(labs::example("lecture").unwrap().file).unwrap();
        let file = link::unpack(&String::from_utf8_lossy(&damaged(packed.as_bytes(), &damage)));
        file.and_then(|file| open_json(&file)).iter().for_each(assert_sound);
    }

    #[test]
    fn a_damaged_schedule_is_refused_or_valid(which in 0..3_usize, as_json: bool, damage in damage()) {
        let (example, id) = [("lecture", "mct"), ("duplication", "duplication"), ("four-thirds", "minimum-finish")][which];
        let problem = open_example(example).unwrap();
        let run = problem.solve(id, &ParameterValues::new()).unwrap();
        let file = if as_json { slots_writer::json(&*run) } else { slots_writer::csv(problem.lab(), &*run) };
        if let Ok(run) = slots::read(&damaged(file.as_bytes(), &damage)).and_then(|slots| problem.judge(&slots)) {
            prop_assert_eq!(run.check(), Ok(()));
        }
    }
}

#[test]
fn a_link_that_unpacks_beyond_the_limit_is_refused() {
    use base64::Engine;
    use std::io::Read;
    let mut deflated = Vec::new();
    let spaces = std::io::repeat(b' ').take(101_000_000);
    flate2::read::DeflateEncoder::new(spaces, flate2::Compression::fast())
        .read_to_end(&mut deflated)
        .unwrap();
    let packed = format!("1.{}", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(deflated));
    assert!(link::unpack(&packed).unwrap_err().to_string().contains("100 MB"));
}
