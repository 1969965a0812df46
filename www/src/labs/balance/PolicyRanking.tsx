import { algorithmId, lab, overlays, pickedOverlays } from "../../app/choice";
import type { Standing } from "../../app/core";
import { isLate, isStale, objective, ranking } from "../../app/solving";
import { RankBy, ShowAll, StandingButton, shortened } from "../../widgets/RankingCard";
import { Term } from "../../widgets/Tooltip";

export function PolicyRanking() {
  return (
    <section class="card ranking policies" data-stale={isStale.value || isLate.value}>
      <div class="standings">
        <div class="headings">
          <h2>
            <Term means="Every policy on the same arrivals. Tick one to add its curves to the charts.">
              Ranking
            </Term>
          </h2>
          <Term
            means={`The time from a task’s arrival to its result: ${lab.value.objectives[objective.value]?.name.toLowerCase()}.`}
          >
            Response
          </Term>
          <Term means="Transfers per 100 tasks.">Moved</Term>
          <Term means="Status messages per task.">Msgs</Term>
        </div>
        <ol aria-label="Ranking">
          {shortened(ranking.value, [algorithmId.value, ...overlays.value]).map((standing) => (
            <li key={standing.id}>
              <OverlayTick standing={standing} />
              <StandingButton standing={standing} />
            </li>
          ))}
        </ol>
      </div>
      <RankBy /> <ShowAll />
    </section>
  );
}

function OverlayTick({ standing: { id, name, result } }: { standing: Standing }) {
  const [isChosen, isTicked] = [id === algorithmId.value, overlays.value.includes(id)];
  const toggle = () => {
    pickedOverlays.value = isTicked ? overlays.value.filter((each) => each !== id) : [...overlays.value, id];
  };
  const hasRun = result !== null;
  return (
    <input
      type="checkbox"
      aria-label={`Draw ${name}`}
      title={`Draw ${name}`}
      checked={hasRun && (isChosen || isTicked)}
      disabled={isChosen || !hasRun}
      onChange={toggle}
    />
  );
}
