//! Problems from typed values. Each goes through the reader of problem files, and so meets the same checks and limits.

use serde_json::{Value, json};

use super::Problem;
use crate::base::message::{Error, refuse};
use crate::base::names::numbered;

/// An edge of a task graph. Its tasks are counted from 0, and its data is the time that a transfer takes.
///
/// ```
/// use schedlab::{Edge, Problem};
/// // The second task is quicker on the other machine, but its data would take 5 to get there.
/// let problem = Problem::from_graph(&[[2.0, 9.0], [4.0, 1.0]], &[Edge { from: 0, to: 1, data: 5.0 }])?;
/// assert_eq!(problem.run("heft", &[])?.makespan(), 6.0);
/// # Ok::<(), schedlab::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Edge {
    /// This task must end first.
    pub from: usize,
    /// This task waits for it.
    pub to: usize,
    /// The transfer takes this long, if the two run on different machines.
    pub data: f64,
}

/// A job that needs several processors at once, in a batch queue or on a hypercube.
///
/// ```
/// use schedlab::{Job, Problem};
/// let jobs = [Job::new(4, 10.0), Job::new(2, 5.0).arriving(4.0)];
/// // The second job waits from 4 until 10.
/// assert_eq!(Problem::from_jobs(4, &jobs)?.run("fcfs", &[])?.figure("mean_wait"), Some(3.0));
/// assert_eq!(Problem::from_subcube_jobs(2, &jobs)?.run("buddy", &[])?.makespan(), 15.0);
/// # Ok::<(), schedlab::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Job {
    processors: u32,
    time: f64,
    arrival: f64,
    estimate: Option<f64>,
}

impl Job {
    /// It arrives at time 0, and its estimate is exact.
    pub fn new(processors: u32, time: f64) -> Self {
        Self { processors, time, arrival: 0.0, estimate: None }
    }

    /// Sets the time at which it arrives.
    pub fn arriving(self, arrival: f64) -> Self {
        Self { arrival, ..self }
    }

    /// Sets the time that its user asks for. A batch queue kills a job that takes longer.
    pub fn estimated(self, estimate: f64) -> Self {
        Self { estimate: Some(estimate), ..self }
    }
}

/// A host at which tasks arrive at random.
///
/// ```
/// use schedlab::{Host, Problem};
/// let problem = Problem::from_hosts(&[Host::new(11.0, 10.0), Host::new(50.0, 10.0)])?;
/// let response = |policy| Ok::<_, schedlab::Error>(problem.run(policy, &[])?.figure("mean_response"));
/// assert!(response("shortest-queue")? < response("none")?);
/// # Ok::<(), schedlab::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Host {
    interarrival: f64,
    service: f64,
}

impl Host {
    /// It takes the mean time between two arrivals, and the mean time that a task is served for.
    pub fn new(interarrival: f64, service: f64) -> Self {
        Self { interarrival, service }
    }
}

/// JSON has no form for what is not finite, and would write it as a value that was left out.
fn finite(value: f64, place: impl Fn() -> String) -> Result<f64, Error> {
    if !value.is_finite() {
        refuse!("{} is {value}, which is no time.", place());
    }
    Ok(value)
}

/// Returns a problem file with these run times, of the kind that is named.
fn with_times(kind: &str, times: &[impl AsRef<[f64]>]) -> Result<Value, Error> {
    let Some(first) = times.first() else {
        refuse!("The matrix has no rows, so it does not say how many machines there are.")
    };
    let task = |(task, row): (usize, &[f64])| {
        let cell = |(machine, &time): (usize, &f64)| match time {
            f64::INFINITY => Ok(None),
            _ => finite(time, || format!("times[{task}][{machine}]")).map(Some),
        };
        let times = row.iter().enumerate().map(cell).collect::<Result<Vec<_>, _>>()?;
        Ok(json!({ "name": numbered('T', task), "times": times }))
    };
    let tasks = times.iter().map(AsRef::as_ref).enumerate().map(task).collect::<Result<Vec<_>, Error>>()?;
    Ok(json!({ "kind": kind, "machines": first.as_ref().len(), "tasks": tasks }))
}

