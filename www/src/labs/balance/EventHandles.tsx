/** Each event has a handle on the curve, which moves it through time. */

import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { roundStep } from "../../app/clock";
import type { Handle } from "../../app/core";
import { horizon } from "../../app/cursor";
import { magnification } from "../../app/framing";
import { setHint } from "../../app/pointer";
import { edit } from "../../app/problem";
import { view } from "../../app/solving";
import { plot } from "../../widgets/Gantt";
import { mayDisturb } from "./Disturb";

const KEYS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };
const LEAST_DRAG_PX = 2;

export function EventHandles() {
  const all = plot.value && mayDisturb() ? (view.value?.handles("curve") ?? []) : [];
  return all.map((handle) => <EventHandle key={handle.cell[0]} handle={handle} />);
}

function EventHandle({ handle: { name, cell, at, value, perPixel } }: { handle: Handle }) {
  const pressedAt = useRef<number | undefined>(undefined);
  const wanted = useSignal<number | undefined>(undefined);
  // The first row of the sheet has the headings.
  const event = cell[0] - 1;
  const step = roundStep(200 * perPixel[0]);
  const onAxis = (time: number) => {
    const steps = Math.max(0, Math.min(Math.round(time / step), Math.floor(horizon.value / step)));
    return Number((steps * step).toPrecision(12));
  };
  const hold = (press: PointerEvent & { currentTarget: HTMLElement }) => {
    press.stopPropagation();
    press.currentTarget.setPointerCapture(press.pointerId);
    pressedAt.current = press.clientX;
  };
  const move = (drag: PointerEvent) => {
    drag.stopPropagation();
    const pixels = (drag.clientX - (pressedAt.current ?? drag.clientX)) / magnification.value;
    wanted.value = Math.abs(pixels) < LEAST_DRAG_PX ? undefined : onAxis(value + pixels * perPixel[0]);
    const advice = pressedAt.current === undefined ? " Drag it, or click it and press Delete." : "";
    const text = `This ${name} is at time ${wanted.value ?? value}.${advice}`;
    setHint({ x: drag.clientX, y: drag.clientY + 10, text });
  };
  const lift = () => wanted.value !== undefined && edit({ type: "moveEvent", event, at: wanted.value });
  const release = () => {
    pressedAt.current = undefined;
    wanted.value = undefined;
  };
  const type = (key: KeyboardEvent) => {
    const way = KEYS[key.key];
    if (way) edit({ type: "moveEvent", event, at: onAxis(value + 10 * way * step) });
    else if (key.key === "Delete" || key.key === "Backspace") edit({ type: "removeEvent", event });
    else return;
    key.preventDefault();
    key.stopPropagation();
  };
  const left = at[0] + ((wanted.value ?? value) - value) / perPixel[0];
  return (
    <div
      class="event-handle"
      role="slider"
      tabIndex={0}
      data-own-keys
      aria-label={`Time of event ${event + 1}, a ${name}`}
      aria-valuenow={value}
      aria-valuemin={0}
      aria-valuemax={horizon.value}
      data-dragged={wanted.value !== undefined}
      style={{ left: `${left}px`, top: `${at[1]}px`, "--drop": `${plot.value.bottom - at[1]}px` }}
      onPointerDown={hold}
      onPointerMove={move}
      onPointerUp={lift}
      onLostPointerCapture={release}
      onKeyDown={type}
    />
  );
}
