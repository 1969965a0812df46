//! Another program's schedule is judged as it was written, and never repaired.

use crate::base::message::Result;
use crate::lab::Problem;
use crate::open::slots_writer;
use crate::testing::{example, given, read};
use crate::text::slots;

fn makespan(problem: &Problem, schedule: &str) -> Result<f64> {
    let run = problem.judge(&slots::read(schedule.as_bytes())?)?;
    run.check()?;
    Ok(crate::base::fraction::float(run.makespan()))
}

fn file(text: &str) -> Problem {
    read(text.as_bytes(), &Default::default())
}

/// On the lecture's table, T2 takes 20 on M1 and T3 takes 60. `second` is T3's two numbers.
fn both_forms([one, other]: [&str; 2], second: [u32; 2]) -> [String; 2] {
    let rows = [("T1", "M2", [0, 100]), ("T2", "M1", [0, 20]), ("T3", "M1", second)];
    let table = rows.map(|(task, machine, [a, b])| format!("{task},{machine},{a},{b}"));
    let json = rows.map(|(task, on, [a, b])| {
        format!(r#"{{"task":"{task}","machine":"{on}","{one}":{a},"{other}":{b}}}"#)
    });
    [format!("task,machine,{one},{other}\n{}", table.join("\n")), format!("[{}]", json.join(","))]
}

#[test]
fn times_under_other_names_are_read_or_refused() {
    let lecture = example("lecture");
    for (names, late, overlapping) in [
        (["start_time", "finish"], [50, 110], [0, 60]),
        (["AST", "EFT"], [50, 110], [0, 60]),
        (["Start (s)", "duration"], [50, 60], [0, 60]),
    ] {
        for schedule in both_forms(names, late) {
            assert_eq!(makespan(&lecture, &schedule), Ok(110.0), "{schedule}");
        }
        for schedule in both_forms(names, overlapping) {
            assert!(makespan(&lecture, &schedule).unwrap_err().to_string().contains("overlap"), "{schedule}");
        }
    }
    for schedule in
        [["von", "bis"], ["start", "bis"]].into_iter().flat_map(|names| both_forms(names, [0, 60]))
    {
        assert!(
            makespan(&lecture, &schedule).unwrap_err().to_string().contains("It is not clear what"),
            "{schedule}"
        );
    }
}

#[test]
fn a_duration_must_be_the_tasks_own() {
    let judged = |schedule| makespan(&example("lecture"), schedule).map_err(|error| error.to_string());
    assert_eq!(judged("task,machine,duration\nT1,M2,100\nT2,M1,20\nT3,M1,60"), Ok(100.0));
    assert_eq!(
        judged("task,machine,duration\nT1,M2,10\nT2,M1,20\nT3,M1,60"),
        Err("T1 takes 100 on M2, not 10.".into())
    );
    assert!(
        judged("task,machine,start,end,duration\nT1,M2,0,100,10").unwrap_err().contains("its duration is 10")
    );
}

#[test]
fn an_overlap_is_no_rounding_error_in_any_unit() {
    for (problem, place) in [
        (r#"{"kind":"bag","machines":1,"tasks":[{"name":"A","time":3e-7},{"name":"B","time":4e-7}]}"#, "M1"),
        (
            r#"{"kind":"cube","dimension":1,"jobs":[{"name":"A","dimension":1,"time":3e-7},{"name":"B","dimension":1,"time":4e-7}]}"#,
            "*",
        ),
        (
            r#"{"kind":"batch","processors":1,"jobs":[{"name":"A","processors":1,"time":3e-7},{"name":"B","processors":1,"time":4e-7}]}"#,
            "0",
        ),
    ] {
        let with_b_at = |start: f64| {
            let schedule =
                format!("task,machine,start,end\nA,{place},0,3e-7\nB,{place},{start:e},{:e}", start + 4e-7);
            makespan(&file(problem), &schedule)
        };
        assert_eq!(with_b_at(3e-7 - 1e-20), Ok(7e-7), "{problem}");
        assert!(with_b_at(2e-7).is_err(), "{problem}");
    }
}

#[test]
fn an_assignment_without_times_runs_as_the_loads_and_files_allow() {
    let problem = example("replanning");
    let ours = problem.solve("mct", &given(&[])).unwrap();
    let with_times = slots_writer::csv(problem.lab(), &*ours);
    let bare = with_times.lines().map(|line| line.split(',').take(2).collect::<Vec<_>>().join(","));
    let judged = makespan(&problem, &bare.collect::<Vec<_>>().join("\n")).unwrap();
    // Our own plan also waits for its scheduling events, and 79 ÷ 3 is the work shared out evenly.
    assert!((79.0 / 3.0..=makespan(&problem, &with_times).unwrap()).contains(&judged), "{judged}");
}
