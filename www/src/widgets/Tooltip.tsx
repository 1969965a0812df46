import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { hint } from "../app/pointer";

const EDGE = 8;

/** One for the whole page, so that no scrolling card can clip it. */
export function Tooltip() {
  const box = useRef<HTMLDivElement>(null);
  const shown = hint.value;
  useLayoutEffect(() => {
    if (!box.current || !shown) return;
    const { offsetWidth: width, offsetHeight: height, style } = box.current;
    const left = Math.max(EDGE, Math.min(shown.x - width / 2, innerWidth - width - EDGE));
    const top = shown.y + height + 2 * EDGE > innerHeight ? shown.y - height - 4 * EDGE : shown.y + EDGE;
    style.translate = `${Math.round(left)}px ${Math.round(top)}px`;
  });
  return (
    shown && (
      <div ref={box} class="tooltip" role="tooltip">
        {shown.heading && <strong>{shown.heading}</strong>}
        {shown.text}
      </div>
    )
  );
}

export function hideHint() {
  hint.value = undefined;
}

/** A word with its definition on hover or focus. */
export function Term({ means, children }: { means: string; children: ComponentChildren }) {
  const show = ({ currentTarget }: { currentTarget: HTMLElement }) => {
    const { left, width, bottom } = currentTarget.getBoundingClientRect();
    hint.value = { x: left + width / 2, y: bottom, text: means };
  };
  return (
    <dfn
      // biome-ignore lint/a11y/noNoninteractiveTabindex: focus shows the definition
      tabIndex={0}
      aria-description={means}
      onPointerEnter={show}
      onFocus={show}
      onPointerLeave={hideHint}
      onBlur={hideHint}
      onKeyDown={({ key }) => key === "Escape" && hideHint()}
    >
      {children}
    </dfn>
  );
}
