use super::{order, problem, run};
use crate::lab::entrant::{Choice, Entrant, labels};
use crate::lab::question::Stop;
use crate::machines::rules::program::Program;
use crate::machines::rules::reading;
use crate::testing::{example, given};

const PLACE: &str = "place on m with least finish(t, m)";

/// Of an expression for T1, as the first step's table shows it.
fn value(expression: &str) -> String {
    let table = r#"{"kind":"bag","machines":["A",{"name":"B","speed":2,"ready":3},"C","D"],
        "tasks":[{"name":"T1","times":[1,2,null,7],"weight":3,"due":4.5},{"name":"T2","times":[1,1,1,1]}]}"#;
    let run = run(
        &problem(table),
        &format!("it(t) = {expression}\npick t with least 0 * index(t) + min(0, abs(it(t)))\n{PLACE}"),
    );
    run.map_or_else(
        |error| error.to_string(),
        |run| run.explain(1).unwrap().table.rows[0].cells[0].value.clone(),
    )
}

#[test]
fn expressions_have_the_values_that_python_and_the_manual_give() {
    for (expression, expected) in [
        ("2 + 3 * 4 - -1", "15"),
        ("1 / 3 + 1", "4/3"),
        ("-7 % 3 + 7 % -3 + 5.5 % 2", "1.5"),
        ("floor(-2.5) + abs(-1)", "−2"),
        ("1 if 0.1 + 0.2 == 0.3 else 0", "1"),
        ("1 if 1 < 2 < 2 else 2 if not 1 > 2 and 1 != 1 or 3 >= 3 else 3", "2"),
        ("1 if 1 > 2 and 1 / 0 > 1 else 5", "5"),
        ("sqrt(2)", "≈1.4142"),
        ("min(3, 2, infinity) + max(1, 4)", "6"),
        ("900000000000 * 900000000000 / 900000000000 / 900000000000", "≈1"),
        ("sum(time(t, m) for m in machines)", "10"),
        ("count(finish(t, m) for m in machines) + 10 * count(m for m in machines)", "43"),
        ("mean(finish(t, m) for m in machines)", "13/3"),
        ("median(start(t, m) + index(m) for m in machines if index(m) < 4)", "3"),
        ("deviation(time(t, m) for m in machines if index(m) < 3)", "≈0.5"),
        ("kth(3, time(t, m) for m in machines)", "7"),
        ("kth(4, time(t, m) for m in machines)", "∞"),
        ("min(1 for s in successors(t)) + mean(1 for s in predecessors(t))", "0"),
        ("weight(t) * min(due(t), 100) + round", "14.5"),
        ("sum(speed(m) * free(m) for m in machines) + count(u for u in ready if u != t)", "7"),
        ("6 / (index(t) - 1)", "line 1: for T1 in round 1, this divides by zero"),
        ("it(t) + 1", "line 1: for T1 in round 1, it(T1) needs itself, which goes round in a circle"),
    ] {
        assert_eq!(value(expression), expected, "{expression}");
    }
}

#[test]
fn a_step_is_told_with_the_rules_own_columns() {
    let sufferage = run(&example("lecture"), include_str!("../../../../rules/sufferage.rule")).unwrap();
    let why = sufferage.explain(1).unwrap();
    assert_eq!(
        why.sentence.to_string(),
        "T2 has the greatest second(t) − best(t), 100 − 20 = 80, and goes to M1, which has the least finish(t, m), 20."
    );
    let columns: Vec<_> = why.table.columns.iter().map(|column| column.text.as_str()).collect();
    assert_eq!(
        (columns, why.line),
        (vec!["second(t)", "best(t)", "second(t) − best(t)", "Machine", "finish(t, m)"], 3)
    );

    let (_, judge) = sufferage.ask(Stop { ranks: false, step: 1, before: None, worked_out: None }).unwrap();
    let wrong = judge(&["T1".into(), "M2".into()]).unwrap();
    assert_eq!(wrong.words.to_string(), "second(t) − best(t) is 40 for T1, but 80 for T2.");
    assert!(judge(&["T2".into(), "M1".into()]).unwrap().is_right);
}

#[test]
fn a_step_says_what_its_condition_its_ties_and_its_rounding_did() {
    let text = "pick t where index(t) > 1 with least 0, then greatest sqrt(index(t))\nplace on m where free(m) > 9 with least free(m)";
    let run = run(&example("lecture"), text).unwrap();
    let why = run.explain(1).unwrap();
    assert_eq!(order(&*run), "T3 M1, T2 M1, T1 M1");
    let said: Vec<_> = why.ties.iter().chain(&why.remarks).map(ToString::to_string).collect();
    assert_eq!(
        said,
        [
            "T2 did as well on 0, but T3 has the greatest sqrt(index(t)), ≈1.7321.",
            "M2 would do just as well, but M1 comes first in the table.",
            "“index(t) > 1” holds for 2 of the 3 ready tasks, and only those are candidates.",
            "T3 was chosen by rounded numbers, so a tie may have been missed.",
            "“free(m) > 9” holds for none of the 2 machines, so all are candidates.",
        ]
    );
}

