/** Who gains and who pays, where jobs queue. */
import type { WaitsBySize } from "../../app/core";
import { isStale } from "../../app/solving";

export function Waits({ labels, waits: { classes, changes } }: { labels: string[]; waits: WaitsBySize }) {
  return (
    <section class="card waits" data-stale={isStale.value}>
      <h2>Who gains and who pays</h2>
      {changes.map((change) => (
        <p key={change}>{change}</p>
      ))}
      <div class="wide">
        <table class="numbers" aria-label="Mean wait by job size">
          <caption>Mean wait, by the processors that a job needs</caption>
          <thead>
            <tr>
              <th scope="col">Size</th>
              {labels.map((label) => (
                <th key={label} scope="col">
                  {label}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {classes.map(({ name, jobs, waits }) => (
              <tr key={name}>
                <th scope="row">
                  {name} <small>{jobs === 1 ? "1 job" : `${jobs} jobs`}</small>
                </th>
                {waits.map(([text, share], at) => (
                  <td key={labels[at]} style={{ "--share": share }}>
                    {text}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}
