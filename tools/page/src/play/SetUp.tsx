// Starting afresh: from the start of a board, or from discs that are put on it by hand.
import { signal } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { revealBoard } from "../board/Board";
import { Action, Choice } from "../controls";
import type { Side } from "../engine/protocol";
import { goToPly, isSameGame, newGame, replaceGame, type Shown, SIZES } from "../game";
import { keepForBack } from "../link";
import { settings } from "../settings";
import { boardName, opponent, sideName } from "../words";

const BRUSHES = { X: "A black disc", O: "A white disc", "-": "An empty square", "+": "A wall" };
const brush = signal<keyof typeof BRUSHES>("X");

/** The changes that were made one after another: what was on the board, and the start that it became. */
const edits = signal<{ before: Shown; start: string }[]>([]);
const editsUpTo = ({ whole }: Shown) => (edits.value.at(-1)?.start === whole.start && !whole.moves ? edits.value : []);

/** The position on the board, changed, becomes the start of a game. */
function edit(change: (board: string, side: Side) => string) {
  replaceGame((now) => {
    if (!now) return undefined;
    const [earlier, start] = [editsUpTo(now), change(now.state.board, now.state.side)];
    if (earlier.length === 0) keepForBack();
    edits.value = [...earlier, { before: now, start }];
    return { start, flat: now.game.flat, moves: "" };
  });
}

function undoEdit({ whole, main, ply }: Shown) {
  edits.value = edits.value.slice(0, -1);
  replaceGame(
    () => whole,
    () => {
      if (!isSameGame(whole, main)) settings.kept.value = main.moves;
      goToPly(ply);
    },
  );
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
const BOARDS = new Map(
  [false, true].flatMap((flat) =>
    sizes.filter((size) => !flat || size % 2 === 0).map((size) => [boardName(size, flat), { size, flat }] as const),
  ),
);

/** It starts at the board that is shown. If that has no standard start, the game begins again from its own. */
export function NewGame({ now }: { now: Shown }) {
  const present = boardName(now.size, now.game.flat);
  const [chosen, choose] = useState(present);
  useEffect(() => choose(present), [present]);
  const begin = () => {
    const board = BOARDS.get(chosen);
    const resume = () => (settings.editing.value = settings.paused.value = false);
    keepForBack();
    if (board) newGame(board.size, board.flat, resume);
    else replaceGame(() => ({ ...now.whole, moves: "" }), resume);
    revealBoard();
  };
  return (
    <section class="card row" aria-label="New game">
      <button class="primary" onClick={begin}>
        New game
      </button>
      <select aria-label="Board of the new game" value={chosen} onChange={(event) => choose(event.currentTarget.value)}>
        {[...new Set([...BOARDS.keys(), present])].map((name) => (
          <option key={name} value={name}>
            on the {name}
            {name === boardName(SIZES.usual, true) && " (classic)"}
          </option>
        ))}
      </select>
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
  const onToggle = (isOpen: boolean) => {
    settings.editing.value = isOpen;
    if (isOpen) revealBoard();
  };
  const last = editsUpTo(now).at(-1)?.before;
  return (
    <details class="card set-up" open={settings.editing.value} onToggle={(event) => onToggle(event.currentTarget.open)}>
      <summary ref={title}>Set up a position</summary>
      <p class="aside">While this is open, a click changes a square, and starts a new game from there.</p>
      <div class="row">
        <Choice label="A click puts" setting={brush} choices={BRUSHES} />
        <Action
          label={`Let ${sideName(opponent(now.state.side))} move`}
          act={() => edit((board, side) => `${board} ${opponent(side)}`)}
        />
        <Action label="Clear" act={() => edit((board, side) => `${"-".repeat(board.length)} ${side}`)} />
        <Action label="Undo the change" act={last !== undefined && (() => undoEdit(last))} />
        <Action label="Done" act={close} />
      </div>
    </details>
  );
}
