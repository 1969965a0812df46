//! Draws the graph: its tasks by how far they have got, its edges with their data, and the critical path.

use std::collections::BTreeMap;

use super::document::Edge;
use super::layers::Layers;
use crate::base::ordering::OrderBy;
use crate::base::time::significant;
use crate::figure::arrow::Point;
use crate::figure::gantt::Viewport;
use crate::figure::palette::{Colour, ON_TASK, Palette};
use crate::figure::scene::{Anchor, Label, Rect, Scene, Shape, Stroke};
use crate::figure::text;

const SIZE: f64 = 12.0;
const SMALL: f64 = 10.5;
const RADIUS: f64 = 16.0;
/// With more edges than this in view, the ordinary ones are plain lines; with more than the second, a sample of them.
const MOST_ARROWS: usize = 250;
const MOST_LINES: usize = 700;
/// With more nodes than this in view, they have no badges.
const MOST_LABELLED: usize = 150;

#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    Done,
    Ready,
    Waiting,
}

/// Back to front.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Emphasis {
    None,
    Critical,
    /// It bears on this step, or is selected.
    Focus,
    /// A refused edge would have closed it into a cycle.
    Cycle,
}

pub struct Drawing<'a> {
    pub layers: &'a Layers,
    pub edges: &'a [Edge],
    pub name: &'a dyn Fn(usize) -> &'a str,
    pub colour: &'a dyn Fn(usize) -> Colour,
    pub shows_data: bool,
    pub progress: &'a [Progress],
    pub latest: Option<usize>,
    pub badge: &'a dyn Fn(usize) -> Option<String>,
    /// By edge.
    pub emphasis: &'a [Emphasis],
    pub refused: Option<(usize, usize)>,
}

struct Canvas<'a> {
    scene: Scene,
    palette: &'a Palette,
    /// By spot. A waypoint's has no size.
    boxes: Vec<Rect>,
    /// Where no further label may go.
    taken: Vec<Rect>,
}

