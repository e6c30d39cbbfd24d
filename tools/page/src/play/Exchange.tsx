// Positions and games to and from text and files, in whatever form the program reads.
import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { Action } from "../controls";
import { ask } from "../engine/client";
import { Problem } from "../engine/job";
import type { Game, Result } from "../engine/protocol";
import { changeGame, type Shown, SIZES } from "../game";
import { keepForBack, pasted, rewind, settings } from "../settings";

const MOST_NOTES = 5;
/** The page lists only a file's first 500 entries, which take far fewer bytes than this. */
const MOST_BYTES = 8 << 20;

const found = signal<Result<"read">>({ games: [], notes: [] });

function open(game: Game) {
  keepForBack();
  changeGame(
    () => game,
    () => {
      settings.paused.value = true;
      settings.editing.value = false;
      settings.down.value = settings.right.value = 0;
      rewind();
    },
  );
}

/** Most lists of moves that people have are of classic Othello, and do not say so. */
async function gamesIn(bytes: Uint8Array, size: number, flat: boolean): Promise<Result<"read">> {
  const read = await ask("read", { bytes, size, flat });
  if (read.games.length > 0) return read;
  const { games, notes } = await ask("read", { bytes, size: SIZES.usual, flat: true });
  if (games.length > 0)
    return { games, notes: ["that does not fit the board shown, so it is read as classic Othello", ...notes] };
  return read.notes.length > 0 ? read : { games, notes: ["that holds no position"] };
}

function Copy({ label, text }: { label: string; text: string }) {
  const [copied, setCopied] = useState("");
  const copy = () => void navigator.clipboard?.writeText(text).then(() => setCopied(text));
  return (
    <div class="row copy">
      <label class="field">
        <span>{label}</span>
        <textarea readOnly rows={2} value={text} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <button aria-label={`Copy: ${label}`} onClick={copy}>
        {copied === text ? "Copied" : "Copy"}
      </button>
    </div>
  );
}

export function Exchange({ now }: { now: Shown }) {
  const { game, state, size } = now;
  const { games, notes } = found.value;
  const topology = game.flat ? "flat" : "torus";

  const read = async (content: Blob) => {
    try {
      const bytes = new Uint8Array(await content.slice(0, MOST_BYTES).arrayBuffer());
      found.value = await gamesIn(bytes, size, game.flat);
      if (found.value.games[0]) open(found.value.games[0]);
    } catch (error) {
      found.value = { games: [], notes: [error instanceof Error ? error.message : String(error)] };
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
      <p class="aside">Text that does not say is taken to be for the kind of board that is shown.</p>
      {games.length > 1 && (
        <select
          aria-label="Which game"
          onChange={(event) => {
            const chosen = games[event.currentTarget.selectedIndex];
            if (chosen) open(chosen);
          }}
        >
          {games.map(({ title }, index) => (
            <option key={index}>{title}</option>
          ))}
        </select>
      )}
      {notes.slice(0, MOST_NOTES).map((note, index) => (
        <Problem key={index} text={note} />
      ))}
      <Copy label="This position" text={`${state.board} ${state.side} ;${topology}`} />
      <Copy label="This game" text={`% ${topology}: ${game.start}\n% format: 2\n${game.moves}`} />
      <p class="aside">The address of this page holds the game and the view too, but never your code.</p>
    </details>
  );
}
