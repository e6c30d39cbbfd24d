// Names and figures for people.
import type { Side } from "./engine/protocol";

export const sideName = (side: Side) => (side === "X" ? "Black" : "White");
export const opponent = (side: Side): Side => (side === "X" ? "O" : "X");
export const sizeOf = (board: string) => Math.round(Math.sqrt(board.length));
export const countOf = (board: string, symbol: string) => board.split(symbol).length - 1;
export const modulo = (value: number, size: number) => ((value % size) + size) % size;

export const columnName = (column: number) => String.fromCharCode("a".charCodeAt(0) + column);
export const squareName = (square: number, size: number) => columnName(square % size) + (Math.floor(square / size) + 1);

export const signed = (value: number, decimals = 0) =>
  (value < 0 ? "−" : value > 0 ? "+" : "") + Math.abs(value).toFixed(decimals);

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const amount = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format;

/** A browser's clock ticks about every tenth of a millisecond. */
export const TICK = 1e-4;

export const duration = (seconds: number) =>
  seconds < TICK ? "< 0.1 ms" : seconds < 0.9995 ? `${(seconds * 1000).toFixed(1)} ms` : `${seconds.toFixed(2)} s`;
