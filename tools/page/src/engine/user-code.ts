// A user's evaluation, as the engine calls it.
import type { Side } from "./protocol";

const LARGEST = 1e9;

function checked(side: unknown): Side {
  if (side === "X" || side === "O") return side;
  throw new TypeError(`a side is "X" or "O", not ${JSON.stringify(side)}`);
}

/** The function gives a whole number, or else a message that says what went wrong. */
export function compileEvaluation(code: string) {
  const body = new Function("player", "opponent", "position", "toMove", `"use strict";\n${code}`);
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
      const value: unknown = body(player, player === "X" ? "O" : "X", position, toMove);
      if (typeof value === "number" && Number.isInteger(value) && Math.abs(value) <= LARGEST) return value;
      return `your code gave ${String(value).slice(0, 40)}, but must return a whole number within ±${LARGEST}`;
    } catch (error) {
      return `your code threw ${String(error).slice(0, 200)}`;
    }
  };
}
