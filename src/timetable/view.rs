//! A schedule as the page shows it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::actual::{self, Actual};
use super::colouring::Colouring;
use super::curve::{self, OtherCurve};
use super::places::{Machines, Places};
use super::stepper::{ChartSetting, Course, Stepper};
use super::tables;
use super::traces::traces;
use crate::base::time::significant;
use crate::figure::axis::Axis;
use crate::figure::gantt::{Style, Viewport};
use crate::figure::lines::Lines;
use crate::figure::overview::{self, Busy};
use crate::figure::scene::{Rect, Scene};
use crate::lab::Run;
use crate::lab::bound::Bound;
use crate::lab::gesture::{Dial, Grip, Handle, Item, Knob, Pull};
use crate::lab::metric::{Audience, Metric, Quantity, shown_to};
use crate::lab::timetable::Booking;
use crate::lab::view::{
    Cursor, Ending, Lens, Listing, Picture, Snapshot, Summary, Surface, Tip, Turn, View, Viewing,
};

/// The pointer must be this near a bar's end to drag it.
const REACH_PX: f64 = 6.0;

pub struct TimetableView {
    run: Arc<dyn Run>,
    label: String,
    /// Only a schedule that is ranked by its makespan has one.
    bound: Option<Bound>,
    metrics: Vec<Metric>,
    /// These are the imbalance curves of the runs that it is compared with.
    others: Vec<OtherCurve>,
    stepper: Box<dyn Stepper>,
    course: Option<Box<dyn Course>>,
    actual: Option<Actual>,
    colouring: Colouring,
    conceals: bool,
    /// The rest is of the pictures as they were last drawn.
    scenes: BTreeMap<Picture, Scene>,
    bars: Vec<(Option<usize>, Style)>,
    /// These are the chart's axes of time and of rows.
    axes: Option<(Axis, Axis)>,
    curves: Option<Lines>,
}

impl TimetableView {
    pub fn new(run: Arc<dyn Run>, stepper: Box<dyn Stepper>, viewing: Viewing) -> Self {
        let curve = |(label, other): (String, Arc<dyn Run>)| {
            Some(OtherCurve { label, algorithm: other.about(), values: other.schedule()?.imbalance() })
        };
        let metrics = shown_to(Audience::Curious, run.metrics());
        let true_makespan = Quantity::TRUE_MAKESPAN.among(&metrics).cloned();
        Self {
            actual: true_makespan.and_then(|makespan| Some(Actual::new(stepper.actual()?, makespan))),
            label: viewing.label,
            bound: viewing.bound.or_else(|| run.problem().bound(run.about().can.model)),
            metrics,
            others: viewing.others.into_iter().filter_map(curve).collect(),
            colouring: stepper.colouring(),
            run,
            stepper,
            course: None,
            conceals: false,
            scenes: BTreeMap::new(),
            bars: Vec::new(),
            axes: None,
            curves: None,
        }
    }

    /// Each step then shows the whole schedule that the course has reached.
    pub fn following(self, course: Box<dyn Course>) -> Self {
        Self { course: Some(course), ..self }
    }

    fn step_to(&mut self, cursor: &Cursor) -> Snapshot {
        let Some(course) = &mut self.course else { return self.stepper.seek(cursor) };
        let (stepper, Snapshot { step, explanation, has_course, .. }) = course.seek(cursor);
        self.stepper = stepper;
        self.colouring.forget();
        let whole = self.stepper.seek(&Cursor { step: None, ranks: false, ..cursor.clone() });
        Snapshot { step, explanation, has_course, ..whole }
    }

    fn places(&self) -> Option<Box<dyn Places>> {
        self.stepper.places().or_else(|| Machines::of(self.run.problem()))
    }

    fn shown_actual(&self) -> Option<&Actual> {
        self.actual.as_ref().filter(|actual| actual.is_shown)
    }

    /// Returns the stepper whose bars the chart shows.
    fn charted(&self) -> &dyn Stepper {
        self.shown_actual().map_or(&*self.stepper, |actual| &*actual.stepper)
    }

