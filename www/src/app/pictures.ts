/** A run's pictures as files, at sizes that suit paper and slides. */
import type { Picture, RunView, Shot } from "./core";
import { labPage, wide } from "./labPage";

export function sizeOf(view: RunView, picture: Picture, full: number): Pick<Shot, "width" | "height"> {
  const { size } = labPage.value.pictures[picture] ?? { size: wide };
  const [width, height] = size?.(full, view.summary()) ?? [full, chartHeight(view, full)];
  return { width, height };
}

function chartHeight(view: RunView, width: number): number {
  const { rows } = view.summary();
  const lanes = view.comparison()?.labels.length;
  const chart = 46 + Math.min(rows * (rows <= 8 ? width / 22 : 16), 1200);
  return Math.round(lanes ? lanes * (chart + 20) : chart);
}
