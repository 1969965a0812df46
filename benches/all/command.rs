//! Measures a command by its processor time, which other work on the machine hardly changes.

use std::ffi::OsString;
use std::io::Result;
use std::process::{Command, Stdio};

use wait4::Wait4;

/// Runs are repeated until they have taken so long in all, and three times unless they are very slow.
const ENOUGH_MS: f64 = 400.0;
const VERY_SLOW_MS: f64 = 3000.0;

#[derive(Clone, Copy)]
pub struct Usage {
    pub milliseconds: f64,
    pub megabytes: f64,
    pub has_succeeded: bool,
}

/// `SCHEDLAB_COMMAND` may name another build to measure.
pub fn ours() -> OsString {
    std::env::var_os("SCHEDLAB_COMMAND").unwrap_or(env!("CARGO_BIN_EXE_schedlab").into())
}

pub fn released() -> Option<OsString> {
    std::env::var_os("SCHEDLAB_RELEASED_COMMAND")
}

/// A word such as `tasks=10` is a setting.
pub fn with_words(program: &OsString, words: &str) -> Command {
    let mut command = Command::new(program);
    for word in words.split_whitespace() {
        command.args(word.contains('=').then_some("--set")).arg(word);
    }
    command
}

pub fn once(command: &mut Command) -> Result<Usage> {
    let ended = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?.wait4()?;
    Ok(Usage {
        milliseconds: (ended.rusage.utime + ended.rusage.stime).as_secs_f64() * 1000.0,
        megabytes: ended.rusage.maxrss as f64 / 1e6,
        has_succeeded: ended.status.success(),
    })
}

/// Gives each command's median run. They take turns, so that a slow spell of the machine falls on all alike.
pub fn in_turns(commands: &mut [Command]) -> Result<Vec<Usage>> {
    let mut runs = vec![Vec::new(); commands.len()];
    let mut spent = 0.0;
    while spent < ENOUGH_MS || (runs[0].len() < 3 && spent < VERY_SLOW_MS) {
        for (command, own) in commands.iter_mut().zip(&mut runs) {
            let usage = once(command)?;
            spent += usage.milliseconds;
            own.push(usage);
        }
    }
    let median = |mut own: Vec<Usage>| {
        own.sort_by(|one, other| one.milliseconds.total_cmp(&other.milliseconds));
        own[own.len() / 2]
    };
    Ok(runs.into_iter().map(median).collect())
}
