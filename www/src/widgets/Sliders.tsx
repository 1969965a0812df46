import { labPage } from "../app/labPage";
import { Family } from "./Family";
import { Slider } from "./Settings";

/** What changes the whole problem with one gesture. */
export function Sliders() {
  const { Sliders: Own } = labPage.value;
  return (
    <>
      <Family />
      <Slider />
      {Own && <Own />}
    </>
  );
}
