//! Logs, workloads and tables of jobs that queue.

use serde_json::Value;

use crate::support::{notices, saved};

/// "8 | J1 4 600 - 0 | …": each job's name, size, time, estimate and release. Or the error.
fn queue(file: impl AsRef<[u8]>) -> String {
    let problem = saved(file);
    let Some(jobs) = problem["jobs"].as_array().filter(|_| problem["kind"] == "batch") else {
        return problem.to_string();
    };
    let job = |job: &Value| {
        let keys = [("name", ""), ("processors", ""), ("time", ""), ("estimate", "-"), ("release", "0")];
        keys.map(|(key, blank)| job.get(key).map_or(blank.into(), |value| value.to_string().replace('"', "")))
            .join(" ")
    };
    [problem["processors"].to_string()]
        .into_iter()
        .chain(jobs.iter().map(job))
        .collect::<Vec<_>>()
        .join(" | ")
}

#[test]
fn a_table_of_arrivals_and_bursts_is_jobs_of_one_processor() {
    for file in [
        "pid,arrival,burst\n1,0,6\n2,2,3.5",
        "Process;Arrival Time (ms);CPU Burst;Priority\r\n1;0;6;2\r\n2;2;3,5;1\r\n",
        "Exercise 4\n\nPID\tBT\tAT\n1\t6\t0\n2\t3.5\t2",
        "Job,p_j,r_j\n1,6,0\n2,3.5,2",
        "Job,Arrival time,Service time,Waiting time\n1,0,6,0\n2,2,3.5,4",
    ] {
        assert_eq!(queue(file), "1 | 1 1 6 - 0 | 2 1 3.5 - 2", "{file}");
    }
    for heading in ["priority", "Prio", "Priority level", "Priority (1 = highest)"] {
        let jobs = &saved(format!("pid,arrival,burst,{heading}\n1,0,6,2\n2,2,3,-1"))["jobs"];
        assert_eq!([&jobs[0]["priority"], &jobs[1]["priority"]], [2, -1], "{heading}");
    }
    assert!(notices("pid,arrival,burst,priority\n1,0,6,high\n2,2,3,low").contains("“priority” was left out"));
    assert!(
        queue("pid,arrival,burst\n1,0,6\n2,2,0")
            .contains("Line 3, column 3: A job’s time must be more than 0")
    );
    assert!(
        queue("pid,arrival,burst,duration\n1,0,6,7\n2,2,1,3")
            .contains("It is not clear what the column “burst” holds")
    );
}

#[test]
fn sacct_is_read_with_bars_or_in_columns() {
    let bars = "JobID|JobName|Submit|Elapsed|Timelimit|NCPUS|State\n\
        7|wave model|2024-02-28T23:59:00|10:00|01:00:00|4|COMPLETED\n\
        7.batch|batch|2024-02-28T23:59:30|00:10:00||4|COMPLETED\n\
        8_1|b|2024-03-01T00:00:00|1-02:00:09|1-02:00:00|8|TIMEOUT\n\
        9|c|2024-03-01T00:00:01|00:00:30|UNLIMITED|1|COMPLETED\n\
        10|d|2024-03-01T00:00:02|00:00:00|Partition_Limit|2|PENDING\n";
    let widths = [12, 10, 19, 10, 15, 6, 10];
    let aligned = |line: &str| {
        line.split('|').zip(widths).map(|(cell, width)| format!("{cell:>width$} ")).collect::<String>()
    };
    let mut lines: Vec<_> = bars.lines().map(aligned).collect();
    lines.insert(1, widths.map(|width| "-".repeat(width) + " ").concat());
    for file in [
        bars.into(),
        bars.replace('\n', "|\r\n"),
        format!("$ sacct -a\n\n{}", lines.join("\n")),
        bars.replace('|', ","),
    ] {
        // 2024 has a 29 February.
        assert_eq!(queue(&file), "8 | J7 4 600 3600 0 | J8_1 8 93609 - 86460 | J9 1 30 - 86461", "{file}");
        let said = notices(&file);
        assert!(
            ["Skipped 1 job whose time is 0", "Skipped 1 line for steps", "Raised 1 estimate"]
                .iter()
                .all(|part| said.contains(part))
        );
    }
    assert!(queue(bars.replace("01:00:00", "14-00:00:+")).contains("J7 4 600 1209600"));
    assert!(
        queue(bars.replace("02-28T23:59:00", "02-30T23:59:00"))
            .contains("Line 2, column 3: “2024-02-30T23:59:00” is not a date")
    );
    assert!(
        queue("JobID|JobName|AllocCPUS|State|ExitCode\n7|a|2|COMPLETED|0:0")
            .contains("no column Submit. Run sacct -P -o")
    );
}

#[test]
fn a_batsim_workload_needs_delays() {
    let workload = |profile: &str| {
        format!(
            r#"{{"nb_res": 8, "jobs": [{{"id": 1, "subtime": 0, "walltime": 200, "res": 4, "profile": "a"}},
            {{"id": "x", "subtime": 7.5, "walltime": -1, "res": 1, "profile": "a"}},
            {{"id": "y", "subtime": 8, "walltime": 60, "res": 2, "profile": "a"}}], "profiles": {{{profile}}}}}"#
        )
    };
    for kind in ["delay", "DelayProfile"] {
        let file = workload(&format!(r#""a": {{"type": "{kind}", "delay": 120}}"#));
        assert_eq!(queue(file), "8 | 1 4 120 200 0 | x 1 120 - 7.5 | y 2 120 60 8");
    }
    assert!(
        queue(workload(r#""a": {"type": "parallel", "cpu": [1]}"#))
            .contains("Job “1”: its profile “a” is of type “parallel”")
    );
    assert!(queue(workload("")).contains("Job “1”: the workload has no profile “a”."));
}

#[test]
fn a_problem_file_names_the_job_that_is_wrong() {
    let file =
        |job: &str| format!(r#"{{"kind": "batch", "processors": 4, "jobs": [{{"name": "A", {job}}}]}}"#);
    for (job, error) in [
        (r#""processors": 5, "time": 1"#, "Job “A”: It needs 5 processors, and the machine has only 4."),
        (r#""processors": 0, "time": 1"#, "a whole number from 1"),
        (r#""processors": 1, "time": 0"#, "Job “A”: A job’s time must be more than 0"),
        (r#""processors": 1, "time": 1, "estimate": 0"#, "Job “A”: A job’s estimate must be more than 0"),
        (r#""processors": 1, "time": 1, "release": -1"#, "Job “A”: -1 is negative"),
        (r#""processors": 1, "time": 1, "size": 1"#, "unknown key `size`"),
    ] {
        assert!(queue(file(job)).contains(error), "{}", queue(file(job)));
    }
}
