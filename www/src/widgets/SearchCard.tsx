import { algorithm } from "../app/choice";
import { Parameters } from "./AlgorithmCard";
import { Term } from "./Tooltip";

const MEANING =
  "A seeded run starts from Min-min, or on a graph from HEFT. Patience is how long a run may go without a change. " +
  "A seed and a count of iterations replay a search exactly.";

export function SearchCard() {
  return (
    <section class="card search">
      <h2>
        <Term means={MEANING}>Settings</Term>
      </h2>
      <Parameters isPaired owner={algorithm.value?.id ?? ""} list={algorithm.value?.parameters ?? []} />
    </section>
  );
}
