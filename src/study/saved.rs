//! A study's pictures as files. Away from the page, each must say by itself which trials it is of.

use std::ops::Range;

use super::pictures::{Studio, StudyPicture};
use super::plan::{Origin, Outcome};
use super::tally::Tally;
use crate::base::message::counted;
use crate::figure::palette::LIGHT;
use crate::figure::scene::{Anchor, Label, Scene};
use crate::figure::{svg, text, tikz};

/// In pixels: as wide as a page's text, at so many points to a pixel. That gives letters of 9 points.
const WIDTH: f64 = 460.0;
const POINTS_TO_A_PIXEL: f64 = 0.75;
const CAPTION_SIZE: f64 = 10.5;
const CAPTION_LINE: f64 = 13.0;
const MOST_CAPTION_LINES: usize = 8;

impl Tally {
    /// "machines: 4. 100 trials on 4 machines. Braun’s random tables: tasks 64, …"
    pub fn setting(&self, points: Range<usize>) -> String {
        let all = &self.plan.points[points.clone()];
        let mut parts = Vec::new();
        if self.plan.is_preview {
            parts.push("A preview, on smaller problems than the paper’s".into());
        }
        for sweep in all.chunk_by(|a, b| a.sweep == b.sweep).filter(|sweep| !sweep[0].label.is_empty()) {
            let values: Vec<_> = sweep.iter().map(|point| point.label.as_str()).collect();
            parts.push(format!("{}: {}", sweep[0].sweep, values.join(", ")));
        }
        parts.push(counted(self.trials(points.clone()).count(), "trial") + &self.places(points.clone()));
        let shared = self.shared_settings(points);
        match &all[0].origin {
            Origin::Generator(_, generator) => parts.push(format!("{}, with {shared}", generator.name)),
            Origin::Documents(_) if shared.is_empty() => {}
            Origin::Documents(_) => parts.push(format!("With {shared}")),
        }
        parts.join(". ") + "."
    }

    /// " on 8 machines", or " on 2 to 32 machines".
    fn places(&self, points: Range<usize>) -> String {
        let counts =
            || self.trials(points.clone()).filter_map(|(_, all)| Some(Outcome::circumstances(all)?.places));
        let noun = self.plan.lab.worker_noun;
        match counts().min().zip(counts().max()) {
            Some((least, most)) if least == most => format!(" on {}", counted(most, noun)),
            Some((least, most)) => format!(" on {least} to {}", counted(most, noun)),
            None => String::new(),
        }
    }

    /// Those that all the points have alike, the generator's defaults included.
    fn shared_settings(&self, points: Range<usize>) -> String {
        let with_defaults = |at: usize| {
            let point = &self.plan.points[at];
            let mut all = point.given.clone();
            if let Origin::Generator(_, generator) = point.origin {
                for parameter in generator.parameters.iter().filter(|each| !each.default.is_empty()) {
                    all.entry(parameter.name.into()).or_insert(parameter.default.into());
                }
            }
            all
        };
        let all: Vec<_> = points.map(with_defaults).collect();
        let shared =
            all[0].iter().filter(|&(name, value)| all.iter().all(|own| own.get(name) == Some(value)));
        shared.map(|(name, value)| format!("{name} {value}")).collect::<Vec<_>>().join(", ")
    }
}

impl Studio<'_> {
    /// A sweep is drawn whole, whichever of its values is on show.
    fn points_of(&self, picture: &StudyPicture) -> Range<usize> {
        let StudyPicture::Sweep { name } = picture else { return self.group.points.clone() };
        let points = &self.tally.plan.points;
        let first = points.iter().position(|point| point.sweep == *name).unwrap_or(0);
        let last = points.iter().rposition(|point| point.sweep == *name).unwrap_or(first);
        first..last + 1
    }

    fn captioned(&self, picture: &StudyPicture) -> Scene {
        let points = self.points_of(picture);
        let warning = self.tally.warning(&self.tally.trials(points.clone()).collect::<Vec<_>>());
        let caption = format!(
            "{}. {} {}",
            self.title(picture),
            self.tally.setting(points),
            warning.unwrap_or_default()
        );
        let mut scene = self.scene(picture, WIDTH, &LIGHT);
        for text in text::wrapped(&caption, CAPTION_SIZE, WIDTH - 8.0, MOST_CAPTION_LINES) {
            scene.height += CAPTION_LINE;
            let y = scene.height - 2.0;
            scene.text(Label {
                text,
                x: 4.0,
                y,
                anchor: Anchor::Start,
                size: CAPTION_SIZE,
                colour: LIGHT.muted,
            });
        }
        scene.height += CAPTION_LINE / 2.0;
        scene
    }

    /// It holds the command that repeats the study.
    pub fn svg(&self, picture: &StudyPicture, command: &str) -> String {
        svg::with_note(&self.captioned(picture), &self.title(picture), command, LIGHT.ground)
    }

    pub fn tikz(&self, picture: &StudyPicture, command: &str) -> String {
        let note = format!("{}. {}", self.title(picture), self.tally.repeating(command));
        tikz::with_note(&self.captioned(picture), &note, POINTS_TO_A_PIXEL)
    }
}
