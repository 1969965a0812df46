import { abilitiesOf, algorithmId, lab, overlays } from "../../app/choice";
import type { Standing } from "../../app/core";
import { isLate, isStale, objective, ranking } from "../../app/solving";
import { RankBy, ShowAll, StandingButton, shortened } from "../../widgets/RankingCard";
import { Term } from "../../widgets/Tooltip";

/** The best policy stands beside those on screen, and the rest are a click away. */
const SHORT = 3;

const isClose = (standing: Standing, above: Standing | undefined) =>
  above !== undefined && Boolean(standing.closeTo?.includes(above.id));

export function PolicyRanking() {
  const kept = [algorithmId.value, ...overlays.value];
  const listed = ranking.value.filter(
    ({ id }) => kept.includes(id) || abilitiesOf(id)?.prominence !== "unlisted",
  );
  const shown = shortened(listed, kept, Math.max(SHORT, new Set(kept).size + 1));
  const metric = lab.value.objectives[objective.value]?.name.toLowerCase();
  return (
    <section class="card ranking policies" data-stale={isStale.value || isLate.value}>
      <div class="standings">
        <div class="headings">
          <h2>
            <Term means="Every policy runs on the same arrivals, and the best comes first.">Ranking</Term>
          </h2>
          <Term means={`A response is the time from a task’s arrival to its result. This is the ${metric}.`}>
            Response
          </Term>
          <Term means="This counts the transfers for every 100 tasks.">Moved</Term>
          <Term means="This counts the status messages for each task.">Msgs</Term>
        </div>
        <ol aria-label="Ranking">
          {shown.map((standing, at) => {
            const name = standing.changed ? `${standing.name} (${standing.changed})` : standing.name;
            return (
              <li key={standing.id}>
                <span class="chance">{isClose(standing, shown[at - 1]) && "≈"}</span>
                <StandingButton standing={{ ...standing, name }} />
              </li>
            );
          })}
        </ol>
      </div>
      <Caution shown={shown} />
      <RankBy /> <ShowAll count={listed.length} />
    </section>
  );
}

function Caution({ shown }: { shown: Standing[] }) {
  if (shown.some(({ result, closeTo }) => result !== null && closeTo === null))
    return <p class="remark">This order may be chance. More replications would test it.</p>;
  if (shown.some((standing, at) => isClose(standing, shown[at - 1])))
    return <p class="remark">≈ This run cannot tell it from the policy above.</p>;
  return null;
}
