//! Draws the upright lines, such as a bound or a deadline, and keeps their labels apart.

use super::{Guide, GuideKind, Marks, SIZE};
use crate::base::ordering::OrderBy;
use crate::figure::axis::Axis;
use crate::figure::palette::Palette;
use crate::figure::scene::{Anchor, Label, Scene, Stroke};
use crate::figure::text;

impl Marks {
    /// The guides in view, from left to right, with their pixels.
    pub(in crate::figure) fn visible_guides(&self, time: Axis) -> Vec<(f64, &Guide)> {
        let mut guides: Vec<_> = self
            .guides
            .iter()
            .filter(|guide| time.shows(guide.at))
            .map(|guide| (time.pixel(guide.at), guide))
            .collect();
        guides.order_by(|each| each.0);
        guides
    }

    pub(super) fn draw_guides(&self, scene: &mut Scene, time: Axis, palette: &Palette) {
        let plot = scene.plot;
        let guides = self.visible_guides(time);
        let widths: Vec<f64> =
            guides.iter().map(|(_, guide)| text::width(&guide.label, SIZE) + 4.0).collect();
        let mut middles: Vec<f64> = guides.iter().map(|&(x, _)| x).collect();
        // Labels that would meet make way for each other, and all stay inside the picture.
        let apart = widths.iter().sum::<f64>() / 2.0;
        if let [left, right] = &mut middles[..] {
            let push = (apart - (*right - *left)).max(0.0) / 2.0;
            *right = (*right + push).max(widths[0] / 2.0 + apart).min(scene.width - widths[1] / 2.0);
            *left = (*left - push).min(*right - apart);
        }
        for (((x, guide), middle), width) in guides.into_iter().zip(middles).zip(widths) {
            let stroke = match guide.kind {
                GuideKind::Bound => Stroke { colour: palette.bound, width: 1.5, dashes: &[8.0, 4.0] },
                GuideKind::Deadline => Stroke::solid(palette.alarm, 2.0),
                GuideKind::Now => Stroke::solid(palette.ink, 1.5),
                GuideKind::Guarantee => {
                    Stroke { colour: palette.accent, width: 1.5, dashes: &[10.0, 3.0, 2.0, 3.0] }
                }
            };
            let first = scene.shapes.len();
            scene.line((x, plot.top - 3.0), (x, plot.bottom + 2.0), stroke);
            let x = middle.min(scene.width - width / 2.0).max(width / 2.0);
            scene.text(Label {
                text: guide.label.clone(),
                x,
                y: 8.0,
                anchor: Anchor::Middle,
                size: SIZE,
                colour: stroke.colour,
            });
            scene.identify(first, guide.kind, None);
        }
    }
}
