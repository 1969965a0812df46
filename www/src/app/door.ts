/** Whether the front door is on show. */

import { effect } from "@preact/signals";
import { ownSignal } from "./ownSignal";
import { openings } from "./problem";

const [isAtDoor, setAtDoor] = ownSignal(false);

export { isAtDoor };

// Opening a problem, by whatever means, leads in.
effect(() => {
  openings.value;
  setAtDoor(false);
});

export const goToDoor = () => setAtDoor(true);
export const leaveDoor = () => setAtDoor(false);
