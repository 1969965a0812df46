//! Files as people save and type them.

use std::io::{Cursor, Write};

use proptest::prelude::*;

use schedlab::Problem;
use serde_json::Value;

use crate::support::{notices, seeded, table as read};

const CLEAN: &str = "M1 M2 | T1 1400 2.5 | T2 20 null";

#[test]
fn every_everyday_form_of_a_table_gives_the_same_problem() {
    let forms = [
        "Task,M1,M2\nT1,1400,2.5\nT2,20,-\n",
        "\u{feff}TASK,M1,M2\r\nT1,1400,2.5\r\nT2,20,INF\r\n",
        "Task,M1,M2\rT1,1400,2.5\rT2,20,x",
        "sep=;\nAufgabe;M1;M2\nT1;1.400;2,5\nT2;20;-",
        "\tM1\tM2\nT1\t1,400\t2.5\nT2\t20\tnull",
        "      M1     M2\nT1  1,400.0  2.5\nT2\t\t20    –",
        "\"Task\", \"M1\", \"M2\"\n\"T1\",\"1,400.0\", 2.5\n\"T2\", 20 , n/a",
        "Run times 2024\n\nin seconds,,\nTask,M1,M2,\n,,\nT1,1400,2.5,\n\nT2,20,-,\n",
        "Run times 2024\nTask M1 M2\nT1 1400 2.5\nT2 20 -",
        "My table,,,\n,Task,M1,M2\n,T1,1400,2.5\n,T2,20,-",
        "| Task | M1 | M2 |\n|---|--:|--:|\n| T1 | 1400 | 2.5 |\n| T2 | 20 | - |",
        "Task,M1,M2\nT1,1400,2.5\nT2,20,-\nTotal,1420,2.5",
        "M1,M2,Task\n1400,2.5,T1\n20,-,T2",
        "Task,M1,M2,Notes\nT1,1400,2.5,checked\nT2,20,-,to do",
        "```csv\nT1,1400,2.5\nT2,20,-\n```",
        "M1,M2\n1400,2.5\n20,-",
        "T1,1400,2.5\nT2,20,-",
        "# made by hand\n1.4e3 2.5\n20 inf",
        "1400 2,5\n20 -",
        "2 2\n1400\n2.5\n20\ninf",
        "2 2 0\n1400 2.5\n20 inf",
    ];
    for form in forms {
        assert_eq!(read(form), CLEAN, "{form:?}");
    }
    let utf16: Vec<u8> = forms[1].encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(utf16), CLEAN);
}

#[test]
fn numbers_can_be_names() {
    assert_eq!(read(",0,1\n0,5,6\n1,7,8"), "0 1 | 0 5 6 | 1 7 8");
    assert_eq!(read("Task,1,2\nA,5,6"), "1 2 | A 5 6");
    assert_eq!(read("id,x,y\n1,5,6\n2,7,8"), "x y | 1 5 6 | 2 7 8");
}

#[test]
fn a_list_is_task_lengths_on_four_machines() {
    for form in [
        "3\n5.5\n1200",
        "3 5.5 1200",
        "3, 5.5, 1200",
        "Length\n3\n5,5\n1200",
        "3\n5.5\n1,200",
        "name,time\nT1,3\nT2,5.5\nT3,1200",
    ] {
        assert_eq!(read(form), "M1 M2 M3 M4 | T1 3 | T2 5.5 | T3 1200", "{form:?}");
        assert!(notices(form).contains("3 task lengths, on 4 equal machines"));
    }
}

#[test]
fn exactly_8192_numbers_are_brauns_list() {
    assert!(notices("7\n".repeat(8192)).contains("512 tasks on 16 machines"));
    assert!(notices("7\n".repeat(8191)).contains("8191 task lengths"));
}

#[test]
fn nothing_is_skipped_or_rounded_without_a_notice() {
    assert!(notices("Week 3\nTask,M1,M2\nA,1,2").contains("Line 1 was skipped as a title: “Week 3”"));
    assert!(notices("Task,M1,M2\nA,1,2\nTotal,1,2").contains("“Total” was left out"));
    assert!(notices("Task,M1,M2,Notes\nA,1,2,ok\nB,1,2,ok").contains("the column “Notes” was left out"));
    assert!(notices("A,1,n/a\nB,2,3").contains("Read 1 cell as “cannot run here”"));
    assert!(notices("# a note\n1 2\n3 4").contains("Skipped 1 comment line"));
    assert!(notices("0.12345678901234567 1\n2 3").contains("last digits are rounded"));
    assert!(notices(",T1,T2\nM1,1,2\nM2,3,4").contains("is each row a machine?"));
}

