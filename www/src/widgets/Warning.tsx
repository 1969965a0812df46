import { summary } from "../app/solving";

/** What the figures on screen must be read with. */
export function Warning() {
  return (
    <p class="warning" role="status">
      {summary.value?.warning}
    </p>
  );
}
