//! Steps that the user takes over on a hypercube, and boards that an algorithm finishes.

use std::any::Any;
use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::*;

use super::allocation::{Case, cases, problem_of};
use super::{cube, example, plain};
use crate::base::parameter::ParameterValues;
use crate::figure::scene::{Label, Rect, Shape};
use crate::lab::entrant::Choice;
use crate::lab::view::{self, Cursor, Lens, Picture, Surface};
use crate::lab::{Phase, Problem, Run};
use crate::labs::cube::figures::FRAGMENTATION;
use crate::labs::cube::instant::Instant;
use crate::labs::cube::problem::CubeProblem;
use crate::labs::cube::run::CubeRun;
use crate::labs::cube::subcube::Subcube;
use crate::practice::building::Building;
use crate::testing::{self, seeded};
use crate::whatif::forcing::{Forced, Original};
use crate::whatif::review::{EFFORT, Reviewer};

const STEERED: [&str; 5] = ["ldf", "ldlpt", "buddy", "gray-code", "any-subcube"];
const SURFACE: Surface = Surface { width: 900.0, height: 600.0, dark: false };

fn whole(problem: &Arc<CubeProblem>) -> Problem {
    testing::whole(problem.document.clone(), problem.clone())
}

/// Returns `None` where the algorithm refuses the problem.
fn original(problem: &Arc<CubeProblem>, id: &str) -> Option<Original> {
    let problem = whole(problem);
    let choice = Choice { algorithm: id.into(), parameters: ParameterValues::new() };
    Original::new(&problem, &choice, problem.solve(id, &choice.parameters).ok()?).ok()
}

fn changed(problem: &Arc<CubeProblem>, id: &str, step: &str) -> Result<Arc<dyn Run>, String> {
    let original = original(problem, id).unwrap();
    original.with_all(&[original.read(step).unwrap()]).map_err(|error| error.to_string())
}

fn pattern(m: u32, processors: &[u32]) -> String {
    let symbol = |bit: u32| match processors.iter().filter(|&&p| p >> bit & 1 == 1).count() {
        0 => '0',
        ones if ones == processors.len() => '1',
        _ => '*',
    };
    if m == 0 { "0".into() } else { (0..m).rev().map(symbol).collect() }
}

fn listed(run: &Arc<dyn Run>) -> Vec<String> {
    let timetable = run.schedule().unwrap().timetable();
    timetable.bookings.iter().map(|own| format!("{} {} {}", own.name, own.seat.name(), own.start)).collect()
}

