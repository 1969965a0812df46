import { algorithmId } from "../app/choice";
import type { Algorithm } from "../app/core";
import { choose } from "../app/player";
import { groups } from "./groups";

export function AlgorithmMenu({ among }: { among: Algorithm[] }) {
  return (
    <select
      class="chooser"
      aria-label="Algorithm"
      value={algorithmId.value}
      onChange={(event) => choose(event.currentTarget.value)}
    >
      {groups(among, (each) => each.family).map(([family, members]) => (
        <optgroup key={family} label={family}>
          {members.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}
