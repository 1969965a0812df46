import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { hint, setHint } from "../app/pointer";

const EDGE = 8;

/** One for the whole page, so that no scrolling card can clip it. */
export function Tooltip() {
  const box = useRef<HTMLDivElement>(null);
  const shown = hint.value;
  useLayoutEffect(() => {
    if (!box.current || !shown) return;
    // In the top layer, and so above any menu.
    box.current.togglePopover(true);
    const { width, height } = box.current.getBoundingClientRect();
    const { style } = box.current;
    const left = Math.max(EDGE, Math.min(shown.x - width / 2, innerWidth - width - EDGE));
    const top = shown.y + height + 2 * EDGE > innerHeight ? shown.y - height - 4 * EDGE : shown.y + EDGE;
    style.translate = `${Math.round(left)}px ${Math.round(top)}px`;
  });
  return (
    shown && (
      <div ref={box} popover="manual" class="tooltip" role="tooltip">
        {shown.heading && <strong>{shown.heading}</strong>}
        {shown.text}
      </div>
    )
  );
}

export function hideHint() {
  setHint(undefined);
}

/** Props that show an element's definition on hover or focus. */
export function defining(means: string) {
  const show = ({ currentTarget }: { currentTarget: HTMLElement }) => {
    const { left, width, bottom } = currentTarget.getBoundingClientRect();
    setHint({ x: left + width / 2, y: bottom, text: means });
  };
  return {
    "aria-description": means,
    onPointerEnter: show,
    onFocus: show,
    onPointerLeave: hideHint,
    onBlur: hideHint,
    onKeyDown: ({ key }: KeyboardEvent) => key === "Escape" && hideHint(),
  };
}

export function Term({ means, children }: { means: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: focus shows the definition
    <dfn tabIndex={0} {...defining(means)}>
      {children}
    </dfn>
  );
}
