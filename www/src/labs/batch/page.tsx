import { COLOURS, type LabPage } from "../../app/labPage";
import { across, down, tile } from "../../app/tiles";
import { Curves } from "./Curves";
import { Estimates, Machine, processorsOf } from "./Machine";
import { Queue, QueueChart } from "./QueueChart";
import "./style.css";

export const batch: LabPage = {
  kind: "batch",
  model:
    "Jobs arrive over time, and each needs some of the cluster’s equal processors. Backfilling sees a job’s estimate, and never its true time. A job that outlasts its estimate is killed. Where each job needs one processor, a rule may also preempt it.",
  terms: {
    Wait: "This is all the time that a job spends in the queue. Rules are ranked by its mean.",
    Turnaround: "This is the time from a job’s arrival to its end.",
    Response: "This is the time from a job’s arrival until it first runs.",
    Preemption: "A running job gives up its processor, and resumes later.",
    Quantum: "Under round robin, a job runs for this long before the next job has its turn.",
    Backfilling: "A job jumps the queue, to use processors that would be idle.",
    Reservation: "A waiting job is promised this start. It is drawn dashed.",
    Hole: "These processors would be idle until the first waiting job can start. They are hatched.",
    Estimate: "A job’s user asks for this much time. It is the outline around a running job.",
  },
  taskHeading: "Job",
  options: { colour: COLOURS },
  pictures: {
    chart: { name: "Gantt chart" },
    diagram: { name: "Queues", size: (width) => [width, 70] },
    curve: { name: "Curves over time", size: (width) => [width, Math.round(width / 2)] },
  },
  tieRuleCounts: true,
  Controls: Machine,
  Sliders: Estimates,
  parts: { chart: QueueChart, diagram: Queue, curve: Curves },
  tiles: {
    single: across([down([tile("chart", 5), tile("diagram")], 2.2), tile("curve")]),
    compared: across([down([tile("chart", 4), tile("diagram")], 2), tile("curve")]),
  },
  pasting: (problem) => ({ format: "queue", processors: processorsOf(problem) }),
};
