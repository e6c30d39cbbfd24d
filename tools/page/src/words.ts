// Names and figures for people.
import type { Game, Side } from "./engine/protocol";

export const sideName = (side: Side) => (side === "X" ? "Black" : "White");
export const opponent = (side: Side): Side => (side === "X" ? "O" : "X");
export const sizeOf = (board: string) => Math.round(Math.sqrt(board.length));
export const countOf = (board: string, symbol: string) => board.split(symbol).length - 1;
export const modulo = (value: number, size: number) => ((value % size) + size) % size;

export const columnName = (column: number) => String.fromCharCode("a".charCodeAt(0) + column);
export const squareName = (square: number, size: number) => columnName(square % size) + (Math.floor(square / size) + 1);

export const squareNamed = (name: string, size: number) =>
  (Number(name.slice(1)) - 1) * size + name.charCodeAt(0) - "a".charCodeAt(0);

export const boardName = (size: number, flat: boolean) => `${size}×${size} ${flat ? "flat board" : "torus"}`;
export const pliesOf = (moves: string) => (moves ? moves.split(" ") : []);

/** Such as "the 8×8 torus after c1 a8". */
export function positionName({ start, flat, moves }: Game): string {
  const plies = pliesOf(moves);
  const when = plies.length > 6 ? `after ${plies.length} plies` : moves ? `after ${moves}` : "before any move";
  return `the ${boardName(sizeOf(start.split(" ")[0] ?? ""), flat)} ${when}`;
}

/** The FNV-1a hash, which stands for a text in a link. */
export const fingerprint = (text: string) =>
  ([...text].reduce((hash, each) => Math.imul(hash ^ (each.codePointAt(0) ?? 0), 16777619), 2166136261) >>> 0).toString(
    36,
  );

export const signed = (value: number, decimals = 0) =>
  (value < 0 ? "−" : value > 0 ? "+" : "") + Math.abs(value).toFixed(decimals);

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const amount = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format;

const threeDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 }).format;

export const times = (ratio: number) => `${threeDigits(ratio)}×`;

export function duration(seconds: number): string {
  if (seconds < 0.9995e-3) return `${threeDigits(seconds * 1e6)} µs`;
  return seconds < 0.9995 ? `${threeDigits(seconds * 1e3)} ms` : `${threeDigits(seconds)} s`;
}
