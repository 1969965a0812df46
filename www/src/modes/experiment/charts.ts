/** An experiment's charts. Each is one SVG with its own key and colours, so that it can be saved as it stands. */

import * as Plot from "@observablehq/plot";
import type { Estimate, Findings, Group } from "../../app/core";

const COLOURS = [
  "#3b78d8",
  "#e08a1e",
  "#2fa36b",
  "#d4529a",
  "#8a68d6",
  "#a89410",
  "#1fa3b5",
  "#dd5540",
  "#7c9a2e",
  "#9a7150",
  "#7c8799",
];
const SYMBOLS = ["circle", "square", "triangle", "diamond", "cross", "star", "wye"] as const;
const [HEIGHT, LINE, CHARACTER] = [240, 17, 6.6];

const colour = (at: number) => COLOURS[at % COLOURS.length];
const symbol = (at: number) => SYMBOLS[at % SYMBOLS.length];

const formats = new Map<string, Intl.NumberFormat>();

/** In a table, trailing zeros are kept. */
export function short(value: number, digits = 3, least = digits): string {
  const notation = Math.abs(value) >= 1e4 ? "compact" : "standard";
  const format =
    formats.get(notation + digits + least) ??
    new Intl.NumberFormat("en", {
      maximumSignificantDigits: digits,
      minimumSignificantDigits: least,
      notation,
    });
  formats.set(notation + digits + least, format);
  return value === 0 ? "0" : format.format(value).replace("-", "−");
}

const tickFormat = (value: number) => short(value, 4, 1);
const low = ({ mean, half_width }: Estimate) => Math.max(0, mean - (half_width ?? 0));
const high = ({ mean, half_width }: Estimate) => mean + (half_width ?? 0);
const roomFor = (names: string[], width: number) =>
  Math.min(width * 0.42, Math.max(...names.map((name) => name.length)) * CHARACTER + 36);

function chart(options: Plot.PlotOptions): Element {
  const theme = getComputedStyle(document.documentElement);
  const style = {
    fontSize: "12px",
    fontFamily: "Inter, system-ui, sans-serif",
    color: theme.color,
    background: theme.getPropertyValue("--card"),
  };
  const svg = Plot.plot({ height: HEIGHT, marginBottom: 38, marginTop: 24, style, ...options });
  svg.ariaHidden = "true";
  return svg;
}

/** With a key in the right margin. */
function keyed(names: string[], width: number, options: Plot.PlotOptions): Element {
  const marginRight = roomFor(names, width);
  const key = names.flatMap((name, at) => [
    Plot.dot([0], {
      frameAnchor: "top-right",
      dx: 12,
      dy: at * LINE,
      fill: colour(at),
      symbol: symbol(at),
      r: 3.5,
    }),
    Plot.text([name], {
      frameAnchor: "top-right",
      dx: 22,
      dy: at * LINE,
      textAnchor: "start",
      lineAnchor: "middle",
      lineWidth: (marginRight - 20) / 12,
      textOverflow: "ellipsis-middle",
    }),
  ]);
  return chart({
    width,
    height: Math.max(HEIGHT, names.length * LINE + 34),
    marginLeft: 48,
    marginRight,
    ...options,
    marks: [options.marks, key],
  });
}

export function sweepChart({ algorithms, measure }: Findings, points: Group[], width: number): Element {
  const means = points.flatMap(({ results }) => results.map(({ value }) => value.mean));
  const isWide = Math.min(...means) > 0 && Math.max(...means) > 30 * Math.min(...means);
  const marks = algorithms.map((_, at) => {
    const data = points.flatMap(({ label, results }) =>
      results.slice(at, at + 1).map(({ value }) => ({ label, ...value })),
    );
    return [
      Plot.line(data, { x: "label", y: "mean", stroke: colour(at) }),
      Plot.ruleX(data, {
        x: "label",
        y1: (each) => Math.max(low(each), isWide ? each.mean / 3 : 0),
        y2: high,
        stroke: colour(at),
      }),
      Plot.dot(data, { x: "label", y: "mean", fill: colour(at), symbol: symbol(at), r: 3.5 }),
    ];
  });
  return keyed(algorithms, width, {
    x: { type: "point", domain: points.map(({ label }) => label), label: points[0]?.sweep, padding: 0.4 },
    y: {
      type: isWide ? "log" : "linear",
      label: measure.name + (isWide ? ", log scale" : ""),
      grid: true,
      ticks: 5,
      tickFormat: isWide ? "~s" : tickFormat,
      nice: !isWide,
    },
    marks,
  });
}

