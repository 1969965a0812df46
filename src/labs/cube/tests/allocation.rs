//! The three strategies, with and without faults, and what the pictures and sentences say of them.

use std::collections::BTreeMap;
use std::sync::Arc;

use proptest::collection::{btree_set, vec};
use proptest::prelude::*;

use super::plain::{self, Job};
use super::{checked, example, run};
use crate::figure::gantt::{Style, Viewport};
use crate::figure::palette::{Colour, LIGHT};
use crate::figure::scene::{Rect, Scene, Shape};
use crate::lab::bound::Model;
use crate::lab::entrant::Entrant;
use crate::lab::view::{Cursor, Lens, Picture, Surface};
use crate::labs::cube::bound::lower_bound;
use crate::labs::cube::check::check;
use crate::labs::cube::document::CubeDocument;
use crate::labs::cube::fragmentation::{self, Fragmentation};
use crate::labs::cube::instant::Instant;
use crate::labs::cube::methods::{any_subcube, buddy, gray_code};
use crate::labs::cube::problem::CubeProblem;
use crate::labs::cube::schedule::{Piece, Schedule};
use crate::labs::cube::stepper::CubeStepper;
use crate::labs::cube::strategy::Strategy as Allocator;
use crate::labs::cube::subcube::Subcube;
use crate::labs::cube::{LAB, faults, file, generators, picture};
use crate::practice::building::Building;
use crate::study::finder::Finder;
use crate::testing::{self, seeded};
use crate::timetable::diagram::Diagram;
use crate::timetable::stepper::{ChartSetting, Stepper};

static STRATEGIES: [(&str, &Allocator); 3] = [
    ("buddy", &buddy::STRATEGY),
    ("gray-code", &gray_code::STRATEGY),
    ("any-subcube", &any_subcube::STRATEGY),
];

/// These are the cube's dimension, its jobs and its faulty processors.
pub type Case = (u32, Vec<Job>, Vec<u32>);

pub fn cases(dimensions: std::ops::RangeInclusive<u32>, most_jobs: usize) -> impl Strategy<Value = Case> {
    dimensions.prop_flat_map(move |m| {
        let job = (prop_oneof![9 => 0..m.max(1), 1 => Just(m)], 1..=6_i64, 0..=4_i64);
        let faulty = prop_oneof![
            Just(Vec::new()),
            btree_set(0..1_u32 << m, 0..=m.min(3) as usize).prop_map(Vec::from_iter)
        ];
        (Just(m), vec(job, 0..=most_jobs), faulty)
    })
}

pub fn problem_of((m, jobs, faulty): &Case) -> Arc<CubeProblem> {
    checked(CubeDocument { faulty: faulty.clone(), ..CubeDocument::numbered(*m, jobs.iter().copied()) })
}

fn processors(subcube: Subcube) -> Vec<u32> {
    subcube.runs().flatten().collect()
}

/// Says who holds each processor at a time, straight from the pieces.
fn holders(pieces: &[Piece], time: i128) -> BTreeMap<u32, usize> {
    let running = pieces.iter().filter(|piece| (piece.start..piece.end).contains(&time));
    running
        .flat_map(|piece| processors(piece.subcube).into_iter().map(|processor| (processor, piece.job)))
        .collect()
}

fn refusal(problem: &Arc<CubeProblem>, id: &str) -> String {
    let whole = testing::whole(problem.document.clone(), problem.clone());
    whole.solve(id, &testing::given(&[])).err().unwrap().to_string()
}

#[test]
fn each_strategy_recognises_as_many_subcubes_as_chen_and_shin_count() {
    let counts = STRATEGIES.map(|(_, strategy)| [1, 2, 3].map(|d| (strategy.candidates)(4, d).count()));
    assert_eq!(counts, [[8, 4, 2], [16, 8, 4], [32, 24, 8]]);
    let edges: Vec<_> = (any_subcube::STRATEGY.candidates)(3, 1).map(|edge| edge.pattern(3)).collect();
    assert_eq!(edges.join(" "), "00* 0*0 *00 0*1 *01 01* *10 *11 10* 1*0 1*1 11*");
    for (id, strategy) in STRATEGIES {
        for (m, d) in (0..=5).flat_map(|m| (0..=m).map(move |d| (m, d))) {
            let ours: Vec<_> = (strategy.candidates)(m, d).map(processors).collect();
            assert_eq!(ours, plain::recognised(id, m, d), "{id} {m} {d}");
        }
    }
}

