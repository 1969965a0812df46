import type { Listing } from "../app/core";
import { frame } from "../app/cursor";
import { pointedTask, pointsAt } from "../app/pointer";
import { view } from "../app/solving";
import { TaskName } from "./TaskName";

/** What the Gantt chart and the imbalance curve show, for reading. */
export function StepTable() {
  return <ListingTable listing={frame.value && view.value?.listing()} />;
}

export function ListingTable({ listing }: { listing: Listing | undefined }) {
  if (!listing) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <div class="scroller" tabIndex={0}>
      <table class="numbers">
        <caption>{listing.caption}</caption>
        <thead>
          <tr>
            {listing.headings.map((heading) => (
              <th scope="col">{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {listing.rows.map(([task, [name = "", ...cells]]) => (
            <tr data-pointed={typeof task === "number" && pointedTask.value === task} {...pointsAt(task)}>
              <th scope="row">{typeof task === "number" ? <TaskName task={task} name={name} /> : name}</th>
              {cells.map((cell) => (
                <td>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
