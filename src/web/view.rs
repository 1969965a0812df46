use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::CanvasRenderingContext2d;

use super::{Js, canvas};
use crate::figure::gantt::Viewport;
use crate::figure::palette::{DARK, LIGHT, Palette};
use crate::figure::scene::Rect;
use crate::page::view::{Frame, StepRow, Summary, Tip, View};

/// A canvas's size in CSS pixels, and its theme.
#[derive(Deserialize, Tsify)]
pub struct Surface {
    width: f64,
    height: f64,
    dark: bool,
}

impl Surface {
    fn palette(&self) -> &'static Palette {
        if self.dark { &DARK } else { &LIGHT }
    }
}

#[derive(Serialize, Tsify)]
pub struct StepRows(Vec<StepRow>);

#[wasm_bindgen]
pub struct RunView(View);

impl From<View> for RunView {
    fn from(view: View) -> Self {
        Self(view)
    }
}

#[wasm_bindgen]
impl RunView {
    pub fn summary(&self) -> Js<Ts<Summary>> {
        Ok(self.0.summary().into_ts()?)
    }

    pub fn frame(&mut self, step: usize) -> Js<Ts<Frame>> {
        Ok(self.0.frame(step).into_ts()?)
    }

    /// Returns the part inside the axes.
    #[wasm_bindgen(js_name = paintGantt)]
    pub fn paint_gantt(
        &mut self,
        context: &CanvasRenderingContext2d,
        surface: Ts<Surface>,
        step: usize,
        viewport: Ts<Viewport>,
    ) -> Js<Ts<Rect>> {
        let surface = surface.to_rust()?;
        let scene = self.0.gantt(step, surface.width, surface.height, viewport.to_rust()?, surface.palette());
        canvas::paint(context, scene)?;
        Ok(scene.plot.into_ts()?)
    }

    #[wasm_bindgen(js_name = paintCurve)]
    pub fn paint_curve(
        &self,
        context: &CanvasRenderingContext2d,
        surface: Ts<Surface>,
        step: usize,
    ) -> Js<()> {
        let surface = surface.to_rust()?;
        canvas::paint(context, &self.0.curve(step, surface.width, surface.height, surface.palette()))
    }

    #[wasm_bindgen(js_name = tipAt)]
    pub fn tip_at(&self, x: f64, y: f64) -> Js<Option<Ts<Tip>>> {
        Ok(self.0.tip_at(x, y).map(|tip| tip.into_ts()).transpose()?)
    }

    #[wasm_bindgen(js_name = barOf)]
    pub fn bar_of(&self, task: usize) -> Js<Option<Ts<Rect>>> {
        Ok(self.0.bar_of(task).map(|rect| rect.into_ts()).transpose()?)
    }

    pub fn colour(&self, task: usize) -> Option<String> {
        self.0.colour(task)
    }

    #[wasm_bindgen(js_name = stepRows)]
    pub fn step_rows(&self, step: usize) -> Js<Ts<StepRows>> {
        Ok(StepRows(self.0.step_rows(step)).into_ts()?)
    }
}
