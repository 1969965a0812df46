/** Takes over a step without a pointer. */

import { useSignal } from "@preact/signals";
import { step } from "../../app/cursor";
import { currentTurn, machineNames, putOn, turns } from "../../app/takingOver";
import { Command, Dropdown } from "../Dropdown";
import { Menu } from "../Menu";

export function TakeOverForm() {
  const picked = useSignal<{ step?: number; task?: number; row?: number }>({});
  const at = Math.min(picked.value.step ?? (currentTurn.value ? step.value : 1), turns.value.length);
  const waiting = turns.value.slice(at - 1);
  const turn = waiting.find(({ task }) => task === picked.value.task) ?? waiting[0];
  if (!turn) return null;
  const row = Math.min(picked.value.row ?? turn.row, machineNames.value.length - 1);
  const pick = (name: string) => (value: number) => {
    picked.value = { ...picked.value, [name]: value };
  };
  const apply = () => {
    putOn(turn.task, row, at);
    picked.value = {};
  };
  return (
    <Dropdown label="Take over a step" class="quiet">
      <Menu
        label="At step"
        value={at}
        options={turns.value.map((_, index) => [index + 1, String(index + 1)] as const)}
        onPick={pick("step")}
      />
      <Menu
        label="Put the task"
        value={turn.task}
        options={waiting.map(({ task, name }) => [task, name] as const)}
        onPick={pick("task")}
      />
      <Menu
        label="On the machine"
        value={row}
        options={machineNames.value.map((name, index) => [index, name] as const)}
        onPick={pick("row")}
      />
      <Command name="Put it there" detail="The algorithm goes on from that step" run={apply} />
    </Dropdown>
  );
}
