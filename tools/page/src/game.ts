// The game that every view is about. The engine replays it whenever it changes.
import { batch, computed, effect, signal } from "@preact/signals";
import { ask } from "./engine/client";
import type { Game, Result, State } from "./engine/protocol";
import { keepForBack } from "./link";
import { settings } from "./settings";
import { pliesOf, sizeOf } from "./words";

export const SIZES = { least: 3, most: 16, usual: 8 };

const replayed = signal<Result<"replay">>();
export const problem = signal<string>();

export interface Shown {
  /** The line that is on the board, with the moves that were taken back. */
  whole: Game;
  /** The game itself. It differs from `whole` while another line is being tried. */
  main: Game;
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
  const moves = pliesOf(whole.moves).slice(0, ply).join(" ");
  const main = { ...whole, moves: settings.kept.value || whole.moves };
  return state && { whole, main, states, game: { ...whole, moves }, ply, state, size: sizeOf(state.board) };
});

export const isSameGame = (a: Game, b: Game) => a.start === b.start && a.flat === b.flat && a.moves === b.moves;

const linkedGame = () => ({ start: settings.start.value, flat: settings.flat.value, moves: settings.moves.value });

/** False from when a link is read until its game is on the board. */
export const isUpToDate = computed(() => replayed.value !== undefined && isSameGame(replayed.value, linkedGame()));

let changes = Promise.resolve();

/** Changes are made one after another, each to the game that the last left. One that fails changes nothing. */
export function changeGame(next: (now?: Shown) => Game | undefined | Promise<Game>, then?: () => void) {
  changes = changes
    .then(async () => {
      const game = await next(shown.peek());
      if (!game) return;
      const replay = await ask("replay", { start: game.start, flat: game.flat, moves: game.moves });
      batch(() => {
        replayed.value = replay;
        settings.start.value = replay.start;
        settings.flat.value = replay.flat;
        settings.moves.value = replay.moves;
        settings.undone.value = 0;
        problem.value = undefined;
        then?.();
      });
    })
    .catch((error: Error) => void (problem.value = error.message));
}

/** For a game that has nothing to do with the last. */
export function replaceGame(next: Parameters<typeof changeGame>[0], then?: () => void) {
  changeGame(next, () => {
    settings.kept.value = "";
    then?.();
  });
}

export function goToPly(ply: number) {
  settings.undone.value = Math.max((shown.peek()?.states.length ?? 1) - 1 - ply, 0);
}

/** Before the end of the game, a new move starts a line beside it. Nothing is played if the board has changed. */
export function play(from: Shown, move: string) {
  const next = from.states[from.ply + 1];
  if (next && settings.kept.value) keepForBack();
  changeGame(
    (now) => (now?.state === from.state ? { ...from.game, moves: `${from.game.moves} ${move}` } : undefined),
    () => next && (settings.kept.value = from.main.moves),
  );
}

/** The number of plies that the line on the board shares with the game. */
export function forkOf({ whole, main }: Shown): number {
  const [line, game] = [pliesOf(whole.moves), pliesOf(main.moves)];
  const fork = line.findIndex((move, ply) => move !== game[ply]);
  return fork < 0 ? line.length : fork;
}

/** Shows that ply of the game itself. */
export function backToGame({ main }: Shown, ply: number) {
  if (!settings.kept.value) return goToPly(ply);
  keepForBack();
  replaceGame(
    () => main,
    () => goToPly(ply),
  );
}

/** A move that the line or the game already has only steps along that. */
export function playByHand(from: Shown, move: string) {
  const { ply, whole, main } = from;
  if (pliesOf(whole.moves)[ply] === move) goToPly(ply + 1);
  else if (ply <= forkOf(from) && pliesOf(main.moves)[ply] === move) backToGame(from, ply + 1);
  else play(from, move);
}

/** A torus is turned so that its four first discs are in the middle. */
export function newGame(size: number, flat: boolean, then?: () => void) {
  replaceGame(
    () => ask("start", { size, flat }),
    () => {
      settings.down.value = settings.right.value = flat ? 0 : Math.floor(size / 2) - 1;
      then?.();
    },
  );
}

/** Replays the game of a link, whenever that is not the one on the board. */
export function followGame() {
  effect(() => {
    const [linked, undone] = [linkedGame(), settings.undone.peek()];
    if (isUpToDate.peek()) return;
    if (!linked.start && !linked.moves && !settings.kept.peek()) return newGame(SIZES.usual, linked.flat);
    changeGame(
      async () => ({
        ...linked,
        start: linked.start || (await ask("start", { size: SIZES.usual, flat: linked.flat })).start,
      }),
      () => {
        settings.undone.value = undone;
        settings.undone.keepWithin(pliesOf(settings.moves.value).length);
      },
    );
    void changes.then(() => {
      const cause = problem.peek();
      if (cause) newGame(SIZES.usual, false, () => (problem.value = `the link's game cannot be shown: ${cause}`));
    });
  });
}
