import { algorithmId } from "../app/choice";
import type { AlgorithmEntry } from "../app/core";
import { choose } from "../app/player";
import { outline } from "../app/problem";
import { hasOwnRule } from "../app/ruleText";
import { groups } from "./groups";

/** The algorithms that suit the problem in hand come first. */
export function AlgorithmMenu({ among }: { among: AlgorithmEntry[] }) {
  const isUnsuited = ({ id }: AlgorithmEntry) => outline.value.unsuited.includes(id);
  const ordered = [...among.filter((each) => !isUnsuited(each)), ...among.filter(isUnsuited)];
  return (
    <select
      class="chooser"
      aria-label="Algorithm"
      value={algorithmId.value}
      onChange={(event) => choose(event.currentTarget.value)}
    >
      {groups(ordered, (each) => each.family).map(([family, members]) => (
        <optgroup key={family} label={family}>
          {members.map(({ id, name, can }) => (
            <option key={id} value={id}>
              {can.isTyped && !hasOwnRule.value && id !== algorithmId.value ? "My rule" : name}
            </option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}
