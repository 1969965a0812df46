//! Several runs under one player: their charts stacked on one time axis, or a simulation's curves overlaid.

use serde::Serialize;

use super::waits::WaitsBySize;
use super::{Parting, by_task, end_alike};
use crate::base::explanation::Sentence;
use crate::base::fraction::{Fraction, float};
use crate::figure::gantt::Viewport;
use crate::figure::scene::{Anchor, Label, Rect, Scene};
use crate::figure::text;
use crate::lab::bound::Bound;
use crate::lab::gesture::Item;
use crate::lab::report::Measured;
use crate::lab::terms::ABOVE_OPTIMAL;
use crate::lab::verdict::Verdict;
use crate::lab::view::{self, Cursor, Frame, Inspection, Lens, Listing, Summary, Surface, Tip, View};
use crate::lab::{Problem, Run};
use std::rc::Rc;

/// The height of a lane's title.
const TITLE: f64 = 20.0;
const SIZE: f64 = 13.0;

struct Lane {
    label: String,
    /// Where the lanes differ in it.
    model: Option<&'static str>,
    figures: Vec<Measured>,
    makespan: Fraction,
    warning: Option<String>,
    summary: Summary,
}

pub struct CompareView {
    lanes: Vec<Lane>,
    /// One for each lane, except that the first simulation's view holds the others.
    views: Vec<Box<dyn View>>,
    difference: Option<Difference>,
    reasons: Vec<Option<Sentence>>,
    waits: Option<WaitsBySize>,
    is_overlaid: bool,
    chart: Scene,
}

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Difference {
    pub step: usize,
    /// In a simulation, which goes by this and not by the step.
    pub time: Option<f64>,
    pub place: String,
    /// One for each lane.
    pub reasons: Vec<Sentence>,
    pub end_alike: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Comparison {
    pub labels: Vec<String>,
    pub models: Vec<Option<&'static str>>,
    /// Each with its meaning.
    pub headings: Vec<(&'static str, &'static str)>,
    /// For each lane, every figure as text, and as a number to sort by.
    pub rows: Vec<Vec<(String, Option<f64>)>>,
    pub difference: Option<Difference>,
    pub waits: Option<WaitsBySize>,
    /// Of the step last sought.
    pub reasons: Vec<Option<Sentence>>,
}

fn difference(runs: &[Rc<dyn Run>]) -> Option<Difference> {
    let parting = Parting::of(runs)?;
    Some(Difference {
        step: parting.step(),
        time: parting.time,
        place: parting.place(),
        reasons: parting.reasons(runs),
        end_alike: end_alike(runs),
    })
}

impl CompareView {
    /// There is at least one run.
    pub fn new(problem: &Problem, labels: Vec<String>, runs: Vec<Rc<dyn Run>>, bounds: &[Bound]) -> Self {
        let models = problem.model_names(&runs.iter().map(|run| run.about().can.model).collect::<Vec<_>>());
        let runs: Vec<_> = runs.into_iter().map(by_task).collect();
        let (waits, is_overlaid) = (WaitsBySize::of(&labels, &runs), problem.lab().is_simulation);
        let (difference, mut lanes, mut views) = (difference(&runs), Vec::new(), Vec::<Box<dyn View>>::new());
        for ((run, label), model) in runs.into_iter().zip(labels).zip(models) {
            let (figures, makespan) = (run.figures(), run.makespan());
            let warning = run.warning();
            if !views.first_mut().is_some_and(|first| first.overlay(&label, run.clone())) {
                views.push(view::of(run, &label, bounds));
            }
            lanes.push(Lane {
                label,
                model,
                figures,
                makespan,
                warning,
                summary: views[views.len() - 1].summary(),
            });
        }
        Self { lanes, views, difference, reasons: Vec::new(), waits, is_overlaid, chart: Scene::default() }
    }

    pub fn comparison(&self) -> Comparison {
        let mut headings: Vec<_> =
            self.lanes[0].figures.iter().map(|figure| (figure.name, figure.means)).collect();
        headings.splice(
            1..1,
            self.lanes[0].summary.ending.as_ref().map(|_| (ABOVE_OPTIMAL.name, ABOVE_OPTIMAL.means)),
        );
        let row = |lane: &Lane| {
            let mut cells: Vec<_> =
                lane.figures.iter().map(|figure| (figure.text.clone(), figure.value)).collect();
            cells.splice(
                1..1,
                lane.summary.ending.as_ref().map(|end| {
                    (
                        end.verdict.to_string(),
                        Some(float(lane.makespan) / end.bound).filter(|ratio| ratio.is_finite()),
                    )
                }),
            );
            cells
        };
        Comparison {
            labels: self.lanes.iter().map(|lane| lane.label.clone()).collect(),
            models: self.lanes.iter().map(|lane| lane.model).collect(),
            headings,
            rows: self.lanes.iter().map(row).collect(),
            difference: self.difference.clone(),
            waits: self.waits.clone(),
            reasons: self.reasons.clone(),
        }
    }

    /// Where a lane's own chart begins.
    fn top(&self, lane: usize) -> f64 {
        (lane as f64 * self.chart.height / self.views.len() as f64).round() + TITLE
    }

    fn title(&mut self, at: usize, surface: Surface) {
        let (lane, y) = (&self.lanes[at], self.top(at) - 7.0);
        let lead = format!("{} {}", lane.figures[0].name.to_lowercase(), lane.figures[0].text);
        let figures = lane.summary.ending.as_ref().map_or(lead, |end| match &end.verdict {
            Verdict::Above { .. } => format!("ends at {}, {} above optimal", end.makespan, end.verdict),

            Verdict::Optimal => format!("ends at {}, optimal", end.makespan),
            Verdict::Unknown => format!("ends at {}", end.makespan),
        });
        let figures = Some(figures)
            .filter(|figures| text::width(figures, SIZE) < 0.75 * surface.width)
            .unwrap_or_default();
        let label = lane
            .model
            .map_or(lane.label.clone(), |model| format!("{} ({})", lane.label, model.to_lowercase()));
        let name = text::fitted(&label, SIZE + 1.0, surface.width - text::width(&figures, SIZE) - 20.0)
            .unwrap_or_default();
        let palette = surface.palette();
        self.chart.text(Label {
            text: name,
            x: 0.0,
            y,
            anchor: Anchor::Start,
            size: SIZE + 1.0,
            colour: palette.accent,
        });
        self.chart.text(Label {
            text: figures,
            x: surface.width - 8.0,
            y,
            anchor: Anchor::End,
            size: SIZE,
            colour: palette.ink,
        });
    }
}

impl View for CompareView {
    fn summary(&self) -> Summary {
        let all = || self.lanes.iter().map(|lane| &lane.summary);
        let warnings: std::collections::BTreeSet<_> =
            self.lanes.iter().flat_map(|lane| lane.warning.as_deref()).collect();
        Summary {
            warning: (!warnings.is_empty()).then(|| Vec::from_iter(warnings).join(" ")),
            steps: all().map(|each| each.steps).max().unwrap_or(0),
            horizon: all().map(|each| each.horizon).fold(0.0, f64::max),
            phase: None,
            ..self.lanes[0].summary.clone()
        }
    }

    fn seek(&mut self, cursor: &Cursor) -> Frame {
        let mut frames: Vec<_> = self
            .views
            .iter_mut()
            .map(|view| {
                let is_plain = Some(cursor.is_plain() || cursor.step.is_none());
                view.seek(&Cursor { ranks: false, is_plain, ..cursor.clone() })
            })
            .collect();
        let step = frames.iter().map(|frame| frame.step).max().unwrap_or(0);
        self.reasons = frames
            .iter_mut()
            .map(|frame| Some(frame.explanation.take().filter(|_| frame.step == step)?.sentence))
            .collect();
        Frame { step, deadline: None, has_overview: false, ..frames.swap_remove(0) }
    }

    fn tighten(&mut self, bounds: &[Bound]) {
        for (view, lane) in self.views.iter_mut().zip(&mut self.lanes) {
            view.tighten(bounds);
            lane.summary = view.summary();
        }
    }

    fn gantt(&mut self, surface: Surface, viewport: Viewport) -> &Scene {
        if self.is_overlaid {
            return self.views[0].gantt(surface, viewport);
        }
        let (horizon, height) = (self.summary().horizon, surface.height / self.views.len() as f64 - TITLE);
        self.chart = Scene { width: surface.width, height: surface.height, ..Scene::default() };
        for at in 0..self.views.len() {
            let (stretch, top) = (horizon / self.lanes[at].summary.horizon, self.top(at));
            let own = Viewport { left: viewport.left * stretch, width: viewport.width * stretch, ..viewport };
            let scene = self.views[at].gantt(Surface { height, ..surface }, own);
            self.chart.include(scene, top, at);
            if at == 0 {
                self.chart.plot = scene.plot.lowered(top);
            }
            self.title(at, surface);
        }
        &self.chart
    }

    fn curve(&self, surface: Surface) -> Scene {
        self.views[0].curve(surface)
    }

    fn diagram(&mut self, surface: Surface, lens: Lens) -> Option<&Scene> {
        self.views[0].diagram(surface, lens)
    }

    fn tip_at(&self, x: f64, y: f64) -> Option<Tip> {
        if self.is_overlaid {
            return self.views[0].tip_at(x, y);
        }
        let at = (0..self.views.len()).rfind(|&at| self.top(at) <= y)?;
        self.views[at].tip_at(x, y - self.top(at))
    }

    fn diagram_tip_at(&self, x: f64, y: f64) -> Option<Tip> {
        self.views[0].diagram_tip_at(x, y)
    }

    fn bars_of(&self, task: usize) -> Vec<Rect> {
        let own =
            |at: usize| self.views[at].bars_of(task).into_iter().map(move |rect| rect.lowered(self.top(at)));
        (0..self.views.len()).flat_map(own).collect()
    }

    fn nodes_of(&self, task: usize) -> Vec<Rect> {
        self.views[0].nodes_of(task)
    }

    fn colour(&self, task: usize) -> Option<String> {
        self.views[0].colour(task)
    }

    fn listing(&self) -> Listing {
        let mut all = Listing { rows: Vec::new(), ..self.views[0].listing() };
        all.headings.insert(1, "Algorithm");
        for (view, lane) in self.views.iter().zip(&self.lanes) {
            all.rows.extend(view.listing().rows.into_iter().map(|(task, mut cells)| {
                cells.insert(1, lane.label.clone());
                (task, cells)
            }));
        }
        all
    }

    fn network(&self, surface: Surface) -> Option<Scene> {
        self.views[0].network(surface)
    }

    fn inspect(&self, item: Item) -> Option<Inspection> {
        self.views[0].inspect(item)
    }
}
