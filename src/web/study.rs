//! Experiments and the finder, for workers.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{Outgoing, read};

use super::Js;
use crate::base::message::Error;
use crate::base::packing::{pack, unpack};
use crate::base::parameter::ParameterValues;
use crate::figure::scene::Rect;
use crate::figure::svg;
use crate::lab::Problem;
use crate::lab::entrant::{Choice, Entrant};
use crate::lab::view::Surface;
use crate::labs;
use crate::open::problem_file::{open_json, write_json};
use crate::page::results;
use crate::page::source::{Source, read_seed};
use crate::study::custom::{self, StudyDefinition};
use crate::study::finder::Finder;
use crate::study::pictures::{Studio, StudyPicture};
use crate::study::plan::{Outcome, Plan};
use crate::study::report::Findings;
use crate::study::speed_up::SpeedUp;
use crate::study::tally::Tally;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

pub fn seconds() -> f64 {
    now() / 1000.0
}

/// A study, as a link holds it.
#[derive(Serialize, Deserialize, Tsify)]
pub struct StudyRecipe {
    name: String,
    #[tsify(type = "Record<string, string>")]
    settings: ParameterValues,
    seed: String,
}

#[wasm_bindgen]
pub struct StudySetup(StudyDefinition);

#[wasm_bindgen]
impl StudySetup {
    #[wasm_bindgen(constructor)]
    pub fn new(recipe: Ts<StudyRecipe>) -> Js<Self> {
        let StudyRecipe { name, settings, seed } = read(recipe)?;
        Ok(Self(StudyDefinition {
            name,
            given: settings,
            seed: read_seed(&seed)?,
            ..StudyDefinition::default()
        }))
    }

    #[wasm_bindgen(js_name = addFile)]
    pub fn add_file(&mut self, name: String, file: &[u8]) -> Js<()> {
        self.0.files.push((name, open_json(std::str::from_utf8(file)?)?.document));
        Ok(())
    }

    #[wasm_bindgen(js_name = addSchedules)]
    pub fn add_schedules(&mut self, name: String, file: Vec<u8>) {
        self.0.outside.push((name, file));
    }
}

/// Runs trials, in one worker of the pool.
#[wasm_bindgen]
pub struct TrialRunner(Plan);

#[wasm_bindgen]
impl TrialRunner {
    #[wasm_bindgen(constructor)]
    pub fn new(setup: StudySetup) -> Js<Self> {
        Ok(Self(setup.0.plan()?))
    }

    pub fn run(&self, first: usize, count: usize) -> Js<Vec<u8>> {
        let all = (first..first + count).map(|trial| Ok((trial, self.0.run(trial, &seconds)?)));
        Ok(pack(&all.collect::<crate::base::message::Result<Vec<_>>>()?))
    }
}

/// What Compare needs to show a trial.
#[derive(Serialize, Tsify)]
pub struct TrialOpening {
    title: String,
    source: Source,
    /// The problem file, unless the source is a recipe.
    file: String,
    choices: Vec<Choice>,
    /// Other programs' names and schedules.
    outside: Vec<(String, String)>,
}

/// A picture of all the trials, or of one of the findings' points.
#[derive(Deserialize, Tsify)]
pub struct StudyShot {
    picture: StudyPicture,
    #[tsify(optional)]
    point: Option<usize>,
}

#[derive(Serialize, Tsify)]
pub struct StudyDrawing {
    title: String,
    svg: String,
    /// Back to front, each with its trial and that trial's title.
    dots: Vec<(Rect, usize, String)>,
}

#[wasm_bindgen(js_name = commandLine)]
pub fn command_line(words: Vec<String>) -> String {
    custom::command_line(words)
}

/// With the findings that were last asked for, so that the pictures agree with the tables.
#[wasm_bindgen]
pub struct StudyTally(Tally, Findings);

impl StudyTally {
    fn studio(&self, point: Option<usize>) -> Js<Studio<'_>> {
        let group = point.and_then(|at| self.1.points.get(at)).or(self.1.overall.as_ref());
        Ok(Studio {
            tally: &self.0,
            findings: &self.1,
            group: group.ok_or(Error::new("No trial has ended yet."))?,
        })
    }

    fn title(&self, trial: usize) -> String {
        let file = self.0.plan.file_name(trial).map(|name| format!(": {name}"));
        format!("Trial {}{}", trial + 1, file.unwrap_or_default())
    }
}

#[wasm_bindgen]
impl StudyTally {
    #[wasm_bindgen(constructor)]
    pub fn new(setup: StudySetup) -> Js<Self> {
        let tally = Tally::new(setup.0.plan()?);
        let findings = tally.findings();
        Ok(Self(tally, findings))
    }

