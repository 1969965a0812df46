/** Beat the heuristic, on a problem of its own, so that playing changes none of the user's work. */

import { useMemo } from "preact/hooks";
import { createBuilding } from "../../app/building";
import { OpenedPuzzle } from "../../app/core";
import { Board } from "../../widgets/Board";

function openPuzzle() {
  const opened = new OpenedPuzzle();
  return { ...opened.about(), building: createBuilding(opened.builder(), "door") };
}

export function PuzzleCard() {
  const { example, rival, rivalName, toBeat, optimum, flaw, building } = useMemo(openPuzzle, []);
  const { tasks, rows, makespan } = building.progress.value;
  const left = tasks.filter(({ place }) => place === null).length;
  const ends = Number(makespan ?? Number.NaN);
  const verdict = () => {
    if (left === tasks.length) return "Drag a task onto a machine, or click the one and then the other.";
    if (left > 0) return `${left} to go. You can move a bar at any time.`;
    if (ends === optimum) return `${ends}! Nothing can end sooner. So where did ${rivalName} go wrong?`;
    if (ends < toBeat)
      return `${ends}: you beat ${rivalName} by ${toBeat - ends}. It can even be done in ${optimum}.`;
    return `You end at ${ends}. Try moving a task off the machine that ends last.`;
  };
  return (
    <section class="card puzzle" aria-labelledby="puzzle">
      <div class="puzzle-words">
        <h2 id="puzzle">
          {tasks.length} tasks, {rows} machines. Can you finish before {toBeat}?
        </h2>
        <p>
          A task takes longer on some machines than on others. {rivalName}, a well-known rule, needs {toBeat}.
        </p>
        <p role="status" class="standing" data-won={ends < toBeat}>
          {verdict()}
        </p>
        <div class="buttons">
          {makespan && (
            <a class="button primary" href={`#example=${example}&algorithm=${rival}&review=on`}>
              See where {rivalName} went wrong
            </a>
          )}
          <a
            class={makespan ? "button" : "button primary"}
            href={`#example=${example}&algorithm=${rival}&step=1&about=${encodeURIComponent(`${flaw} Step to the end, and then press “see it” for a schedule that ends at ${optimum}.`)}`}
          >
            Watch {rivalName} try
          </a>
          {left < tasks.length && (
            <button type="button" onClick={building.clear}>
              Start again
            </button>
          )}
        </div>
      </div>
      <Board building={building} />
    </section>
  );
}
