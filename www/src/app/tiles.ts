/** How a lab's pictures share their room. A picture that is not shown leaves its share to its neighbours. */

import type { PicturePart } from "./parts";

export type Tile = { share: number } & ({ part: PicturePart } | { way: "across" | "down"; tiles: Tile[] });

export const tile = (part: PicturePart, share = 1): Tile => ({ part, share });
export const across = (tiles: Tile[], share = 1): Tile => ({ way: "across", tiles, share });
export const down = (tiles: Tile[], share = 1): Tile => ({ way: "down", tiles, share });

/** Returns `undefined` if none of the tile's pictures is wanted. */
export function pruned(whole: Tile, isWanted: (part: PicturePart) => boolean): Tile | undefined {
  if ("part" in whole) return isWanted(whole.part) ? whole : undefined;
  const tiles = whole.tiles.flatMap((each) => pruned(each, isWanted) ?? []);
  return tiles.length > 0 ? { ...whole, tiles } : undefined;
}
