//! A canvas, with the scene that it shows and the motion that leads there.

use tsify::Ts;
use wasm_bindgen::prelude::*;
use web_sys::CanvasRenderingContext2d;

use super::{Js, canvas, optional};
use crate::figure::motion::{Change, Reel};
use crate::figure::scene::{Rect, Scene};

#[wasm_bindgen]
pub struct Screen {
    context: CanvasRenderingContext2d,
    reel: Reel,
    /// What the latest painting did, if it showed a scene.
    change: Option<Change>,
}

impl Screen {
    pub(super) fn show(&mut self, scene: &Scene) -> Js<()> {
        match self.change.insert(self.reel.lead_to(scene)) {
            Change::Cut => canvas::paint(&self.context, scene.shapes.iter().map(|shape| (shape, 1.0))),
            Change::None | Change::Motion => canvas::paint(&self.context, self.reel.shapes()),
        }
    }
}

#[wasm_bindgen]
impl Screen {
    #[wasm_bindgen(constructor)]
    pub fn new(context: CanvasRenderingContext2d) -> Self {
        Self { context, reel: Reel::default(), change: None }
    }

    /// The next scene will be cut to.
    pub fn forget(&mut self) {
        self.reel.forget();
    }

    /// Ends a painting. Returns true if it began a motion, false if it ended any, and nothing if it changed nothing.
    pub fn settle(&mut self) -> Option<bool> {
        match self.change.take() {
            Some(Change::None) => None,
            Some(change) => Some(change == Change::Motion),
            None => {
                self.forget();
                Some(false)
            }
        }
    }

    /// Paints the motion at this share of its time.
    pub fn play(&mut self, share: f64) -> Js<()> {
        self.reel.wind_to(share);
        canvas::paint(&self.context, self.reel.shapes())
    }

    pub fn arrival(&self) -> Js<Option<Ts<Rect>>> {
        optional(self.reel.arrival())
    }

    pub fn withhold(&mut self) {
        self.reel.withhold();
    }
}