#[test]
fn the_worked_examples_give_the_last_job_its_subcube() {
    let last = |example_id: &str, id: &str| {
        let run = run(&example(example_id), id);
        let piece = run.record.schedule.pieces.last().unwrap();
        format!("{} at {}", piece.subcube.pattern(run.problem.dimension), piece.start)
    };
    let under_each = |example_id| STRATEGIES.map(|(id, _)| last(example_id, id));
    assert_eq!(under_each("buddy-misses"), ["0*** at 8", "0*** at 8", "*1** at 2"]);
    assert_eq!(under_each("three-strategies"), ["1** at 7", "*1* at 4", "*1* at 2"]);
    assert_eq!(
        [last("two-faults", "gray-code"), last("two-faults", "any-subcube")],
        ["*1* at 0", "**1 at 0"]
    );
}

#[test]
fn what_cannot_be_done_is_refused_with_its_cause() {
    let faulty = example("two-faults");
    assert_eq!(
        refusal(&faulty, "buddy"),
        "Buddy can never place the job “J1”, because every subcube of dimension 2 that it recognises holds a faulty processor."
    );
    assert!(refusal(&faulty, "ldf").starts_with("LDF cannot avoid faulty processors."));
    assert!(refusal(&checked(CubeDocument::numbered(11, [])), "any-subcube").contains("up to dimension 10"));
    let on_a_sound_cube = run(&checked(CubeDocument::numbered(3, [(2, 3, 0)])), "buddy").record.schedule;
    let fault = check(&faulty, &on_a_sound_cube, Model::Arriving).unwrap_err();
    assert_eq!(fault.to_string(), "J1 runs on processor 0, which is faulty.");
    let smaller = CubeDocument { dimension: 2, ..(*faulty.document).clone() };
    assert!(
        CubeProblem::new(Arc::new(smaller))
            .unwrap_err()
            .to_string()
            .starts_with("Processor 4 is listed as faulty")
    );
}

