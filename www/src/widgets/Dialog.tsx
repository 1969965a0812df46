import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./IconButton";

interface Props {
  title: string;
  onClose(): void;
  /** Is given the way to close the dialog, which also hands the focus back. */
  children(close: () => void): ComponentChildren;
}

export function Dialog({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = () => dialog.current?.close();
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <div class="card-head">
        <h2>{title}</h2>
        <IconButton icon={X} label="Close" keys="Esc" onClick={close} />
      </div>
      {children(close)}
    </dialog>
  );
}
