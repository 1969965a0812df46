import { type LabPage, wide } from "../../app/labPage";
import { Diagram } from "../../widgets/Diagram";
import { ScheduleCard } from "../../widgets/ScheduleCard";
import { PolicyRanking } from "./PolicyRanking";
import { CHARTS, chart, Headlines, PolicyCharts, QueuePicture } from "./QueuePicture";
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
    chart: { name: "Curves over time", size: wide },
    curve: { name: "Response times", size: wide },
  },
  UnderProblem: RunCard,
  Schedule: () => <ScheduleCard figures={<Headlines />} picture={<QueuePicture />} />,
  Results: PolicyRanking,
  Still: () => <Diagram label="The queues at the cursor" />,
  Compared: PolicyCharts,
  isZoomIdle: () => chart.value === "responses" || chart.value === "figures",
  pasting: () => ({ format: "hosts" }),
};
