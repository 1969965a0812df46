/** A chip for each step that the user has taken over. */

import { X } from "lucide-preact";
import { shownRun } from "../../app/solving";
import { forced, takeBack } from "../../app/whatIf";

export function Changes() {
  const change = shownRun.value?.change;
  if (forced.value.length === 0) return null;
  return (
    <ul class="changes" aria-label="Your changes">
      {forced.value.map((move) => {
        const refusal = change?.refusals[change.steps.indexOf(move)];
        return (
          <li key={`${move.step} ${move.task} ${move.place}`} data-refused={Boolean(refusal)}>
            {refusal ? (
              <span role="alert">
                Step {move.step} was not changed. {refusal}
              </span>
            ) : (
              <span>
                Step {move.step}: you put {move.task} on {move.place}
              </span>
            )}
            <button type="button" aria-label={`Take back step ${move.step}`} onClick={() => takeBack(move)}>
              Take back <X />
            </button>
          </li>
        );
      })}
    </ul>
  );
}
