import { view } from "../app/solving";

export function Swatch({ colour }: { colour: string | null | undefined }) {
  return colour ? <i class="swatch" style={{ background: colour }} /> : null;
}

/** A task of the run on screen, with its colour. */
export function TaskName({ task, name }: { task: number; name: string }) {
  return (
    <>
      <Swatch colour={view.value?.colour(task)} />
      {name}
    </>
  );
}
