import type { Picture } from "../app/core";
import { snapshot, time } from "../app/cursor";
import { pointedTask, pointsAt } from "../app/pointer";
import { view } from "../app/solving";
import { TaskName } from "./TaskName";

/** What one of the pictures shows, for reading. */
export function PictureTable({ picture }: { picture: Picture }) {
  const listing = snapshot.value && view.value?.listing(picture, { time: time.value });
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
