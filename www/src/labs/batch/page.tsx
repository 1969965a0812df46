import { COLOURS, type LabPage } from "../../app/labPage";
import { across, down, tile } from "../../app/tiles";
import { Curves } from "./Curves";
import { Estimates, Machine, processorsOf } from "./Machine";
import { Queue, QueueChart } from "./QueueChart";
import "./style.css";

export const batch: LabPage = {
  kind: "batch",
  model:
    "Jobs arrive over time, and each needs some of the cluster’s equal processors, any of them. The scheduler sees a job’s estimate, never its true time. A job that outlasts its estimate is killed.",
  terms: {
    Wait: "From a job’s arrival to its start. Rules are ranked by its mean.",
    Backfilling: "Letting a job jump the queue, to use processors that would idle.",
    Reservation: "A start that is promised to a waiting job. It is drawn dashed.",
    Hole: "Processors that would idle until the first waiting job can start. It is hatched.",
    Estimate: "The time that a job’s user asks for. It is the outline around a running job.",
  },
  taskHeading: "Job",
  options: { colour: COLOURS },
  pictures: {
    chart: { name: "Gantt chart" },
    diagram: { name: "Queues", size: (width) => [width, 70] },
    curve: { name: "Curves over time", size: (width) => [width, Math.round(width / 2)] },
  },
  Controls: Machine,
  Sliders: Estimates,
  parts: { chart: QueueChart, diagram: Queue, curve: Curves },
  tiles: {
    single: across([down([tile("chart", 5), tile("diagram")], 2.2), tile("curve")]),
    compared: across([down([tile("chart", 4), tile("diagram")], 2), tile("curve")]),
  },
  pasting: (problem) => ({ format: "queue", processors: processorsOf(problem) }),
};
