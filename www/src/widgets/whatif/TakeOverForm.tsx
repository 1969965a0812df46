/** Takes over a step without a pointer. */

import { useSignal } from "@preact/signals";
import { lab } from "../../app/choice";
import { step } from "../../app/cursor";
import { labPage } from "../../app/labPage";
import { canTakeOver, currentTurn, placesOf, putOn, turns } from "../../app/takingOver";
import { Command, Dropdown } from "../Dropdown";
import { Menu } from "../Menu";

export function TakeOverForm() {
  return !canTakeOver.value ? null : (
    <Dropdown label="Take over a step" class="quiet" isLong>
      <Move />
    </Dropdown>
  );
}

function Move() {
  const picked = useSignal<{ step?: number; task?: number; place?: string }>({});
  const at = Math.min(picked.value.step ?? (currentTurn.value ? step.value : 1), turns.value.length);
  const waiting = turns.value.slice(at - 1);
  const turn = waiting.find(({ task }) => task === picked.value.task) ?? waiting[0];
  if (!turn) return null;
  const places = placesOf(turn.task);
  const place = places.find((name) => name === picked.value.place) ?? turn.place;
  const pick = (name: string) => (value: number | string) => {
    picked.value = { ...picked.value, [name]: value };
  };
  const apply = () => {
    putOn(turn.task, place, at);
    picked.value = {};
  };
  return (
    <>
      <Menu
        label="At step"
        value={at}
        options={turns.value.map((_, index) => [index + 1, String(index + 1)] as const)}
        onPick={pick("step")}
      />
      <Menu
        label={`Put the ${labPage.value.taskHeading.toLowerCase()}`}
        value={turn.task}
        options={waiting.map(({ task, name }) => [task, name] as const)}
        onPick={pick("task")}
      />
      <Menu
        label={`On the ${lab.value.placeNoun}`}
        value={place}
        options={places.map((name) => [name, name] as const)}
        onPick={pick("place")}
      />
      <Command name="Put it there" detail="The algorithm goes on from that step" run={apply} />
    </>
  );
}