#[test]
fn a_fault_in_a_table_is_named_with_its_place() {
    let cases = [
        ("Task,M1,M2\nA,-2,1", "Line 2, column 2: -2 is negative"),
        ("Task,M1,M2\r\n\r\n\r\nA,1,2\r\n\r\nB,3,4o", "Line 6, column 3: “4o” is not a number"),
        ("A,1o,2\nB,3,4\nC,5,6", "Line 1, column 2: “1o” is not a number"),
        ("abc,1\n2,3\n4,5", "Line 1, column 1: “abc” is not a number"),
        ("Task,M1,M2\nT1,abc,def\nT2,3,4", "Line 2, column 2: “abc” is not a number"),
        ("Task,M1,M2\nA,,2\nB,3,4", "Line 2, column 2: The cell is empty"),
        ("A,1\nB,3,4\nC,5,6", "Line 1, column 3: The cell is empty"),
        ("Task,M1,M2,M3\nA,1,2\nB,3,4", "Line 2, column 4: The cell is empty"),
        ("Task,M1,M2\nA,1,2\nB,3,4,5\nC,6,7", "Line 3, column 4: “5” lies beyond the table"),
        ("Task,M1,M2\nA,1,2,9\nB,3,4,5", "Line 1, column 4: It is not clear what column 4 holds"),
        ("Task,M1,M2\nA,1,2\nA,3,4", "Line 3, column 1: a second task is named “A”"),
        ("Task,M1,M2\nA,1,2\nB,-,-", "Task “B” cannot run on any machine"),
        ("A;1.5;2\nB;3;4,5", "Line 2, column 3: “4,5” does not fit the other numbers"),
        ("A;1.234;2\nB;3;4", "Line 1, column 2: “1.234” could mean 1234 or 1.234"),
        ("127,000\n83,000", "Line 1, column 1: “127,000” could mean 127000 or 127.000"),
        ("name,length\na,NaN\nb,2", "Line 2, column 2: “NaN” is not a number"),
        ("Length\n#DIV/0!\n2", "Line 2, column 1: “#DIV/0!” is not a number"),
        (",100,3\n20,100,4\n60,70,12", "Line 1, column 1: The cell is empty"),
        ("// mine\n{\"kind\": \"bag\"}", "Line 1, column 1: this is not valid JSON"),
        ("12a\n5\n6", "Line 1, column 1: “12a” is not a number"),
        ("3 2\n1\n2\n3\n4\n5", "Line 1: the header promises 3 × 2 = 6 times, but the file has 5"),
        ("1000000000 16\n1\n2", "Line 1: 1000000000 tasks are more than the limit of 200,000"),
        ("999999999999999 1\n999999999999999 0.000001", "too large to add up exactly"),
        ("Dear class", "The file holds no run times"),
        (" \n", "The file is empty"),
    ];
    for (file, message) in cases {
        assert!(read(file).contains(message), "{file:?}: {}", read(file));
    }
    assert!(read(b"Task,M1\nM\0ller,2").starts_with("Line 2: this is not text"));
}