    fn draw_chart(&mut self, surface: Surface, lens: Lens) -> Scene {
        let changed = self.run.changes().and_then(|changes| Some((changes, self.places()?)));
        let viewport = lens.viewport();
        // The plan and the true bars share one axis, of which neither stepper knows, so neither may leave out bars.
        let shared_horizon = self.actual.is_some().then(|| self.summary().horizon);
        let in_view = if shared_horizon.is_some() { Viewport::WHOLE } else { viewport };
        let setting =
            ChartSetting { bound: self.bound.as_ref(), viewport: in_view, lens, colouring: &self.colouring };
        let shows_actual = self.shown_actual().is_some();
        let (mut gantt, tasks) = match &mut self.actual {
            Some(actual) if shows_actual => actual.stepper.chart(setting),
            _ => self.stepper.chart(setting),
        };
        gantt.horizon = shared_horizon.unwrap_or(gantt.horizon);
        if shows_actual {
            actual::draw_plan(&mut gantt, &*self.run, &self.colouring);
        } else if let Some(((changes, places), schedule)) = changed.zip(self.run.schedule()) {
            gantt.marks.traces =
                traces(&changes.before, &schedule.timetable(), &*places, &gantt.bars, &tasks);
        }
        self.bars = tasks.into_iter().zip(gantt.bars.iter().map(|bar| bar.style)).collect();
        let gantt = gantt.concealing(self.conceals);
        let scene = gantt.scene(surface.width, surface.height, viewport, surface.palette());
        self.axes = Some(viewport.axes(scene.plot, gantt.horizon, gantt.rows));
        scene
    }

    fn draw_overview(&self, surface: Surface) -> Option<Scene> {
        let timetable = match self.shown_actual() {
            Some(actual) => actual.stepper.so_far(),
            None => self.run.schedule()?.timetable(),
        };
        let all = timetable.bookings.iter().map(|booking| Busy {
            start: timetable.float(booking.start),
            end: timetable.float(booking.end),
            share: f64::from(booking.seat.size()) / timetable.rows as f64,
        });
        Some(overview::scene(all, self.summary().horizon, surface.width, surface.height, surface.palette()))
    }

    fn draw_curve(&mut self, surface: Surface, lens: Lens) -> Scene {
        self.curves = None;
        // A lab's own curves are of one run, so a comparison takes the shared one.
        if let Some(own) =
            self.others.is_empty().then(|| self.draw_diagram(Picture::Curve, surface, lens)).flatten()
        {
            return own;
        }
        let lines = curve::lines(&self.label, &self.stepper.imbalance(), &self.others, surface.palette());
        self.curves.insert(lines).scene(surface.width, surface.height, surface.palette())
    }

    fn draw_diagram(&self, picture: Picture, surface: Surface, lens: Lens) -> Option<Scene> {
        self.stepper.diagram()?.draw(picture, surface, lens, &self.colouring)
    }

    fn tip_of_bar(&self, chart: &Scene, x: f64, y: f64) -> Option<Tip> {
        let bar = chart.target_at(x, y)?;
        let is_on_end = |rect: &Rect| {
            rect.right - x <= REACH_PX && rect.width() > REACH_PX && rect.right < chart.plot.right
        };
        let (task, style) = self.bars[bar];
        let (_, rows) = self.axes?;
        let row = (rows.values.0 + (y - rows.pixels.0) / rows.pixels_per_unit()) as usize;
        let run_time = self
            .charted()
            .run_time(bar)
            .filter(|_| chart.rects_where(|own| own == bar).iter().any(is_on_end));
        let knob = |(task, time)| match self.shown_actual() {
            Some(_) => Knob { dial: Dial::TrueTime { task, row }, name: "True time".into(), row, time },
            None => Knob { dial: Dial::RunTime { task, row }, name: "Time".into(), row, time },
        };
        let [heading, mut detail] = self.charted().describe(bar);
        if let Some(task) = task.filter(|_| self.shown_actual().is_some()) {
            detail = format!("{detail}. {}", actual::as_planned(&self.stepper.so_far(), task));
        }
        Some(Tip {
            knob: task.zip(run_time).map(knob),
            pale: style == Style::Ghost,
            ..Tip::new([heading, detail], task)
        })
    }

