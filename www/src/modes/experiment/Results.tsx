/** An experiment's findings. */

import { useState } from "preact/hooks";
import type { Claim, Estimate, Findings, Group } from "../../app/core";
import { openTrial } from "../../app/studying";
import { groups } from "../../widgets/groups";
import { Menu } from "../../widgets/Menu";
import { type SortedRow, SortedTable } from "../../widgets/SortedTable";
import { Term } from "../../widgets/Tooltip";
import { ChartCard } from "./ChartCard";
import { meansChart, short, spreadChart, sweepChart, timeChart } from "./charts";

const RULE =
  "Reproduces: the order holds, and any figures are within 5%. Same order only: the direction holds, but a figure is further off.";

const withMargin = ({ mean, half_width: half }: Estimate) =>
  `${short(mean, 4)}${half === null ? "" : ` ± ${short(half, 2)}`}`;

interface Props {
  findings: Findings;
  group: Group;
}

export function Results({ findings, overall }: { findings: Findings; overall: Group }) {
  const { points, measure } = findings;
  const sweeps = groups(points, ({ sweep }) => sweep);
  const [at, setAt] = useState<number | undefined>(undefined);
  // A mean over unlike sweeps says little, so a paper starts at its first point.
  const chosen = at ?? (sweeps.length > 1 ? 0 : -1);
  const group = points[chosen] ?? overall;
  return (
    <>
      {findings.claims.length > 0 && <Claims claims={findings.claims} />}
      <div class="charts">
        {sweeps.map(([name, own]) => (
          <ChartCard
            key={name}
            title={`${measure.name}, with 95% intervals`}
            name={name}
            draw={(width) => sweepChart(findings, own, width)}
          />
        ))}
      </div>
      <section class="card">
        <div class="study-head">
          <h2>
            Over {group.trials.toLocaleString("en")} {group.trials === 1 ? "trial" : "trials"}
          </h2>
          {points.length > 0 && (
            <Menu
              label="Show"
              value={chosen}
              options={[
                [-1, "All together"],
                ...points.map(({ sweep, label }, at) => [at, `${sweep}: ${label}`] as const),
              ]}
              onPick={(at: number) => setAt(at)}
            />
          )}
        </div>
        <Statistics findings={findings} group={group} />
      </section>
      <div class="charts">
        <ChartCard title="Means, with 95% intervals" draw={(width) => meansChart(findings, group, width)} />
        <ChartCard
          title="The spread; a dot opens its trial"
          draw={(width) => spreadChart(findings, group, width, openTrial)}
        />
        <ChartCard title="Quality against running time" draw={(width) => timeChart(findings, group, width)} />
        <Trials findings={findings} group={group} />
      </div>
      {findings.algorithms.length > 1 && <Duels findings={findings} group={group} />}
    </>
  );
}

/** For a lesson. */
export function BriefResults({ findings, group }: Props) {
  return (
    <>
      <ChartCard title="Means, with 95% intervals" draw={(width) => meansChart(findings, group, width)} />
      <Duels findings={findings} group={group} />
    </>
  );
}

function Claims({ claims }: { claims: Claim[] }) {
  return (
    <section class="card">
      <table class="claims" aria-label="Claims">
        <thead>
          <tr>
            <th scope="col">Published</th>
            <th scope="col">This run</th>
            <th scope="col">
              <Term means={RULE}>Verdict</Term>
            </th>
          </tr>
        </thead>
        <tbody>
          {claims.map(({ published, ours, verdict }) => (
            <tr>
              <td>{published}</td>
              <td>{ours}</td>
              <td>
                <span class="badge" data-verdict={verdict}>
                  {verdict === "does not" ? "does not reproduce" : verdict}
                </span>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Statistics({
  findings: { algorithms, measure, beside, ignoring_arrivals: apart = [] },
  group,
}: Props) {
  const cell = (value: number | null, unit = "", digits = 3): SortedRow["cells"][number] => [
    value === null ? "–" : short(value, digits) + unit,
    value,
  ];
  const hasBound = group.results.some((result) => result.above_bound !== null);
  const headings: [string, string][] = [
    [measure.name, "The mean, with its 95% interval"],
    ["Geometric mean", "It weighs small and large problems alike"],
    ...(hasBound
      ? [["Above bound", "The mean distance from each problem’s proved lower bound"] as [string, string]]
      : []),
    ["Behind best", "Degradation: the mean distance from the best result on each problem"],
    ["Mean rank", "1 is best; those that tie share their places"],
    [beside.name, "The mean"],
    ["Time", "The mean running time on this computer"],
  ];
  const rows = group.results.map(
    (result, at): SortedRow => ({
      name: algorithms[at],
      group: apart.length === 0 ? null : apart.includes(at) ? "Ignoring arrivals" : "As jobs arrive",
      cells: [
        [withMargin(result.value), result.value.mean],
        cell(result.geometric_mean, "", 4),
        ...(hasBound ? [cell(result.above_bound, "%")] : []),
        cell(result.degradation, "%"),
        cell(result.mean_rank),
        cell(result.beside.mean),
        cell(result.seconds === null ? null : 1000 * result.seconds, " ms", 2),
      ],
    }),
  );
  return <SortedTable label="Statistics" corner="Algorithm" headings={headings} rows={rows} />;
}

function Trials({ findings, group }: Props) {
  const rows = group.first.map(
    ([trial, values]): SortedRow => ({
      name: (
        <button type="button" class="link" onClick={() => openTrial(trial)}>
          Trial {trial + 1}
        </button>
      ),
      cells: values.map((value) => [short(value, 4, 1), value]),
    }),
  );
  return (
    <section class="card trials">
      <h2>{group.trials > rows.length ? `The first ${rows.length} trials` : "The trials"}</h2>
      <SortedTable
        label="Trials"
        corner="Open"
        headings={findings.algorithms.map((name) => [name])}
        rows={rows}
        by={-1}
      />
    </section>
  );
}

function Duels({ findings: { algorithms, ignoring_arrivals: apart = [] }, group }: Props) {
  return (
    <section class="card">
      <h2>Wins – ties – losses</h2>
      <p class="remark">
        The row against the column, over the mean difference and its paired 95% interval. ▼ marks a row that
        is surely lower. A link opens its clearest win.
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div class="wide" tabIndex={0}>
        <table class="numbers duels" aria-label="Wins, ties and losses">
          <thead>
            <tr>
              <td />
              {algorithms.map((name) => (
                <th scope="col">{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {group.duels.map((duels, row) => (
              <tr>
                <th scope="row">{algorithms[row]}</th>
                {duels.map(({ wins, ties, losses, difference, clearest }, column) => {
                  const [score, isSure] = [
                    `${wins} – ${ties} – ${losses}`,
                    difference.mean + (difference.half_width ?? Infinity) < 0,
                  ];
                  return row === column || apart.includes(row) !== apart.includes(column) ? (
                    <td />
                  ) : (
                    <td data-mark={isSure ? "best" : undefined}>
                      {clearest === null ? (
                        score
                      ) : (
                        <button type="button" class="link" onClick={() => openTrial(clearest, [row, column])}>
                          {score}
                        </button>
                      )}
                      <small>
                        {isSure && "▼ "}
                        {withMargin(difference)}
                      </small>
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}
