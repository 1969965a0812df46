use proptest::prelude::*;

use super::laws::{problem_of, tables};
use super::{example, problem, run};
use crate::figure::gantt::Viewport;
use crate::figure::palette::LIGHT;
use crate::figure::scene::{Scene, Shape};
use crate::figure::svg;
use crate::labs::bag::picture::{of_stage, pieces};
use crate::labs::bag::run::BagRun;
use crate::machines::bound::quick_bound;
use crate::machines::picture::horizon;
use crate::testing::seeded;
use crate::timetable::colouring::Colouring;

fn chart(run: &BagRun, step: usize, width: f64, viewport: Viewport) -> Scene {
    let stage = run.stage(step);
    let problem = &run.problem;
    let gantt = of_stage(
        problem,
        horizon(problem, run.end()),
        Some(&quick_bound(problem).bound(problem)),
        &stage,
        &pieces(run, &stage),
        &Colouring::new((0..problem.tasks()).map(|task| problem.task_name(task)), []),
    );
    gantt.scene(width, 200.0, viewport, &LIGHT)
}

#[test]
fn the_lectures_second_step_is_drawn_as_ever() {
    let scene = chart(&run(&example("lecture"), "min-min"), 2, 600.0, Viewport::WHOLE);
    insta::assert_snapshot!(svg::paint(&scene, "Min-min", LIGHT.ground));
}

#[test]
fn tasks_of_no_length_get_markers_of_their_own_on_a_finite_axis() {
    let scene = chart(&run(&problem("0 0\n0 0"), "min-min"), 2, 600.0, Viewport::WHOLE);
    for bar in 0..2 {
        let (rect, _) = scene.targets.iter().find(|&&(_, index)| index == bar).unwrap();
        assert!(rect.width() >= 4.0 && rect.height() >= 4.0);
        assert_eq!(scene.target_at(rect.middle().0, rect.middle().1), Some(bar));
    }
    let drawn = svg::paint(&scene, "", LIGHT.ground);
    assert!(!drawn.contains("NaN") && !drawn.contains("inf"));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn labels_neither_collide_nor_leave_the_picture(
        table in tables(30, 24),
        share in 0.0..=1.0_f64,
        width in 280.0..1400.0_f64,
        (zoom, left) in (prop_oneof![Just(1.0), 1e-5..1.0_f64], 0.0..1.0_f64),
    ) {
        let run = run(&problem_of(&table), "mct");
        let height = zoom.max(0.3);
        let viewport = Viewport { left: left * (1.0 - zoom), width: zoom, top: left * (1.0 - height), height };
        let scene = chart(&run, (share * table.etc.len() as f64) as usize, width, viewport);
        let labels = scene.shapes.iter().filter_map(|shape| if let Shape::Text(label) = shape { Some(label) } else { None });
        let boxes: Vec<_> = labels.map(|label| (label.bounds().inset(0.01, 0.01), &label.text)).collect();
        for (at, (rect, text)) in boxes.iter().enumerate() {
            prop_assert!(rect.left >= 0.0 && rect.right <= width && rect.top >= 0.0 && rect.bottom <= 200.0, "{}", text);
            for (other, other_text) in &boxes[..at] {
                prop_assert!(rect.within(*other).is_none(), "{} and {}", text, other_text);
            }
        }
    }
}
