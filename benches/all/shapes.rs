//! Files that no generator makes. They are written piece by piece, since a command's peak memory counts that of
//! the program which started it.

use std::io::{Result, Write};

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use flate2::write::DeflateEncoder;
use serde_json::json;

pub type Writer = fn(&mut dyn Write, usize) -> Result<()>;

/// LPT on two tasks and two machines.
pub const HOMEWORK: &str = "index.html#homework=\
    1.TYw7DsMwDEPvotlLM2ZrrxF3UFwhFqJ8YAtFC8N3r-wuGQRQfCQLKKsQjAAOMor-FX0oBc6UYZwKrLy_zJ9xMRTiwcEKBV\
    CWI7HGzZicauzEhBspJeuVWh0IvUkME-Zv4-mYhVq--L7qYfRt14PzsGGIvFM2c7BXMa9NT5bdbbZn7z2p3N9bdVf2uLKhPi\
    vY_QA";

pub fn hand_ins(file: &mut dyn Write, students: usize) -> Result<()> {
    for student in 0..students {
        let answers = json!([[["B", "M1"], ["A", "M1"], ["3"]]]);
        let hand_in = json!({"homework": "555a9210", "student": format!("S{student}"), "answers": answers});
        let mut packed = DeflateEncoder::new(Vec::new(), flate2::Compression::fast());
        packed.write_all(hand_in.to_string().as_bytes())?;
        writeln!(file, "handin.1.{}", BASE64_URL_SAFE_NO_PAD.encode(packed.finish()?))?;
    }
    Ok(())
}

/// About half of the tasks can be on time.
pub fn due_dates(file: &mut dyn Write, tasks: usize) -> Result<()> {
    write!(file, r#"{{"kind": "bag", "machines": 1, "tasks": ["#)?;
    for task in 0..tasks {
        let time = 1 + task * 7 % 19;
        let due = task * 7919 % (5 * tasks);
        let comma = if task == 0 { "" } else { "," };
        write!(file, r#"{comma}{{"name": "T{task}", "time": {time}, "due": {due}}}"#)?;
    }
    write!(file, "]}}")
}

/// The policies' usual period is then tiny beside a task. The size is the run's number of tasks, and is set there.
pub fn microseconds(file: &mut dyn Write, _: usize) -> Result<()> {
    let host = |host: usize| {
        let interarrival = 11_000_000 + 1_000_000 * (host % 7);
        let group = format!("G{}", host / 4);
        json!({"name": format!("H{host}"), "interarrival": interarrival, "service": 10_000_000, "group": group})
    };
    write!(file, "{}", json!({"kind": "balance", "hosts": (0..16).map(host).collect::<Vec<_>>()}))
}

pub fn mermaid_with_edge_ids(file: &mut dyn Write, edges: usize) -> Result<()> {
    writeln!(file, "flowchart TD")?;
    (0..edges).try_for_each(|at| writeln!(file, "a{at} e{at}@--> a{}", at + 1))
}

pub fn repeated(file: &mut dyn Write, [opening, item, ending]: [&str; 3], count: usize) -> Result<()> {
    let pieces = [opening].into_iter().chain(std::iter::repeat_n(item, count)).chain([ending]);
    pieces.map(str::as_bytes).try_for_each(|piece| file.write_all(piece))
}
