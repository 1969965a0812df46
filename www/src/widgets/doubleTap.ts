/**
 * A button marked `data-once` changes what lies under the pointer. The second half of a double tap on it
 * would press whatever took its place, and so is dropped.
 */

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 24;

export function ignoreDoubleTaps() {
  let first: MouseEvent | undefined;
  const isSecond = ({ timeStamp, screenX, screenY }: MouseEvent) =>
    first !== undefined &&
    timeStamp - first.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(screenX - first.screenX, screenY - first.screenY) < DOUBLE_TAP_PX;
  const onClick = (event: MouseEvent) => {
    // A click that a key made has no count.
    if (event.detail === 0) return;
    if (isSecond(event)) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    first = event.target instanceof Element && event.target.closest("[data-once]") ? event : undefined;
  };
  const forget = () => {
    first = undefined;
  };
  addEventListener("click", onClick, { capture: true });
  for (const type of ["keydown", "input"]) addEventListener(type, forget, { capture: true });
}
