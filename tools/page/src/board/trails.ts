// The paths that a move's flips travel along, for drawing them. The engine has said which discs flipped.
import type { State } from "../engine/protocol";
import { modulo, opponent, sizeOf } from "../words";

export interface Trail {
  rows: number;
  columns: number;
  /** The flipped squares, from the move outwards. */
  squares: number[];
}

const DIRECTIONS = [-1, 0, 1].flatMap((rows) => [-1, 0, 1].map((columns) => ({ rows, columns })));

export function trailsOf({ board, side, turn }: State, flat: boolean): Trail[] {
  if (!turn || turn.square === null) return [];
  const size = sizeOf(board);
  const [row, column] = [Math.floor(turn.square / size), turn.square % size];
  return DIRECTIONS.flatMap(({ rows, columns }) => {
    const squares: number[] = [];
    for (let step = 1; ; ++step) {
      const [down, across] = [row + step * rows, column + step * columns];
      if (flat && (down !== modulo(down, size) || across !== modulo(across, size))) return [];
      const square = modulo(down, size) * size + modulo(across, size);
      if (turn.flips.includes(square)) {
        squares.push(square);
        continue;
      }
      // A ring is found from both of its ends, and drawn once.
      const isDrawn = square !== turn.square || turn.rings.some((ring) => ring[0] === rows && ring[1] === columns);
      return squares.length > 0 && board[square] === opponent(side) && isDrawn ? [{ rows, columns, squares }] : [];
    }
  });
}
