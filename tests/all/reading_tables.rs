//! A table has one reading that clearly wins, or else the user is asked.

use proptest::prelude::*;
use rust_xlsxwriter::{Formula, Workbook};
use schedlab::Problem;

use crate::support::{graph, notices, saved, seeded, table};

const THREE: &str = "M1 M2 | 1 8 9 | 2 7 4 | 3 6 5";

#[test]
fn only_times_become_machines_and_only_tasks_become_rows() {
    let rows = "\n1,8,9\n2,7,4\n3,6,5";
    for corner in ["Task number", "Aufgabe", "# Task", "Job ID", "Задача"] {
        assert_eq!(table(format!("{corner},M1,M2{rows}")), THREE, "{corner}");
    }
    for (file, told) in [
        (format!("Task,M1,M2{rows}\nTotal,21,18\nAverage,7,6"), "“Average” was left out"),
        (format!("Task,M1,M2{rows}\nMin,6,4"), "“Min” was left out"),
        ("Task,M1,M2,Min\n1,8,9,8\n2,7,4,4\n3,6,5,5".into(), "“Min” was left out"),
        ("Task,M1,Price,M2\n1,8,20,9\n2,7,20,4\n3,6,30,5".into(), "“Price” was left out"),
        ("Task,M1,Due,M2\n1,8,1 May,9\n2,7,2 May,4\n3,6,3 May,5".into(), "“Due” was left out"),
    ] {
        assert_eq!(table(&file), THREE, "{file}");
        assert!(notices(&file).contains(told), "{file}: {}", notices(&file));
    }
}

#[test]
fn due_dates_and_weights_are_read_by_their_headings() {
    for file in ["Task,Time,Due date,Weight\nA,6,8,3\nB,4,,1.5", "Job;w_j;p_j;d_j\nA;3;6;8\nB;1,5;4;-"] {
        let json = schedlab::Problem::read(file.as_bytes()).unwrap().to_json();
        let tasks = &serde_json::from_str::<serde_json::Value>(&json).unwrap()["tasks"];
        let expected = serde_json::json!([{"name": "A", "time": 6, "weight": 3, "due": 8}, {"name": "B", "time": 4, "weight": 1.5}]);
        assert_eq!(tasks, &expected, "{file}");
    }
}

#[test]
fn tasks_may_run_across_the_top_or_be_numbered_as_a_list() {
    assert_eq!(table("Job 1 2 3\np_j 8 7 9"), "M1 M2 M3 M4 | 1 8 | 2 7 | 3 9");
    assert_eq!(graph("Task,A,B\nTime,8,7\nPreceded by,-,A"), "A 8, B 7 | A>B 0");
    assert_eq!(graph("Task,Time,After\n1,4,\n2,3,1\n3,5,1,2"), "1 4, 2 3, 3 5 | 1>2 0, 1>3 0, 2>3 0");
    assert_eq!(table("1. 4 5\n2. 3 2"), "M1 M2 | 1. 4 5 | 2. 3 2");
    assert!(notices("Task,Time\nA,4\nB,3\nMachines,2").contains("“Machines” was read as a task"));
    assert!(table("x,M1\n18446744073709551615,1\n0,1").contains("too large"));
}

#[test]
fn a_sign_between_a_name_and_its_time_is_no_column() {
    for sign in ["-", "–", "=", ":"] {
        for unit in ["", " min"] {
            let file = format!("Wash car {sign} 30{unit}\nCook {sign} 45{unit}\nRead {sign} 20{unit}");
            assert_eq!(table(&file), "M1 M2 M3 M4 | Wash car 30 | Cook 45 | Read 20", "{file}");
        }
    }
    assert_eq!(graph("Task After Time\nA - 3\nB - 4"), "A 3, B 4 | ");
}

