import { COLOURS, type LabPage, narrow, SCHEDULE_TERMS, wide } from "../../app/labPage";
import { Diagram } from "../../widgets/Diagram";
import { Gantt, StillGantt } from "../../widgets/Gantt";
import { Results } from "../../widgets/RankingCard";
import { ScheduleCard } from "../../widgets/ScheduleCard";
import { CubePicture, Occupancy } from "./CubePicture";
import { CubeSize, dimensionOf } from "./CubeSize";
import { NotationSwitch } from "./NotationSwitch";
import "./style.css";

export const cube: LabPage = {
  kind: "cube",
  model:
    "A cube of dimension m has 2^m processors. A job of dimension d needs a whole subcube of 2^d of them to itself, for its time.",
  terms: {
    ...SCHEDULE_TERMS,
    Subcube: "The processors that fit a pattern: 10** is 8 to 11.",
    Preemption: "Stopping a job, to go on later or elsewhere.",
    Stair: "Processors that are busy until the same time.",
  },
  taskHeading: "Job",
  placeHeading: "Subcube",
  options: { addresses: ["binary", "decimal"], colour: COLOURS },
  pictures: {
    chart: { name: "Gantt chart" },
    diagram: { name: "Cube", size: narrow },
    curve: { name: "Load imbalance", size: wide },
  },
  Controls: CubeSize,
  Schedule: () => (
    <ScheduleCard picture={<CubePicture />} tool={<NotationSwitch />} caption={<Occupancy />} />
  ),
  Results,
  Still: ({ withDiagram }) => (
    <StillGantt after={withDiagram && <Diagram label="The cube at the cursor" />} />
  ),
  Compared: Gantt,
  pasting: (problem) => ({ format: "jobs", machines: 2 ** dimensionOf(problem) }),
};
