import { algorithmId } from "../app/choice";
import { ask, isLate, isStale, ranking } from "../app/solving";
import { Term } from "./Tooltip";

export function RankingCard() {
  return (
    <section class="card ranking" data-stale={isStale.value || isLate.value}>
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
              <span class="track">
                {makespan !== null && (
                  <i data-cut={share > 1} style={{ width: `${100 * Math.min(share, 1)}%` }} />
                )}
              </span>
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
