//! Tables and logs of hypercube jobs.

use std::io::Write;

use schedlab::Problem;
use serde_json::Value;

/// "3-cube | A 2 1.5 0 | …", or the error.
fn read(file: impl AsRef<[u8]>) -> String {
    let problem: Value = match Problem::read(file.as_ref()) {
        Ok(problem) => serde_json::from_str(&problem.to_json()).unwrap(),
        Err(error) => return error.to_string(),
    };
    let job = |job: &Value| {
        let release = job.get("release").map_or("0".into(), Value::to_string);
        format!(" | {} {} {} {release}", job["name"].as_str().unwrap(), job["dimension"], job["time"])
    };
    format!(
        "{}-cube{}",
        problem["dimension"],
        problem["jobs"].as_array().unwrap().iter().map(job).collect::<String>()
    )
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

/// Each job is its number, arrival, run time, processors given and processors asked for.
fn log(header: &str, jobs: &[[&str; 5]]) -> String {
    let line = |[id, arrival, time, given, asked]: &[&str; 5]| {
        format!("{id} {arrival} -1 {time} {given} -1 -1 {asked}{}\r\n", " -1".repeat(10))
    };
    header.to_string() + &jobs.iter().map(line).collect::<String>()
}

#[test]
fn every_everyday_form_of_a_job_table_gives_the_same_problem() {
    let forms = [
        "Job,Dimension,Time,Arrives\nJ1,2,1.5,0\nJ2,0,3,4",
        "Week 3\n\nNAME;RELEASE;Run time (s);d\r\nJ1;0;1,5;2\r\nJ2;4;3;0\r\n",
        "Job,Dimension,Time,Arrives\nJ1,2,1.5,0\nJ2,0,3,4\nTotal,2,4.5,4",
        "processors time arrival\n3 1.5 0\n1 3 4",
        "\tdim\tduration\tsubmit\tOwner\nJ1\t2\t1.5\t0\tAnn\nJ2\t0\t3\t4\tBob",
    ];
    for form in forms {
        assert_eq!(read(form), "2-cube | J1 2 1.5 0 | J2 0 3 4", "{form:?}");
        assert_eq!(read(gzipped(form.as_bytes())), read(form));
    }
}

#[test]
fn a_log_rounds_sizes_up_and_counts_what_it_skips() {
    let jobs = [
        ["7", "2.5", "10", "3", "9"],
        ["8", "0", "0", "4", "4"],
        ["9", "1", "5", "-1", "8"],
        ["10", "1", "5", "64", "64"],
    ];
    let file = log("; MaxProcs: 20\n", &jobs);
    assert_eq!(read(&file), "5-cube | J7 2 10 2.5 | J9 3 5 1");
    assert_eq!(read(file.replace("\r\n", "\r").replace('\n', "\r")), read(&file));
    let notices = Problem::read(file.as_bytes()).unwrap().notices().join(" ");
    for part in
        ["2 jobs", "Rounded 1 size up", "Skipped 1 job whose time is 0", "Skipped 1 job larger than the cube"]
    {
        assert!(notices.contains(part), "{notices}");
    }
    assert!(read(log("", &jobs)).starts_with("6-cube"));
}

#[test]
fn a_fault_is_named_with_its_place() {
    let job =
        |keys: &str| format!(r#"{{"kind": "cube", "dimension": 2, "jobs": [{{"name": "A", {keys}}}]}}"#);
    let cases = [
        ("dimension,time\n1,2\n1,0".into(), "Line 3, column 2: A job’s time must be more than 0"),
        ("dimension,time\n1.5,2".into(), "Line 2, column 1: A dimension is a whole number"),
        ("dimension,time\n21,2".into(), "Line 2, column 1: A dimension of 21 is more than the limit of 20"),
        ("processors,time\n0,2".into(), "Line 2, column 1: A job needs a whole number of processors"),
        (
            job(r#""dimension": 3, "time": 1"#),
            "Job “A”: A job of dimension 3 does not fit a cube of dimension 2",
        ),
        (job(r#""dimension": -1, "time": 1"#), "at jobs[0].dimension: A dimension is a whole number"),
        (job(r#""dimension": 1, "time": 1, "release": -1"#), "Job “A”: -1 is negative"),
        (job(r#""dimension": 1, "time": 1e-12, "release": 1e14"#), "too"),
        (
            log(";\n", &[["1", "0", "5", "2", "2"], ["2", "0", "soon", "2", "2"]]),
            "Line 3, field 4: “soon” is not a number",
        ),
        (
            log("", &[["1", "0", "5", "2", "2"]]) + "2 0 -1",
            "Line 2: a job has 18 fields, and this line has 3",
        ),
    ];
    for (file, message) in cases {
        assert!(read(&file).contains(message), "{file:?}: {}", read(&file));
    }
}

#[test]
fn a_cut_or_swollen_gzip_file_is_refused() {
    assert!(read(&gzipped(b"dimension,time\n1,2")[..20]).starts_with("The gzip file is damaged"));
    assert!(read(gzipped(&vec![b' '; 1_000_000]).repeat(101)).contains("limit of 100 MB"));
}

#[test]
fn no_odd_record_blocks_a_log() {
    let line = |id, time, status| format!("{id} 0 0 {time} 2 -1 -1 2 -1 -1 {status} -1 -1 -1 -1 -1 -1 -1\n");
    let log = [
        "; MaxNodes: 32\n".into(),
        line(7, 9, 1),
        line(7, 4, 2),
        line(7, 5, 3),
        line(7, 6, 1),
        "8 0 0 3".into(),
    ]
    .concat();
    let jobs = &crate::support::saved(&log)["jobs"];
    assert_eq!(
        *jobs,
        serde_json::json!([{"name": "J7", "dimension": 1, "time": 9}, {"name": "J7 (2)", "dimension": 1, "time": 6}])
    );
    for told in ["MaxNodes, 32", "2 lines for parts", "1 damaged line. Line 6", "Renamed 1 job"] {
        assert!(crate::support::notices(&log).contains(told), "{told}");
    }
}
