import type { LucideIcon } from "lucide-preact";

interface Props {
  icon: LucideIcon;
  label: string;
  keys?: string;
  onClick(): void;
  /** An idle button keeps its focus, which a disabled one would drop. */
  idle?: boolean;
  pressed?: boolean;
}

export function IconButton({ icon: Icon, label, keys, onClick, idle, pressed }: Props) {
  return (
    <button
      type="button"
      class="icon"
      aria-label={label}
      title={keys ? `${label} (${keys})` : label}
      aria-disabled={idle}
      aria-pressed={pressed}
      onClick={idle ? undefined : onClick}
    >
      <Icon />
    </button>
  );
}
