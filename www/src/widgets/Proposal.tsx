/** A table's first rows, with what each column was taken for. Nothing is replaced until the user agrees. */
import type { Preview } from "../app/core";
import { acceptProposal, dropProposal, isOpening, proposal } from "../app/opening";
import { Dialog } from "./Dialog";
import { Guesses, rereading } from "./Guesses";

const UNCLEAR = "?";

export function Proposal() {
  const shown = proposal.value;
  if (shown?.source.type !== "file") return null;
  const { error, flag, notices, preview, understood } = shown.report;
  const reread = rereading(shown, true);
  const roles = understood.columns ?? [];
  // A table that only looks like something else.
  const mayInsist =
    flag === "--columns" && !shown.source.options.columns && roles.length > 0 && !roles.includes(UNCLEAR);
  return (
    <Dialog title={`How to read ${shown.source.name}`} onClose={dropProposal}>
      {(close) => (
        <div class="proposal" aria-busy={isOpening.value}>
          {preview && (
            <FirstRows preview={preview} roles={roles} onRoles={(columns) => reread.change({ columns })} />
          )}
          <div class="guesses">
            <Guesses shown={shown} reread={reread} />
          </div>
          <div class="reading" data-failed={error !== null} role={error === null ? "status" : "alert"}>
            {(error === null ? notices : [error]).map((text) => (
              <p key={text}>{text}</p>
            ))}
          </div>
          {shown.document && (
            <p class="remark">Opening it replaces the whole problem on screen. Undo brings that back.</p>
          )}
          <div class="buttons end">
            <button type="button" onClick={close}>
              Cancel
            </button>
            {mayInsist && (
              <button type="button" onClick={() => reread.change({ columns: roles })}>
                Read it as shown
              </button>
            )}
            <button
              type="button"
              class="primary"
              disabled={!shown.document || isOpening.value}
              onClick={acceptProposal}
            >
              Open
            </button>
          </div>
        </div>
      )}
    </Dialog>
  );
}

interface RowsProps {
  preview: Preview;
  roles: string[];
  onRoles(roles: string[]): void;
}

function FirstRows({ preview: { header, rows, more, roles: offered }, roles, onRoles }: RowsProps) {
  const cells = (row: string[], Cell: "th" | "td") =>
    row.map((text, at) => (
      <Cell key={at} data-role={roles[at]}>
        {text}
      </Cell>
    ));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <div class="first-rows" tabIndex={0}>
      <table aria-label="The first rows">
        {more > 0 && <caption>and {more} more</caption>}
        <thead>
          <tr>
            {roles.slice(0, rows[0]?.length).map((role, at) => (
              <td key={at}>
                <select
                  aria-label={`Role of ${header?.[at] || `column ${at + 1}`}`}
                  aria-invalid={role === UNCLEAR}
                  value={role}
                  onChange={({ currentTarget: { value } }) =>
                    onRoles(roles.map((old, other) => (other === at ? value : old)))
                  }
                >
                  {role === UNCLEAR && <option value={UNCLEAR}>choose…</option>}
                  {offered.map((each) => (
                    <option key={each}>{each}</option>
                  ))}
                </select>
              </td>
            ))}
          </tr>
          {header && <tr>{cells(header, "th")}</tr>}
        </thead>
        <tbody>
          {rows.map((row, at) => (
            <tr key={at}>{cells(row, "td")}</tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
