// The user's evaluation, as weights or as code, and a match against the specification's.
import { Whole } from "../controls";
import { JobLine, useJob } from "../engine/job";
import type { Shown } from "../game";
import { code, draft, evaluation, HEAVIEST, settings } from "../settings";
import { counted, sideName, signed } from "../words";

const TERMS = ["mobility", "material", "frontier"] as const;

function describeEvaluation(): string {
  if (evaluation.value.code) return "your code";
  const terms = TERMS.map((term) => [term, settings[term].value] as const).filter(([, weight]) => weight !== 0);
  const sum = terms.map(
    ([term, weight]) => `${weight < 0 ? "−" : "+"} ${Math.abs(weight) === 1 ? "" : `${Math.abs(weight)} `}${term}`,
  );
  return sum.join(" ").replace(/^\+ /, "") || "0";
}

/** A button that names the evaluation in use, and opens the view where it is changed. */
export function EvaluationInUse() {
  return (
    <div class="field">
      <span>Evaluation</span>
      <button
        aria-label={`Evaluation: ${describeEvaluation()}. Change it`}
        onClick={() => (settings.view.value = "evaluation")}
      >
        {describeEvaluation()} …
      </button>
    </div>
  );
}

function estimate(value: number | null, [low = null, high = null]: (number | null)[], decimals: number): string {
  const figure = (number: number | null, otherwise: string) => (number === null ? otherwise : signed(number, decimals));
  return `${figure(value, "unbounded")} (${figure(low, "−∞")} to ${figure(high, "+∞")})`;
}

function Match({ now }: { now: Shown }) {
  const [depth, games] = [settings.matchDepth, settings.matchGames];
  const job = useJob(
    "match",
    { ...now.game, moves: "", ...evaluation.value, depth: depth.value, games: games.value },
    true,
  );
  const result = job.news.at(-1);
  return (
    <section class="card" aria-labelledby="match">
      <h2 id="match">A match against mobility + material</h2>
      <p>
        Both sides search equally deep. Each random opening from this game's start is played twice, with the colours
        swapped.
      </p>
      <div class="row settings">
        <Whole label="Plies below each move" setting={depth} least={0} most={5} />
        <Whole label="Games" setting={games} least={2} most={1000} step={2} />
      </div>
      <JobLine job={job} start="Play the match" share={result && result.games / result.planned}>
        {counted(result?.games ?? 0, "game")}…
      </JobLine>
      {result && (
        <table aria-label="The result for your evaluation">
          <tbody>
            <tr>
              <th scope="row">won, drawn, lost</th>
              <td>
                {result.first_wins}, {result.draws}, {result.second_wins}
              </td>
            </tr>
            <tr>
              <th scope="row">discs a game</th>
              <td>{estimate(result.mean_margin, result.margin_interval, 1)}</td>
            </tr>
            <tr>
              <th scope="row">Elo</th>
              <td>{estimate(result.elo, result.elo_interval, 0)}</td>
            </tr>
          </tbody>
        </table>
      )}
      {result && (
        <p class="aside">
          Intervals are at 95%.
          {now.game.flat ? "" : " On a torus the last mover nearly always wins, so go by the discs."}
        </p>
      )}
    </section>
  );
}

export function EvaluationView({ now }: { now: Shown }) {
  const trial = useJob("tree", {
    ...now.game,
    ...evaluation.value,
    algorithm: "minmax",
    order: "list",
    depth: 0,
    most: 1,
  });
  const useWeights = () => (settings.usesCode.value = false);
  const useCode = () => {
    code.value = draft.value || " ";
    settings.usesCode.value = true;
  };
  return (
    <div class="columns even">
      <section class="card" aria-labelledby="own">
        <h2 id="own">Your evaluation</h2>
        <p role="status">
          The tree, the race and the match use <b>{describeEvaluation()}</b>.{" "}
          {trial.result &&
            `By it, the position on the board is worth ${signed(trial.result.value)} to ${sideName(now.state.side)}.`}
        </p>
        <JobLine job={trial}>Trying it. If this goes on, your code may have an endless loop.</JobLine>
        <h3>As weights</h3>
        <p class="aside">
          Each weighs the player's lead: in legal moves, in discs, and in discs beside an empty square.
        </p>
        <div class="row settings">
          {TERMS.map((term) => (
            <Whole
              key={term}
              label={term}
              setting={settings[term]}
              least={-HEAVIEST}
              most={HEAVIEST}
              onChange={useWeights}
            />
          ))}
          <button onClick={useWeights}>Use the weights</button>
        </div>
        <h3>As JavaScript</h3>
        <label class="field">
          <code>function (player, opponent, position, toMove) {"{"}</code>
          <textarea
            aria-label="Your code"
            rows={8}
            spellcheck={false}
            autocapitalize="off"
            value={draft.value}
            onInput={(event) => (draft.value = event.currentTarget.value)}
          />
          <code>{"}"}</code>
        </label>
        <p class="aside">
          Return what the position is worth to <code>player</code>, as a whole number. Sides are <code>"X"</code> and{" "}
          <code>"O"</code>. The position has <code>size</code>, <code>discs(side)</code>, <code>moves(side)</code>, and{" "}
          <code>at(row, column)</code>, which wraps and gives a side or <code>"-"</code>.
        </p>
        <button class="primary" onClick={useCode}>
          Use the code
        </button>
      </section>
      <Match now={now} />
    </div>
  );
}