impl Drawing<'_> {
    /// The scene's targets are the tasks, and after them the edges.
    pub fn scene(&self, width: f64, height: f64, view: Viewport, palette: &Palette) -> Scene {
        let plot = Rect { left: 0.0, top: 0.0, right: width, bottom: height };
        let scene = Scene { width, height, plot, ..Scene::default() };
        let mut canvas = Canvas { scene, palette, boxes: self.boxes(plot, view), taken: Vec::new() };
        let nodes: Vec<_> =
            (0..self.progress.len()).filter(|&task| canvas.boxes[task].within(plot).is_some()).collect();
        let routes = self.edges(&mut canvas);
        if let Some((from, to)) = self.refused {
            let stroke = Stroke { colour: palette.alarm, width: 2.0, dashes: &[5.0, 4.0] };
            let start = canvas.boxes[from].middle();
            let end = canvas.boxes[to].middle();
            let bend = ((start.0 + end.0) / 2.0 + 45.0, (start.1 + end.1) / 2.0);
            let curve = crate::figure::arrow::bezier([
                rim(canvas.boxes[from], bend),
                bend,
                bend,
                rim(canvas.boxes[to], bend),
            ]);
            canvas.scene.arrow(curve, stroke, 8.0);
        }
        self.nodes(&mut canvas, &nodes);
        if nodes.len() <= MOST_LABELLED {
            canvas.taken = nodes.iter().map(|&task| canvas.boxes[task]).collect();
            self.badge(&mut canvas, &nodes);
            self.weigh(&mut canvas, if self.shows_data { &routes } else { &[] });
        }
        canvas.scene
    }

    fn boxes(&self, plot: Rect, view: Viewport) -> Vec<Rect> {
        let across = plot.width() / view.width;
        let down = plot.height() / view.height;
        let pitch = (down / self.layers.count.max(1) as f64).min(130.0);
        let boxes = self.layers.spots.iter().enumerate().map(|(at, spot)| {
            let x = (spot.x - view.left) * across;
            let y = (spot.layer as f64 + 0.5) * pitch - view.top * down;
            let point = Rect { left: x, top: y, right: x, bottom: y };
            if at >= self.progress.len() {
                return point;
            }
            let room = spot.room * across;
            let radius = (room * 0.4).min(pitch * 0.3).clamp(1.0, RADIUS);
            let name =
                if radius < 7.0 { 0.0 } else { text::width((self.name)(at), size_for(radius)) / 2.0 + 2.0 };
            point.inset(-name.min(room * 0.46).min(60.0).max(radius), -radius)
        });
        boxes.collect()
    }

    /// Returns the edges that were drawn as arrows, with their points, the most important first.
    fn edges(&self, canvas: &mut Canvas) -> Vec<(usize, Vec<Point>)> {
        let edges = self.edges;
        let Palette { ink, muted, ground, accent, alarm, .. } = *canvas.palette;
        let is_in_view = |&edge: &usize| {
            let from = canvas.boxes[edges[edge].from];
            let to = canvas.boxes[edges[edge].to];
            let span = Rect {
                left: from.left.min(to.left),
                top: from.top,
                right: from.right.max(to.right),
                bottom: to.bottom,
            };
            span.within(canvas.scene.plot).is_some()
        };
        let shown: Vec<_> = (0..edges.len()).filter(is_in_view).collect();
        let is_dense = shown.len() > MOST_ARROWS;
        let (mut arrows, lines): (Vec<_>, Vec<_>) =
            shown.into_iter().partition(|&edge| !is_dense || self.emphasis[edge] > Emphasis::None);
        let ends = |&edge: &usize| [edges[edge].from, edges[edge].to].map(|task| canvas.boxes[task].middle());
        let segments = lines.iter().step_by(lines.len() / MOST_LINES + 1).map(ends).collect();
        canvas
            .scene
            .shapes
            .push(Shape::Segments { segments, stroke: Stroke::solid(muted.over(ground, 0.3), 1.0) });

        arrows.order_by(|&edge| std::cmp::Reverse(self.emphasis[edge]));
        let routes: Vec<_> =
            arrows.into_iter().take(MOST_ARROWS).map(|edge| (edge, self.route(canvas, edge))).collect();
        for (edge, points) in routes.iter().rev() {
            let stroke = match self.emphasis[*edge] {
                Emphasis::None => Stroke::solid(muted.over(ground, 0.55), 1.0),
                Emphasis::Critical => Stroke::solid(accent, 2.6),
                Emphasis::Focus => Stroke::solid(ink, if is_dense { 1.0 } else { 1.7 }),
                Emphasis::Cycle => Stroke::solid(alarm, 2.6),
            };
            let head = (canvas.boxes[edges[*edge].to].height() / 2.0).min(5.0) + stroke.width;
            canvas.scene.arrow(points.clone(), stroke, head);
            for step in 1..12 {
                let (x, y) = along(points, f64::from(step) / 12.0);
                canvas.scene.targets.push((
                    Rect { left: x, top: y, right: x, bottom: y }.inset(-6.0, -6.0),
                    self.progress.len() + edge,
                ));
            }
        }
        routes
    }

    fn route(&self, canvas: &Canvas, edge: usize) -> Vec<Point> {
        let ends = self.edges[edge];
        let way = self.layers.ways[edge].clone();
        let mut points: Vec<_> =
            [ends.from].into_iter().chain(way).chain([ends.to]).map(|at| canvas.boxes[at].middle()).collect();
        let last = points.len() - 1;
        (points[0], points[last]) =
            (rim(canvas.boxes[ends.from], points[1]), rim(canvas.boxes[ends.to], points[last - 1]));
        points
    }

    fn nodes(&self, canvas: &mut Canvas, nodes: &[usize]) {
        let Palette { ink, muted, ground, .. } = *canvas.palette;
        // Nodes too small to be told apart are dots, one to each cell of two pixels by two.
        let [columns, rows] = [canvas.scene.width, canvas.scene.height].map(|side| side as usize / 2 + 1);
        let mut cells = vec![None; columns * rows];
        let mut seen = BTreeMap::new();
        let grey = muted.over(ground, 0.4);
        for &task in nodes {
            let rect = canvas.boxes[task];
            let own = (self.colour)(task);
            canvas.scene.targets.push((rect, task));
            let radius = rect.height() / 2.0;
            let is_latest = self.latest == Some(task);
            if radius < 4.0 && !is_latest {
                let fill = [own, ink, grey][self.progress[task] as usize];
                let column = rect.left as usize / 2;
                let row = rect.top as usize / 2;
                cells[column.min(columns - 1) * rows + row.min(rows - 1)] = Some((fill, task as u32));
                continue;
            }
            let (fill, stroke, text_colour) = match self.progress[task] {
                Progress::Done => (own, None, ON_TASK),
                Progress::Ready => {
                    (own.over(ground, 0.18), Some(Stroke::solid(own.over(muted, 0.8), 2.5)), ink)
                }
                Progress::Waiting => (
                    ground,
                    Some(Stroke { colour: muted.over(ground, 0.7), width: 1.0, dashes: &[3.0, 2.5] }),
                    muted,
                ),
            };
            let grown = (radius - 4.0).min(0.0);
            let first = canvas.scene.shapes.len();
            canvas.scene.rounded(
                rect.inset(grown, grown),
                radius - grown,
                fill,
                if is_latest { Some(Stroke::solid(ink, 2.5)) } else { stroke },
            );
            let size = size_for(radius);
            if let Some(text) =
                text::fitted_by_end((self.name)(task), size, rect.width() - 1.0).filter(|_| radius >= 7.0)
            {
                canvas.scene.text(Label {
                    text,
                    x: rect.middle().0,
                    y: rect.middle().1,
                    anchor: Anchor::Middle,
                    size,
                    colour: text_colour,
                });
            }
            // Nodes that stand for types have no names.
            let name = (self.name)(task);
            let count = seen.entry(name).and_modify(|count| *count += 1).or_insert(0);
            canvas.scene.identify(first, (name, *count), None);
        }
        // By colour, because a canvas is slow to change it.
        let mut dots: Vec<_> = cells.into_iter().flatten().collect();
        dots.order_by(|dot| dot.0);
        for (fill, task) in dots {
            canvas.scene.rounded(canvas.boxes[task as usize].snapped(), 0.0, fill, None);
        }
    }

    fn badge(&self, canvas: &mut Canvas, nodes: &[usize]) {
        let ink = canvas.palette.ink;
        let wash = canvas.palette.mark;
        for &task in self.latest.iter().chain(nodes.iter().filter(|&&task| Some(task) != self.latest)) {
            let (rect, Some(text)) = (canvas.boxes[task], (self.badge)(task)) else { continue };
            let (x, y) = rect.middle();
            let half = text::width(&text, SMALL) / 2.0 + 3.0;
            let places =
                [(rect.right + half, y), (x, rect.top - 7.5), (x, rect.bottom + 7.5), (rect.left - half, y)];
            canvas.tag(task, text, places.into_iter(), ink, wash);
        }
    }

    fn weigh(&self, canvas: &mut Canvas, routes: &[(usize, Vec<Point>)]) {
        let Palette { ink, muted, ground, .. } = *canvas.palette;
        let is_crowded = routes.len() > 45;
        for (edge, points) in
            routes.iter().filter(|(edge, _)| !is_crowded || self.emphasis[*edge] > Emphasis::None)
        {
            let places = [0.5, 0.35, 0.65, 0.22, 0.78].into_iter().map(|share| along(points, share));
            let colour = if self.emphasis[*edge] > Emphasis::None { ink } else { muted };
            let data = brief(self.edges[*edge].data.to_float());
            canvas.tag(self.progress.len() + edge, data, places, colour, ground);
        }
    }
}

