import { COLOURS, type LabPage, SCHEDULE_TERMS, wide } from "../../app/labPage";
import { across, tile } from "../../app/tiles";
import { Gantt } from "../../widgets/Gantt";
import { ImbalanceCurve } from "../../widgets/ImbalanceCurve";
import { SpeedUpCommand, SpeedUpWindow } from "../../widgets/SpeedUp";
import "./style.css";

export const bag: LabPage = {
  kind: "bag",
  model:
    "Each task runs whole on one machine, and takes its own time on each. A machine runs one task at a time, and the rest queue behind it.",
  terms: {
    ...SCHEDULE_TERMS,
    "Completion time": "When a machine is free, plus the task’s run time there.",
    Sufferage: "How much later a task would finish on its second-best machine than on its best.",
    Heuristic: "A quick rule that usually gives a good schedule, but not always the best one.",
    Lateness: "The time at which a task ends, minus its due date.",
    "Load imbalance": "How far apart two machines’ loads typically are. At 0, all are equal.",
  },
  taskHeading: "Task",
  options: { colour: COLOURS },
  pictures: { chart: { name: "Gantt chart" }, curve: { name: "Load imbalance", size: wide } },
  UnderProblem: SpeedUpWindow,
  ViewTools: SpeedUpCommand,
  parts: { chart: Gantt, curve: ImbalanceCurve },
  tiles: {
    single: across([tile("chart", 3), tile("curve")]),
    compared: across([tile("chart", 2), tile("curve")]),
  },
};
