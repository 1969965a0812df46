/** A canvas whose cube is turned by dragging or with the arrow keys, and whose subcubes can be pointed at. */

import { effect } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { Screen, Surface, Tip } from "../../app/core";
import { ownSignal } from "../../app/ownSignal";
import { pointTo } from "../../app/pointer";
import { openings } from "../../app/problem";
import { Canvas } from "../../widgets/Canvas";
import { pointAt } from "./lighting";
import type { Subcube } from "./subcube";

/** A press that moves further than this is a drag. */
const SLACK_PX = 4;
const RADIANS_PER_PX = 0.008;
const KEYS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-12, 0],
  ArrowRight: [12, 0],
  ArrowUp: [0, -12],
  ArrowDown: [0, 12],
};

/** The cube is turned sideways and then downwards by these angles. */
const [turn, setTurn] = ownSignal<[number, number]>([0, 0]);

export function turnBack() {
  setTurn([0, 0]);
}

effect(() => {
  openings.value;
  turnBack();
});

function turnBy(x: number, y: number) {
  setTurn([turn.value[0] + RADIANS_PER_PX * x, turn.value[1] + RADIANS_PER_PX * y]);
}

function onKeyDown(event: KeyboardEvent) {
  const way = KEYS[event.key];
  if (!way) return;
  event.preventDefault();
  turnBy(...way);
}

interface Props {
  label: string;
  paint(screen: Screen, surface: Surface): void;
  tipAt(x: number, y: number): Tip | undefined;
  /** This hears a click that was no drag, on a subcube or on nothing. */
  onPick(subcube: Subcube | undefined): void;
  children?: ComponentChildren;
}

export function Turntable({ label, paint, tipAt, onPick, children }: Props) {
  const press = useRef<{ x: number; y: number; isDrag: boolean } | undefined>(undefined);
  const point = (tip: Tip | undefined, event?: PointerEvent) => {
    pointAt(tip?.subcube);
    pointTo(tip, event);
  };
  const hold = (event: PointerEvent & { currentTarget: HTMLElement }) => {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    press.current = { x: event.clientX, y: event.clientY, isDrag: false };
  };
  const move = (event: PointerEvent & { currentTarget: HTMLElement }) => {
    const from = press.current;
    if (!from) {
      const tip = tipAt(event.offsetX, event.offsetY);
      event.currentTarget.style.cursor = tip ? "pointer" : "";
      return point(tip, event);
    }
    const across = event.clientX - from.x;
    const down = event.clientY - from.y;
    if (!from.isDrag && Math.hypot(across, down) <= SLACK_PX) return;
    press.current = { x: event.clientX, y: event.clientY, isDrag: true };
    point(undefined);
    turnBy(across, down);
  };
  const lift = ({ offsetX, offsetY }: PointerEvent) => {
    if (press.current?.isDrag === false) onPick(tipAt(offsetX, offsetY)?.subcube ?? undefined);
  };
  const release = () => {
    press.current = undefined;
  };
  return (
    <div
      class="canvas-box diagram turntable"
      role="application"
      aria-label="Turn the cube with the arrow keys"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys turn it
      tabIndex={0}
      // A click must leave the arrow keys to the player, so only the Tab key brings the focus here.
      onMouseDown={(event) => event.preventDefault()}
      onKeyDown={onKeyDown}
      onPointerDown={hold}
      onPointerMove={move}
      onPointerUp={lift}
      onLostPointerCapture={release}
      onPointerLeave={() => point(undefined)}
    >
      <Canvas label={label} paint={paint} lens={turn} />
      {children}
    </div>
  );
}

export { turn };
