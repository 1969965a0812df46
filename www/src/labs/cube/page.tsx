import { followsClock } from "../../app/cursor";
import { isTall } from "../../app/framing";
import { COLOURS, type LabPage, narrow, SCHEDULE_TERMS, wide } from "../../app/labPage";
import { isFocused } from "../../app/lessonPlace";
import { mode } from "../../app/mode";
import { isFigure } from "../../app/parts";
import { across, down, tile } from "../../app/tiles";
import { ImbalanceCurve } from "../../widgets/ImbalanceCurve";
import { CubeChart } from "./CubeChart";
import { CubePicture, MOST_TURNED } from "./CubePicture";
import { CubeSize, dimensionOf } from "./CubeSize";
import { Faults } from "./Faults";
import { dimension } from "./lighting";
import { NotationSwitch } from "./NotationSwitch";
import { SubcubePicker } from "./SubcubePicker";
import "./style.css";

export const cube: LabPage = {
  kind: "cube",
  model:
    "A cube of dimension m has 2^m processors. A job of dimension d needs a whole subcube of 2^d of them to itself, for its time.",
  terms: {
    ...SCHEDULE_TERMS,
    Subcube:
      "A subcube is all the processors that fit a pattern. Each * may be 0 or 1, so 10** is processors 8 to 11.",
    "Aligned block": "This is a subcube of consecutive addresses. It starts at a multiple of its size.",
    Preemption: "A job is preempted when it is stopped, to go on later or elsewhere.",
    Stair:
      "A stair is a block of processors that are busy until the same time. Its time left runs from then to the deadline.",
    Fragmentation: "The first job in the queue waits, although enough processors are idle.",
  },
  taskHeading: "Job",
  options: { addresses: ["binary", "decimal"], colour: COLOURS },
  pictures: {
    chart: { name: "Gantt chart" },
    diagram: { name: "Cube", size: narrow },
    curve: { name: "Load imbalance", size: wide },
  },
  Sliders: () => (
    <>
      <CubeSize />
      <Faults />
    </>
  ),
  PlacePicker: SubcubePicker,
  ViewTools: NotationSwitch,
  parts: { chart: CubeChart, diagram: CubePicture, curve: ImbalanceCurve },
  tiles: {
    // A strategy is about the cube. The thesis's algorithms are about the chart, and so is a log.
    get single() {
      const isAboutCube = followsClock.value && dimension.value <= MOST_TURNED;
      const hasHeight = isTall.value && mode.value === "step" && !isFigure.value && !isFocused.value;
      return isAboutCube && hasHeight
        ? down([tile("diagram", 1.55), across([tile("chart", 3.2), tile("curve")])])
        : across([tile("diagram", isAboutCube ? 2 : 0.8), down([tile("chart", 2.6), tile("curve")])]);
    },
    get compared() {
      return followsClock.value
        ? across([tile("diagram", 1.15), down([tile("chart", 3), tile("curve")])])
        : across([down([tile("diagram", 3), tile("curve")]), tile("chart")]);
    },
  },
  // A strategy has several remarks, and its table of subcubes is long and narrow.
  reasonShare: () => (followsClock.value ? 0.62 : undefined),
  pasting: (problem) => ({ format: "jobs", machines: 2 ** dimensionOf(problem) }),
};
