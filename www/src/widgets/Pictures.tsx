/** The lab's pictures, sharing the room that a mode gives them. */

import type { ComponentChildren } from "preact";
import { isSimulation } from "../app/choice";
import { snapshot } from "../app/cursor";
import { labPage } from "../app/labPage";
import { mode } from "../app/mode";
import { isFigure, type Part, PICTURES, type PicturePart } from "../app/parts";
import { isReviewing } from "../app/review";
import { summary, view } from "../app/solving";
import { pruned, type Tile } from "../app/tiles";
import { Legend } from "./Legend";
import { Overview } from "./Overview";
import { PictureTable } from "./PictureTable";
import { RunStatus } from "./RunStatus";

/** More rows than this are drawn as thin lines whatever room they get. */
const MOST_NAMED_ROWS = 16;

interface Props {
  parts?: readonly Part[];
  /** The chart's table holds what the curve shows too. */
  asTables?: boolean;
  aside?: Aside;
}

/** These words share the room of one picture. */
interface Aside {
  of: PicturePart;
  words: ComponentChildren;
}

export function Pictures({ parts = PICTURES, asTables = false, aside }: Props) {
  const { tiles } = labPage.value;
  // A simulation's curve shows what comes after a question.
  const givesAway = isSimulation.value && mode.value === "practise";
  // On a slide the review's own curve takes its room, or the chart would be too flat to read.
  const hidesCurve =
    asTables || givesAway || (isFigure.value && isReviewing.value && parts.includes("chart"));
  const isWanted = (part: PicturePart) => parts.includes(part) && !(part === "curve" && hidesCurve);
  const whole = pruned(mode.value === "compare" ? (tiles.compared ?? tiles.single) : tiles.single, isWanted);
  const style = {
    "--lanes": (snapshot.value && view.value?.comparison()?.labels.length) ?? 1,
    "--rows": Math.min(summary.value?.rows ?? 3, MOST_NAMED_ROWS),
  };
  return (
    <div class="picture" data-mode={mode.value} data-empty={!whole} style={style}>
      {whole && <Tiled tile={whole} asTables={asTables} aside={aside} />}
      <RunStatus />
    </div>
  );
}

function Tiled({ tile, asTables, aside }: { tile: Tile; asTables: boolean; aside?: Aside }) {
  const style = { "--share": tile.share };
  if ("tiles" in tile)
    return (
      <div class="tiles" data-way={tile.way} style={style}>
        {tile.tiles.map((each, at) => (
          <Tiled key={"part" in each ? each.part : at} tile={each} asTables={asTables} aside={aside} />
        ))}
      </div>
    );
  if (tile.part === aside?.of)
    return (
      <div class="tiles" data-way="across" style={style}>
        <Tiled tile={tile} asTables={asTables} />
        <div class="tile-aside">{aside.words}</div>
      </div>
    );
  const Drawn = labPage.value.parts[tile.part];
  const isChart = tile.part === "chart" && !asTables;
  return (
    <div class="tile" data-part={tile.part} style={style}>
      {asTables ? <PictureTable picture={tile.part} /> : Drawn && <Drawn />}
      {isChart && snapshot.value?.hasOverview && <Overview />}
      {isChart && <Legend />}
    </div>
  );
}