    fn tip_of_knob(&self, x: f64, y: f64) -> Option<Tip> {
        let (time, rows) = self.axes?;
        let distance = |knob: &Knob| (time.pixel(knob.time) - x).abs();
        let is_in_reach = |knob: &Knob| {
            // A due date's flag stands in the upper half of its row, which leaves the lower half to a bar's end.
            let depth = if matches!(knob.dial, Dial::Due { .. }) { 0.5 } else { 1.0 };
            let top = knob.row as f64;
            distance(knob) <= REACH_PX && (rows.pixel(top)..rows.pixel(top + depth)).contains(&y)
        };
        let near = self.charted().knobs().into_iter().filter(is_in_reach);
        let knob = near.min_by(|one, other| distance(one).total_cmp(&distance(other)))?;
        let words = [knob.name.clone(), format!("It is at time {}.", significant(knob.time, 6))];
        Some(Tip { knob: Some(knob), ..Tip::new(words, None) })
    }

    /// A task that has not started yet is shown by the place that is kept for it.
    fn bars_of(&self, chart: &Scene, task: usize) -> Vec<Rect> {
        let own = |is_wanted: fn(Style) -> bool| {
            chart.rects_where(|bar| self.bars[bar].0 == Some(task) && is_wanted(self.bars[bar].1))
        };
        let placed = own(|style| style > Style::Ghost);
        if placed.is_empty() { own(|style| style == Style::Ghost) } else { placed }
    }
}

impl View for TimetableView {
    fn summary(&self) -> Summary {
        let bound = self.bound.as_ref();
        let own = self.course.as_ref().map_or_else(|| self.stepper.summary(bound), |course| course.summary());
        let true_makespan = self.actual.as_ref().map(|actual| actual.makespan.clone());
        Summary {
            ending: bound.map(|bound| Ending::new(self.run.ending(), bound).beside(true_makespan)),
            horizon: self.actual.as_ref().map_or(own.horizon, |actual| actual.horizon.max(own.horizon)),
            metrics: self.metrics.clone(),
            warning: self.run.notes().warning,
            ..own
        }
    }

    fn tighten(&mut self, bounds: &[Bound]) {
        self.bound.iter_mut().for_each(|bound| bound.tighten(bounds));
    }

    fn seek(&mut self, cursor: &Cursor) -> Snapshot {
        self.conceals = cursor.conceals();
        self.scenes.clear();
        let mut snapshot = self.step_to(cursor);
        let steps = self.actual.is_some().then(|| self.summary().steps);
        if let Some((actual, steps)) = self.actual.as_mut().zip(steps) {
            actual.seek(cursor, &*self.run, steps, &mut snapshot);
        }
        self.colouring.follow(cursor, |basis| self.stepper.classes(basis));
        let imbalance = self.stepper.imbalance();
        self.colouring.explained(Snapshot {
            metrics: shown_to(Audience::Curious, snapshot.metrics).into_iter().map(Metric::in_full).collect(),
            imbalance: significant(imbalance.values[imbalance.made], 3),
            has_overview: self.colouring.is_large(),
            ..snapshot
        })
    }

    fn draw(&mut self, picture: Picture, surface: Surface, lens: Lens) -> Option<&Scene> {
        let scene = match picture {
            Picture::Chart => self.draw_chart(surface, lens),
            Picture::Overview => self.draw_overview(surface)?,
            Picture::Curve => self.draw_curve(surface, lens),
            Picture::Course => self.course.as_ref()?.draw(self.bound.as_ref()?, surface)?,
            Picture::Diagram | Picture::Network | Picture::Queues => {
                self.draw_diagram(picture, surface, lens)?
            }
        };
        self.scenes.insert(picture, scene);
        self.scenes.get(&picture)
    }

