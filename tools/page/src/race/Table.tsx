// A table of figures by depth, and the verdict under it.
import type { ComponentChild } from "preact";
import { Problem } from "../controls";

/** The first cell of each row is its heading. */
export function Table({ label, columns, rows }: { label: string; columns: string[]; rows: ComponentChild[][] }) {
  if (rows.length === 0) return null;
  return (
    <div class="scrolls" tabindex={0}>
      <table>
        <caption>{label}</caption>
        <thead>
          <tr>
            {columns.map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([heading, ...cells], row) => (
            <tr key={row}>
              <th scope="row">{heading}</th>
              {cells.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** There is a verdict for each depth, which is null if fewer than two ran. */
export function Agreement({
  verdicts,
  subject,
  advice = "",
}: {
  verdicts: (boolean | null)[];
  subject: string;
  advice?: string;
}) {
  const compared = verdicts.filter((verdict) => verdict !== null);
  if (compared.length === 0) return null;
  if (!compared.every(Boolean)) return <Problem text={`${subject} disagree. ${advice}`} />;
  return (
    <p role="status" class="agree">
      {subject} agree at {compared.length === 1 ? "the one depth" : `all ${compared.length} depths`} that more than one
      reached.
    </p>
  );
}
