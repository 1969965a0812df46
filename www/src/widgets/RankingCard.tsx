import { computed } from "@preact/signals";
import { algorithm, algorithmId } from "../app/choice";
import type { Standing } from "../app/core";
import { choose } from "../app/player";
import { isLate, isRankingOpen, isStale, ranking } from "../app/solving";
import { groups } from "./groups";
import { ImbalanceCard } from "./ImbalanceCard";
import { SearchCard } from "./SearchCard";
import { Term } from "./Tooltip";

const MEANING =
  "Each algorithm’s makespan on this problem, shortest first. A star marks one that is proved optimal under its heading.";

/** Results are ranked only within a model. If there is just one, it needs no heading. */
export const byModel = computed(() => {
  const hasSeveral = ranking.value.some(({ isOwnModel }) => !isOwnModel);
  return groups(ranking.value, ({ model }) => (hasSeveral ? model : ""));
});

/** The ranking, and under it a search's settings or a rule's imbalance. */
export function Results() {
  return (
    <>
      <RankingCard />
      {algorithm.value?.can.hasCourse ? <SearchCard /> : <ImbalanceCard />}
    </>
  );
}

export function RankingCard() {
  return (
    <section class="card ranking" data-stale={isStale.value || isLate.value}>
      <h2>
        <Term means={MEANING}>Ranking</Term>
      </h2>
      <div
        class="standings"
        data-paired={ranking.value.length > 10}
        data-long={ranking.value.some(({ result }) => result && result.length > 6)}
      >
        {" "}
        {byModel.value.map(([group, standings]) => (
          <>
            {group && <h3>{group}</h3>}
            <ol key={group} aria-label={group || "Ranking"}>
              {standings.map((standing) => (
                <li key={standing.id}>
                  <StandingButton standing={standing} />
                </li>
              ))}
            </ol>
          </>
        ))}
      </div>
    </section>
  );
}

export function StandingButton({
  standing: { id, name, state, result, costs, share, optimal },
}: {
  standing: Standing;
}) {
  return (
    <button type="button" aria-current={id === algorithmId.value} onClick={() => choose(id)}>
      <span>{name}</span>
      <span>
        <i data-cut={share > 1} style={{ width: `${100 * Math.min(share, 1)}%` }} />
      </span>
      <span class="result" data-optimal={optimal}>
        {state === "stopped"
          ? "stopped"
          : (result ?? (isRankingOpen.value && state !== "refused" ? "…" : "not run"))}
      </span>
      {costs.map((cost) => (
        <span class="cost">{cost}</span>
      ))}
    </button>
  );
}
