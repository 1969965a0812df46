//! The bank of questions for Moodle.

use std::collections::BTreeSet;

use super::homework::{exercise, homework};
use crate::lab::question::rounded;
use crate::practice::gift;
use crate::practice::homework::{Exercise, Homework};

fn bank_of(kind: &str, algorithm: &str, file: &str) -> crate::base::message::Result<String> {
    gift::bank(&homework(vec![exercise(kind, algorithm, Some(file))]), 1)
}

/// Whether Moodle would take the answer to the bank's last question.
fn takes(bank: &str, typed: f64) -> bool {
    let key = bank.rsplit("{#").next().unwrap().trim().trim_end_matches('}');
    key.split(' ').any(|answer| {
        let (value, slack) = answer.trim_start_matches('=').split_once(':').unwrap();
        (value.parse::<f64>().unwrap() - typed).abs() <= slack.parse().unwrap()
    })
}

#[test]
fn a_bank_has_a_number_for_each_problem_and_names_stay_text() {
    let file = r#"{"kind": "bag", "machines": 1, "tasks": [{"name": "<b>{=1~2#}:\\", "time": "4/3"}]}"#;
    let own = Exercise { problem: Some(file.into()), ..exercise("bag", "mct", None) };
    let exercises =
        vec![own, exercise("batch", "easy", Some("jumping-the-queue")), exercise("graph", "heft", None)];
    let bank = gift::bank(&Homework { title: "A::B".into(), ..homework(exercises) }, 5).unwrap();
    let questions: Vec<_> = bank.split("\n\n").filter(|block| block.starts_with("::")).collect();
    assert_eq!(questions.len(), 7);
    assert!(
        questions[0].starts_with(r"::A\:\:B 1.1::[html]")
            && questions[0].contains(r"<td>&lt;b&gt;\{\=1\~2\#\}\:\\</td>")
    );
    assert!(
        questions[0].ends_with("{#1.33333333:0.00673}")
            && questions[1].ends_with("mean wait? Three digits are enough.</p>{#3.6:0.0182}")
    );
}

#[test]
fn a_rule_for_one_machine_is_asked_for_its_own_figure() {
    let file = r#"{"kind": "bag", "machines": 1,
        "tasks": [{"name": "A", "time": 4, "due": 9, "weight": 4}, {"name": "B", "time": 2, "due": 8}]}"#;
    // SPT and EDD end B at 2 and A at 6. WSPT ends A at 4 and B at 6.
    for (algorithm, figure, value) in [
        ("spt", "mean completion", 4.0),
        ("wspt", "weighted completion", 22.0),
        ("edd", "greatest lateness", -3.0),
        ("moore-hodgson", "number of late tasks", 0.0),
    ] {
        let bank = bank_of("bag", algorithm, file).unwrap();
        assert!(bank.contains(&format!("What is the {figure}?")) && takes(&bank, value), "{bank}");
    }
}

#[test]
fn an_answer_is_taken_exactly_or_to_three_digits() {
    for time in [7.0, 999.0, 1234.0, 1235.0, 98765.0, 123456789012.0, 100.5, 1004.9, 0.000012345] {
        let file = format!(r#"{{"kind": "bag", "machines": 1, "tasks": [{{"name": "A", "time": {time}}}]}}"#);
        let bank = bank_of("bag", "mct", &file).unwrap();
        assert!([3, 4, 15].iter().all(|&digits| takes(&bank, rounded(time, digits))), "{bank}");
        assert!(!takes(&bank, time * 1.02) && (time.fract() > 0.0 || !takes(&bank, time + 1.0)), "{bank}");
    }
}

#[test]
fn a_problem_is_shown_whole_or_refused() {
    let tasks: Vec<_> = (0..30).map(|task| format!(r#"{{"name": "T{task}", "time": 1}}"#)).collect();
    let edges = (0..225).map(|edge| format!(r#"{{"from": "T{}", "to": "T{}"}}"#, edge / 15, 15 + edge % 15));
    let edges: Vec<_> = edges.collect();
    let file = format!(
        r#"{{"kind": "graph", "machines": 2, "tasks": [{}], "edges": [{}]}}"#,
        tasks.join(","),
        edges.join(",")
    );
    let refusal = bank_of("graph", "heft", &file).unwrap_err().to_string();
    assert!(refusal.contains("Exercise 1") && refusal.contains("225 rows"), "{refusal}");
    let shown =
        crate::practice::statement::whole_tables(&crate::open::problem_file::open_json(&file).unwrap());
    assert_eq!((shown[1].0.as_str(), shown[1].1.len()), ("Edges", 226));
}

#[test]
fn like_exercises_get_problems_of_their_own() {
    let bank = gift::bank(&homework(vec![exercise("bag", "mct", None); 2]), 5).unwrap();
    let texts: BTreeSet<_> = bank.lines().filter_map(|line| Some(line.split_once("[html]")?.1)).collect();
    assert_eq!(texts.len(), 10);
}

#[test]
fn any_title_gives_one_category_with_the_exercises_in_it() {
    for (title, path) in
        [("", "Homework/"), (" ", "Homework/"), ("In/out", "In//out/"), ("Week 1/", "Week 1// /")]
    {
        let homework =
            Homework { title: title.into(), ..homework(vec![exercise("bag", "mct", Some("lecture"))]) };
        let bank = gift::bank(&homework, 1).unwrap();
        assert!(bank.starts_with(&format!("$CATEGORY: {path}Exercise 1\n")), "{bank}");
    }
}
