// A user's evaluation, as the engine calls it.
import { instrumented } from "./source";
import type { Side } from "./protocol";

const LARGEST = 1e9;
/** In milliseconds, for the loops of one call. A browser is slow to end a worker, and a loop may fill the memory first. */
const TIME_LIMIT = 300;
/** No gap between two looks at the clock counts for more, since the machine may have been asleep. */
const LONGEST_GAP = 50;

class TooSlow extends Error {}

/** Gives the function that each turn of a loop calls. Only every `stride`th turn looks at the clock. */
function loopGuard(stride: number) {
  let [turns, spent, last] = [0, 0, 0];
  return (line: number) => {
    if (++turns % stride !== 0) return;
    const now = Date.now();
    if (last) spent += Math.min(now - last, LONGEST_GAP);
    last = now;
    if (spent > TIME_LIMIT)
      throw new TooSlow(
        `your code took over ${TIME_LIMIT / 1000} s for one position. Does the loop on line ${line} end?`,
      );
  };
}

function faultOf(value: unknown): string {
  if (typeof value === "string") return `your code gave the text "${value.slice(0, 40)}", but must return a number`;
  if (value === undefined) return "your code gave undefined. Is a return missing?";
  if (typeof value !== "number") return `your code gave a value of the type ${typeof value}, but must return a number`;
  return `your code gave ${value}, but must return a whole number within ±${LARGEST}`;
}

function checked(side: unknown): Side {
  if (side === "X" || side === "O") return side;
  throw new TypeError(`a side is "X" or "O", not ${JSON.stringify(side)}`);
}

/** The function gives a whole number, or else a message that says what went wrong. */
export function compileEvaluation(code: string) {
  const source = `"use strict";\n${instrumented(code, "othorroGuard")}`;
  const body = new Function("player", "opponent", "position", "toMove", "othorroGuard", source);
  let calls = 0;
  return (player: Side, board: string, toMove: Side, blackMoves: number, whiteMoves: number): number | string => {
    const size = Math.sqrt(board.length);
    const wrap = (index: number) => {
      if (!Number.isInteger(index)) throw new TypeError(`a row or a column is a whole number, not ${index}`);
      return ((index % size) + size) % size;
    };
    const position = {
      size,
      at: (row: number, column: number) => board[wrap(row) * size + wrap(column)],
      discs: (side: Side) => board.split(checked(side)).length - 1,
      moves: (side: Side) => (checked(side) === "X" ? blackMoves : whiteMoves),
    };
    try {
      const value: unknown = body(
        player,
        player === "X" ? "O" : "X",
        position,
        toMove,
        loopGuard(calls++ === 0 ? 1 : 16),
      );
      if (typeof value === "number" && Number.isInteger(value) && Math.abs(value) <= LARGEST) return value;
      return faultOf(value);
    } catch (error) {
      return error instanceof TooSlow ? error.message : `your code threw ${String(error).slice(0, 200)}`;
    }
  };
}
