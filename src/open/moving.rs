//! Moves a problem's jobs to another lab that takes logs, and says what that does to their waits.

use crate::base::message::{Error, Notice, Result};
use crate::base::parameter::ParameterValues;
use crate::base::time::significant;
use crate::lab::{Document, FrontMatter, Lab, Problem};
use crate::text::Reading;
use crate::text::options::Options;

fn mean_wait(problem: &Problem) -> Option<String> {
    let run = problem.solve(problem.lab().logs.as_ref()?.first_come, &ParameterValues::new()).ok()?;
    let waits = run.schedule()?.timetable().waits().filter(|waits| !waits.is_empty())?;
    Some(significant(waits.iter().map(|wait| wait.time).sum::<f64>() / waits.len() as f64, 4))
}

pub fn moved(problem: Problem, lab: &'static Lab, reading: &mut Reading) -> Result<Problem> {
    let from = problem.lab();
    if from == lab {
        return Ok(problem);
    }
    let Some((log, logs)) = problem.checked.log().zip(lab.logs.as_ref()) else {
        let text = format!("This is a problem for {}, and cannot be moved to {}.", from.name, lab.name);
        return Err(Error::new(text).settled_by("--lab"));
    };
    if logs.rounds && log.jobs.iter().any(|job| job.estimate.is_some()) {
        let text = format!(
            "{} has no estimates. They are left out, and a job that would be killed runs only until then.",
            lab.name
        );
        reading.notices.push(Notice::new(text));
    }
    let title = problem.document.front.title.clone();
    let front = FrontMatter { title, algorithm: Some(logs.first_come.into()), ..FrontMatter::default() };
    // The machine is the problem's own, so there is nothing to guess.
    let mut taking = Reading::default();
    let moved =
        Problem::new(Document { front, content: (logs.take)(log, &Options::default(), &mut taking)? })?;
    reading.notices.extend(taking.notices.into_iter().map(|notice| Notice::new(notice.text)));
    reading.notices.extend(mean_wait(&problem).zip(mean_wait(&moved)).map(|(before, after)| {
        let there = from.name;
        let here = lab.name;
        Notice::new(format!(
            "First come, first served has a mean wait of {before} in {there}, and of {after} in {here}."
        ))
    }));
    Ok(moved)
}
