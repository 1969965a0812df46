/** The graph, which is drawn on with the pointer or the keys. */

import { batch, computed, effect, signal, useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Item, Screen, Surface } from "../../app/core";
import { selected, snapshot } from "../../app/cursor";
import { mode } from "../../app/mode";
import { options, setOption } from "../../app/options";
import { isFigure, mayEditProblem } from "../../app/parts";
import { pointedTask, pointTo } from "../../app/pointer";
import { refusal } from "../../app/problem";
import { summary, view } from "../../app/solving";
import { createZoom, turnWheel } from "../../app/viewport";
import { Canvas } from "../../widgets/Canvas";
import { OfferMenu } from "../../widgets/Legend";
import { Outlines, outlinesOf } from "../../widgets/Picture";
import { addTask, join, refusedEdge, remove, select, selectNext } from "./gestures";
import { Inspector } from "./Inspector";

const READABLE_LAYER_PX = 80;
/** A press that moves further than this is a drag. */
const SLACK_PX = 5;
const NEAR_PX = 12;

export const graphZoom = createZoom(1e-5);
/** A new object after every painting. */
const painted = signal<Surface>({ width: 1, height: 1, dark: false });

function paint(screen: Screen, surface: Surface) {
  if (!snapshot.value) return;
  view.value?.paint("diagram", screen, surface, {
    time: 0,
    viewport: graphZoom.viewport.value,
    refused: refusedEdge.value,
  });
  graphZoom.leastHeight.value = Math.min(
    1,
    surface.height / READABLE_LAYER_PX / (summary.value?.layers ?? 1),
  );
  painted.value = surface;
}

const shares = (x: number, y: number): [number, number] => [
  x / painted.value.width,
  y / painted.value.height,
];

function itemAt({ offsetX, offsetY }: { offsetX: number; offsetY: number }): Item | undefined {
  const { task = null, edge = null } = view.value?.tipAt("diagram", offsetX, offsetY) ?? {};
  return task !== null
    ? { type: "task", index: task }
    : edge !== null
      ? { type: "edge", index: edge }
      : undefined;
}

const sight = computed(() => snapshot.value?.drawings?.chosen);
effect(() => {
  sight.value;
  graphZoom.fit();
});

/** Before a class, or between two drawings, a click on empty ground is seldom meant as an edit. */
const addsOnClick = computed(
  () =>
    mayEditProblem.value &&
    !isFigure.value &&
    mode.value !== "compare" &&
    (sight.value ?? "whole") === "whole",
);

function lookAround(index: number) {
  batch(() => {
    if (options.value.drawing === "types") setOption("drawing", "around");
    select({ type: "task", index });
  });
}

const editFields = () => document.querySelector<HTMLElement>(".inspector input")?.focus();

/** A press just beside a task was meant for it. */
function taskNear({ offsetX, offsetY }: PointerEvent): Item | undefined {
  const around = [-1, 0, 1].flatMap((across) => [-1, 0, 1].map((down) => [across, down] as const));
  const items = around.map(([across, down]) =>
    itemAt({ offsetX: offsetX + NEAR_PX * across, offsetY: offsetY + NEAR_PX * down }),
  );
  return items.find((item) => item?.type === "task");
}

function onKeyDown(event: KeyboardEvent) {
  const item = selected.value;
  const action = {
    ArrowDown: () => selectNext(1),
    ArrowUp: () => selectNext(-1),
    Escape: () => select(undefined),
    ...(mayEditProblem.value && {
      Enter: item && editFields,
      Delete: item && (() => remove(item)),
      Backspace: item && editFields,
      n: addTask,
    }),
  }[event.key];
  if (!action || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  action();
}

interface Press {
  item: Item | undefined;
  x: number;
  y: number;
  last: { x: number; y: number };
  isDrag: boolean;
}

export function GraphPicture() {
  const { drawings, unseen } = snapshot.value ?? {};
  return (
    <>
      {drawings && (
        <div class="drawing-choice">
          <OfferMenu label="Show" option="drawing" offer={drawings} />
          <p class="remark">{unseen}</p>
        </div>
      )}
      <Drawing />
    </>
  );
}

function Drawing() {
  const press = useRef<Press | undefined>(undefined);
  const line = useSignal<{ x1: number; y1: number; x2: number; y2: number } | undefined>(undefined);

  const hold = (event: PointerEvent & { currentTarget: HTMLElement }) => {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const at = { x: event.offsetX, y: event.offsetY };
    press.current = { item: itemAt(event), ...at, last: at, isDrag: false };
  };
  const move = (event: PointerEvent) => {
    const held = press.current;
    const { offsetX: x, offsetY: y } = event;
    pointTo(view.value?.tipAt("diagram", x, y), held ? undefined : event);
    if (!held) return;
    held.isDrag ||= Math.hypot(x - held.x, y - held.y) > SLACK_PX;
    if (held.item?.type !== "task" || !mayEditProblem.value)
      graphZoom.pan(...shares(held.last.x - x, held.last.y - y));
    else if (held.isDrag) line.value = { x1: held.x, y1: held.y, x2: x, y2: y };
    held.last = { x, y };
  };
  const drop = (event: PointerEvent) => {
    if (!press.current || !view.value) return;
    const { item, isDrag } = press.current;
    const onto = itemAt(event);
    const first = view.value.tipAt("diagram", event.offsetX, event.offsetY)?.first ?? null;
    pointTo(undefined);
    if (!isDrag && first !== null) lookAround(first);
    else if (line.value && item?.type === "task" && onto?.type === "task" && onto.index !== item.index)
      join(item.index, onto.index);
    else if (!isDrag && (item || taskNear(event) || selected.value || refusal.value))
      select(item ?? taskNear(event));
    else if (!isDrag && addsOnClick.value) addTask();
  };
  const release = () => {
    press.current = undefined;
    line.value = undefined;
  };

  const outlined = [pointedTask.value, selected.value?.type === "task" ? selected.value.index : undefined];
  return (
    <div class="graph">
      <div
        id="graph"
        class="canvas-box"
        role="application"
        aria-label="Task graph"
        aria-description="Up and Down choose a task, Enter edits it or adds an edge, Delete removes it, and N adds a task."
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it has keys of its own
        tabIndex={0}
        onKeyDown={onKeyDown}
        onPointerDown={hold}
        onPointerMove={move}
        onPointerUp={drop}
        onLostPointerCapture={release}
        onPointerLeave={() => pointTo(undefined)}
        onWheel={(event) => turnWheel(event, graphZoom, shares, shares(event.offsetX, event.offsetY))}
      >
        <Canvas label="Task graph at this step" paint={paint} lens={graphZoom.viewport} />
        {painted.value && (
          <Outlines
            rects={outlined.flatMap((task) => (task === undefined ? [] : outlinesOf("diagram", task)))}
          />
        )}
        {line.value && (
          <svg class="new-edge" aria-hidden="true">
            <line {...line.value} />
          </svg>
        )}
      </div>
      {selected.value && mayEditProblem.value && <Inspector item={selected.value} surface={painted.value} />}
    </div>
  );
}