#[test]
fn a_unit_beside_a_time_is_never_dropped_where_it_matters() {
    for file in [
        "Task,Time,Unit\nA,30,min\nB,2,h",
        "A 30 min\nB 2 h",
        "1. Wash car - 30 min\n2. Read - 2 h",
        "Task,After,Time,Unit\nA,,30,min\nB,A,2,h",
        "Job,Arrival,Burst,Unit\nA,0,30,min\nB,1,2,h",
    ] {
        assert!(table(file).contains("“h” is another unit than “min”"), "{file}: {}", table(file));
    }
    assert_eq!(table("Task,Time,Unit\nA,30,min\nB,2,minutes"), "M1 M2 M3 M4 | A 30 | B 2");
    let in_first_row = table("A,3 min\nB,4\nC,5");
    assert!(in_first_row.contains("Line 1, column 2: “3 min” is not a number"), "{in_first_row}");
}

#[test]
fn a_total_may_be_named_in_the_column_of_predecessors() {
    assert_eq!(graph("Task,After,Time\nA,,2\nB,A,3\n,Total,5"), "A 2, B 3 | A>B 0");
}

#[test]
fn the_textbooks_job_j_heads_the_names() {
    assert_eq!(table("Job j,p_j\n7,3\n4,4"), "M1 M2 M3 M4 | 7 3 | 4 4");
    assert_eq!(table("Job j,7,4,9\np_j,3,4,1"), "M1 M2 M3 M4 | 7 3 | 4 4 | 9 1");
}

#[test]
fn the_separator_and_the_decimal_mark_are_told_apart() {
    let lengths = "M1 M2 M3 M4 | A 7.5 | B 0.25";
    for file in [
        "Task;Time;Remark\nA;7,5;slow one\nB;0,25;quick",
        "sep=;\nA;7,5\nB;0,25",
        "Task\tDauer\nA\t7,5\nB\t0,25",
    ] {
        assert_eq!(table(file), lengths, "{file}");
    }
    assert_eq!(table("Time\n7,5\n0,25"), "M1 M2 M3 M4 | T1 7.5 | T2 0.25");
    assert_eq!(table("Task;M1;M2\n2.1;7,5;1\n2.2;3;4"), "M1 M2 | 2.1 7.5 1 | 2.2 3 4");
    assert_eq!(table("Id,Name,Time\n1,Step 1,8\n2,Step 2,9"), "M1 M2 M3 M4 | Step 1 8 | Step 2 9");
    assert_eq!(table("Task,M1,M2\nA,0:02:00,25:00:01"), "M1 M2 | A 120 90001");
    assert_eq!(table(b"T\xe2che;Unit\xe9 1;Unit\xe9 2\nD\xe9p\xf4t;1;2"), "Unité 1 Unité 2 | Dépôt 1 2");
    assert_eq!(table("p p_cmax 3 2\n9 8 7 0"), "M1 M2 | T1 9 | T2 8 | T3 7");
    assert!(notices("7,5\n3,5").contains("not as decimal marks"));
}

#[test]
fn what_is_unclear_or_foreign_is_refused_by_name() {
    let cases = [
        ("Task;M1;M2\nA;7,5;1\nB;;2,5", "Line 3, column 2: The cell is empty"),
        ("Task,M1,M2,Foo\nA,1,2,3\nB,4,5,6", "not clear what the column “Foo” holds"),
        ("from,to,cost\n1,2,9\n2,3,9", "a list of edges"),
        ("from,to\na,b\nb,c", "a list of edges"),
        (",x,y,z\nx,0,1,0\ny,0,0,1\nz,0,0,0", "an adjacency matrix"),
        ("-1 3 -1\n-1 -1 7\n-1 -1 -1", "an adjacency matrix"),
        ("Task,CPU (s),GPU (ms)\nA,4,200", "mix the units “s” and “ms”"),
        (
            "Task,Duration\nA,3 days\nB,2 days",
            "Line 2, column 2: “3 days” is not a number. Leave the unit out",
        ),
        ("Task A B C\nTime 1 two 3", "Line 2, column 3: “two”"),
        ("%PDF-1.7", "a PDF document"),
    ];
    for (file, message) in cases {
        assert!(saved(file).as_str().is_some_and(|error| error.contains(message)), "{file}: {}", saved(file));
    }
}

