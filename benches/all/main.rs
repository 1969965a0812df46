//! The native benchmarks. They are one program, since the whole library is optimised again for each program.
//!
//! `cargo bench --bench all -- NAME` prints only the tables of one.

mod balancing;
mod batch;
mod classics;
mod command;
mod graphs;
mod growth;
mod heuristics;
mod hypercube;
#[path = "../../tests/plain/mod.rs"]
mod plain;
mod python;
mod rules;
mod searches;
mod shapes;
mod timing;

use std::process::Command;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;
type Benchmark = fn() -> Outcome<()>;

const BENCHMARKS: [(&str, Benchmark); 9] = [
    ("heuristics", heuristics::print),
    ("graphs", graphs::print),
    ("classics", classics::print),
    ("rules", rules::print),
    ("hypercube", hypercube::print),
    ("batch", batch::print),
    ("balancing", balancing::print),
    ("searches", searches::print),
    ("growth", growth::print),
];

/// Cargo adds a flag of its own to the user's words.
fn words() -> impl Iterator<Item = String> {
    std::env::args().skip(1).filter(|word| word != "--bench")
}

/// Each gets a process of its own, so that its peak of memory is its own.
fn print_all() -> Outcome<()> {
    for (name, _) in BENCHMARKS {
        println!("\n## {name}\n");
        if !Command::new(std::env::current_exe()?).arg(name).status()?.success() {
            return Err(format!("The benchmark {name} failed.").into());
        }
    }
    Ok(())
}

fn main() -> Outcome<()> {
    let Some(wanted) = words().next() else { return print_all() };
    let names = BENCHMARKS.map(|(name, _)| name).join(", ");
    let found = BENCHMARKS.into_iter().find(|(name, _)| *name == wanted);
    let (_, print) = found.ok_or_else(|| format!("There is no benchmark {wanted}. Choose from {names}."))?;
    print()
}
