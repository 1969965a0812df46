import { type LabPage, wide } from "../../app/labPage";
import { down, tile } from "../../app/tiles";
import { PolicyRanking } from "./PolicyRanking";
import { CHARTS, Curves, chart, Headlines, Queues } from "./QueuePicture";
import { RunCard } from "./RunCard";
import "./style.css";

export const balance: LabPage = {
  kind: "balance",
  model:
    "Tasks arrive at random at each host. A host serves one at a time, in order, and the rest wait in its queue. A policy moves waiting tasks, or sends new ones elsewhere.",
  terms: {
    "Response time": "From a task’s arrival to its result.",
    Imbalance: "How far apart two hosts’ loads typically are.",
    Period: "The time between a policy’s decisions.",
    Replication: "One run with random numbers of its own.",
  },
  taskHeading: "Task",
  options: { chart: CHARTS.map(([id]) => id) },
  pictures: {
    diagram: { name: "Queues", size: wide },
    curve: { name: "Curves", size: wide },
  },
  UnderProblem: RunCard,
  Headline: Headlines,
  Ranking: PolicyRanking,
  parts: { diagram: Queues, curve: Curves },
  tiles: {
    single: down([tile("diagram"), tile("curve")]),
    compared: down([tile("diagram"), tile("curve")]),
  },
  isZoomIdle: () => chart.value === "responses" || chart.value === "figures",
  pasting: () => ({ format: "hosts" }),
};
