//! Benchmark files made by others, found through SCHEDLAB_DATA.
//!
//! They are skipped unless they are asked for, as `./build.sh test` does wherever that variable is set.

use std::path::PathBuf;

use assert_cmd::cargo::cargo_bin_cmd;
use schedlab::Problem;
use serde_json::Value;

fn data() -> PathBuf {
    std::env::var_os("SCHEDLAB_DATA").expect("SCHEDLAB_DATA names the folder of public files").into()
}

fn json(arguments: &[&str], file: PathBuf) -> Value {
    serde_json::from_slice(
        &cargo_bin_cmd!("schedlab").args(arguments).arg(file).assert().success().get_output().stdout,
    )
    .unwrap()
}

#[test]
#[ignore = "needs SCHEDLAB_DATA"]
fn min_min_and_max_min_equal_the_recorded_figures_on_brauns_files() {
    let folder = data().join("braun");
    let rows: Vec<(String, f64, f64, f64)> = csv::Reader::from_path(folder.join("figures.csv"))
        .unwrap()
        .deserialize()
        .map(Result::unwrap)
        .collect();
    assert_eq!(rows.len(), 12);
    for (file, min_min, max_min, linear_programming_bound) in rows {
        for (algorithm, expected) in [("min-min", min_min), ("max-min", max_min)] {
            let report = json(&["run", "--json", "-a", algorithm], folder.join(&file));
            assert_eq!(report["makespan"], expected, "{file} {algorithm}");
            let shortfall = 1.0 - report["lower_bound"].as_f64().unwrap() / linear_programming_bound;
            assert!((-1e-6..1e-4).contains(&shortfall), "{file} {shortfall}");
        }
    }
}

#[test]
#[ignore = "needs SCHEDLAB_DATA"]
fn lists_and_tables_open_with_their_shape_and_first_time() {
    let data = data();
    let cases = [
        ("etc/A.u_c_hihi_256x16", 256, 16, "T1", 57599.68),
        ("etc/B.u_i_lolo_1024x32", 1024, 32, "T1", 1.29),
        ("etc/u_c_hihi.0.header3", 512, 16, "T1", 91753.195312),
        ("tables/GoCJ_Dataset_100.txt", 100, 4, "T1", 127000.0),
        ("tables/canonicalgraph_task_exe_time.csv", 10, 3, "T_0", 14.0),
        ("tables/cloudsim_ExecutionTimeMatrix.txt", 30, 5, "T1", 34.72487623450959),
        ("tables/e2c_etc.csv", 4, 3, "T1", 1.0),
    ];
    for (file, tasks, machines, name, time) in cases {
        let problem = json(&["convert"], data.join(file));
        let (count, first) = (|key: &str| problem[key].as_array().unwrap().len(), &problem["tasks"][0]);
        assert_eq!(
            (count("tasks"), count("machines"), first["name"].as_str()),
            (tasks, machines, Some(name)),
            "{file}"
        );
        assert_eq!(first["times"][0].as_f64().or(first["time"].as_f64()), Some(time), "{file}");
    }
}

#[test]
#[ignore = "needs SCHEDLAB_DATA"]
fn job_logs_open_and_the_nasa_log_has_its_known_minimum_finish() {
    let folder = data().join("swf");
    let nasa = "NASA-iPSC-1993-3.1-cln.swf.gz";
    for (file, jobs) in [(nasa, 18_239 - 173), ("cqsim_test.swf", 9), ("easy_mediumWL_smallPF.swf", 800)] {
        assert_eq!(json(&["convert"], folder.join(file))["jobs"].as_array().unwrap().len(), jobs, "{file}");
    }
    assert_eq!(
        json(&["run", "--json", "-a", "minimum-finish"], folder.join(nasa))["makespan"],
        474_238_015.0 / 128.0
    );
}

#[test]
#[ignore = "needs SCHEDLAB_DATA"]
fn graph_files_open_with_their_known_counts() {
    let data = data();
    let known = [
        ("dax/Montage_25.xml", 25, 45),
        ("dax/Sipht_30.xml", 29, 33),
        ("dot/Nodes_7_OutTree.dot", 7, 6),
        ("dot/Nodes_11_OutTree.dot", 11, 10),
        ("wfformat/v1.3-srasearch-chameleon-10a-001.json", 22, 30),
        ("wfformat/v1.5-srasearch-chameleon-10a-001.json", 22, 30),
    ];
    for (file, tasks, edges) in known {
        let problem = json(&["convert"], data.join(file));
        assert_eq!(
            ["tasks", "edges"].map(|key| problem[key].as_array().unwrap().len()),
            [tasks, edges],
            "{file}"
        );
    }
    for (file, path) in [("robot", 569.0), ("sparse", 122.0), ("rand0000_50", 55.0)] {
        let report =
            json(&["run", "--json", "-a", "heft", "--machines", "99"], data.join(format!("stg/{file}.stg")));
        assert_eq!(report["makespan"], path, "{file}");
    }
    let files = ["stg", "dot", "dax", "wfformat"]
        .into_iter()
        .flat_map(|folder| data.join(folder).read_dir().unwrap());
    for file in files.map(|entry| entry.unwrap().path()) {
        match Problem::read(&std::fs::read(&file).unwrap()) {
            Ok(problem) => assert!(problem.run("heft", &[]).unwrap().makespan() > 0.0, "{file:?}"),
            Err(error) => assert!(
                file.ends_with("simple_dax_with_cycle.xml") && error.to_string().contains("cycle"),
                "{file:?} {error}"
            ),
        }
    }
}

#[test]
#[ignore = "needs SCHEDLAB_DATA"]
fn no_schedule_without_copies_beats_a_recorded_optimum() {
    let folder = data().join("optima");
    let mut table = csv::Reader::from_path(folder.join("optima.csv")).unwrap();
    let rows: Vec<(String, String, usize, usize, f64)> = table.deserialize().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 175);
    let ids = "heft cpop peft hlfet etf dls p-tsa min-min max-min sufferage butt-uniform butt-simple butt-precedence clustering";
    for (file, machines, tasks, edges, optimum) in rows {
        let converted = json(&["convert", "--machines", &machines], folder.join(&file));
        assert_eq!(
            ["tasks", "edges"].map(|key| converted[key].as_array().unwrap().len()),
            [tasks, edges],
            "{file}"
        );
        let problem = Problem::read(converted.to_string().as_bytes()).unwrap();
        for id in ids.split(' ') {
            assert!(problem.run(id, &[]).unwrap().makespan() >= optimum, "{file} {id}");
        }
    }
}

/// From an independent implementation.
#[test]
#[ignore = "needs SCHEDLAB_DATA"]
fn the_queueing_rules_give_the_recorded_mean_waits_on_the_logs() {
    let folder = data().join("swf");
    for (file, jobs, waits) in [
        ("cqsim_test.swf", 9, [4000.0, 4111.111, 3888.889, 4000.0]),
        ("easy_mediumWL_smallPF.swf", 800, [5951.720, 1583.285, 2068.347, 1676.148]),
        ("NASA-iPSC-1993-3.1-cln.swf.gz", 18_066, [8.081, 0.532, 4.067, 4.067]),
    ] {
        let reports = json(&["compare", "--json", "-a", "fcfs,sjf,easy,conservative"], folder.join(file));
        for (at, expected) in waits.into_iter().enumerate() {
            assert_eq!(reports[at]["slots"].as_array().unwrap().len(), jobs);
            assert!((reports[at]["mean_wait"].as_f64().unwrap() - expected).abs() < 5e-4, "{file} {at}");
        }
    }
}
