// The game that every view is about. The engine replays it whenever it changes.
import { batch, computed, effect, signal } from "@preact/signals";
import { ask } from "./engine/client";
import type { Game, Result, State } from "./engine/protocol";
import { rewind, settings } from "./settings";
import { sizeOf } from "./words";

export const SIZES = { least: 3, most: 16, usual: 8 };

const replayed = signal<Result<"replay">>();
export const problem = signal<string>();

export interface Shown {
  /** With the moves that were taken back. */
  whole: Game;
  states: State[];
  /** Up to the position on the board. */
  game: Game;
  ply: number;
  state: State;
  size: number;
}

export const shown = computed<Shown | undefined>(() => {
  if (!replayed.value) return undefined;
  const { states, ...whole } = replayed.value;
  const ply = Math.max(states.length - 1 - settings.undone.value, 0);
  const state = states[ply];
  const moves = whole.moves.split(" ").slice(0, ply).join(" ");
  return state && { whole, states, game: { ...whole, moves }, ply, state, size: sizeOf(state.board) };
});

function adopt(replay: Result<"replay">, undone: number) {
  batch(() => {
    replayed.value = replay;
    settings.start.value = replay.start;
    settings.flat.value = replay.flat;
    settings.moves.value = replay.moves;
    settings.undone.value = undone;
  });
}

let changes = Promise.resolve();

/** Changes are made one after another, each to the game that the last left. One that fails changes nothing. */
export function changeGame(next: (now?: Shown) => Game | undefined | Promise<Game>, then?: () => void, undone = 0) {
  changes = changes
    .then(async () => {
      const game = await next(shown.peek());
      if (!game) return;
      const replay = await ask("replay", { start: game.start, flat: game.flat, moves: game.moves });
      batch(() => {
        adopt(replay, undone);
        problem.value = undefined;
        then?.();
      });
    })
    .catch((error: Error) => void (problem.value = error.message));
}

/** Whatever had been taken back is dropped. Nothing is played if the board has changed since `from`. */
export function play(from: Shown, move: string) {
  changeGame(
    (now) => (now?.state === from.state ? { ...from.game, moves: `${from.game.moves} ${move}` } : undefined),
    rewind,
  );
}

/** A torus is turned so that its four first discs are in the middle. */
export function newGame(size: number, flat: boolean, then?: () => void) {
  changeGame(
    () => ask("start", { size, flat }),
    () => {
      settings.down.value = settings.right.value = flat ? 0 : Math.floor(size / 2) - 1;
      settings.paused.value = false;
      rewind();
      then?.();
    },
  );
}

export function goToPly(ply: number) {
  batch(() => {
    settings.undone.value = (shown.peek()?.states.length ?? 1) - 1 - ply;
    rewind();
  });
}

/** Replays the game of a link, whenever that is not the one on the board. */
export function followGame() {
  effect(() => {
    const linked = { start: settings.start.value, flat: settings.flat.value, moves: settings.moves.value };
    const now = replayed.peek();
    if (now?.start === linked.start && now.flat === linked.flat && now.moves === linked.moves) return;
    if (!linked.start && !linked.moves) {
      const [paused, step, mistakes] = [settings.paused.peek(), settings.step.peek(), settings.mistakes.peek()];
      return newGame(SIZES.usual, linked.flat, () => {
        settings.paused.value = paused;
        settings.step.value = step;
        settings.mistakes.value = mistakes;
      });
    }
    changeGame(
      async () => ({
        ...linked,
        start: linked.start || (await ask("start", { size: SIZES.usual, flat: linked.flat })).start,
      }),
      undefined,
      settings.undone.peek(),
    );
    void changes.then(() => {
      const cause = problem.peek();
      if (cause) newGame(SIZES.usual, false, () => (problem.value = `the link's game cannot be shown: ${cause}`));
    });
  });
}
