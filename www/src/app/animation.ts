/** A run as an animated GIF, which every slide program plays. */

import { applyPalette, GIFEncoder, quantize } from "gifenc";
import { type Picture, Screen, textOf } from "./core";
import { shownOptions } from "./cursor";
import { problemTitle } from "./files";
import { MOTION_MS } from "./motion";
import { repaint, runName, view } from "./solving";

export const MOST_ANIMATED = 40;
const WIDTH = 960;
const HEIGHT = 480;
const FRAMES = 5;
/** Long enough to read the step's reason. */
const HOLD_MS = 2200;

/** Resolves to nothing if the run was replaced meanwhile. */
export async function animate(picture: Picture, onStep: (step: number) => void): Promise<Blob | undefined> {
  const run = view.value;
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!run || !context) return undefined;
  const screen = new Screen(context);
  const gif = GIFEncoder();
  const { steps } = run.summary();
  const record = (paint: () => void, delay?: number) => {
    context.fillStyle = "#fff";
    context.fillRect(0, 0, WIDTH, HEIGHT);
    paint();
    if (delay === undefined) return;
    const { data } = context.getImageData(0, 0, WIDTH, HEIGHT);
    const palette = quantize(data, 128);
    gif.writeFrame(applyPalette(data, palette), WIDTH, HEIGHT, { palette, delay });
  };
  try {
    for (let step = 0; step <= Math.min(steps, MOST_ANIMATED); step++) {
      const { explanation, startsAt } = run.seek({
        step,
        time: null,
        options: shownOptions.value,
        ranks: false,
        selected: null,
      });
      const title = step === 0 ? `${runName.value}: ${problemTitle()}` : textOf(explanation?.sentence);
      const paint = () =>
        run.paintSlide(screen, { picture, title, width: WIDTH, height: HEIGHT, lens: { time: startsAt } });
      record(paint);
      const moves = screen.settle();
      for (let frame = 1; moves && frame < FRAMES; frame++)
        record(() => screen.play(frame / FRAMES), MOTION_MS / FRAMES);
      record(moves ? () => screen.play(1) : paint, HOLD_MS);
      // The page's own pictures need the view back at their step.
      repaint();
      onStep(step);
      await new Promise((resolve) => setTimeout(resolve));
      if (view.value !== run) return undefined;
    }
    gif.finish();
    return new Blob([gif.bytes()]);
  } finally {
    screen.free();
  }
}
