use crate::page::compare_view::Comparison;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::CanvasRenderingContext2d as Context;

use super::optional;
use super::{Js, canvas};
use crate::figure::convergence::Convergence;
use crate::figure::gantt::Viewport;
use crate::figure::scene::Rect;
use crate::graph::editing::Item;
use crate::packing::unpack;
use crate::page::cube_view::Occupancy;
use crate::page::graph_view::Inspection;
use crate::page::view::{Cursor, Frame, Lens, Listing, Summary, Surface, Tip, View};

#[derive(Serialize, Tsify)]
pub struct Rects(Vec<Rect>);

#[wasm_bindgen]
pub struct RunView(pub(super) Box<dyn View>);

#[wasm_bindgen]
impl RunView {
    pub fn summary(&self) -> Js<Ts<Summary>> {
        Ok(self.0.summary().into_ts()?)
    }

    /// The pictures are of the step last sought.
    pub fn seek(&mut self, cursor: Ts<Cursor>) -> Js<Ts<Frame>> {
        Ok(self.0.seek(cursor.to_rust()?).into_ts()?)
    }

    /// Returns the part inside the axes.
    #[wasm_bindgen(js_name = paintGantt)]
    pub fn paint_gantt(
        &mut self,
        context: &Context,
        surface: Ts<Surface>,
        viewport: Ts<Viewport>,
    ) -> Js<Ts<Rect>> {
        let scene = self.0.gantt(surface.to_rust()?, viewport.to_rust()?);
        canvas::paint(context, scene)?;
        Ok(scene.plot.into_ts()?)
    }

    #[wasm_bindgen(js_name = paintCurve)]
    pub fn paint_curve(&self, context: &Context, surface: Ts<Surface>) -> Js<()> {
        canvas::paint(context, &self.0.curve(surface.to_rust()?))
    }

    pub fn tighten(&mut self, proof: &[u8]) -> Js<()> {
        self.0.tighten(unpack(proof)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = paintCourse)]
    pub fn paint_course(&mut self, context: &Context, surface: Ts<Surface>) -> Js<()> {
        self.0.course(surface.to_rust()?).map_or(Ok(()), |scene| canvas::paint(context, scene))
    }

    #[wasm_bindgen(js_name = stepAt)]
    pub fn step_at(&self, x: f64) -> Option<usize> {
        self.0.step_at(x)
    }

    #[wasm_bindgen(js_name = paintDiagram)]
    pub fn paint_diagram(&mut self, context: &Context, surface: Ts<Surface>, lens: Ts<Lens>) -> Js<()> {
        self.0
            .diagram(surface.to_rust()?, lens.to_rust()?)
            .map_or(Ok(()), |scene| canvas::paint(context, scene))
    }

    #[wasm_bindgen(js_name = paintNetwork)]
    pub fn paint_network(&mut self, context: &Context, surface: Ts<Surface>) -> Js<()> {
        let surface = surface.to_rust()?;
        self.0.as_graph().map_or(Ok(()), |view| canvas::paint(context, &view.network(surface)))
    }

    pub fn inspect(&mut self, item: Ts<Item>) -> Js<Option<Ts<Inspection>>> {
        let item = item.to_rust()?;
        optional(self.0.as_graph().and_then(|view| view.inspect(item)))
    }

    #[wasm_bindgen(js_name = byMachine)]
    pub fn by_machine(&mut self) -> Js<Option<Ts<Listing>>> {
        optional(self.0.as_graph().map(|view| view.by_machine()))
    }

    pub fn occupancy(&mut self, time: f64) -> Js<Option<Ts<Occupancy>>> {
        optional(self.0.as_cube().map(|view| view.occupancy(time)))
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
        Ok(Rects(self.0.bars_of(task)).into_ts()?)
    }

    #[wasm_bindgen(js_name = nodesOf)]
    pub fn nodes_of(&self, task: usize) -> Js<Ts<Rects>> {
        Ok(Rects(self.0.nodes_of(task)).into_ts()?)
    }

    pub fn colour(&self, task: usize) -> Option<String> {
        self.0.colour(task)
    }

    pub fn comparison(&self) -> Js<Option<Ts<Comparison>>> {
        optional(self.0.as_comparison().map(|view| view.comparison()))
    }

    pub fn picture(&mut self, shot: Ts<crate::page::export::Shot>) -> Js<Option<String>> {
        Ok(crate::page::export::picture(&mut *self.0, &shot.to_rust()?))
    }

    pub fn listing(&self) -> Js<Ts<Listing>> {
        Ok(self.0.listing().into_ts()?)
    }
}

/// The curve of a search that is still running.
#[wasm_bindgen(js_name = paintConvergence)]
pub fn paint_convergence(context: &Context, surface: Ts<Surface>, curve: &[u8]) -> Js<()> {
    let surface = surface.to_rust()?;
    let curve: Convergence = unpack(curve)?;
    canvas::paint(context, &curve.scene(curve.points.len(), surface.width, surface.height, surface.palette()))
}
