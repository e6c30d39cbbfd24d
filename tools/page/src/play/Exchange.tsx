// Positions and games to and from text and files, in whatever form the program reads.
import { signal } from "@preact/signals";
import { useRef, useState } from "preact/hooks";
import { revealBoard } from "../board/Board";
import { Action, Problem } from "../controls";
import { ask } from "../engine/client";
import type { Result } from "../engine/protocol";
import { isSameGame, replaceGame, type Shown, SIZES } from "../game";
import { keepForBack } from "../link";
import { settings } from "../settings";
import { inThisTab } from "../storage";
import { boardName } from "../words";

const MOST_NOTES = 5;
/** The page lists only a file's first 500 entries, which take far fewer bytes than this. */
const MOST_BYTES = 8 << 20;

const pasted = inThisTab("pasted", "");
const nothing = { bytes: new Uint8Array(), games: [], notes: [], opened: 0 };
/** What was last read, and which of its games was opened. */
const found = signal<Result<"read"> & { bytes: Uint8Array; opened: number }>(nothing);

function open(index: number) {
  const game = found.value.games[index];
  if (!game) return;
  keepForBack();
  replaceGame(
    () => game,
    () => {
      found.value = { ...found.value, opened: index };
      settings.paused.value = true;
      settings.editing.value = false;
      settings.down.value = settings.right.value = 0;
      if (found.value.notes.length === 0) revealBoard();
    },
  );
}

/** Which of the games that were read is on the board, or -1. */
function indexOnBoard({ main }: Shown): number {
  const { games, opened } = found.value;
  const game = games[opened];
  return game && isSameGame(game, main) ? opened : games.findIndex((each) => isSameGame(each, main));
}

/** It is read as the program reads it. Moves that are illegal there may be for the board shown, or for classic Othello. */
async function gamesIn(bytes: Uint8Array, { size, game }: Shown): Promise<Result<"read">> {
  let notes: string[] | undefined;
  for (const board of [
    { size: SIZES.usual, flat: false },
    { size, flat: game.flat },
    { size: SIZES.usual, flat: true },
  ]) {
    const read = await ask("read", { bytes, ...board, overrules: false });
    if (read.games.length > 0) return read;
    notes ??= read.notes;
  }
  return { games: [], notes: notes?.length ? notes : ["that holds no position"] };
}

/** Under the board: which kind the text was read for, and a way to the other. */
export function ReadAs({ now }: { now: Shown }) {
  const [refusal, setRefusal] = useState<{ bytes: Uint8Array; text: string }>();
  const [{ bytes }, index, { size, game }] = [found.value, indexOnBoard(now), now];
  if (index < 0) return null;
  const other = game.flat ? "a torus" : "a flat board";
  const change = async () => {
    const read = await ask("read", { bytes, size, flat: !game.flat, overrules: true });
    const at = read.games.findIndex(
      ({ title, flat }) => title === found.value.games[index]?.title && flat !== game.flat,
    );
    if (at < 0)
      return setRefusal({
        bytes,
        text: `that cannot be read on ${other}: its moves are illegal there, or it names its board.`,
      });
    found.value = { ...read, bytes, opened: at };
    open(at);
  };
  return (
    <>
      <p>
        It was read on the {boardName(size, game.flat)}.{" "}
        <button class="link" onClick={() => void change()}>
          Read it on {other}
        </button>
      </p>
      <Problem text={refusal?.bytes === bytes ? refusal.text : undefined} />
    </>
  );
}

function Copy({ label, text }: { label: string; text: string }) {
  const [last, setLast] = useState<{ text: string; isCopied: boolean }>();
  const box = useRef<HTMLTextAreaElement>(null);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      setLast({ text, isCopied: true });
    } catch {
      box.current?.focus();
      setLast({ text, isCopied: false });
    }
  };
  const isCopied = last?.text === text ? last.isCopied : undefined;
  return (
    <div class="row copy">
      <label class="field">
        <span>{label}</span>
        <textarea ref={box} readOnly rows={2} value={text} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <button aria-label={`Copy: ${label}`} onClick={() => void copy()}>
        {isCopied ? "Copied" : "Copy"}
      </button>
      {isCopied === false && (
        <Problem text="this browser does not let the page copy. The text is selected, so copy it yourself." />
      )}
    </div>
  );
}

export function Exchange({ now }: { now: Shown }) {
  const { whole, main, state } = now;
  const [{ games, notes }, index] = [found.value, indexOnBoard(now)];
  const topology = whole.flat ? "flat" : "torus";
  const heading = `% ${topology}: ${whole.start}\n% format: 2\n`;

  const read = async (content: Blob) => {
    try {
      const bytes = new Uint8Array(await content.slice(0, MOST_BYTES).arrayBuffer());
      found.value = { ...(await gamesIn(bytes, now)), bytes, opened: 0 };
      open(0);
    } catch (error) {
      found.value = { ...nothing, notes: [error instanceof Error ? error.message : String(error)] };
    }
  };

  return (
    <details class="card">
      <summary>Paste, open or copy</summary>
      <label class="field">
        <span>A position, a list of moves, PGN or GGF</span>
        <textarea
          rows={3}
          spellcheck={false}
          value={pasted.value}
          onInput={(event) => (pasted.value = event.currentTarget.value)}
        />
      </label>
      <div class="row">
        <Action label="Read it" act={() => void read(new Blob([pasted.value]))} />
        <input
          type="file"
          aria-label="Open a file of positions or games"
          onChange={({ currentTarget: input }) => {
            if (input.files?.[0]) void read(input.files[0]).then(() => (input.value = ""));
          }}
        />
      </div>
      <p class="aside">Text that does not say which board it is for is read on a torus.</p>
      {games.length > 1 && (
        <select aria-label="Which game" value={index} onChange={(event) => open(Number(event.currentTarget.value))}>
          {index < 0 && <option value={-1}>None of these is on the board</option>}
          {games.map(({ title }, at) => (
            <option key={at} value={at}>
              {title}
            </option>
          ))}
        </select>
      )}
      {notes.slice(0, MOST_NOTES).map((note, at) => (
        <Problem key={at} text={note} />
      ))}
      <Copy label="This position" text={`${state.board} ${state.side} ;${topology}`} />
      <Copy label="This game" text={heading + main.moves} />
      {settings.kept.value && <Copy label="The line being tried" text={heading + whole.moves} />}
      <p class="aside">The address of this page holds the game and the view too, but never your code.</p>
    </details>
  );
}
