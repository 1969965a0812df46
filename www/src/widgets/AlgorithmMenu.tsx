import { algorithmId } from "../app/choice";
import type { AlgorithmEntry } from "../app/core";
import { choose } from "../app/player";
import { hasOwnRule } from "../app/ruleText";
import { groups } from "./groups";

export function AlgorithmMenu({ among }: { among: AlgorithmEntry[] }) {
  return (
    <select
      class="chooser"
      aria-label="Algorithm"
      value={algorithmId.value}
      onChange={(event) => choose(event.currentTarget.value)}
    >
      {groups(among, (each) => each.family).map(([family, members]) => (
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
