import { step } from "../app/player";
import { pointedTask, pointsAt } from "../app/pointer";
import { view } from "../app/solving";
import { TaskName } from "./TaskName";

/** What the Gantt chart and the imbalance curve show, for reading. */
export function StepTable() {
  const rows = view.value?.stepRows(step.value) ?? [];
  const extent = rows.length < step.value ? `The latest ${rows.length} steps` : "The steps so far";
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <div class="scroller" tabIndex={0}>
      <table class="numbers">
        <caption>{extent}</caption>
        <thead>
          <tr>
            {["Task", "Step", "Machine", "Start", "End", "Imbalance"].map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ step, task, cells: [name, machine, start, end, imbalance] }) => (
            <tr key={step} data-pointed={pointedTask.value === task} {...pointsAt(task)}>
              <th scope="row">
                <TaskName task={task} name={name} />
              </th>
              <td>{step}</td>
              <td>{machine}</td>
              <td>{start}</td>
              <td>{end}</td>
              <td>{imbalance}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