/// At each step a pair of dice says which waiting job is forced onto which subcube, if any is.
/// Returns the schedule as [`listed`] writes it, and the steps that were forced.
fn transcribed(
    id: &str,
    (m, jobs, faulty): &Case,
    dice: &[Option<(usize, usize)>],
) -> (Vec<String>, Vec<Forced>) {
    let is_queued = !id.starts_with("ld");
    let sound = |id: &str, job: usize| -> Vec<Vec<u32>> {
        let all = plain::recognised(id, *m, jobs[job].0).into_iter();
        all.filter(|own| !faulty.iter().any(|p| own.contains(p))).collect()
    };
    let mut waiting: Vec<usize> = (0..jobs.len()).collect();
    waiting.sort_by_key(|&job| match id {
        "ldf" => (m - jobs[job].0, 0),
        "ldlpt" => (m - jobs[job].0, -jobs[job].1),
        _ => (0, jobs[job].2),
    });
    let mut free = vec![0; 1 << m];
    let mut previous = 0;
    let mut schedule = Vec::new();
    let mut forced = Vec::new();
    for (step, throw) in (1..=jobs.len()).zip(dice) {
        let job = waiting.remove(throw.map_or(0, |(which, _)| which % waiting.len()));
        let earliest = if is_queued { jobs[job].2.max(previous) } else { 0 };
        let start_on = |own: &Vec<u32>| own.iter().map(|&p| free[p as usize]).fold(earliest, i64::max);
        let processors = match throw {
            None => {
                sound(if is_queued { id } else { "buddy" }, job).into_iter().min_by_key(start_on).unwrap()
            }
            Some((_, which)) => {
                let allowed = sound(if is_queued { "any-subcube" } else { "buddy" }, job);
                allowed[which % allowed.len()].clone()
            }
        };
        previous = start_on(&processors);
        processors.iter().for_each(|&p| free[p as usize] = previous + jobs[job].1);
        let task = format!("J{}", job + 1);
        let place = pattern(*m, &processors);
        schedule.push(format!("{task} {place} {previous}"));
        forced.extend(throw.map(|_| Forced { step, task, place }));
    }
    (schedule, forced)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn forced_runs_equal_a_plain_transcription_and_say_only_what_is_true(
        case in cases(0..=4, 8),
        dice in vec(proptest::option::weighted(0.3, (0..99_usize, 0..99_usize)), 8),
    ) {
        let problem = problem_of(&case);
        for (id, original) in STEERED.into_iter().filter_map(|id| Some((id, original(&problem, id)?))) {
            let (expected, forced) = transcribed(id, &case, &dice);
            let run = original.with_all(&forced).unwrap();
            prop_assert_eq!(&listed(&run), &expected, "{} {:?}", id, forced);
            prop_assert_eq!(run.check(), Ok(()));
            prop_assert_eq!(run.explanations(Phase::Deciding).count(), expected.len());
            let mut view = view::of(run.clone(), "", &[]);
            for ((step, told), line) in (1..).zip(run.explanations(Phase::Deciding)).zip(&expected) {
                let words = format!("{} {:?}", told.sentence, told.remarks);
                prop_assert!(line.split(' ').take(2).all(|name| words.contains(name)), "{}: {}", line, words);
                let time = view.seek(&Cursor { step: Some(step), ..Cursor::default() }).starts_at;
                for picture in [Picture::Chart, Picture::Diagram] {
                    let lens = Lens { time, ..Lens::default() };
                    prop_assert!(view.draw(picture, SURFACE, lens).is_some());
                }
            }
            view.seek(&Cursor::default());
            for time in 0..12 {
                let lens = Lens { time: time.into(), ..Lens::default() };
                let caption = view.listing(Picture::Diagram, lens).unwrap().caption;
                let Some((before, _)) = caption.split_once(" is free, but") else { continue };
                let missed = Subcube::from_pattern(before.rsplit(' ').next().unwrap(), case.0).unwrap();
                let processors: Vec<_> = missed.runs().flatten().collect();
                prop_assert!(!plain::recognised(id, case.0, missed.dimension()).contains(&processors), "{}", caption);
            }
        }
    }

    #[test]
    fn forcing_a_rule_s_own_choices_changes_nothing(case in cases(0..=4, 8)) {
        let problem = problem_of(&case);
        for (id, original) in STEERED.into_iter().filter_map(|id| Some((id, original(&problem, id)?))) {
            let (own, _) = transcribed(id, &case, &[None; 8]);
            let step = |(step, line): (usize, &String)| {
                let words: Vec<_> = line.split(' ').collect();
                Forced { step, task: words[0].into(), place: words[1].into() }
            };
            let run = original.with_all(&(1..).zip(&own).map(step).collect::<Vec<_>>()).unwrap();
            prop_assert!(run.changes().is_none());
            prop_assert_eq!(listed(&run), own);
        }
    }
}

#[test]
fn the_subcube_that_buddy_misses_can_be_given_by_hand() {
    let run = changed(&example("buddy-misses"), "buddy", "5:J5:*1**").unwrap();
    assert_eq!((run.name().as_str(), run.makespan()), ("Buddy, changed", 8.into()));
    let told = run.explain(5).unwrap();
    assert_eq!(told.sentence.to_string(), "You put J5 on *1**, where it runs from time 2 to time 5.");
    assert_eq!(
        told.remarks[0].to_string(),
        "Buddy would have put J5 on 0***, where it would end at time 11."
    );
    let places: Vec<_> = told.table.rows.iter().map(|row| row.heading.place.as_deref()).collect();
    assert_eq!(places, [Some("0***"), Some("1***")]);
    let mut view = view::of(run, "", &[]);
    view.seek(&Cursor::default());
    let chart = view.draw(Picture::Chart, SURFACE, Lens::default()).unwrap();
    assert!(format!("{:?}", chart.shapes).contains("before: J5 ended at 11"));
}

