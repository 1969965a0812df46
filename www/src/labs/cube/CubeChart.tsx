/** The Gantt chart, with the time cursor that says which instant the cube shows. */

import { followsClock } from "../../app/cursor";
import { mayMoveCursor } from "../../app/parts";
import { Gantt } from "../../widgets/Gantt";
import { TimeCursor, TimeSlider } from "../../widgets/Time";
import { grab } from "./dragging";
import { lit } from "./lighting";

export function CubeChart() {
  // Where the player's slider counts steps, the keyboard needs its own way to the cursor.
  const needsKeys = mayMoveCursor.value && !followsClock.value;
  return (
    <Gantt grab={grab} lit={lit}>
      {needsKeys && (
        <div class="cursor-keys">
          <TimeSlider />
        </div>
      )}
      <TimeCursor />
    </Gantt>
  );
}
