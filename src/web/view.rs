use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{Outgoing, read};

use super::screen::Screen;
use super::{Js, optional};
use crate::base::packing::unpack;
use crate::compare::view::{CompareView, Comparison};
use crate::figure::convergence::Convergence;
use crate::figure::gantt::Viewport;
use crate::figure::scene::Rect;
use crate::lab::gesture::{Handle, Item};
use crate::lab::view::{Cursor, Frame, Inspection, Lens, Listing, Occupancy, Summary, Surface, Tip, View};
use crate::page::export::{self, Shot};

#[derive(Serialize, Tsify)]
pub struct Rects(Vec<Rect>);

#[derive(Serialize, Tsify)]
pub struct Handles(Vec<Handle>);

#[wasm_bindgen]
pub struct RunView(pub(super) Box<dyn View>);

#[wasm_bindgen]
impl RunView {
    pub fn summary(&self) -> Js<Ts<Summary>> {
        self.0.summary().sent()
    }

    /// The pictures are of the step last sought.
    pub fn seek(&mut self, cursor: Ts<Cursor>) -> Js<Ts<Frame>> {
        self.0.seek(&read(cursor)?).sent()
    }

    /// Returns the part inside the axes.
    #[wasm_bindgen(js_name = paintGantt)]
    pub fn paint_gantt(
        &mut self,
        screen: &mut Screen,
        surface: Ts<Surface>,
        viewport: Ts<Viewport>,
    ) -> Js<Ts<Rect>> {
        let scene = self.0.gantt(read(surface)?, read(viewport)?);
        screen.show(scene)?;
        scene.plot.sent()
    }

    #[wasm_bindgen(js_name = paintOverview)]
    pub fn paint_overview(&self, screen: &mut Screen, surface: Ts<Surface>) -> Js<()> {
        self.0.overview(read(surface)?).map_or(Ok(()), |scene| screen.show(&scene))
    }

    #[wasm_bindgen(js_name = paintSlide)]
    pub fn paint_slide(&mut self, screen: &mut Screen, shot: Ts<Shot>) -> Js<()> {
        export::slide(&mut *self.0, &read(shot)?).map_or(Ok(()), |scene| screen.show(&scene))
    }

    #[wasm_bindgen(js_name = paintCurve)]
    pub fn paint_curve(&self, screen: &mut Screen, surface: Ts<Surface>) -> Js<()> {
        screen.show(&self.0.curve(read(surface)?))
    }

    pub fn tighten(&mut self, bounds: &[u8]) -> Js<()> {
        self.0.tighten(&unpack::<Vec<_>>(bounds)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = paintCourse)]
    pub fn paint_course(&mut self, screen: &mut Screen, surface: Ts<Surface>) -> Js<()> {
        self.0.course(read(surface)?).map_or(Ok(()), |scene| screen.show(scene))
    }

    #[wasm_bindgen(js_name = stepAt)]
    pub fn step_at(&self, x: f64) -> Option<usize> {
        self.0.step_at(x)
    }

    #[wasm_bindgen(js_name = paintDiagram)]
    pub fn paint_diagram(&mut self, screen: &mut Screen, surface: Ts<Surface>, lens: Ts<Lens>) -> Js<()> {
        self.0.diagram(read(surface)?, read(lens)?).map_or(Ok(()), |scene| screen.show(scene))
    }

    #[wasm_bindgen(js_name = paintNetwork)]
    pub fn paint_network(&self, screen: &mut Screen, surface: Ts<Surface>) -> Js<()> {
        self.0.network(read(surface)?).map_or(Ok(()), |scene| screen.show(&scene))
    }

    pub fn inspect(&self, item: Ts<Item>) -> Js<Option<Ts<Inspection>>> {
        optional(self.0.inspect(read(item)?))
    }

    #[wasm_bindgen(js_name = byMachine)]
    pub fn by_machine(&self) -> Js<Option<Ts<Listing>>> {
        optional(self.0.by_machine())
    }

    pub fn occupancy(&self, time: f64) -> Js<Option<Ts<Occupancy>>> {
        optional(self.0.occupancy(time))
    }

    #[wasm_bindgen(js_name = tipAt)]
    pub fn tip_at(&self, x: f64, y: f64) -> Js<Option<Ts<Tip>>> {
        optional(self.0.tip_at(x, y))
    }

    #[wasm_bindgen(js_name = diagramTipAt)]
    pub fn diagram_tip_at(&self, x: f64, y: f64) -> Js<Option<Ts<Tip>>> {
        optional(self.0.diagram_tip_at(x, y))
    }

    #[wasm_bindgen(js_name = barsOf)]
    pub fn bars_of(&self, task: usize) -> Js<Ts<Rects>> {
        Rects(self.0.bars_of(task)).sent()
    }

    #[wasm_bindgen(js_name = nodesOf)]
    pub fn nodes_of(&self, task: usize) -> Js<Ts<Rects>> {
        Rects(self.0.nodes_of(task)).sent()
    }

    pub fn handles(&self) -> Js<Ts<Handles>> {
        Handles(self.0.handles()).sent()
    }

    pub fn colour(&self, task: usize) -> Option<String> {
        self.0.colour(task)
    }

    pub fn comparison(&self) -> Js<Option<Ts<Comparison>>> {
        optional((&*self.0 as &dyn std::any::Any).downcast_ref().map(CompareView::comparison))
    }

    pub fn picture(&mut self, shot: Ts<Shot>) -> Js<Option<String>> {
        Ok(export::picture(&mut *self.0, &read(shot)?))
    }

    pub fn listing(&self) -> Js<Ts<Listing>> {
        self.0.listing().sent()
    }
}

/// The curve of a search that is still running.
#[wasm_bindgen(js_name = paintConvergence)]
pub fn paint_convergence(screen: &mut Screen, surface: Ts<Surface>, curve: &[u8]) -> Js<()> {
    let surface = read(surface)?;
    let curve: Convergence = unpack(curve)?;
    screen.show(&curve.scene(curve.points.len(), surface.width, surface.height, surface.palette()))
}