#[test]
fn faulty_processors_are_read_and_written_back() {
    assert_eq!(faults::read(" 4;0, 4 "), Ok(vec![0, 4]));
    assert!(["0010", "-1", "1.5", "P3"].iter().all(|text| faults::read(text).is_err()));
    let document = &*example("two-faults").document;
    let text = file::write(document, vec![r#""kind": "cube""#.into(), r#""version": 1"#.into()]);
    assert_eq!(file::read(&text).unwrap().own(), Some(document));
    assert!(file::read(&text.replace("[0, 4]", "[0.5]")).is_err());
}

#[test]
fn a_step_tells_why_the_job_waited_and_what_buddy_split_and_merged() {
    let buddy = run(&example("buddy-misses"), "buddy");
    let told = |step| {
        let why = buddy.moment(step, true).explanation.unwrap();
        [why.sentence]
            .into_iter()
            .chain(why.remarks)
            .map(|sentence| sentence.to_string())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert!(told(1).ends_with("Buddy splits the whole cube in half twice to get 00**."), "{}", told(1));
    for part in [
        "J5 needs 8 processors, and the subcube *1** is free at time 2. Buddy cannot give it, so the job waits until time 8.",
        "Fragmentation has cost it 6 time units.",
        "So the whole cube is free.",
    ] {
        assert!(told(5).contains(part), "{}", told(5));
    }
    // The job waits from time 2 to time 8, and the last job ends at time 11.
    assert_eq!(
        fragmentation::share(&buddy.moment(buddy.record.steps, true).stalls, &buddy.record.schedule.pieces),
        6.0 / 11.0
    );
}

#[test]
fn under_a_strategy_the_clock_says_which_steps_are_made() {
    let mut stepper = CubeStepper::new(Arc::new(run(&example("buddy-misses"), "buddy")));
    let steps =
        [0.0, 1.9, 2.0, 9.0].map(|time| stepper.seek(&Cursor { time: Some(time), ..Cursor::default() }).step);
    assert_eq!(steps, [4, 4, 5, 5]);
    assert_eq!(stepper.seek(&Cursor::default()).starts_at, 2.0);
}

#[test]
fn a_time_that_is_a_fraction_is_written_as_one() {
    let run = run(&example("four-thirds"), "minimum-finish");
    let instant = Instant::new(&run, &run.record.schedule, 4.0 / 3.0);
    assert!(instant.caption(&run, run.problem.binary()).starts_with("At time 4/3, "));
}

#[test]
fn requests_and_releases_by_hand_lead_to_the_subcube_that_buddy_misses() {
    let mut document = CubeDocument::numbered(4, []);
    (0..4).for_each(|at| document.request(2, at.into()).unwrap());
    document.release(1, 4.0, "buddy").unwrap();
    document.release(3, 5.0, "buddy").unwrap();
    document.request(3, 6.0).unwrap();
    assert!(document.release(4, 7.0, "buddy").unwrap_err().to_string().contains("has no subcube to release"));
    assert!(document.request(5, 7.0).is_err());
    let problem = checked(document);
    let [by_buddy, by_any] = ["buddy", "any-subcube"].map(|id| run(&problem, id).record.schedule.pieces);
    assert_eq!([by_buddy[1].end, by_buddy[3].end, by_buddy[4].start], [4, 5, 20]);
    assert_eq!((by_any[4].subcube.pattern(4), by_any[4].start), ("*1**".into(), 6));
}

#[test]
fn the_finder_shows_that_recognising_more_subcubes_can_do_harm() {
    let entrant = |id| Entrant::plain(LAB.algorithm(id).unwrap());
    // The clock moves by the work done, so the search does not depend on the machine.
    let looks = std::cell::Cell::new(0.0);
    let clock = || looks.replace(looks.get() + 1e-5);
    let (document, _) =
        Finder::new(&LAB, Some(entrant("buddy")), entrant("any-subcube"), &clock).unwrap().find(1).unwrap();
    let CubeDocument { dimension, jobs, .. } = document.own().unwrap();
    let jobs: Vec<Job> =
        jobs.iter().map(|job| (job.dimension, job.time.numerator(), job.release.numerator())).collect();
    let end = |id| {
        plain::run(id, *dimension, &jobs, &[])
            .unwrap()
            .iter()
            .map(|(job, _, start)| start + jobs[*job].1)
            .max()
    };
    assert!(end("buddy") < end("any-subcube"));
}

#[test]
fn a_load_is_the_work_over_what_the_cube_can_do_while_the_jobs_arrive() {
    // The work is 3 × 2 × 4 = 24, so at a load of 50% four processors take 12 time units.
    let changed =
        generators::at_load(&CubeDocument::numbered(2, [(1, 4, 5), (1, 4, 6), (1, 4, 8)]), 50).unwrap();
    assert_eq!(changed.jobs.iter().map(|job| job.release.to_float()).collect::<Vec<_>>(), [0.0, 4.0, 12.0]);
    let drawn = generators::ARRIVING.make(&testing::given(&[("jobs", "5000"), ("load", "40")]), 1).unwrap();
    let jobs = &drawn.own::<CubeDocument>().unwrap().jobs;
    let work: f64 = jobs.iter().map(|job| job.time.to_float() * f64::from(1 << job.dimension)).sum();
    let load = work / 32.0 / jobs[jobs.len() - 1].release.to_float();
    assert!((0.37..0.43).contains(&load), "{load}");
}

#[test]
fn against_the_strategies_a_student_may_pick_any_subcube() {
    let problem = example("buddy-misses");
    let mut building = Building::new(&testing::whole(problem.document.clone(), problem.clone())).unwrap();
    let places = |job: usize| -> Vec<_> {
        building.progress().tasks.remove(job).places.into_iter().map(|own| own.name).collect()
    };
    let squares = places(0);
    let cubes = places(4);
    assert_eq!((squares.len(), cubes.len()), (24, 8));
    assert_eq!(squares[..4], ["00**", "01**", "10**", "11**"]);
    for job in 0..4 {
        building.put(job, job, "").unwrap();
    }
    building.put(4, cubes.iter().position(|own| own == "*1**").unwrap(), "").unwrap();
    assert_eq!((building.progress().tasks[4].start.as_str(), building.makespan()), ("2", Ok(8.into())));
    let bars = (0..7).map(|bar| building.task_of_bar(bar));
    assert_eq!(bars.filter(|&job| job == Some(4)).count(), 2);
}

/// Only subcubes that cross each other leave all four processors just the gaps that the small jobs need.
#[test]
fn the_optimum_without_preemption_is_claimed_only_for_aligned_blocks() {
    let problem = checked(CubeDocument::numbered(
        2,
        [(1, 1, 0), (1, 2, 0), (0, 1, 0), (0, 3, 0), (0, 2, 0), (0, 4, 0)],
    ));
    let places = [("0*", 0), ("*0", 2), ("00", 1), ("01", 1), ("10", 0), ("11", 0)];
    let piece = |(job, (pattern, start)): (usize, (&str, i128))| Piece {
        job,
        subcube: Subcube::from_pattern(pattern, 2).unwrap(),
        start,
        end: start + problem.jobs[job].time,
    };
    let crossing =
        Schedule { unit: problem.unit, pieces: places.into_iter().enumerate().map(piece).collect() };
    assert_eq!((check(&problem, &crossing, Model::Unbroken), crossing.end()), (Ok(()), 4));
    let bound = lower_bound(&problem, Model::Unbroken);
    assert_eq!(bound.time, 5.into());
    assert!(bound.reason.to_string().contains("on aligned blocks"));
}

/// Gives the colour of the last box that is painted over a point.
fn colour_at(scene: &Scene, (x, y): (f64, f64)) -> Option<Colour> {
    scene.shapes.iter().rev().find_map(|shape| match shape {
        Shape::Box { rect, fill, .. } if rect.contains(x, y) => *fill,
        _ => None,
    })
}

#[test]
fn no_two_labels_overlap_at_any_size() {
    for dimension in (0..=8).chain([10, 20]) {
        let jobs = (0..12).map(|job| (dimension.max(1) - 1 - job % dimension.clamp(1, 4), 9, 0));
        let problem = checked(CubeDocument::numbered(dimension, jobs));
        for (id, (width, height)) in ["buddy", "gray-code"].into_iter().flat_map(|id| {
            [(1020.0, 300.0), (1500.0, 520.0), (340.0, 560.0), (330.0, 220.0), (640.0, 350.0), (700.0, 260.0)]
                .map(|size| (id, size))
        }) {
            let mut stepper = CubeStepper::new(Arc::new(run(&problem, id)));
            stepper.seek(&Cursor::default());
            let surface = Surface { width, height, dark: false };
            let scene =
                stepper.draw(Picture::Diagram, surface, Lens::default(), &stepper.colouring()).unwrap();
            let labels = scene
                .shapes
                .iter()
                .filter_map(|shape| if let Shape::Text(label) = shape { Some(label) } else { None });
            let bounds: Vec<_> = labels.map(|label| (label.bounds().inset(0.1, 0.1), &label.text)).collect();
            for (at, (rect, text)) in bounds.iter().enumerate() {
                assert!(
                    scene.plot.contains(rect.left, rect.top) && scene.plot.contains(rect.right, rect.bottom),
                    "{text}"
                );
                let hit = bounds[..at].iter().find(|(other, _)| other.within(*rect).is_some());
                assert!(hit.is_none(), "{id} on a {dimension}-cube at {width}: {text} and {hit:?}");
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn each_strategy_equals_its_plain_form_with_and_without_faults(case in prop_oneof![20 => cases(0..=5, 25), 1 => cases(7..=8, 12)]) {
        let problem = problem_of(&case);
        for (id, strategy) in STRATEGIES {
            match (strategy.solve(&problem), plain::run(id, case.0, &case.1, &case.2)) {
                (Ok(record), Ok(expected)) => {
                    let placed = |piece: &Piece| (piece.job, processors(piece.subcube), piece.start as i64);
                    prop_assert_eq!(record.schedule.pieces.iter().map(placed).collect::<Vec<_>>(), expected, "{}", id);
                    prop_assert_eq!(check(&problem, &record.schedule, Model::Arriving), Ok(()));
                }
                (Err(refusal), Err(job)) => prop_assert!(refusal.to_string().contains(&crate::base::message::quoted(problem.name(job)))),
                (ours, theirs) => prop_assert!(false, "{} {:?} {:?}", id, ours, theirs),
            }
        }
    }

    #[test]
    fn every_statement_about_fragmentation_is_true(case in cases(1..=4, 12)) {
        let problem = problem_of(&case);
        let (m, jobs, faulty) = case;
        for (id, _) in STRATEGIES.into_iter().filter(|(_, strategy)| strategy.solve(&problem).is_ok()) {
            let run = run(&problem, id);
            let schedule = &run.record.schedule;
            let bands = run.moment(run.record.steps, true).stalls;
            let mut stalled = 0;
            for time in 0..schedule.end() {
                let held = holders(&schedule.pieces, time);
                let idle: Vec<u32> = (0..1 << m).filter(|own| !held.contains_key(own) && !faulty.contains(own)).collect();
                let waiting = schedule.pieces.iter().filter(|piece| i128::from(jobs[piece.job].2) <= time && time < piece.start);
                let first = waiting.map(|piece| piece.job).min_by_key(|&job| (jobs[job].2, job));
                let wanted = first.map(|job| jobs[job].0).filter(|&d| idle.len() >= 1 << d);
                let instant = Instant::new(&run, schedule, time as f64);
                prop_assert_eq!(instant.idle as usize, idle.len());
                prop_assert_eq!(instant.fragmentation.is_some(), wanted.is_some());
                prop_assert_eq!(bands.iter().any(|band| band.contains(&time)), wanted.is_some());
                let Some(d) = wanted else { continue };
                stalled += 1;
                let free: Vec<_> = plain::recognised("any-subcube", m, d).into_iter().filter(|own| own.iter().all(|p| idle.contains(p))).collect();
                prop_assert!(plain::recognised(id, m, d).iter().all(|own| !free.contains(own)));
                match instant.fragmentation.and_then(Fragmentation::missed) {
                    Some(missed) => prop_assert!(free.contains(&processors(missed))),
                    None => prop_assert!(free.is_empty() && instant.fragmentation == Some(Fragmentation::Scattered)),
                }
            }
            let span = schedule.pieces.first().map_or(1, |first| schedule.end() - first.start);
            prop_assert_eq!(fragmentation::share(&run.moment(run.record.steps, true).stalls, &schedule.pieces), f64::from(stalled) / span as f64);
            // A step stands at the instant that its sentence is about, and the cube's caption says the same there.
            for moment in (1..=run.record.steps).map(|step| run.moment(step, true)) {
                let sentence = moment.explanation.unwrap().sentence.to_string();
                let kind = moment.instant.and_then(|time| Instant::new(&run, &moment.schedule, time as f64).fragmentation);
                prop_assert_eq!(sentence.contains("scattered"), kind == Some(Fragmentation::Scattered));
                let missed = kind.and_then(Fragmentation::missed).map(|own| own.pattern(m) + " is free at");
                prop_assert!(missed.map_or(!sentence.contains("cannot give"), |words| sentence.contains(&words)));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_cube_the_map_the_structure_and_the_chart_agree_at_every_instant(case in cases(1..=5, 10)) {
        let problem = problem_of(&case);
        for (id, strategy) in STRATEGIES.into_iter().filter(|(_, strategy)| strategy.solve(&problem).is_ok()) {
            let run = Arc::new(run(&problem, id));
            let mut stepper = CubeStepper::new(run.clone());
            stepper.seek(&Cursor::default());
            let colouring = stepper.colouring();
            for time in 0..run.record.schedule.end() {
                let expected = holders(&run.record.schedule.pieces, time);
                let lens = Lens { time: time as f64, ..Lens::default() };

                let (chart, _) = stepper.chart(ChartSetting { bound: None, viewport: Viewport::WHOLE, lens, colouring: &colouring });
                let bars = chart.bars.iter().filter(|bar| bar.style != Style::Blocked && (bar.start..bar.end).contains(&lens.time));
                let address = |row: usize| u32::from_str_radix(&(chart.row_name)(row), 2).unwrap();
                let on_chart: BTreeMap<_, _> = bars.flat_map(|bar| bar.rows.clone().map(|row| (address(row), bar.colour))).collect();
                drop(chart);
                let colours: BTreeMap<_, _> = expected.iter().map(|(&own, &job)| (own, picture::colour(&problem, job))).collect();
                prop_assert_eq!(&on_chart, &colours);

                let surface = Surface { width: 1400.0, height: 300.0, dark: false };
                let scene = stepper.draw(Picture::Diagram, surface, lens, &colouring).unwrap();
                let spots = stepper.drawn.borrow().spots.clone();
                let is_of_a_job = |colour: &Colour| (0..case.1.len()).any(|job| picture::colour(&problem, job) == *colour);
                let panel_of = |rect: &Rect| match rect.middle() {
                    (..860.0, _) => "cube",
                    (_, 148.0..) if strategy.structure.is_some() => "structure",
                    _ => "map",
                };
                for panel in ["cube", "map"].into_iter().chain(strategy.structure.map(|_| "structure")) {
                    let painted = scene.targets.iter().filter(|(rect, _)| panel_of(rect) == panel).flat_map(|(rect, at)| {
                        // A job's rectangle on the map is judged by the cells in it.
                        let is_judged = panel != "map" || spots[*at].subcube.size() == 1;
                        let colour = colour_at(&scene, rect.middle()).filter(|_| is_judged).filter(is_of_a_job);
                        processors(spots[*at].subcube).into_iter().filter_map(move |own| Some((own, colour?)))
                    });
                    prop_assert_eq!(&painted.collect::<BTreeMap<_, _>>(), &colours, "{} {} {}", id, panel, time);
                }
                prop_assert!(!crate::figure::svg::paint(&scene, "", LIGHT.ground).contains("NaN"));
            }
        }
    }
}

fn buddy_misses(id: &str) -> CubeStepper {
    let mut stepper = CubeStepper::new(Arc::new(run(&example("buddy-misses"), id)));
    stepper.seek(&Cursor::default());
    stepper
}

#[test]
fn rows_that_are_too_thin_for_a_name_each_are_named_by_their_subcube() {
    for (id, expected) in [("buddy", "00** 01** 10** 11**"), ("gray-code", "00** 01** 11** 10**")] {
        let mut stepper = buddy_misses(id);
        let colouring = stepper.colouring();
        let setting = ChartSetting {
            bound: None,
            viewport: Viewport::WHOLE,
            lens: Lens::default(),
            colouring: &colouring,
        };
        let scene = stepper.chart(setting).0.scene(600.0, 120.0, Viewport::WHOLE, &LIGHT);
        let names = scene.shapes.iter().filter_map(|shape| match shape {
            Shape::Text(label) if label.x < scene.plot.left => Some(label.text.as_str()),
            _ => None,
        });
        assert_eq!(names.collect::<Vec<_>>().join(" "), expected);
    }
}

#[test]
fn the_name_of_the_missed_subcube_keeps_clear_of_the_corners_on_a_slide() {
    let stepper = buddy_misses("buddy");
    for width in (600..900).step_by(20) {
        let surface = Surface { width: f64::from(width), height: 280.0, dark: false };
        let lens = Lens { time: 2.0, ..Lens::default() };
        let scene = stepper.draw(Picture::Diagram, surface, lens, &stepper.colouring()).unwrap();
        let spots = &stepper.drawn.borrow().spots;
        let rects_of = |size| scene.targets.iter().filter(move |(_, at)| spots[*at].subcube.size() == size);
        let (name, _) = rects_of(8).next().unwrap();
        for (corner, _) in rects_of(1).take(16) {
            let across = (corner.left - name.right).max(name.left - corner.right);
            let down = (corner.top - name.bottom).max(name.top - corner.bottom);
            // A corner's target reaches 2 pixels past what is drawn.
            assert!(across.max(down) + 2.0 >= 6.0, "{width}");
        }
    }
}

#[test]
fn a_large_free_block_keeps_its_pattern_in_a_deep_tree() {
    let problem = problem_of(&(5, vec![(0, 1, 0); 3], Vec::new()));
    let mut stepper = CubeStepper::new(Arc::new(run(&problem, "buddy")));
    stepper.seek(&Cursor::default());
    let surface = Surface { width: 620.0, height: 280.0, dark: false };
    let scene = stepper.draw(Picture::Diagram, surface, Lens::default(), &stepper.colouring()).unwrap();
    for text in ["1**** free", "01*** free", "001** free"] {
        assert!(
            scene.shapes.iter().any(|shape| matches!(shape, Shape::Text(label) if label.text == text)),
            "{text}"
        );
    }
}