    pub fn record(&mut self, trials: &[u8]) -> Js<()> {
        unpack::<Vec<(usize, Vec<Outcome>)>>(trials)?
            .iter()
            .for_each(|(trial, outcomes)| self.0.record(*trial, outcomes));
        Ok(())
    }

    /// The finished trials, for the browser's storage.
    pub fn stored(&self) -> Vec<u8> {
        results::write(&self.0)
    }

    pub fn restore(&mut self, stored: &[u8]) -> Js<()> {
        Ok(results::read(stored, &mut self.0)?)
    }

    pub fn findings(&mut self) -> Js<Ts<Findings>> {
        self.1 = self.0.findings();
        self.1.sent()
    }

    pub fn sentence(&self, point: Option<usize>, own: usize, other: usize) -> Js<String> {
        Ok(self.0.sentence(self.studio(point)?.group, [own, other]))
    }

    pub fn draw(&self, shot: Ts<StudyShot>, surface: Ts<Surface>) -> Js<Ts<StudyDrawing>> {
        let StudyShot { picture, point } = read(shot)?;
        let surface = read(surface)?;
        let studio = self.studio(point)?;
        let title = studio.title(&picture);
        let scene = studio.scene(&picture, surface.width, surface.palette());
        let dots = scene.targets.iter().map(|&(rect, trial)| (rect, trial, self.title(trial))).collect();
        StudyDrawing { svg: svg::paint(&scene, "", surface.palette().ground), title, dots }.sent()
    }

    #[wasm_bindgen(js_name = forPaper)]
    pub fn for_paper(&self, shot: Ts<StudyShot>, is_tikz: bool, command: &str) -> Js<String> {
        let StudyShot { picture, point } = read(shot)?;
        let studio = self.studio(point)?;
        Ok(if is_tikz { studio.tikz(&picture, command) } else { studio.svg(&picture, command) })
    }

    pub fn latex(&self, command: &str) -> String {
        self.0.latex(&self.1, command)
    }

    pub fn csv(&self) -> String {
        self.0.csv()
    }

    pub fn problems(&self) -> Js<String> {
        Ok(self.0.plan.problems()?)
    }

    pub fn opening(&self, trial: usize) -> Js<Ts<TrialOpening>> {
        let staged = self.0.plan.stage(trial)?;
        let (source, file) = match staged.recipe {
            Some((id, parameters, seed)) => (
                Source::Recipe { generator: id.into(), parameters, seed: Some(seed.to_string()) },
                String::new(),
            ),
            None => (
                Source::File { name: self.title(trial), options: Default::default() },
                write_json(&staged.document),
            ),
        };
        let outside = self.0.plan.outside_of(trial).map(|(name, line)| (name.into(), line.into())).collect();
        let choices = staged.entrants.iter().map(Entrant::choice).collect();
        TrialOpening { title: self.title(trial), source, file, choices, outside }.sent()
    }
}

#[derive(Serialize, Tsify)]
pub struct Found {
    file: String,
    winner: Choice,
}

/// Without a winner, looks for where the loser is furthest from optimal.
#[wasm_bindgen(js_name = speedUp)]
pub fn speed_up(document: &[u8], choice: Ts<Choice>) -> Js<Ts<SpeedUp>> {
    SpeedUp::of(&Problem::new(labs::unpack(document, None)?)?, &read(choice)?, &seconds)?.sent()
}

#[wasm_bindgen(js_name = drawSpeedUp)]
pub fn draw_speed_up(curve: Ts<SpeedUp>, surface: Ts<Surface>) -> Js<String> {
    let surface = read(surface)?;
    let scene = read(curve)?.scene(surface.width, surface.height, surface.palette());
    Ok(svg::paint(&scene, "Speed-up", surface.palette().ground))
}

#[wasm_bindgen(js_name = findExample)]
pub fn find_example(
    kind: &str,
    winner: Option<Ts<Choice>>,
    loser: Ts<Choice>,
    seed: u32,
) -> Js<Option<Ts<Found>>> {
    let lab = labs::of_kind(kind)?;
    let started = seconds();
    let entrant = |choice: Ts<Choice>| -> Js<Entrant> { Ok(Entrant::new(lab, &read(choice)?)?) };
    let clock = || seconds() - started;
    let found =
        Finder::new(lab, winner.map(entrant).transpose()?, entrant(loser)?, &clock)?.find(seed.into());
    super::optional(found.map(|(document, winner)| Found { file: write_json(&document), winner }))
}
