/** The form of the address. Links in old slides rely on it: add to it, and change nothing. */
import type { LinkedSource } from "../store/records";

/** A problem that is too large for an address goes by the id of its record. */
export type Whereabouts = LinkedSource | { type: "stored"; key: string };

export interface Link {
  problem?: Whereabouts;
  algorithm?: string;
  /** By algorithm id. */
  parameters: Record<string, Record<string, string>>;
  cursor: LinkedCursor;
  /** An experiment’s settings. */
  study: Record<string, string>;
}

const CURSOR = [
  "title",
  "note",
  "about",
  "menu",
  "layout",
  "show",
  "mode",
  "exercise",
  "placed",
  "rank",
  "against",
  "study",
  "phase",
  "step",
  "force",
  "review",
  "time",
  "addresses",
  "chart",
  "colour",
  "drawing",
  "overlay",
] as const;
export type LinkedCursor = Partial<Record<(typeof CURSOR)[number], string>>;

export function writeLink({ problem, algorithm, parameters, cursor, study }: Link): string {
  const fields = new URLSearchParams();
  const addAll = (owner: string, values: Record<string, string>) => {
    for (const [name, value] of Object.entries(values)) fields.set(`${owner}.${name}`, value);
  };
  if (problem?.type === "example") fields.set("example", problem.id);
  if (problem?.type === "stored") fields.set("stored", problem.key);
  if (problem?.type === "recipe") {
    fields.set("generator", problem.generator);
    addAll(problem.generator, problem.parameters);
    if (problem.seed) fields.set("seed", problem.seed);
  }
  if (algorithm) fields.set("algorithm", algorithm);
  for (const [id, values] of Object.entries(parameters)) addAll(id, values);
  for (const name of CURSOR) if (cursor[name] !== undefined) fields.set(name, cursor[name]);
  addAll("study", study);
  // Last, so that the readable part of a long link comes first.
  if (problem?.type === "link") fields.set("problem", problem.packed);
  // These are safe in a fragment, and keep a list of algorithms readable.
  return `#${String(fields).replace(/%2C|%3A|%3D/g, decodeURIComponent)}`;
}

export function readLink(hash: string): Link {
  const fields = new URLSearchParams(hash.slice(1));
  const field = (name: string) => fields.get(name) ?? undefined;
  const owners = new Map<string, Record<string, string>>();
  for (const [key, value] of fields) {
    const [owner, name] = key.split(".");
    if (owner && name) owners.set(owner, { ...owners.get(owner), [name]: value });
  }
  const [id, packed, key, generator] = ["example", "problem", "stored", "generator"].map(field);
  let problem: Whereabouts | undefined;
  if (id !== undefined) problem = { type: "example", id };
  else if (packed !== undefined) problem = { type: "link", packed };
  else if (key !== undefined) problem = { type: "stored", key };
  else if (generator !== undefined) {
    problem = {
      type: "recipe",
      generator,
      parameters: owners.get(generator) ?? {},
      seed: field("seed") ?? null,
    };
    owners.delete(generator);
  }
  const study = owners.get("study") ?? {};
  owners.delete("study");
  return {
    problem,
    study,
    algorithm: field("algorithm"),
    parameters: Object.fromEntries(owners),
    cursor: Object.fromEntries(CURSOR.map((name) => [name, field(name)])),
  };
}
