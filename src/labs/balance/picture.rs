//! The hosts and their queues at one moment. A task has the colour of the host that it first came to.

use std::collections::BTreeMap;

use super::lanes::{Lanes, SIZE};
use super::policy::Role;
use super::replay::Moment;
use super::run::Run;
use super::story::Move;
use super::world::{Task, World};
use crate::base::explanation::listed;
use crate::figure::arrow::bezier;
use crate::figure::palette::{Colour, ON_TASK, Palette};
use crate::figure::scene::{Anchor, Label, Rect, Scene, Shape, Stroke};
use crate::figure::text;

const MOST_ARROWS: usize = 24;
/// Before the lanes, for a dispatcher and its lines.
const DISPATCHER: f64 = 104.0;
/// Below the lanes, for the thresholds' labels.
const FOOT: f64 = 15.0;

struct Picture<'a> {
    scene: Scene,
    lanes: Lanes,
    world: &'a World,
    palette: &'a Palette,
    /// By task id: its move, and how far that has got.
    moves: BTreeMap<u32, (Move, f64)>,
    /// Whether the moment is just after a decision, whose moves are marked and do not glide.
    is_decision: bool,
    /// Where each lane's contents end so far.
    ends: Vec<f64>,
    gliding: Vec<(Rect, Colour)>,
    dispatcher: Option<Rect>,
}

/// The scene's targets are hosts.
pub fn scene(run: &Run, moment: &Moment, width: f64, height: f64, palette: &Palette) -> Scene {
    let (world, story) = (&moment.world, moment.story.as_ref());
    let plot = Rect { left: 1.0, top: 1.0, right: width - 1.0, bottom: (height - FOOT).max(2.0) };
    let shows_shared = run.setup.policy.role == Role::Pooled;
    let dispatcher = matches!(run.setup.policy.role, Role::Dispatching(_));
    let room = Rect { left: plot.left + if dispatcher { DISPATCHER } else { 0.0 }, ..plot };
    let lanes = Lanes::new(world, shows_shared, run.record.course.curves.longest_queue.max(16), room);
    let (middle, foot) =
        (plot.left + 0.35 * DISPATCHER, lanes.lanes.iter().map(|lane| lane.bottom).fold(0.0, f64::max));
    let dispatcher = dispatcher.then(|| {
        Rect { left: middle, top: foot / 2.0, right: middle, bottom: foot / 2.0 }
            .inset(-0.35 * DISPATCHER, -13.0)
    });
    let mut picture = Picture {
        scene: Scene { width, height, plot, ..Scene::default() },
        ends: vec![0.0; lanes.lanes.len()],
        lanes,
        world,
        palette,
        moves: moment.moves.iter().map(|&(each, share)| (each.task.id, (each, share))).collect(),
        is_decision: story.is_some(),
        gliding: Vec::new(),
        dispatcher,
    };
    picture.panels();
    (0..world.hosts.len()).for_each(|host| picture.host(host));
    if shows_shared {
        picture.name(world.hosts.len(), "Shared");
        picture.queue(world.hosts.len(), world.shared.iter().map(|&task| (task, false)), world.shared.len());
    }
    if let Some(story) = story {
        picture
            .thresholds(story.thresholds.iter().map(|each| (each.length, each.group, each.label.as_str())));
        picture.decision(if dispatcher.is_some() { &[] } else { &moment.moves }, &story.routes);
    }
    dispatcher
        .into_iter()
        .for_each(|rect| picture.dispatcher(rect, story.and_then(|story| story.dispatched_to)));
    for (rect, colour) in picture.gliding {
        picture.scene.rounded(rect, 3.0, colour, Some(Stroke::solid(palette.ink, 1.5)));
    }
    picture.scene
}