#[test]
fn a_fault_in_a_problem_file_is_named_with_its_place() {
    let cases = [
        (r#""machines": 2, "tasks": [{"name": "A", "times": [-2, 1]}]"#, "Task “A” on “M1”: -2 is negative"),
        (r#""machines": 2, "tasks": [{"name": "A", "times": [1]}]"#, "Task “A” has 1 time for 2 machines"),
        (
            r#""machines": 1, "tasks": [{"name": "A", "times": ["soon"]}]"#,
            "at tasks[0].times[0]: “soon” is not a number",
        ),
        (r#""machines": 1, "tasks": [{"name": "A"}]"#, "Task “A” needs either"),
        (r#""machines": 1, "tasks": [], "colour": 1"#, "unknown key `colour`"),
        (r#""machines": [{"name": "M", "sped": 2}], "tasks": []"#, "unknown key `sped`"),
        (r#""machines": [{"name": "M", "speed": 0}], "tasks": []"#, "The speed of “M” is 0"),
        (r#""machines": ["M", "M"], "tasks": []"#, "Two machines are named “M”"),
        (r#""machines": 0, "tasks": []"#, "at least one machine"),
        (r#""machines": 4000000000, "tasks": []"#, "more than the limit of 1,024"),
        (r#""machines": 1"#, "missing key `tasks`"),
        (r#""version": 2, "new": 1"#, "The file is of version 2"),
        (r#""algorithm": "minmin", "machines": 1, "tasks": []"#, "There is no algorithm “minmin”"),
        ("\n\"machines\": 1,,", "Line 2, column 15"),
    ];
    for (keys, message) in cases {
        let error = read(format!(r#"{{"kind": "bag", {keys}}}"#));
        assert!(error.contains(message), "{keys}: {error}");
    }
}

#[test]
fn a_problem_file_keeps_all_that_it_says() {
    let file = r#"{"kind": "bag", "version": 1, "title": "A \"quoted\" title", "note": "任务", "algorithm": "kpb",
        "parameters": {"k": 50}, "machines": ["A", {"name": "B", "speed": 1.5, "ready": "1/3"}],
        "tasks": [{"name": "x", "time": 0.1234567891}, {"name": "y", "times": [null, 2]}]}"#;
    let saved = Problem::read(file.as_bytes()).unwrap().to_json();
    assert_eq!(serde_json::from_str::<Value>(&saved).unwrap(), serde_json::from_str::<Value>(file).unwrap());
}

fn xlsx(last_cell: &str) -> Vec<u8> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write(0, 0, "See the next sheet").unwrap();
    let sheet = workbook.add_worksheet().set_name("Times").unwrap();
    sheet.write(0, 0, "Run times").unwrap().write_row(2, 1, ["Task", "M1", "M2"]).unwrap();
    sheet.write_column(3, 1, ["T1", "T2"]).unwrap().write_row(3, 2, [1400.0, 2.5]).unwrap();
    sheet.write(4, 2, 20).unwrap().write(4, 3, last_cell).unwrap();
    workbook.save_to_buffer().unwrap()
}

fn zipped(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive
            .start_file(*name, zip::write::SimpleFileOptions::default().compression_level(Some(1)))
            .unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn workbooks_open_and_name_their_cells() {
    assert_eq!(read(xlsx("-")), CLEAN);
    assert!(notices(xlsx("-")).contains("Read sheet “Times”, one of 2"));
    assert_eq!(read(xlsx("soon")), "Sheet “Times”, cell D5: “soon” is not a number.");
    assert_eq!(read(include_bytes!("../files/libreoffice.ods")), CLEAN);
    assert!(read(zipped(&[("notes.txt", b"hello")])).starts_with("The file cannot be read as a workbook"));
}

#[test]
fn a_small_workbook_that_unpacks_beyond_the_limit_is_refused() {
    assert!(read(zipped(&[("content.xml", &vec![b' '; 100_000_001])])).contains("limit of 100 MB"));
}

#[test]
fn a_few_bytes_that_span_a_vast_sheet_are_refused() {
    let repeated = r#"<table:table-row table:number-rows-repeated="1000000"><table:table-cell table:number-columns-repeated="90" office:value-type="float"/></table:table-row>"#;
    for (name, part) in
        [("content.xml", repeated), ("xl/worksheets/sheet1.xml", r#"<c r="CL1000000"><v>1</v></c>"#)]
    {
        assert!(
            read(zipped(&[(name, part.as_bytes())]))
                .contains("row 1000000 and column 90, more than the limit")
        );
    }
}

#[test]
fn a_claim_beyond_a_limit_and_deep_nesting_are_refused() {
    for (file, cause) in [
        ("1000000000 16\n1\n2\n".into(), "limit of 200,000"),
        ("1000000000\n0 0 0\n1 4 1 0\n".into(), "must count the tasks"),
        (r#"{"kind": "bag", "machines": 1000000000, "tasks": []}"#.into(), "limit of 1,024"),
        (r#"{"kind": "cube", "dimension": 21, "jobs": []}"#.into(), "limit of 20"),
        (
            format!(r#"{{"kind": "bag", "parameters": {{"k": {}{}}}}}"#, "[".repeat(9000), "]".repeat(9000)),
            "recursion limit",
        ),
        (format!("digraph {{{}a{}}}", "subgraph {".repeat(9000), "}".repeat(9000)), "more than 100 deep"),
    ] {
        assert!(read(&file as &String).contains(cause), "{cause}");
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn any_text_gives_an_error_or_a_problem_that_can_be_run(
        file in r#"((Task|T1|M1|Total|ready|-|x|[0-9]{1,3}|[0-9][.,/][0-9]{1,3}|"|é|)(,|,|;|\t| |\n|\n|\r\n)){0,14}"#,
    ) {
        if let Ok(problem) = Problem::read(file.as_bytes()) {
            prop_assert!(problem.run("sufferage", &[]).unwrap().makespan().is_finite());
            prop_assert_eq!(Problem::read(problem.to_json().as_bytes()).unwrap().to_json(), problem.to_json());
        }
    }
}