/// Lists the whole times at which the chart is shaded, and those at which the cube's caption tells of fragmentation.
fn fragmented(run: Arc<dyn Run>) -> [Vec<i128>; 2] {
    let run: Arc<CubeRun> = (run as Arc<dyn Any + Send + Sync>).downcast().ok().unwrap();
    let moment = run.moment(run.record.steps, true);
    let is_told = |&time: &i128| Instant::new(&run, &moment.schedule, time as f64).fragmentation.is_some();
    let told = (0..moment.schedule.end()).filter(is_told).collect();
    [moment.stalls.into_iter().flatten().collect(), told]
}

#[test]
fn a_wait_that_the_user_forces_is_no_fragmentation() {
    // J2 could start at once on processor 1, and waits only because it is put behind J1.
    let run = changed(&cube(1, "(0,4) (0,4)"), "buddy", "2:J2:0").unwrap();
    let share = run.metrics().into_iter().find(|metric| metric.key == FRAGMENTATION.key).unwrap();
    assert_eq!((run.makespan(), share.value()), (8.into(), Some(0.0)));
    assert_eq!(fragmented(run), [[], []]);

    // Processors 01 and 11 are idle from time 1. Buddy could give 0* at time 3, and the user waits for 1* until 6.
    let run = changed(&cube(2, "(0,3) (0,1) (0,6) (0,1) (1,1)"), "buddy", "5:J5:1*").unwrap();
    assert_eq!(run.makespan(), 7.into());
    assert_eq!(fragmented(run), [[1, 2], [1, 2]]);
}

#[test]
fn the_line_of_an_old_place_is_broken_around_a_name() {
    // J2 ran on 001 and 011, so its line would pass through the middle of J3, which now runs on 011 and 010.
    let mut view = view::of(changed(&example("three-strategies"), "gray-code", "1:J2:*01").unwrap(), "", &[]);
    view.seek(&Cursor::default());
    let shapes = &view.draw(Picture::Chart, SURFACE, Lens::default()).unwrap().shapes;
    let name = shapes.iter().find_map(|shape| match shape {
        Shape::Text(label) if label.text == "J3" => Some(label),
        _ => None,
    });
    let Label { x, y, .. } = *name.unwrap();
    let is_line = |rect: &Rect| rect.height() < 6.0 && (rect.top..rect.bottom).contains(&y);
    let lines: Vec<_> =
        shapes.iter().filter(|shape| !shape.is_text()).filter_map(Shape::rect).filter(is_line).collect();
    assert!(!lines.is_empty() && lines.iter().all(|line| !line.contains(x, y)), "{lines:?}");
}

#[test]
fn the_ratio_of_ldf_is_not_promised_for_a_changed_run() {
    let problem = cube(1, "(0,1) (0,1)");
    let remarks = |run| view::of(run, "", &[]).summary().remarks.len();
    assert_eq!(remarks(original(&problem, "ldf").unwrap().run), 1);
    assert_eq!(remarks(changed(&problem, "ldf", "2:J2:0").unwrap()), 0);
}

