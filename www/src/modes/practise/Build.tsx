/** Beat the heuristic: a schedule built by hand. */

import { type Building, building } from "../../app/building";
import { abilitiesOf, algorithmId } from "../../app/choice";
import type { BuiltTask, Progress } from "../../app/core";
import { labPage } from "../../app/labPage";
import { editor, outline } from "../../app/problem";
import { isReviewing } from "../../app/review";
import { ranking, runName } from "../../app/solving";
import { wantReview } from "../../app/whatIf";
import { Alert } from "../../widgets/Alert";
import { Board } from "../../widgets/Board";
import { Swatch } from "../../widgets/TaskName";
import { ReviewPanel } from "../../widgets/whatif/ReviewPanel";

export function Build() {
  const own = building.value;
  if (typeof own === "string")
    return (
      <section class="card schedule">
        <p class="sentence">{own}</p>
      </section>
    );
  const progress = own.progress.value;
  return (
    <>
      <OwnSchedule building={own} hasRoomBelow />
      {isReviewing.value && (
        <section class="card why">
          <div class="evidence">
            <ReviewPanel />
          </div>
        </section>
      )}
      {!isReviewing.value && (
        <section class="card why placings">
          <div class="card-head">
            <h2>Or place them here</h2>
            <button type="button" class="quiet" onClick={own.clear}>
              Start again
            </button>
          </div>
          <div class="scroller">
            <table class="numbers" aria-label="Your placements">
              <thead>
                <tr>
                  <th scope="col">{labPage.value.taskHeading}</th>
                  <th scope="col">Place, and time there</th>
                  <th scope="col">Start</th>
                </tr>
              </thead>
              <tbody>
                {progress.tasks.map((each, task) => (
                  <Placing key={each.name} own={each} task={task} move={own.move} />
                ))}
              </tbody>
            </table>
          </div>
        </section>
      )}
    </>
  );
}

/** Without room below it, the review stands in its own card. */
export function OwnSchedule({ building: own, hasRoomBelow }: { building: Building; hasRoomBelow?: boolean }) {
  const progress = own.progress.value;
  const { diagramIsGiven, parts, PlacePicker } = labPage.value;
  return (
    <section class="card schedule">
      <Standing building={own} />
      <div class="tiles" data-way="across">
        {diagramIsGiven && parts.diagram && (
          <div class="tile" data-part="diagram">
            <parts.diagram />
          </div>
        )}
        <Board building={own} PlacePicker={PlacePicker} />
      </div>
      <Verdict progress={progress} refused={own.refused.value} />
      {isReviewing.value && !hasRoomBelow && <ReviewPanel />}
    </section>
  );
}

/** A student builds a plan, so it is set beside the others' plans. */
const plans = () => ranking.value.map((standing) => ({ ...standing, ...standing.planned }));
/** Among schedules that keep the student's rules. */
const optimum = () => plans().find(({ optimal, isOwnModel }) => optimal && isOwnModel)?.result;

function Standing({ building: own }: { building: Building }) {
  const progress = own.progress.value;
  const handOver = own.handOver.value;
  // A rival must play by the same rules.
  const peers = plans().filter(({ id, isOwnModel }) => !abilitiesOf(id)?.isExact && isOwnModel);
  const rival = peers.find(({ id }) => id === algorithmId.value) ?? peers[0];
  const figures = [
    [outline.value.hasOverruns ? "Your planned makespan" : "Your makespan", progress.makespan ?? "–"],
    [rival?.name ?? "Heuristic", rival?.result ?? "–"],
    [`Optimum ${progress.optimumAmong ?? ""}`.trim(), optimum() ?? "not proved"],
  ];
  return (
    <div class="figures">
      {figures.map(([name, value]) => (
        <div class="figure">
          <span>{name}</span>
          <output aria-label={name} aria-live="off">
            {value}
          </output>
        </div>
      ))}
      {handOver && (
        <button
          type="button"
          class="link"
          title={`${runName.value} places the remaining tasks`}
          onClick={() => handOver(progress.tasks.length)}
        >
          Let it finish
        </button>
      )}
      {progress.makespan && editor.canReview(own.builder) && (
        <button
          type="button"
          class="link"
          aria-expanded={isReviewing.value}
          onClick={() => wantReview(!isReviewing.value)}
        >
          Review your schedule
        </button>
      )}
    </div>
  );
}

/** An optimum that holds only `among` some of the board's places can be beaten. */
function judged(makespan: string, among: string | null): string {
  const best = optimum();
  const legal = `Legal, and it ends at ${makespan}`;
  if (!best) return `${legal}.`;
  if (!among)
    return makespan === best
      ? `${legal}, which is optimal. Well done.`
      : `${legal}. It can be done in ${best}.`;
  if (makespan === best) return `${legal}, which equals the optimum ${among}. Well done.`;
  return Number(makespan) < Number(best)
    ? `${legal}, which beats the optimum ${among}. Well done.`
    : `${legal}. The optimum ${among} is ${best}.`;
}

function Verdict({
  progress: { tasks, fault, makespan, optimumAmong },
  refused,
}: {
  progress: Progress;
  refused?: string;
}) {
  const left = tasks.filter(({ place }) => place === null).length;
  const wrong = refused ?? fault;
  const words = makespan
    ? judged(makespan, optimumAmong)
    : left === tasks.length
      ? "Drag each onto a row. It starts as early as it can, and the bars close up when one is moved."
      : `Legal so far, with ${left} still to place. Drag a bar to move it, or off the chart to take it back.`;
  return <div class="verdict">{wrong ? <Alert>{wrong}</Alert> : <p role="status">{words}</p>}</div>;
}

function Placing({
  own: { name, colour, places, place, start },
  task,
  move,
}: {
  own: BuiltTask;
  task: number;
  move: Building["move"];
}) {
  return (
    <tr>
      <th scope="row">
        <Swatch colour={colour} />
        {name}
      </th>
      <td>
        <select
          aria-label={`Place of ${name}`}
          value={place ?? -1}
          onChange={({ currentTarget: { selectedIndex: at } }) =>
            move((own) => (at === 0 ? own.remove(task) : own.put(task, at - 1, "")))
          }
        >
          {["not placed", ...places.map(({ name, time }) => `${name}, for ${time}`)].map((text, at) => (
            <option key={text} value={at - 1}>
              {text}
            </option>
          ))}
        </select>
      </td>
      <td>
        <input
          type="text"
          inputMode="decimal"
          aria-label={`Start of ${name}`}
          disabled={place === null}
          value={start}
          onChange={({ currentTarget: { value } }) => move((own) => own.put(task, place ?? 0, value))}
        />
      </td>
    </tr>
  );
}
