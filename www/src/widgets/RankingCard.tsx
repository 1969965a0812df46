import { algorithmId } from "../app/choice";
import { ask, isStale, ranking, rankingIsLate } from "../app/solving";
import { Term } from "./Tooltip";

export function RankingCard() {
  return (
    <section class="card ranking" data-stale={isStale.value || rankingIsLate.value}>
      <h2>
        <Term means="Each algorithm’s makespan on this problem, shortest first. A star marks one that is proved optimal.">
          Ranking
        </Term>
      </h2>
      <ol aria-label="Ranking">
        {ranking.value.map(({ id, name, makespan, share, optimal }) => (
          <li key={id}>
            <button type="button" aria-current={id === algorithmId.value} onClick={() => ask(id)}>
              <span>{name}</span>
              <span class="track">{makespan !== null && <i style={{ width: `${100 * share}%` }} />}</span>
              <span class="result" data-optimal={optimal}>
                {makespan ?? "not run"}
              </span>
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}
