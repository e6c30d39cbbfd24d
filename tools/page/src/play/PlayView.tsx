// The game: its board, its players, and what the engine makes of the position.
import { useEffect } from "preact/hooks";
import { Board, revealBoard } from "../board/Board";
import type { Labels } from "../board/Picture";
import { Action, Choice, Toggle } from "../controls";
import { type Job, JobLine, useJob } from "../engine/job";
import { play, playByHand, type Shown } from "../game";
import { isPerson, PLAYERS, settings } from "../settings";
import { boardName, columnName, counted, countOf, opponent, sideName, signed, squareName } from "../words";
import { Exchange, ReadAs } from "./Exchange";
import { GameGraph } from "./GameGraph";
import { Review, SideLine } from "./Review";
import { NewGame, paint, SetUp } from "./SetUp";

/** In milliseconds: long enough to see the last move's flips. */
const PAUSE = 700;

/** The most empty squares at which the solver takes only seconds in a browser. */
const solvable = ({ size, game }: Shown) => (size > 8 ? 12 : game.flat ? 18 : 16);

function describeTurn({ state: { turn, side, status, winner, board } }: Shown): string {
  const rings = turn?.rings.length ? `, with ${counted(turn.rings.length, "ring")}` : "";
  const did = turn?.square === null ? "passed" : `played ${turn?.name} and flipped ${turn?.flips.length}${rings}`;
  const last = turn ? `${sideName(opponent(side))} ${did}. ` : "";
  if (!winner) return `${last}${sideName(side)} ${status === "pass" ? "must pass" : "to move"}.`;
  if (settings.editing.value) return "Neither side can move here.";
  const [black, white] = [countOf(board, "X"), countOf(board, "O")];
  const result =
    winner === "draw" ? "a draw" : `${sideName(winner)} wins${black === white ? ", as a tie goes to Black" : ""}`;
  return `${last}The game is over, ${black} to ${white}: ${result}.`;
}

function describeValues({ state }: Shown, job?: Job<"values">): string {
  const [solved, searched] = [job?.result.value, job?.news.value.at(-1)];
  if (solved?.winner === "draw") return "With perfect play it is a draw.";
  if (solved) {
    const margin = solved.score === 0 ? "on equal discs" : `by ${Math.abs(solved.score)}`;
    return `With perfect play ${sideName(solved.winner)} wins ${margin}.`;
  }
  if (!searched || !settings.showValues.value) return "";
  const unit = searched.unit > 1 ? "forecasts of the score" : "mobility plus material";
  return `Values for ${sideName(state.side)}, ${searched.depth} plies deep: ${unit}.`;
}

function labelsOf({ state, size }: Shown, job?: Job<"values">): Labels | undefined {
  const solved = job?.result.value;
  const found = solved ? { ...solved, unit: 1 } : job?.news.value.at(-1);
  if (!found || !settings.showValues.value) return undefined;
  const { values, unit } = found;
  const best = Math.max(...Object.values(values));
  return new Map(
    state.legal.map((square) => {
      const value = values[squareName(square, size)] ?? 0;
      return [square, { text: signed(Math.round(value / unit)), tone: value === best ? "best" : undefined }];
    }),
  );
}

/** Plays the engine's moves and the forced passes, at the end of the game's line. */
function useOwnMoves(now: Shown) {
  const { game, state } = now;
  const isLive = now.ply === now.states.length - 1 && !settings.paused.value && !settings.editing.value;
  const thinks = isLive && state.status === "play" && !isPerson(state.side);
  const job = useJob("choose", thinks ? { ...game, player: settings[state.side].value } : null);
  const move = isLive && state.status === "pass" ? "pass" : job?.result.value;
  useEffect(() => {
    const timer = move ? setTimeout(() => play(now, move), PAUSE) : undefined;
    return () => clearTimeout(timer);
  }, [move, state]);
  return { job, isLive };
}

export function PlayView({ now }: { now: Shown }) {
  const { game, state, size } = now;
  const editing = settings.editing.value;
  const { job: thinking, isLive } = useOwnMoves(now);
  const wantsValues = settings.showValues.value || countOf(state.board, "-") <= solvable(now);
  const seconds = settings.showValues.value ? 1 : 0;
  const values = useJob(
    "values",
    wantsValues && !editing && !state.winner ? { ...game, seconds, solvable: solvable(now) } : null,
  );
  const isOwnTurn = !state.winner && (state.status === "pass" || !isPerson(state.side));

  const onSquare = (square: number) => {
    if (editing) return paint(square);
    if (!state.legal.includes(square) || (isLive && !isPerson(state.side))) return;
    settings.paused.value = false;
    playByHand(now, squareName(square, size));
  };
  const pause = () => (settings.paused.value = true);
  const playOn = () => {
    settings.paused.value = false;
    if (!isLive) play(now, "");
  };

  return (
    <div class="columns">
      <section class="stage" aria-label="Board">
        <Board state={state} flat={game.flat} labels={labelsOf(now, values)} onSquare={onSquare} />
        <ReadAs now={now} />
        <p class="aside">
          <b>{boardName(size, game.flat)}.</b>
          {!game.flat &&
            ` Outside the frame, the board repeats. The dashes are where ${columnName(size - 1)} meets a, and ${size} meets 1. Drag to turn it.`}
        </p>
      </section>
      <div class="cards">
        <section class="card" aria-label="Game">
          <p role="status" class="status">
            {describeTurn(now)} <b>{describeValues(now, values)}</b>
            {isOwnTurn && !isLive && " The game is paused."}
          </p>
          <div class="row">
            {isLive ? (
              <Action label="Pause" act={isOwnTurn && pause} />
            ) : (
              <Action label="Play on" act={isOwnTurn && !editing && playOn} />
            )}
            {thinking?.phase.value === "running" ? (
              <JobLine job={thinking} onStop={pause}>
                Thinking…
              </JobLine>
            ) : (
              <JobLine job={thinking?.error.value ? thinking : values}>Analysing…</JobLine>
            )}
          </div>
          <Review now={now} />
          <SideLine now={now} />
          <div class="pair">
            {(["X", "O"] as const).map((side) => (
              <Choice
                key={side}
                setting={settings[side]}
                choices={PLAYERS}
                label={
                  <span class={side === state.side && !state.winner ? "tally to-move" : "tally"}>
                    <i class={side} /> {sideName(side)} <b>{countOf(state.board, side)}</b>
                  </span>
                }
              />
            ))}
          </div>
          <Toggle label="Value of every move" setting={settings.showValues} onChange={revealBoard} />
        </section>
        <NewGame now={now} />
        <GameGraph now={now} />
        <SetUp now={now} />
        <Exchange now={now} />
      </div>
    </div>
  );
}
