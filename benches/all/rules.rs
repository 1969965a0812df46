//! Times typed rules beside a plain transcription and a built-in.

use schedlab::Problem;

use crate::Outcome;
use crate::plain;
use crate::timing::median_ms;

fn row(name: &str, problem: &Problem, text: &str, rival_ms: f64) -> Outcome<String> {
    let own = median_ms(|| problem.run("rule", &[("text", text)]));
    println!("| {name} | {rival_ms:.2} | {own:.2} | {:.1}× |", own / rival_ms);
    Ok(problem.run("rule", &[("text", text)])?.makespan_exact())
}

pub fn print() -> Outcome<()> {
    println!("| Rule | Its rival, ms | The rule, ms | Ratio |\n|---|--:|--:|--:|");
    let bag = Problem::generate("braun", &[("decimals", "0")], 1)?;
    let file: serde_json::Value = serde_json::from_str(&bag.to_json())?;
    let times = file["tasks"]
        .as_array()
        .ok_or("no tasks")?
        .iter()
        .map(|task| serde_json::from_value(task["times"].clone()));
    let table = plain::Table { etc: times.collect::<Result<_, _>>()?, ready: vec![0; 16] };
    let mut expected = 0;
    let slow = median_ms(|| expected = plain::makespan(&plain::run("min-min", &table, 0)));
    let name = "Min-min, 512 × 16, against its plain transcription";
    assert_eq!(row(name, &bag, include_str!("../../rules/min-min.rule"), slow)?, expected.to_string());

    let graph = Problem::generate("layered", &[("tasks", "1000"), ("machines", "16")], 1)?;
    let (name, built_in) = ("HEFT, 1,000 × 16, against the built-in", median_ms(|| graph.run("heft", &[])));
    assert_eq!(
        row(name, &graph, include_str!("../../rules/heft.rule"), built_in)?,
        graph.run("heft", &[])?.makespan_exact()
    );
    Ok(())
}