    fn tip_at(&self, picture: Picture, x: f64, y: f64) -> Option<Tip> {
        let scene = self.scenes.get(&picture)?;
        match (picture, &self.curves) {
            (Picture::Chart, _) => self.tip_of_knob(x, y).or_else(|| self.tip_of_bar(scene, x, y)),
            (Picture::Curve, Some(lines)) => Some(curve::tip(lines, scene, x, &self.stepper.imbalance())),
            (Picture::Course, _) => Some(Tip { step: Some(scene.target_at(x, y)?), ..Tip::default() }),
            _ => self.stepper.diagram()?.tip(picture, scene.target_at(x, y)?),
        }
    }

    fn outlines(&self, picture: Picture, item: Item) -> Vec<Rect> {
        match (self.scenes.get(&picture), item, self.stepper.diagram()) {
            (Some(chart), Item::Task(task), _) if picture == Picture::Chart => self.bars_of(chart, task),
            (Some(scene), _, Some(diagram)) if picture != Picture::Chart => {
                scene.rects_where(|target| diagram.stands_for(picture, target, item))
            }
            _ => Vec::new(),
        }
    }

    fn handles(&self, picture: Picture) -> Vec<Handle> {
        let (Picture::Chart, Some(chart), Some((time, rows))) =
            (picture, self.scenes.get(&picture), self.axes)
        else {
            return Vec::new();
        };
        let handle = |grip: Grip| Handle {
            name: grip.name,
            cell: grip.cell,
            // An estimate may run out of the chart, and must still be in reach.
            at: (time.pixel(grip.time).clamp(chart.plot.left, chart.plot.right), rows.pixel(grip.row)),
            value: grip.value,
            per_pixel: match grip.pull {
                Pull::Across(rate) => (rate / time.pixels_per_unit(), 0.0),
                Pull::Down => (0.0, 1.0 / rows.pixels_per_unit()),
            },
            is_count: grip.pull == Pull::Down,
            allows_zero: grip.allows_zero,
        };
        let is_in_view = |own: &Handle| {
            let is_task_in_view =
                own.cell.0.checked_sub(1).is_none_or(|task| !self.bars_of(chart, task).is_empty());
            is_task_in_view && chart.plot.inset(-1.0, -1.0).contains(own.at.0, own.at.1)
        };
        self.stepper.grips().into_iter().map(handle).filter(is_in_view).collect()
    }

    fn turns(&self) -> Vec<Turn> {
        let has_places = self.course.is_none() && self.places().is_some();
        let Some(schedule) = self.run.schedule().filter(|_| has_places) else { return Vec::new() };
        let turn = |(index, booking): (usize, &Booking)| {
            let takeover = self.run.changes().and_then(|changes| changes.at(booking.step));
            (booking.step == index + 1).then(|| Turn {
                task: booking.task,
                name: booking.name.into(),
                place: booking.seat.name(),
                weighed: takeover.map_or(booking.task, |takeover| takeover.own.task),
            })
        };
        schedule.timetable().bookings.iter().enumerate().map(turn).collect::<Option<_>>().unwrap_or_default()
    }

    fn places_of(&self, task: usize) -> Vec<String> {
        self.places().map_or(Vec::new(), |places| places.of(task))
    }

    fn place_at(&self, task: usize, row: usize) -> Option<String> {
        self.places()?.at(task, row)
    }

    fn listing(&self, picture: Picture, lens: Lens) -> Option<Listing> {
        match picture {
            Picture::Diagram => Some(self.stepper.diagram()?.listing(lens)),
            _ => {
                let steps = tables::listing(&self.stepper.so_far(), self.stepper.imbalance().values);
                Some(self.shown_actual().into_iter().fold(steps, |steps, actual| actual.listing(steps)))
            }
        }
    }

    fn colour(&self, task: usize) -> Option<String> {
        self.colouring.of(task).map(|colour| colour.to_string())
    }
}
