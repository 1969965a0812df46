//! Every reader, fed damaged input: it gives an error or a problem that can be run, and never panics.

use std::sync::LazyLock;

use proptest::prelude::*;

use super::options::Options;
use super::{Reading, link, open, open_json, slots, slots_writer, write_json};
use crate::lab::Problem;
use crate::parameter::Given;
use crate::testing::seeded;
use crate::{catalog, outside};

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

fn read(file: &[u8]) -> crate::message::Result<Problem> {
    open(file, &Options::default(), &mut Reading::default())
}

fn assert_sound(problem: &Problem) {
    let document = problem.document();
    let first = catalog::algorithms(document.kind())[0];
    let short: Given = first.has("tasks").then(|| ("tasks".into(), "5".into())).into_iter().collect();
    assert!(problem.run(first.id, &short, |_| 0.0).and_then(|run| run.check()).is_ok() || first.has("tasks"));
    assert!(open_json(&write_json(&document)).is_ok());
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
        let packed = link::pack(catalog::example("lecture").unwrap().file).unwrap();
        let file = link::unpack(&String::from_utf8_lossy(&damaged(packed.as_bytes(), &damage)));
        file.and_then(|file| open_json(&file)).iter().for_each(assert_sound);
    }

    #[test]
    fn a_damaged_schedule_is_refused_or_valid(which in 0..3_usize, as_json: bool, damage in damage()) {
        let (example, id) = [("lecture", "mct"), ("duplication", "duplication"), ("four-thirds", "minimum-finish")][which];
        let problem = open_json(catalog::example(example).unwrap().file).unwrap();
        let run = problem.run(id, &Given::new(), |_| 0.0).unwrap();
        let file = if as_json { slots_writer::json(&run, id) } else { slots_writer::csv(&run) };
        if let Ok(run) = slots::read(&damaged(file.as_bytes(), &damage)).and_then(|slots| outside::judge(&problem, &slots)) {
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
