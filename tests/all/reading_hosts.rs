//! Tables of hosts, and load-balancing problem files.

use schedlab::Problem;
use serde_json::{Value, json};

/// The problem file, or the error as a string.
fn read(file: &str) -> Value {
    match Problem::read(file.as_bytes()) {
        Ok(problem) => serde_json::from_str(&problem.to_json()).unwrap(),
        Err(error) => error.to_string().into(),
    }
}

#[test]
fn every_everyday_form_of_a_host_table_gives_the_same_problem() {
    let forms = [
        "Host,Interarrival,Service,Queue\nH1,4,2.5,3\nH2,10,8,0",
        "Lab 2\n\nNAME;Service time (ms);Time between arrivals;WAITING\r\nH1;2,5;4;3\r\nH2;8;10;\r\n",
        "Host,Interarrival,Service,Queue\nH1,4,2.5,3\nH2,10,8,0\nTotal,14,10.5,3",
        "lambda mu queue\n0.25 0.4 3\n0.1 0.125 0",
    ];
    let hosts = json!([{"name": "H1", "interarrival": 4, "service": 2.5, "queue": 3}, {"name": "H2", "interarrival": 10, "service": 8}]);
    for form in forms {
        assert_eq!(read(form)["hosts"], hosts, "{form:?}: {}", read(form));
    }
}

#[test]
fn a_fault_names_its_field() {
    let file = |host: &str, rest: &str| {
        format!(r#"{{"kind": "balance", "hosts": [{{"name": "A", "interarrival": 5, {host}}}]{rest}}}"#)
    };
    let with = |rest| file(r#""service": 1"#, rest);
    let cases = [
        (file(r#""service": -1"#, ""), "service: The service time must be more than 0, not -1"),
        (file(r#""service": 1, "queue": 1.5"#, ""), "queue: A queue is a whole number"),
        (with(r#", "costs": [[0], [0]]"#), "“costs” has 2 rows for 1 host"),
        (with(r#", "costs": [[0, 1]]"#), "“costs”, in the row of “A”: it has 2 numbers for 1 host"),
        (with(r#", "model": {"load": 0}"#), "load must be a number above 0"),
        (with(r#", "model": {"speed": 2}"#), "has no parameter “speed”"),
        (with(r#", "algorithm": "random", "parameters": {"period": 0}"#), "period must be a number above 0"),
        (
            "host,interarrival,service\nA,0,1".into(),
            "Line 2, column 2: The time between arrivals must be more than 0",
        ),
        ("host,lambda,mu\nA,0,1".into(), "Line 2, column 2: A rate must be more than 0"),
        ("host,interarrival\nA,3".into(), "needs the columns “interarrival” and “service”"),
    ];
    for (file, message) in cases {
        assert!(read(&file).as_str().is_some_and(|error| error.contains(message)), "{file}: {}", read(&file));
    }
}
