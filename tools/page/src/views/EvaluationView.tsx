// The user's evaluation, as weights or as code, and a match against the specification's.
import { signal } from "@preact/signals";
import { Problem, Whole } from "../controls";
import { Job, JobLine, launch, useJob } from "../engine/job";
import {
  chooseCode,
  chooseWeights,
  describeEvaluation,
  draft,
  evaluation,
  isEdited,
  remember,
  saved,
  TERMS,
  trialFault,
  valueRequest,
} from "../evaluation";
import type { Shown } from "../game";
import { settings, showView } from "../settings";
import { counted, positionName, sideName, signed } from "../words";

const match = signal<Job<"match">>();

/** A button that names the evaluation in use, and opens the view where it is changed. */
export function EvaluationInUse() {
  const name = describeEvaluation(evaluation.value);
  return (
    <>
      <div class="field">
        <span>Evaluation</span>
        <button aria-label={`Evaluation: ${name}. Change it`} onClick={() => showView("evaluation")}>
          {name} …
        </button>
      </div>
      <Problem text={trialFault.value && `your last edit is not in use: ${trialFault.value}`} />
    </>
  );
}

function estimate(value: number | null, [low = null, high = null]: (number | null)[], decimals: number): string {
  const figure = (number: number | null, otherwise: string) => (number === null ? otherwise : signed(number, decimals));
  return `${figure(value, "unbounded")} (${figure(low, "−∞")} to ${figure(high, "+∞")})`;
}

function Match({ now }: { now: Shown }) {
  const [depth, games, job] = [settings.matchDepth, settings.matchGames, match.value];
  const result = job?.news.value.at(-1);
  const begin = async () => {
    if (isEdited.value && !(await chooseCode(now.game))) return;
    launch(
      match,
      new Job("match", { ...now.game, moves: "", ...evaluation.value, depth: depth.value, games: games.value }),
    );
  };
  return (
    <section class="card match" aria-labelledby="match">
      <h2 id="match">A match against mobility + material</h2>
      <p>
        Both sides search equally deep. Each random opening from this game's start is played twice, with the colours
        swapped.
      </p>
      <div class="row settings">
        <Whole label="Plies below each move" setting={depth} />
        <Whole label="Games" setting={games} />
      </div>
      <JobLine
        job={job}
        start={{ label: "Play the match", act: () => void begin() }}
        share={result && result.games / result.planned}
      >
        {counted(result?.games ?? 0, "game")}…
      </JobLine>
      {job && result && (
        <p class="aside">
          This is for {describeEvaluation(job.request)}, at depth {job.request.depth}, from {positionName(job.request)}.
        </p>
      )}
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
          {job?.request.flat ? "" : " On a torus the last mover nearly always wins, so go by the discs."}
        </p>
      )}
    </section>
  );
}

/** Choosing one loses nothing, since the code in the box joins the list. */
function EarlierCode({ now }: { now: Shown }) {
  const others = saved.value.filter((text) => text !== draft.value);
  const choose = (text: string) => {
    remember(draft.value);
    draft.value = text;
    void chooseCode(now.game);
  };
  if (others.length === 0) return null;
  return (
    <details class="earlier">
      <summary>Earlier code</summary>
      {others.map((text) => (
        <button key={text} onClick={() => choose(text)}>
          <code>{text}</code>
        </button>
      ))}
    </details>
  );
}

export function EvaluationView({ now }: { now: Shown }) {
  const valuing = useJob("tree", valueRequest(now.game, evaluation.value));
  const value = valuing?.result.value?.value;
  const onInput = (text: string) => {
    draft.value = text;
    isEdited.value = true;
  };
  return (
    <div class="columns even">
      <section class="card" aria-labelledby="own">
        <h2 id="own">Your evaluation</h2>
        <div class="in-use">
          <p role="status">
            The tree, the race and the match use <b>{describeEvaluation(evaluation.value)}</b>.{" "}
            {value !== undefined &&
              `By it, the position on the board is worth ${signed(value)} to ${sideName(now.state.side)}.`}
          </p>
          <JobLine job={valuing}>Evaluating…</JobLine>
        </div>
        <h3>As weights</h3>
        <p class="aside">
          Each weighs the player's lead: in legal moves, in discs, and in discs beside an empty square.
        </p>
        <div class="row settings">
          {TERMS.map((term) => (
            <Whole key={term} label={term} setting={settings[term]} onChange={chooseWeights} />
          ))}
          <button onClick={chooseWeights}>Use the weights</button>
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
            onInput={(event) => onInput(event.currentTarget.value)}
            onBlur={() => isEdited.value && void chooseCode(now.game)}
          />
          <code>{"}"}</code>
        </label>
        <button class="primary" onClick={() => void chooseCode(now.game)}>
          Use the code
        </button>
        <Problem text={trialFault.value} />
        <p class="aside">
          Return what the position is worth to <code>player</code>, as a whole number. Sides are <code>"X"</code> and{" "}
          <code>"O"</code>. The position has <code>size</code>, <code>discs(side)</code>, <code>moves(side)</code>, and{" "}
          <code>at(row, column)</code>, which wraps and gives a side or <code>"-"</code>.
        </p>
        <EarlierCode now={now} />
      </section>
      <Match now={now} />
    </div>
  );
}
