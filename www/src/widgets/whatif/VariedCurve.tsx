/** The small curve of the result against the run time that is being dragged. */

import type { VariedPoint } from "../../app/core";
import { varied } from "./dialling";

const WIDTH = 230;
const HEIGHT = 96;
const PLOT = { left: 44, right: WIDTH - 6, top: 8, bottom: HEIGHT - 18 };

const brief = (value: number) => String(Number(value.toPrecision(4)));

export function VariedCurve() {
  if (!varied.value || varied.value.curve.points.length < 2) return null;
  const { curve, wanted, isOnLeft } = varied.value;
  const { points, metric } = curve;
  const longest = points.at(-1)?.value ?? 1;
  const least = Math.min(...points.map(({ result, optimum }) => optimum ?? result));
  const most = Math.max(...points.map(({ result }) => result));
  const x = (value: number) => PLOT.left + Math.min(1, value / longest) * (PLOT.right - PLOT.left);
  const y = (result: number) =>
    PLOT.bottom - ((result - least) / (most - least || 1)) * (PLOT.bottom - PLOT.top);
  /** It joins each two neighbours that both have the number and that meet the condition. */
  const path = (of: (point: VariedPoint) => number | null, holds = (_from: number, _to: number) => true) =>
    points
      .map((point, at) => {
        const before = points[at - 1];
        const from = before ? of(before) : null;
        const to = of(point);
        if (!before || from === null || to === null || !holds(from, to)) return "";
        return `M${x(before.value)} ${y(from)}L${x(point.value)} ${y(to)}`;
      })
      .join("");
  const optimum = path((point) => point.optimum);
  const anomalies = path(
    (point) => point.result,
    (from, to) => to < from,
  );
  return (
    <figure class="varied" data-left={isOnLeft}>
      <figcaption>{metric} against this run time</figcaption>
      <svg width={WIDTH} height={HEIGHT} aria-hidden="true">
        <path class="optimum" d={optimum} />
        <path class="result" d={path((point) => point.result)} />
        <path class="anomaly" d={anomalies} />
        <path class="wanted" d={`M${x(wanted)} ${PLOT.top - 4}V${PLOT.bottom + 4}`} />
        {[...new Set([least, most])].map((result) => (
          <text key={result} x={PLOT.left - 5} y={y(result) + 4} text-anchor="end">
            {brief(result)}
          </text>
        ))}
        <text x={PLOT.left} y={HEIGHT - 2}>
          0
        </text>
        <text x={PLOT.right} y={HEIGHT - 2} text-anchor="end">
          {brief(longest)}
        </text>
      </svg>
      {optimum && <p class="good">The green line is the optimum.</p>}
      {anomalies && <p class="error">Red marks an anomaly: a longer task gives a better result.</p>}
    </figure>
  );
}
