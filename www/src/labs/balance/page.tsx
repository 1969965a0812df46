import { pickedOverlays } from "../../app/choice";
import { type LabPage, wide } from "../../app/labPage";
import { summary } from "../../app/solving";
import { down, tile } from "../../app/tiles";
import { CHARTS, ChartTools, Curves, chart, Headlines } from "./Curves";
import { PolicyRanking } from "./PolicyRanking";
import { Queues } from "./Queues";
import { RunCard } from "./RunCard";
import "./style.css";

/** So many hosts are comfortable in the usual share of the room. */
const FEW_HOSTS = 6;

export const balance: LabPage = {
  kind: "balance",
  model:
    "Tasks arrive at random at each host. A host serves one at a time, in order, and the rest wait in its queue. A policy moves waiting tasks, or sends new ones elsewhere.",
  terms: {
    "Response time": "This is the time from a task’s arrival to its result.",
    Imbalance: "The loads of two hosts typically differ by this much.",
    Count: "A host’s count is its waiting tasks and the one in service.",
    Poll: "To poll a host is to ask it for its count.",
    Period: "This is the time between a policy’s decisions.",
    Replication: "A replication is one run, with random numbers of its own.",
  },
  taskHeading: "Task",
  options: { chart: CHARTS.map(([id]) => id) },
  pictures: {
    diagram: { name: "Queues", size: wide },
    curve: { name: "Curves", size: wide },
  },
  UnderProblem: RunCard,
  ViewTools: ChartTools,
  Headline: Headlines,
  Ranking: PolicyRanking,
  parts: { diagram: Queues, curve: Curves },
  tiles: {
    get single() {
      const hasManyHosts = (summary.value?.rows ?? 0) > FEW_HOSTS;
      return down([tile("diagram", hasManyHosts ? 1.25 : 1), tile("curve")]);
    },
  },
  reasonShare: () => 0.45,
  slideReasonBeside: "curve",
  companions: () => pickedOverlays.value ?? [],
  isZoomIdle: () => chart.value === "responses" || chart.value === "figures",
  pasting: () => ({ format: "hosts" }),
};
