import { COLOURS, type LabPage, narrow, SCHEDULE_TERMS, wide } from "../../app/labPage";
import { across, down, tile } from "../../app/tiles";
import { ImbalanceCurve } from "../../widgets/ImbalanceCurve";
import { CubeChart, CubePicture } from "./CubePicture";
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
  options: { addresses: ["binary", "decimal"], colour: COLOURS },
  pictures: {
    chart: { name: "Gantt chart" },
    diagram: { name: "Cube", size: narrow },
    curve: { name: "Load imbalance", size: wide },
  },
  Sliders: CubeSize,
  ViewTools: NotationSwitch,
  parts: { chart: CubeChart, diagram: CubePicture, curve: ImbalanceCurve },
  tiles: {
    single: across([tile("diagram"), down([tile("chart", 2.4), tile("curve")], 1.3)]),
    compared: across([down([tile("diagram", 2.6), tile("curve")], 1.3), tile("chart")]),
  },
  pasting: (problem) => ({ format: "jobs", machines: 2 ** dimensionOf(problem) }),
};
