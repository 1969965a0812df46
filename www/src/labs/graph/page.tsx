import { COLOURS, type LabPage, narrow, SCHEDULE_TERMS, wide } from "../../app/labPage";
import { Diagram } from "../../widgets/Diagram";
import { Gantt, StillGantt } from "../../widgets/Gantt";
import { Results } from "../../widgets/RankingCard";
import { GraphPanel } from "./GraphPanel";
import { GraphSchedule } from "./GraphSchedule";
import "./style.css";

export const graph: LabPage = {
  kind: "graph",
  model:
    "A task starts once its parents have ended and their data is in. Data takes its size × hops ÷ bandwidth between machines, and no time on one. A machine runs one task at a time, and links never congest.",
  terms: {
    ...SCHEDULE_TERMS,
    "Upward rank": "The longest way from a task’s start to the end of the graph, by mean times.",
    "Critical path": "The longest way through the whole graph.",
    Insertion: "Using an idle gap between tasks already placed.",
  },
  taskHeading: "Task",
  options: { colour: COLOURS, drawing: ["auto", "whole", "types", "around"] },
  pictures: {
    chart: { name: "Gantt chart" },
    diagram: {
      name: "Graph",
      size: (width, { layers }) => [0.7 * width, Math.min(Math.max(3, layers) * 0.1 * width, 2000)],
    },
    network: { name: "Network", size: narrow },
    curve: { name: "Load imbalance", size: wide },
  },
  diagramIsGiven: true,
  Controls: GraphPanel,
  Schedule: GraphSchedule,
  Results,
  Still: ({ withDiagram }) => (
    <StillGantt before={withDiagram && <Diagram label="The graph at this step" />} />
  ),
  Compared: Gantt,
};