impl Picture<'_> {
    fn label(&mut self, text: &str, room: Rect, anchor: Anchor, colour: Colour) -> f64 {
        let Some(text) = text::fitted(text, SIZE, room.width() + 0.01).filter(|_| self.lanes.line >= SIZE)
        else {
            return 0.0;
        };
        let (width, (middle, y)) = (text::width(&text, SIZE), room.middle());
        let x = match anchor {
            Anchor::Start => room.left,
            Anchor::Middle => middle,
            Anchor::End => room.right,
        };
        self.scene.text(Label { text, x, y, anchor, size: SIZE, colour });
        width
    }

    fn name(&mut self, lane: usize, name: &str) {
        self.label(name, self.lanes.name(lane), Anchor::Start, self.palette.ink);
    }

    /// Words at the end of a lane.
    fn remark(&mut self, lane: usize, text: &str, colour: Colour) {
        let room = Rect { left: self.ends[lane] + 3.0, ..self.lanes.lanes[lane] };
        self.ends[lane] += self.label(text, room, Anchor::Start, colour) + 3.0;
    }

    /// With a line to each host of the first column, and an arrow to the one that it has just chosen.
    fn dispatcher(&mut self, rect: Rect, chosen: Option<usize>) {
        let (palette, from) = (self.palette, (rect.right, rect.middle().1));
        let way = |lane: Rect| {
            let (to, turn) = ((lane.left + 3.0, lane.middle().1), (from.0 + lane.left) / 2.0);
            bezier([from, (turn, from.1), (turn, to.1), to])
        };
        for &lane in
            self.lanes.lanes.iter().filter(|lane| lane.left == self.lanes.lanes[0].left).take(2 * MOST_ARROWS)
        {
            self.scene.shapes.push(Shape::Line {
                points: way(lane),
                stroke: Stroke::solid(palette.muted.over(palette.ground, 0.4), 1.0),
            });
        }
        chosen.into_iter().for_each(|host| {
            self.scene.arrow(way(self.lanes.lanes[host]), Stroke::solid(palette.ink, 1.8), 7.0)
        });
        self.scene.rounded(rect, 6.0, palette.grid, Some(Stroke::solid(palette.muted, 1.0)));
        let (x, y) = rect.middle();
        self.scene.text(Label {
            text: "dispatcher".into(),
            x,
            y,
            anchor: Anchor::Middle,
            size: SIZE,
            colour: palette.ink,
        });
    }

    /// Where a task that was moved set out from.
    fn origin(&self, moved: Move) -> Rect {
        let own = self.lanes.place(moved.from, moved.place);
        let (x, y) = self.dispatcher.map_or(own.middle(), |rect| (rect.right, rect.middle().1));
        Rect { left: x, top: y, right: x, bottom: y }.inset(-own.width() / 2.0, -own.height() / 2.0)
    }

    fn panels(&mut self) {
        let (world, palette) = (self.world, self.palette);
        for (group, panel) in self.lanes.panels.clone().into_iter().enumerate() {
            self.scene.rounded(panel, 5.0, palette.grid.over(palette.ground, 0.45), None);
            let guests = world.groups[group][world.problem.groups[group].len()..].iter();
            let guests = listed(&guests.map(|&host| world.problem.name(host)).collect::<Vec<_>>());
            let (name, room) = (
                world.problem.group_name(group),
                Rect { bottom: panel.top + self.lanes.line, ..panel }.inset(5.0, 0.0),
            );
            match guests.is_empty() {
                true => self.label(name, room, Anchor::Start, palette.muted),
                false => self.label(&format!("{name} borrows {guests}"), room, Anchor::Start, palette.accent),
            };
        }
    }

    fn host(&mut self, host: usize) {
        let (world, palette, server) = (self.world, self.palette, self.lanes.server(host));
        self.scene.targets.push((self.lanes.lanes[host], host));
        self.name(host, world.problem.name(host));
        let (station, radius) = (&world.hosts[host], server.height() / 2.0);
        let (word, ink) = match station.serving {
            Some(task) => {
                self.task(task, server, radius, false);
                let is_slow =
                    world.problem.hosts[host].slowdown > 1.0 && world.problem.slow.contains(&world.now);
                (if is_slow { "slow" } else { "busy" }, ON_TASK)
            }
            None => {
                self.scene.rounded(
                    server,
                    radius,
                    palette.ground,
                    Some(Stroke::solid(palette.muted.over(palette.ground, 0.5), 1.0)),
                );
                ("idle", palette.muted)
            }
        };
        self.label(word, server, Anchor::Middle, ink);
        let coming =
            world.flights.iter().filter(|flight| flight.to == host).map(|flight| (flight.task, true));
        self.queue(host, station.queue.iter().map(|&task| (task, false)).chain(coming), station.queue.len());
    }

    /// Each task comes with whether it is still on its way there.
    fn queue(&mut self, lane: usize, tasks: impl Iterator<Item = (Task, bool)>, waiting: usize) {
        let mut drawn = 0;
        for (task, is_coming) in tasks.take(self.lanes.places) {
            self.task(
                task,
                self.lanes.place(lane, drawn),
                if self.lanes.pitch < 9.0 { 0.0 } else { 3.0 },
                is_coming,
            );
            drawn += 1;
        }
        self.ends[lane] = self.lanes.end(lane, drawn as f64);
        if waiting > drawn {
            self.remark(lane, &format!("+{}", waiting - drawn), self.palette.ink);
        }
    }

    fn task(&mut self, task: Task, rect: Rect, radius: f64, is_coming: bool) {
        let (own, moved) = (self.world.problem.colour(task.origin.into()), self.moves.get(&task.id).copied());
        let colour = if is_coming { own.over(self.palette.ground, 0.4) } else { own };
        match moved {
            Some((moved, share)) if !self.is_decision => {
                let (from, eased) = (self.origin(moved), share * share * (3.0 - 2.0 * share));
                let [left, top] = [(from.left, rect.left), (from.top, rect.top)]
                    .map(|(from, to)| from + (to - from) * eased);
                self.gliding
                    .push((Rect { left, top, right: left + from.width(), bottom: top + from.height() }, own));
                self.scene.rounded(rect, radius, own.over(self.palette.ground, 0.25), None);
            }
            _ => {
                let outline = moved.map(|_| Stroke::solid(self.palette.ink, (rect.width() / 6.0).min(1.5)));
                self.scene.rounded(rect, radius, colour, outline);
                let left = moved.map(|(moved, _)| self.origin(moved));
                self.scene.identify(self.scene.shapes.len() - 1, task.id, left);
            }
        }
    }

    /// Each is a length, the group that it is for, and a label.
    fn thresholds<'a>(&mut self, thresholds: impl Iterator<Item = (f64, Option<usize>, &'a str)>) {
        let (stroke, mut free_from) =
            (Stroke { colour: self.palette.bound, width: 1.3, dashes: &[1.5, 2.5] }, 0.0_f64);
        let all: Vec<_> = (0..self.world.hosts.len()).collect();
        let bottom = self.lanes.lanes.iter().map(|lane| lane.bottom).fold(0.0, f64::max);
        for (index, (length, group, label)) in
            thresholds.enumerate().filter(|(_, each)| each.0 <= self.lanes.places as f64).collect::<Vec<_>>()
        {
            let hosts = group.map_or(&all[..], |group| {
                &self.world.groups[group][..self.world.problem.groups[group].len()]
            });
            for &host in hosts {
                let (x, lane) = (self.lanes.end(host, length) - 1.0, self.lanes.lanes[host]);
                self.scene.line((x, lane.top), (x, lane.bottom), stroke);
            }
            let is_one_of_many = group.is_some() && self.world.groups.len() > 1;
            let (label, x) = if is_one_of_many {
                ("dotted: the group’s mean + bias", 0.0)
            } else {
                (label, self.lanes.end(0, length))
            };
            let width = text::width(label, SIZE);
            let left = (x - width / 2.0).min(self.scene.width - width).max(free_from);
            if index == 0 || !is_one_of_many {
                let room = Rect { left, top: bottom + 2.0, right: self.scene.width, bottom: bottom + FOOT };
                free_from = left + self.label(label, room, Anchor::Start, stroke.colour) + 6.0;
            }
        }
    }

    /// The places that tasks left, and arrows for where they went, or where new ones will go.
    fn decision(&mut self, moves: &[(Move, f64)], routes: &[(usize, usize, f64)]) {
        let (palette, mut sent, mut links) = (self.palette, BTreeMap::<usize, usize>::new(), Vec::new());
        for &(Move { task, from, place, to, .. }, _) in moves {
            if (self.world.waiting(from)..self.lanes.places).contains(&place) {
                let (rect, colour) =
                    (self.lanes.place(from, place), self.world.problem.colour(task.origin.into()));
                let outline =
                    Stroke { colour: colour.over(palette.muted, 0.7), width: 1.0, dashes: &[3.0, 2.0] };
                self.scene.rounded(
                    rect.inset(0.5, 0.5),
                    3.0,
                    colour.over(palette.ground, 0.15),
                    Some(outline),
                );
                self.ends[from] = self.ends[from].max(rect.right);
            }
            *sent.entry(from).or_default() += 1;
            links.push((from, to, Stroke::solid(palette.ink, 1.3)));
        }
        links.dedup_by_key(|&mut (from, to, _)| (from, to));
        sent.into_iter().for_each(|(from, count)| self.remark(from, &format!("sends {count}"), palette.ink));
        for &(from, to, share) in routes.iter().take(MOST_ARROWS) {
            self.remark(to, &format!("{:.0}%", 100.0 * share), palette.accent);
            links.push((from, to, Stroke { colour: palette.accent, width: 1.3, dashes: &[5.0, 3.0] }));
        }
        for (from, to, stroke) in links.into_iter().take(MOST_ARROWS) {
            let [start, end] = [from, to].map(|lane| {
                (
                    (self.ends[lane] + 3.0).min(self.lanes.lanes[lane].right - 12.0),
                    self.lanes.lanes[lane].middle().1,
                )
            });
            let turn = (start.0.max(end.0) + 22.0 + (start.1 - end.1).abs() / 4.0)
                .min(self.lanes.lanes[from].right.max(self.lanes.lanes[to].right) + 6.0)
                .min(self.scene.width - 1.0);
            self.scene.arrow(bezier([start, (turn, start.1), (turn, end.1), end]), stroke, 7.0);
        }
    }
}