#[test]
fn a_workbook_is_read_as_its_author_sees_it() {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write_row(0, 0, [1, 2, 3]).unwrap().set_hidden(true);
    let sheet = workbook.add_worksheet().set_active(true);
    sheet.write_row(0, 0, ["Task", "M1", "M2"]).unwrap().write_row(1, 0, [2.1, 8.0, 9.0]).unwrap();
    assert_eq!(table(workbook.save_to_buffer().unwrap()), "M1 M2 | 2.1 8 9");
    workbook.worksheet_from_index(1).unwrap().write(1, 2, Formula::new("=B2*2")).unwrap();
    assert!(table(workbook.save_to_buffer().unwrap()).contains("never calculated"));
}

#[test]
fn what_libreoffice_saves_in_english_and_in_german_is_one_problem() {
    let files: Vec<_> =
        std::fs::read_dir("tests/files/libreoffice").unwrap().map(|file| file.unwrap().path()).collect();
    assert_eq!(files.len(), 6);
    for file in files {
        let expected = "M1 M2 | Säge 1400.5 2801 | Fräse 0.25 0.5 | Lack 90 180";
        assert_eq!(table(std::fs::read(&file).unwrap()), expected, "{}", file.display());
    }
}

#[test]
fn a_schedule_may_have_float_residue_or_no_times() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("p"), "Task,M1,M2\nA,0.1,9\nB,0.2,9\nC,9,0.25").unwrap();
    for schedule in [
        "task,machine,start,end\nA,M1,0,0.1\nB,M1,0.1,0.30000000000000004\nC,M2,0,0.25",
        "task,machine\nA,M1\nC,M2\nB,M1",
    ] {
        std::fs::write(folder.path().join("s"), schedule).unwrap();
        let output = assert_cmd::Command::new(env!("CARGO_BIN_EXE_schedlab"))
            .current_dir(&folder)
            .args(["check", "p", "s", "--json"])
            .unwrap();
        assert_eq!(
            serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["makespan"],
            0.3,
            "{schedule}"
        );
    }
}

#[test]
fn a_typed_number_has_one_rule() {
    let problem = Problem::read(include_bytes!("../../examples/zhu-feasibility.json")).unwrap();
    let end = |deadline| problem.run("feasibility", &[("deadline", deadline)]).map(|run| run.makespan());
    assert_eq!(end("4,5").unwrap(), end("4.5").unwrap());
    assert!(end("1,000").unwrap_err().to_string().contains("could mean 1000 or 1.000"));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_table_is_read_back_however_it_was_saved(
        rows in (2..5usize).prop_flat_map(|width| prop::collection::vec(prop::collection::vec(1..9999u32, width), 1..6)),
        (separator, mark) in prop::sample::select(&[(",", "."), (";", ","), (";", "."), ("\t", ","), (" | ", ","), ("  ", "."), (" ", ",")][..]),
        (title, end) in (prop::sample::select(&["", "Our times\n\n", "\u{feff}"][..]), prop::sample::select(&["\n", "\r\n", "\n\n"][..])),
    ) {
        let times = |row: &[u32]| row.iter().map(|&time| (f64::from(time) / 100.0).to_string()).collect::<Vec<_>>();
        let machines: Vec<_> = (1..=rows[0].len()).map(|at| format!("M{at}")).collect();
        let lines = |gap: &str| rows.iter().zip(1..).map(|(row, at)| format!("T{at}{gap}{}", times(row).join(gap))).collect::<Vec<_>>();
        let file = format!("{title}Task{separator}{}{end}{}", machines.join(separator), lines(separator).join(end).replace('.', mark));
        prop_assert_eq!(table(&file), format!("{} | {}", machines.join(" "), lines(" ").join(" | ")), "{}", file);
    }
}