#[test]
fn a_beginners_mistakes_are_told_what_to_write() {
    let picks = [
        "pick t with least finish(t, m)",
        "pick t with least min(finish(m, t) for m in machines)",
        "pick t with smallest index(t)",
        "pick with least index(t)",
        "pick t by least index(t)",
        "Pick t with least index(t)",
        "choose t with least index(t)",
        "pick t with least min(finsh(t, m) for m in machines)",
        "pick t with least average(time(t, m) for m in machines)",
        "pick t with least min(time(t) for m in machines)",
        "pick t with least min(time(t, m) for m in machines",
        "pick t with least min(time[t][m] for m in machines)",
        "pick t with least min(time(t, m) for m in 3)",
        "pick t with least min(time(t, m) for m machines)",
        "pick t with least time(t, m) for m in machines",
        "pick t with least min(time(t, m) for t in tasks for m in machines)",
        "pick t with least min(machines)",
        "pick t with least 2 index(t)",
        "pick t with least index(t) ^ 2",
        "pick t with least 0,5 * index(t)",
        "pick t with least t",
        "pick t with least index(t) > 2",
        "pick t with least 1 if round > 2",
        "pick t with least if round > 2 then 1 else 0",
        "pick t with least index(t), greatest weight(t)",
        "pick t with least index(t) where round > 1",
        "pick t where round = 1 with least index(t)",
        "pick t where round > 1 && round < 5 with least index(t)",
        "pick t where weight(t) with least index(t)",
        "pick t with least count(can_run(t, m) for m in machines)",
        "pick t with least index(t) +\nweight(t)",
        "pick t with least best(t)",
        "best = min(finish(t, m) for m in machines)\npick t with least best",
        "best(t) = index(t)\npick t with least best",
        "a = b\nb = a\npick t with least a",
        "pick t\npick t with least index(t)",
        "",
    ];
    let others =
        ["pick t", "pick t\nplace t on m with least free(m)", "pick t\n  place on m", "pick t\nplace on t"];
    let all = picks.iter().map(|pick| format!("{pick}\n{PLACE}")).chain(others.map(String::from));
    let told = all.map(|text| {
        let mistake = Program::new(&text).err().unwrap_or_else(|| panic!("{text} passes"));
        format!("{}\n→ {}\n", text.trim_end_matches(PLACE).trim(), mistake.error(&text))
    });
    insta::assert_snapshot!(told.collect::<Vec<_>>().join("\n"));
}

#[test]
fn a_rule_is_read_as_people_save_it() {
    let clean = format!(
        "# Mine\nweight(t) = max(time(t, m)\n  for m in machines)\nfinish(t) = weight(t)\npick t with greatest finish(t)\n{PLACE}"
    );
    for text in [
        clean.clone(),
        clean.replace('\n', "\r\n\r\n"),
        format!("    {}", clean.replace('\n', "\n    ")),
        clean.replace(' ', "\u{a0}"),
    ] {
        assert_eq!(order(&*run(&example("lecture"), &text).unwrap()), "T1 M2, T2 M1, T3 M1", "{text}");
    }
}

#[test]
fn rules_travel_in_a_list_of_contenders_under_their_names() {
    let rule = |text: &str| Choice { algorithm: "rule".into(), parameters: given(&[("text", text)]) };
    let plain = Choice { algorithm: "mct".into(), parameters: given(&[]) };
    let all = [
        rule(&format!("# 100%2C: a, b\npick t\n{PLACE}\n")),
        rule(&format!("# MCT\npick t\n{PLACE}")),
        plain,
    ];
    let read = Entrant::list(example("lecture").lab(), &Entrant::written(&all)).unwrap();
    assert_eq!(read.iter().map(Entrant::choice).collect::<Vec<_>>(), all);
    assert_eq!(labels(&read), ["100%2C: a, b", "MCT (rule)", "MCT"]);
}

#[test]
fn the_editor_is_told_places_as_a_browser_counts_them() {
    let mistake = reading::read(&format!("# 😀\npick t with least oops\n{PLACE}")).mistake.unwrap();
    assert_eq!((mistake.from, mistake.to), (23, 27));
}

/// Each block is followed by a line such as "On `lecture` it ends at 160."
#[test]
fn the_manuals_examples_end_as_it_says() {
    let parts: Vec<_> = include_str!("../../../../docs/rules.md").split("```rule\n").skip(1).collect();
    assert!(parts.len() >= 4);
    for (text, after) in parts.iter().map(|part| part.split_once("```").unwrap()) {
        let (id, rest) = after.split_once("On `").unwrap().1.split_once("` it ends at ").unwrap();
        let expected = rest.split(['.', ',']).next().unwrap();
        assert_eq!(run(&example(id), text).unwrap().makespan().to_string(), expected, "{text}");
    }
    let manual = include_str!("../../../../docs/rules.md");
    assert!(
        crate::machines::rules::vocabulary::WORDS
            .iter()
            .all(|word| manual.contains(&format!("`{}", word.name())))
    );
}

#[test]
fn the_advice_names_the_real_cause() {
    let cases = [
        ("pick t with least kth(time(t, m) for m in machines, 2)", "the number comes first; write kth(2, "),
        ("a = 1\n best(t) = index(t)\npick t with least best(t)", "to define best, remove the spaces"),
        ("pick t with least best(t)\n best(t) = index(t)", "to define best, remove the spaces"),
        ("best(t) = index(t)\npick task with least best(t)", "write task in place of t"),
        ("// Shortest first\npick t", "a comment begins with #"),
        ("pick t with least index(t) // in order", "line 1: a comment begins with #"),
        ("pick t with least count(successors(t))", "write count(x for x in successors(t))"),
        ("pick t where\n  round = 1", "to compare, write =="),
    ];
    for (text, advice) in cases {
        let text = format!("{text}\nplace on m with least finish(t, m)");
        let told = crate::machines::rules::reading::read(&text).mistake.unwrap().text;
        assert!(told.contains(advice), "{text}: {told}");
    }
}