/** A row for each algorithm, best first. */
function byAlgorithm({ algorithms, measure }: Findings, group: Group, width: number) {
  const rows = group.results.map((result, at) => ({
    ...result,
    name: algorithms[at] ?? "",
    colour: colour(at),
  }));
  const marginLeft = roomFor(algorithms, width) - 12;
  const options: Plot.PlotOptions = {
    width,
    height: Math.max(HEIGHT, 22 * rows.length + 50),
    marginLeft,
    marginTop: 6,
    marginRight: 24,
    x: { label: measure.name, grid: true, ticks: 4, tickFormat, nice: true },
    y: {
      type: "point",
      domain: rows.toSorted((a, b) => a.value.mean - b.value.mean).map(({ name }) => name),
    },
    color: { type: "identity" },
  };
  return {
    rows,
    options,
    names: Plot.axisY({
      label: null,
      tickSize: 0,
      lineWidth: (marginLeft - 6) / 12,
      textOverflow: "ellipsis-middle",
    }),
  };
}

export function meansChart(findings: Findings, group: Group, width: number): Element {
  const { rows, options, names } = byAlgorithm(findings, group, width);
  const marks = [
    Plot.ruleY(rows, {
      y: "name",
      x1: ({ value }) => low(value),
      x2: ({ value }) => high(value),
      stroke: "colour",
      strokeWidth: 3,
    }),
    Plot.dot(rows, { y: "name", x: ({ value }) => value.mean, fill: "colour", r: 5 }),
  ];
  return chart({ ...options, marks: [names, marks] });
}

export function spreadChart(
  findings: Findings,
  group: Group,
  width: number,
  open: (trial: number) => void,
): Element {
  const { rows, options, names } = byAlgorithm(findings, group, width);
  const dots = group.first.flatMap(([trial, values]) =>
    rows.map(({ name, colour }, at) => ({ trial, name, colour, value: values[at] })),
  );
  const between = (from: number, to: number, strokeWidth: number, strokeOpacity: number) =>
    Plot.ruleY(rows, {
      y: "name",
      x1: ({ spread }) => spread[from],
      x2: ({ spread }) => spread[to],
      stroke: "colour",
      strokeWidth,
      strokeOpacity,
    });
  const marks = [
    between(0, 4, 1, 1),
    between(1, 3, 16, 0.25),
    Plot.dot(dots, {
      y: "name",
      x: "value",
      fill: "colour",
      fillOpacity: 0.6,
      r: 3,
      title: ({ trial }) => `Trial ${trial + 1}`,
      className: "trial-dots",
    }),
    Plot.vector(rows, {
      y: "name",
      x: ({ spread }) => spread[2],
      length: 18,
      shape: "spike",
      r: 0,
      anchor: "middle",
      strokeWidth: 2,
      pointerEvents: "none",
    }),
  ];
  const svg = chart({ ...options, marks: [names, marks] });
  svg.querySelectorAll(".trial-dots circle").forEach((circle, at) => {
    circle.addEventListener("click", () => open(dots[at]?.trial ?? 0));
  });
  return svg;
}

export function timeChart({ algorithms }: Findings, group: Group, width: number): Element {
  // The browser's clock is coarse, and may see no time pass at all.
  const marks = group.results.map(({ seconds, degradation }, at) =>
    Plot.dot(seconds === null ? [] : [[Math.max(1000 * seconds, 0.001), degradation]], {
      fill: colour(at),
      symbol: symbol(at),
      r: 5,
    }),
  );
  return keyed(algorithms, width, {
    x: { type: "log", label: "Mean running time, ms", ticks: 3, tickFormat: "~f", nice: true, inset: 8 },
    y: { label: "Behind the best, %", grid: true, ticks: 5, tickFormat, zero: true, nice: true, inset: 6 },
    marks,
  });
}
