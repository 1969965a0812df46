/** The labs. This is the page's only list of them. */
import { bag } from "./bag/page";
import { balance } from "./balance/page";
import { batch } from "./batch/page";
import { cube } from "./cube/page";
import { graph } from "./graph/page";

export const LABS = [bag, graph, cube, batch, balance];
