import { useSignal } from "@preact/signals";
import { ChevronDown } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useRef } from "preact/hooks";

const EDGE = 8;

interface Props {
  label: string;
  class?: string;
  /** Such content is made only while the menu is open, since keeping it up to date would slow every step. */
  isLong?: boolean;
  children: ComponentChildren;
}

/** What is one click deep. A button inside closes it if it is a `Command`. */
export function Dropdown({ label, class: look, isLong, children }: Props) {
  const id = useId();
  const isOpen = useSignal(false);
  const button = useRef<HTMLButtonElement>(null);
  const place = ({ currentTarget: panel }: { currentTarget: HTMLElement }) => {
    const anchor = button.current?.getBoundingClientRect();
    const { width, height } = panel.getBoundingClientRect();
    if (!anchor) return;
    const isLow = anchor.bottom + height + EDGE > innerHeight;
    panel.style.left = `${Math.max(EDGE, anchor.left > innerWidth / 2 ? anchor.right - width : Math.min(anchor.left, innerWidth - width - EDGE))}px`;
    panel.style.top = `${isLow ? Math.max(EDGE, anchor.top - height - 4) : anchor.bottom + 4}px`;
  };
  return (
    <>
      <button ref={button} type="button" class={look} popovertarget={id}>
        {label} <ChevronDown />
      </button>
      <div
        id={id}
        popover="auto"
        class="dropdown"
        onBeforeToggle={({ currentTarget, newState }) => {
          isOpen.value = newState === "open";
          requestAnimationFrame(() => place({ currentTarget }));
        }}
      >
        {(!isLong || isOpen.value) && children}
      </div>
    </>
  );
}

export function Switch({ label, isOn, onClick }: { label: string; isOn: boolean; onClick(): void }) {
  return (
    <button type="button" class="switch" aria-pressed={isOn} onClick={onClick}>
      {label}
    </button>
  );
}

/** A menu may have been opened from another, which would stay behind and hide what the command did. */
function closeMenusAround(inner: HTMLElement) {
  const menu = inner.parentElement?.closest<HTMLElement>("[popover]");
  if (!menu) return;
  menu.hidePopover();
  closeMenusAround(menu);
}

/** A line of a dropdown's menu. */
export function Command({ name, detail, run }: { name: string; detail: string; run(): void }) {
  const choose = ({ currentTarget }: { currentTarget: HTMLElement }) => {
    closeMenusAround(currentTarget);
    run();
  };
  return (
    <button type="button" class="command" aria-label={name} aria-description={detail} onClick={choose}>
      <b>{name}</b> <span>{detail}</span>
    </button>
  );
}
