// Starting afresh: from the start of a board, or from discs that are put on it by hand.
import { signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { Action, Choice } from "../controls";
import type { Side } from "../engine/protocol";
import { changeGame, newGame, type Shown, SIZES } from "../game";
import { keepForBack, settings } from "../settings";
import { opponent, sideName } from "../words";

const BRUSHES = { X: "A black disc", O: "A white disc", "-": "An empty square", "+": "A wall" };
const brush = signal<keyof typeof BRUSHES>("X");

/** The position on the board, changed, becomes the start of a game. */
function edit(change: (board: string, side: Side) => string) {
  if (settings.moves.value) keepForBack();
  changeGame((now) => now && { start: change(now.state.board, now.state.side), flat: now.game.flat, moves: "" });
}

/** Puts the chosen disc or wall on a square, or empties the square if it already has that. */
export function paint(square: number) {
  const cell = brush.value;
  edit(
    (board, side) =>
      `${board.slice(0, square)}${board[square] === cell ? "-" : cell}${board.slice(square + 1)} ${side}`,
  );
}

const sizes = Array.from({ length: SIZES.most - SIZES.least + 1 }, (_, index) => SIZES.least + index);
const BOARDS = Object.fromEntries([
  ...sizes.map((size) => [`torus ${size}`, `${size}×${size} torus`]),
  ...sizes
    .filter((size) => size % 2 === 0)
    .map((size) => [`flat ${size}`, `${size}×${size} flat${size === 8 ? ": classic Othello" : ""}`]),
]) as Record<string, string>;

const chosen = signal<string>();

export function NewGame({ now }: { now: Shown }) {
  const present = `${now.game.flat ? "flat" : "torus"} ${now.size}`;
  const board = chosen.value ?? (present in BOARDS ? present : `torus ${SIZES.usual}`);
  const begin = () => {
    keepForBack();
    newGame(Number(board.split(" ")[1]), board.startsWith("flat"), () => (settings.editing.value = false));
  };
  return (
    <section class="card row" aria-label="New game">
      <select aria-label="Board" value={board} onChange={(event) => (chosen.value = event.currentTarget.value)}>
        {Object.entries(BOARDS).map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
      <button class="primary" onClick={begin}>
        New game
      </button>
      <span class="aside">The browser's Back returns to the game before.</span>
    </section>
  );
}

export function SetUp({ now }: { now: Shown }) {
  const title = useRef<HTMLElement>(null);
  const close = () => {
    title.current?.focus();
    settings.editing.value = false;
  };
  return (
    <details
      class="card"
      open={settings.editing.value}
      onToggle={(event) => (settings.editing.value = event.currentTarget.open)}
    >
      <summary ref={title}>Set up a position</summary>
      <p class="aside">While this is open, a click changes a square, and starts a new game from there.</p>
      <div class="row">
        <Choice label="A click puts" setting={brush} choices={BRUSHES} />
        <Action
          label={`Let ${sideName(opponent(now.state.side))} move`}
          act={() => edit((board, side) => `${board} ${opponent(side)}`)}
        />
        <Action label="Clear" act={() => edit((board, side) => `${"-".repeat(board.length)} ${side}`)} />
        <Action label="Done" act={close} />
      </div>
    </details>
  );
}