fn job_entry(index: usize, job: &Job) -> Result<Value, Error> {
    let time = finite(job.time, || format!("The time of jobs[{index}]"))?;
    let release = finite(job.arrival, || format!("The arrival of jobs[{index}]"))?;
    Ok(json!({ "name": numbered('J', index), "time": time, "release": release }))
}

impl Problem {
    fn of_file(file: &Value) -> Result<Self, Error> {
        Ok(Self::from(crate::open::problem_file::open_json(&file.to_string())?))
    }

    /// Makes independent tasks from a row for each task, with its run time on each machine.
    ///
    /// The tasks are named T1, T2 and so on. A task cannot run where its time is `f64::INFINITY`.
    pub fn from_matrix(times: &[impl AsRef<[f64]>]) -> Result<Self, Error> {
        Self::of_file(&with_times("bag", times)?)
    }

    /// Makes a task graph from a matrix as for [`Self::from_matrix`], and its edges. Every machine is joined to every other.
    pub fn from_graph(times: &[impl AsRef<[f64]>], edges: &[Edge]) -> Result<Self, Error> {
        let entry = |(index, edge): (usize, &Edge)| {
            let last = edge.from.max(edge.to);
            if last >= times.len() {
                refuse!(
                    "edges[{index}] names task {last}, but the tasks are counted from 0 to {}.",
                    times.len() - 1
                );
            }
            let data = finite(edge.data, || format!("The data of edges[{index}]"))?;
            Ok(json!({ "from": numbered('T', edge.from), "to": numbered('T', edge.to), "data": data }))
        };
        let mut file = with_times("graph", times)?;
        file["edges"] = edges.iter().enumerate().map(entry).collect::<Result<_, _>>()?;
        Self::of_file(&file)
    }

    /// Makes a batch queue on so many processors. The jobs are named J1, J2 and so on.
    pub fn from_jobs(processors: u32, jobs: &[Job]) -> Result<Self, Error> {
        let entry = |(index, job): (usize, &Job)| {
            let mut entry = job_entry(index, job)?;
            entry["processors"] = job.processors.into();
            if let Some(estimate) = job.estimate {
                entry["estimate"] = finite(estimate, || format!("The estimate of jobs[{index}]"))?.into();
            }
            Ok(entry)
        };
        let jobs = jobs.iter().enumerate().map(entry).collect::<Result<Vec<_>, Error>>()?;
        Self::of_file(&json!({ "kind": "batch", "processors": processors, "jobs": jobs }))
    }

    /// Makes a hypercube of this dimension. Each job's processors must be a power of two, and its estimate is not used.
    pub fn from_subcube_jobs(dimension: u32, jobs: &[Job]) -> Result<Self, Error> {
        let entry = |(index, job): (usize, &Job)| {
            if !job.processors.is_power_of_two() {
                refuse!(
                    "jobs[{index}] needs {} processors, but a subcube has a power of two.",
                    job.processors
                );
            }
            let mut entry = job_entry(index, job)?;
            entry["dimension"] = job.processors.ilog2().into();
            Ok(entry)
        };
        let jobs = jobs.iter().enumerate().map(entry).collect::<Result<Vec<_>, Error>>()?;
        Self::of_file(&json!({ "kind": "cube", "dimension": dimension, "jobs": jobs }))
    }

    /// Makes a load-balancing simulation. The hosts are named H1, H2 and so on.
    pub fn from_hosts(hosts: &[Host]) -> Result<Self, Error> {
        let entry = |(index, host): (usize, &Host)| {
            let interarrival =
                finite(host.interarrival, || format!("The time between arrivals at hosts[{index}]"))?;
            let service = finite(host.service, || format!("The service time of hosts[{index}]"))?;
            Ok(json!({ "name": numbered('H', index), "interarrival": interarrival, "service": service }))
        };
        let hosts = hosts.iter().enumerate().map(entry).collect::<Result<Vec<_>, Error>>()?;
        Self::of_file(&json!({ "kind": "balance", "hosts": hosts }))
    }
}
