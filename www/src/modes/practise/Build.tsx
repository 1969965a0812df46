/** Beat the heuristic: a schedule built by hand. */

import { signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { builder, built, move, refusedMove } from "../../app/building";
import { abilitiesOf, algorithmId } from "../../app/choice";
import type { BuiltTask, Progress, Surface } from "../../app/core";
import { labPage } from "../../app/labPage";

import { ranking } from "../../app/solving";
import { Alert } from "../../widgets/Alert";
import { Canvas } from "../../widgets/Canvas";
import { Swatch } from "../../widgets/TaskName";

/** The task in hand, and where the pointer is. */
const held = signal<{ task: number; x: number; y: number } | undefined>(undefined);

function paint(context: CanvasRenderingContext2D, surface: Surface) {
  if (typeof built.value !== "string") builder?.paint(context, surface);
}

export function Build() {
  const chart = useRef<HTMLDivElement>(null);
  const progress = built.value;
  if (typeof progress === "string")
    return (
      <section class="card why">
        <p class="sentence">{progress}</p>
      </section>
    );

  /** `taskAt` says which task a press takes hold of. */
  const dragging = (taskAt: (event: PointerEvent) => number | undefined) => ({
    onPointerDown(event: PointerEvent & { currentTarget: HTMLElement }) {
      const task = taskAt(event);
      if (task === undefined) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      held.value = { task, x: Number.NaN, y: Number.NaN };
    },
    onPointerMove({ clientX: x, clientY: y }: PointerEvent) {
      held.value &&= { ...held.value, x, y };
    },
    onPointerUp() {
      const [now, box] = [held.value, chart.current?.getBoundingClientRect()];
      if (!now || !box || Number.isNaN(now.x)) return;
      const isOnChart = now.y >= box.top && now.y <= box.bottom && now.x >= box.left && now.x <= box.right;
      move((own) =>
        isOnChart ? own.dropAt(now.task, now.x - box.left, now.y - box.top) : own.remove(now.task),
      );
    },
    onLostPointerCapture() {
      held.value = undefined;
    },
  });
  const clear = () =>
    move((own) => {
      for (const task of progress.tasks.keys()) own.remove(task);
    });
  return (
    <>
      <section class="card schedule">
        <Standing progress={progress} />
        <div class="picture" style={{ "--rows": progress.rows }}>
          <div
            ref={chart}
            class="canvas-box building"
            {...dragging((event) => builder?.taskAt(event.offsetX, event.offsetY))}
          >
            <Canvas label="Your schedule" paint={paint} />
          </div>
        </div>
        <div class="tray" aria-hidden="true">
          {progress.tasks.map(({ name, colour, place }, task) => (
            <span
              key={name}
              style={{ background: colour }}
              data-placed={place !== null}
              {...dragging(() => task)}
            >
              {name}
            </span>
          ))}
        </div>
        <Verdict progress={progress} />
      </section>
      <section class="card why placings">
        <div class="card-head">
          <h2>Or place them here</h2>
          <button type="button" class="quiet" onClick={clear}>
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
              {progress.tasks.map((own, task) => (
                <Placing key={own.name} own={own} task={task} />
              ))}
            </tbody>
          </table>
        </div>
      </section>
      <InHand tasks={progress.tasks} />
    </>
  );
}

function InHand({ tasks }: { tasks: BuiltTask[] }) {
  const now = held.value;
  return now && !Number.isNaN(now.x) ? (
    <span
      class="in-hand"
      style={{ background: tasks[now.task]?.colour, left: `${now.x}px`, top: `${now.y}px` }}
    >
      {tasks[now.task]?.name}
    </span>
  ) : null;
}

/** Among schedules that keep the student's rules. */
const optimum = () => ranking.value.find(({ optimal, isOwnModel }) => optimal && isOwnModel)?.result;

function Standing({ progress }: { progress: Progress }) {
  // A rival must play by the same rules.
  const peers = ranking.value.filter(({ id, isOwnModel }) => !abilitiesOf(id)?.isExact && isOwnModel);
  const rival = peers.find(({ id }) => id === algorithmId.value) ?? peers[0];
  const figures = [
    ["Your makespan", progress.makespan ?? "–"],
    [rival?.name ?? "Heuristic", rival?.result ?? "–"],
    ["Optimum", optimum() ?? "not proved"],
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
    </div>
  );
}

function Verdict({ progress: { tasks, fault, makespan } }: { progress: Progress }) {
  const [left, wrong] = [tasks.filter(({ place }) => place === null).length, refusedMove.value ?? fault];
  const words = makespan
    ? `Legal, and it ends at ${makespan}${makespan === optimum() ? ", which is optimal. Well done." : optimum() ? `. It can be done in ${optimum()}.` : "."}`
    : left === tasks.length
      ? "Drag each onto a row. It starts as early as it can after what is there."
      : `Legal so far, with ${left} still to place. Drag a bar to move it, or off the chart to take it back.`;
  return <div class="verdict">{wrong ? <Alert>{wrong}</Alert> : <p role="status">{words}</p>}</div>;
}

function Placing({ own: { name, colour, places, place, start }, task }: { own: BuiltTask; task: number }) {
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
          {["not placed", ...places].map((text, at) => (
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
