/** A paper's claims, each with its verdict. */

import type { Findings } from "../../app/core";
import { Term } from "../../widgets/Tooltip";

const RULE =
  "Our 95% interval decides. Reproduces: it shows the effect, within 5% of the published size. Right direction but another size: it shows the effect, and rules that size out. Undecided: it covers both the claim and no effect. Contradicted: it rules the claim out.";

const Badge = ({ verdict, proviso }: { verdict: string; proviso: string | null }) => (
  <td class="judged">
    <span class="badge" data-verdict={verdict}>
      {verdict}
    </span>
    {proviso && <small> {proviso}</small>}
  </td>
);

const Found = ({ ours, reason }: { ours: string; reason: string | null }) => (
  <td>
    {ours}
    {reason && <p class="remark">{reason}</p>}
  </td>
);

export function Claims({ findings: { claims, kept, kept_scope: scope } }: { findings: Findings }) {
  return (
    <section class="card">
      <table class="claims" aria-label="Claims">
        <thead>
          <tr>
            <th scope="col">Published</th>
            <th scope="col">{kept ? "This preview, too small to judge" : "This run"}</th>
            {kept && <th scope="col">A longer run</th>}
            <th scope="col">
              <Term means={RULE}>Verdict</Term>
            </th>
          </tr>
        </thead>
        <tbody>
          {claims.map(({ published, ours, decided_by: reason, verdict, proviso, at_full_size: full }) => (
            <tr>
              <td>{published}</td>
              <Found ours={ours} reason={reason} />
              {full && <Found ours={full.ours} reason={full.decided_by} />}
              <Badge verdict={full?.verdict ?? verdict} proviso={proviso} />
            </tr>
          ))}
        </tbody>
      </table>
      {kept && (
        <p class="remark">
          {scope} <code>{kept.command}</code>
        </p>
      )}
    </section>
  );
}
