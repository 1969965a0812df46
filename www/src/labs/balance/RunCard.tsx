import { Dices } from "lucide-preact";
import { lab, SHARED, setParameters } from "../../app/choice";
import { freshSeed } from "../../app/core";
import { asUndoStep } from "../../app/problem";
import { Parameters } from "../../widgets/AlgorithmCard";
import { Term } from "../../widgets/Tooltip";

const MEANING =
  "With one seed, every policy meets the same tasks. The figures leave out the warm-up, and two or more " +
  "replications give them 95% intervals. The pictures show the first replication.";

export function RunCard() {
  return (
    <section class="card run">
      <div class="card-head">
        <h2>
          <Term means={MEANING}>Simulation</Term>
        </h2>
        <button
          type="button"
          class="quiet"
          onClick={() => asUndoStep(() => setParameters(SHARED, { seed: freshSeed() }))}
        >
          <Dices /> New seed
        </button>
      </div>
      <Parameters owner={SHARED} list={lab.value.shared} />
    </section>
  );
}