impl Canvas<'_> {
    /// At the first of the places that is free, if any is. A click on it is a click on its `target`.
    fn tag(
        &mut self,
        target: usize,
        text: String,
        places: impl Iterator<Item = Point>,
        colour: Colour,
        fill: Colour,
    ) {
        let half = text::width(&text, SMALL) / 2.0 + 2.0;
        let plot = self.scene.plot;
        let mut rects = places.map(|(x, y)| Rect { left: x, top: y, right: x, bottom: y }.inset(-half, -6.5));
        if let Some(rect) = rects.find(|&rect| {
            rect.within(plot) == Some(rect) && self.taken.iter().all(|other| other.within(rect).is_none())
        }) {
            self.taken.push(rect);
            self.scene.tags.push((rect.inset(-2.0, -2.0), target));
            self.scene.rounded(rect, 3.0, fill, None);
            self.scene.text(Label {
                text,
                x: rect.middle().0,
                y: rect.middle().1,
                anchor: Anchor::Middle,
                size: SMALL,
                colour,
            });
        }
    }
}

fn size_for(radius: f64) -> f64 {
    if radius < 14.0 { SMALL } else { SIZE }
}

/// "18", or "4.17M".
fn brief(value: f64) -> String {
    let (unit, suffix) = [(1e9, "G"), (1e6, "M"), (1e3, "k")]
        .into_iter()
        .find(|unit| value >= 1e4 && value >= unit.0)
        .unwrap_or((1.0, ""));
    significant(value / unit, 3) + suffix
}

/// Where the line from a node's middle to `target` leaves the node.
fn rim(node: Rect, target: Point) -> Point {
    let (x, y) = node.middle();
    let dx = target.0 - x;
    let dy = target.1 - y;
    let reach = (dx / (node.width() / 2.0 + 1.0)).hypot(dy / (node.height() / 2.0 + 1.0)).max(1.0);
    (x + dx / reach, y + dy / reach)
}

fn along(points: &[Point], share: f64) -> Point {
    let at = share * (points.len() - 1) as f64;
    let from = points[at as usize];
    let to = points[at as usize + 1];
    let part = at.fract();
    (from.0 + (to.0 - from.0) * part, from.1 + (to.1 - from.1) * part)
}