#[test]
fn a_subcube_that_cannot_be_forced_is_refused_with_its_reason() {
    let misses = example("buddy-misses");
    for (problem, id, step, reason) in [
        (&misses, "buddy", "1:J1:1*", "“1*” is not a subcube of this cube"),
        (&misses, "buddy", "1:J1:1***", "J1 needs a subcube of dimension 2, but 1*** has dimension 3"),
        (&misses, "buddy", "2:J1:11**", "J1 was already placed at step 1"),
        (&misses, "ldf", "1:J1:*11*", "LDF uses only aligned blocks"),
        (&misses, "ffdh", "1:J1:11**", "FFDH cannot go on"),
        (&misses, "feasibility", "1:J1:11**", "cannot go on"),
        (&misses, "minimum-finish", "1:J1:11**", "cannot go on"),
        (&example("two-faults"), "gray-code", "1:J1:1**", "1** holds the faulty processor 100"),
        (&cube(11, "(0,1)"), "ldf", "1:J1:00000000001", "dimension 10 or less"),
    ] {
        let refusal = changed(problem, id, step).err().unwrap();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn a_job_that_is_dropped_on_a_row_gets_the_subcube_that_looks_like_one_bar_there() {
    let places = |id| {
        let view = view::of(original(&cube(3, "(1,5)"), id).unwrap().run, "", &[]);
        (0..8).map(|row| view.place_at(0, row).unwrap()).collect::<Vec<_>>().join(" ")
    };
    for id in ["ldf", "buddy", "any-subcube"] {
        assert_eq!(places(id), "00* 00* 01* 01* 10* 10* 11* 11*");
    }
    // The rows are 000, 001, 011, 010, 110, 111, 101 and 100, and each pairs with the one across its lowest bit.
    assert_eq!(places("gray-code"), "00* 00* 01* 01* 11* 11* 10* 10*");
}

fn put(building: &mut Building, job: usize, pattern: &str) {
    let place = building.progress().tasks[job].places.iter().position(|own| own.name == pattern).unwrap();
    building.put(job, place, "").unwrap();
}

fn board(building: &Building) -> Vec<String> {
    let tasks = building.progress().tasks.into_iter();
    tasks.map(|own| format!("{} {}", own.places[own.place.unwrap()].name, own.start)).collect()
}

#[test]
fn an_algorithm_finishes_a_board_from_the_student_s_own_subcubes() {
    // J1 takes a processor of each aligned half, so only a strategy that knows *1 can start J2 at once.
    let problem = cube(2, "(1,3) (1,2) (0,1)");
    for (id, rest) in [
        ("ldf", ["0* 3", "11 0"]),
        ("buddy", ["0* 3", "10 3"]),
        ("gray-code", ["*1 0", "01 2"]),
        ("any-subcube", ["*1 0", "01 2"]),
    ] {
        let mut building = Building::new(&whole(&problem)).unwrap();
        put(&mut building, 0, "*0");
        building.hand_over(&original(&problem, id).unwrap(), usize::MAX).unwrap();
        assert_eq!(board(&building)[1..], rest, "{id}");
    }

    let faults = example("two-faults");
    let mut building = Building::new(&whole(&faults)).unwrap();
    building.hand_over(&original(&faults, "any-subcube").unwrap(), 1).unwrap();
    assert_eq!(building.progress().tasks[0].places[building.progress().tasks[0].place.unwrap()].name, "**1");
}

#[test]
fn crossing_subcubes_on_the_board_can_beat_the_optimum_on_aligned_blocks() {
    let problem = cube(2, "(1,1) (1,2) (0,1) (0,3) (0,2) (0,4)");
    let jobs = [(1, 1, 0), (1, 2, 0), (0, 1, 0), (0, 3, 0), (0, 2, 0), (0, 4, 0)];
    let mut building = Building::new(&whole(&problem)).unwrap();
    for (job, pattern) in [(0, "0*"), (2, "00"), (3, "01"), (4, "10"), (5, "11"), (1, "*0")] {
        put(&mut building, job, pattern);
    }
    assert_eq!((building.makespan(), plain::optimum(2, &jobs, &[0; 4])), (Ok(4.into()), 5));
    assert_eq!(building.progress().optimum_among, Some("on aligned blocks"));
    let review = Reviewer::new(&whole(&problem), &[], EFFORT).unwrap().of_schedule(&building.slots());
    assert!(review.err().unwrap().to_string().contains("only aligned blocks"));
    assert_eq!(Building::new(&whole(&example("buddy-misses"))).unwrap().progress().optimum_among, None);
}
