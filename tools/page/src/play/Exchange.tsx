// Positions and games to and from text and files, in whatever form the program reads.
import { useState } from "preact/hooks";
import { Action } from "../controls";
import { ask } from "../engine/client";
import { Problem } from "../engine/job";
import type { Game, Result } from "../engine/protocol";
import { changeGame, type Shown } from "../game";
import { pasted, settings } from "../settings";

const MOST_NOTES = 5;
/** Only the start of a file is listed, and that is far less. */
const MOST_BYTES = 8 << 20;

function open(game: Game) {
  changeGame(
    () => game,
    () => {
      settings.paused.value = true;
      settings.editing.value = false;
      settings.down.value = settings.right.value = settings.step.value = 0;
    },
  );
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
  const [found, setFound] = useState<Result<"read">>({ games: [], notes: [] });

  const read = async (content: Blob) => {
    try {
      const bytes = new Uint8Array(await content.slice(0, MOST_BYTES).arrayBuffer());
      const { games, notes } = await ask("read", { bytes, size, flat: game.flat });
      setFound({ games, notes: games.length + notes.length > 0 ? notes : ["that holds no position"] });
      if (games[0]) open(games[0]);
    } catch (error) {
      setFound({ games: [], notes: [error instanceof Error ? error.message : String(error)] });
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
      {found.games.length > 1 && (
        <select
          aria-label="Which game"
          onChange={(event) => {
            const chosen = found.games[event.currentTarget.selectedIndex];
            if (chosen) open(chosen);
          }}
        >
          {found.games.map(({ title }, index) => (
            <option key={index}>{title}</option>
          ))}
        </select>
      )}
      {found.notes.slice(0, MOST_NOTES).map((note, index) => (
        <Problem key={index} text={note} />
      ))}
      <Copy label="This position" text={`${state.board} ${state.side}`} />
      <Copy label="This game" text={`% ${game.flat ? "flat" : "torus"}: ${game.start}\n% format: 2\n${game.moves}`} />
      <p class="aside">The address of this page holds the game and the view too, but never your code.</p>
    </details>
  );
}
