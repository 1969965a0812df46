//! The front door: a puzzle, and a small picture of each lab.

use serde::Serialize;

use crate::base::fraction::{brief, float};
use crate::base::message::{Result, refuse};
use crate::base::parameter::ParameterValues;
use crate::figure::marks::{Guide, GuideKind};
use crate::figure::scene::Scene;
use crate::lab::view::{self, Cursor, Lens, Picture, Surface};
use crate::lab::{Cover, Lab, Problem};
use crate::open::problem_file::open_example;
use crate::practice::building::Building;

const EXAMPLE: &str = "heuristics-disagree";
const RIVAL: &str = "min-min";
const FLAW: &str = "Min-min always takes the task that can finish first. That leaves T7, which is slow everywhere, for last, when every machine is already busy.";

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Puzzle {
    pub example: &'static str,
    pub rival: &'static str,
    pub rival_name: &'static str,
    pub to_beat: f64,
    pub optimum: f64,
    /// What to watch for when the rival tries.
    pub flaw: &'static str,
}

pub fn puzzle() -> Result<(Puzzle, Building)> {
    let problem = Problem::new(open_example(EXAMPLE)?.document)?;
    let none = ParameterValues::new();
    let rival = problem.solve(RIVAL, &none)?;
    let about = rival.about();
    let to_beat = rival.makespan();
    let Some(exact) = problem.lab().exact(about.can.model) else { refuse!("The puzzle has no optimum.") };
    let optimum = float(problem.solve(exact.id, &none)?.makespan());
    let label = format!("{}: {}", about.name, brief(to_beat));
    let building =
        Building::new(&problem)?.racing(Guide { kind: GuideKind::Deadline, at: float(to_beat), label });
    Ok((
        Puzzle {
            example: EXAMPLE,
            rival: RIVAL,
            rival_name: about.name,
            to_beat: float(to_beat),
            optimum,
            flaw: FLAW,
        },
        building,
    ))
}

/// The lab's own picture of a real run. It is laid out roomily, and shrunk without its words.
pub fn cover(lab: &Lab, surface: Surface) -> Result<Scene> {
    let Cover { example, algorithm, parameters, diagram_at, enlarged, .. } = lab.cover;
    let given = parameters.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    let run = Problem::new(open_example(example)?.document)?.solve(algorithm, &given)?;
    let mut view = view::of(run, "", &[]);
    let plain = Some(true);
    view.seek(&Cursor { time: diagram_at, conceals: plain, is_plain: plain, ..Cursor::default() });
    let roomy = Surface { width: enlarged * surface.width, height: enlarged * surface.height, ..surface };
    let picture = if diagram_at.is_some() { Picture::Diagram } else { Picture::Chart };
    let lens = Lens { time: diagram_at.unwrap_or(0.0), ..Lens::default() };
    let scene = view.draw(picture, roomy, lens).cloned().unwrap_or_default();
    Ok(scene.thumbnail(surface.width, surface.height, surface.palette().ground))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::labs;

    #[test]
    fn the_puzzle_closes_its_gaps_and_can_be_won() {
        let (puzzle, mut building) = puzzle().unwrap();
        // Every one of the 3⁷ assignments.
        let mut least = f64::MAX;
        for code in 0..3_usize.pow(7) {
            (0..7).for_each(|task| building.drop_at(task, code / 3_usize.pow(task as u32) % 3, 0.0).unwrap());
            least = least.min(building.progress().makespan.unwrap().parse().unwrap());
        }
        assert_eq!((puzzle.to_beat, puzzle.optimum), (43.0, least));
        assert!(least < puzzle.to_beat);
    }

    #[test]
    fn every_lab_has_a_cover_with_shapes_and_no_words() {
        for lab in labs::ALL {
            let scene = cover(lab, Surface { width: 260.0, height: 90.0, dark: false }).unwrap();
            assert!(scene.shapes.iter().filter_map(|shape| shape.rect()).count() >= 6, "{}", lab.name);
            assert!(scene.shapes.iter().all(|shape| !shape.is_text()), "{}", lab.name);
        }
    }
}
