/** A run's pictures as files, at sizes that suit paper and slides. */

import type { Kind, Picture, RunView, Shot } from "./core";

/** What each lab's pictures are called. */
export const PICTURES: Record<Kind, Partial<Record<Picture, string>>> = {
  bag: { chart: "Gantt chart", curve: "Load imbalance" },
  graph: { chart: "Gantt chart", diagram: "Graph", network: "Network", curve: "Load imbalance" },
  cube: { chart: "Gantt chart", diagram: "Cube", curve: "Load imbalance" },
  balance: { diagram: "Queues", chart: "Curves over time", curve: "Response times" },
};

export function sizeOf(
  view: RunView,
  kind: Kind,
  picture: Picture,
  width: number,
): Pick<Shot, "width" | "height"> {
  const { rows, layers } = view.summary();
  if (picture === "chart" && kind !== "balance") {
    const lanes = view.comparison()?.labels.length;
    const chart = 46 + Math.min(rows * (rows <= 8 ? width / 22 : 16), 1200);
    return { width, height: Math.round(lanes ? lanes * (chart + 20) : chart) };
  }
  if (picture === "diagram" && kind === "graph")
    return { width: 0.7 * width, height: Math.min(Math.max(3, layers) * 0.1 * width, 2000) };
  return {
    width: picture === "network" || (picture === "diagram" && kind === "cube") ? width / 2 : width,
    height: Math.round(width / 3),
  };
}
