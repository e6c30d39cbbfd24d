// The drawing of a board, in units of a square. A torus goes on past its edges, under a veil:
//
//     . . . . . .
//     . +-----+ .     The frame is a window on the endless tiling.
//     . |     | .     `shift` says how far the tiling has been dragged under it.
//     . +-----+ .
//     . . . . . .
import type { ComponentChildren, SVGAttributes } from "preact";
import type { State } from "../engine/protocol";
import { columnName, modulo, sizeOf } from "../words";
import { trailsOf } from "./trails";

export interface Shift {
  down: number;
  right: number;
}

/** What stands on a legal move, in place of a dot, by its square. */
export type Labels = Map<number, { text: string; tone?: "best" | "cut" }>;

interface PictureProps extends Omit<SVGAttributes<SVGSVGElement>, "ref"> {
  state: State;
  flat: boolean;
  shift?: Shift;
  labels?: Labels;
  /** Drawn over the squares of the frame. */
  children?: ComponentChildren;
}

export const marginOf = (size: number, flat: boolean) => (flat ? 0.25 + size / 28 : 0.8 + size / 14);

const range = (from: number, to: number) => Array.from({ length: to - from }, (_, index) => from + index);

/** The square that is shown at a place of the frame. */
export const squareAt = (row: number, column: number, size: number, { down, right }: Shift) =>
  modulo(row - Math.round(down), size) * size + modulo(column - Math.round(right), size);

export function Picture({ state, flat, shift = { down: 0, right: 0 }, labels, children, ...attributes }: PictureProps) {
  const { board, turn } = state;
  const size = sizeOf(board);
  const margin = marginOf(size, flat);
  const beyond = flat ? 0 : Math.ceil(margin + 0.5);
  const places = range(-beyond, size + beyond);
  const [down, right] = [Math.round(shift.down), Math.round(shift.right)];
  const trails = trailsOf(state, flat);
  const delays = new Map(trails.flatMap(({ squares }) => squares.map((square, step) => [square, step + 1])));
  const laps = flat ? [0] : range(-2, 3).map((lap) => lap * size);
  const [first, length] = [-beyond, size + 2 * beyond];

  const drawSquare = (row: number, column: number) => {
    const square = squareAt(row, column, size, shift);
    const [cell, label, delay] = [board[square], labels?.get(square), delays.get(square)];
    const centre = { cx: column + 0.5, cy: row + 0.5 };
    const key = `${row} ${column} ${delay ? board : ""}`;
    if (cell === "+") return <rect key={key} class="wall" x={column} y={row} width={1} height={1} />;
    if (cell !== "-") {
      const motion = delay ? "flipped" : "";
      return <circle key={key} class={`disc ${cell} ${motion}`} style={{ "--step": delay }} r={0.41} {...centre} />;
    }
    if (!state.legal.includes(square)) return null;
    const isInFrame = Math.min(row, column) >= 0 && Math.max(row, column) < size;
    if (!label || !isInFrame) return <circle key={key} class={`hint ${state.side}`} r={0.12} {...centre} />;
    return (
      <text key={key} class={`value ${label.tone ?? ""}`} x={centre.cx} y={centre.cy}>
        {label.text}
      </text>
    );
  };

  const drawMove = (row: number, column: number) => (
    <g key={`${row} ${column} ${board}`} transform={`translate(${column + 0.5} ${row + 0.5})`}>
      {trails.map(({ rows, columns, squares: { length: flips } }) => (
        <path
          key={`${rows} ${columns}`}
          class="trail"
          pathLength={1}
          style={{ "--step": flips + 1 }}
          d={`M0 0L${columns * (flips + 1)} ${rows * (flips + 1)}`}
        />
      ))}
      <circle class="last" r={0.11} />
    </g>
  );
  const moved = turn?.square ?? undefined;

  return (
    <svg
      class={flat ? "board" : "board torus"}
      viewBox={`${-margin} ${-margin} ${size + 2 * margin} ${size + 2 * margin}`}
      {...attributes}
    >
      <g aria-hidden transform={`translate(${shift.right - right} ${shift.down - down})`}>
        <rect class="felt" x={first} y={first} width={length} height={length} />
        <path class="lines" d={places.map((at) => `M${at} ${first}v${length}M${first} ${at}h${length}`).join("")} />
        {!flat && (
          <path
            class="seam"
            d={laps
              .map(
                (lap) =>
                  `M${lap + modulo(right, size)} ${first}v${length}M${first} ${lap + modulo(down, size)}h${length}`,
              )
              .join("")}
          />
        )}
        {places.flatMap((row) => places.map((column) => drawSquare(row, column)))}
        {moved !== undefined &&
          laps.flatMap((rows) =>
            laps.map((columns) =>
              drawMove(modulo(Math.floor(moved / size) + down, size) + rows, modulo(moved + right, size) + columns),
            ),
          )}
      </g>
      <g aria-hidden>
        {!flat && <path class="veil" d={`M-9 -9h${size + 18}v${size + 18}H-9zM0 0h${size}v${size}H0z`} />}
        <rect class="frame" width={size} height={size} />
        <g class="coordinates" font-size={0.21 + size / 80}>
          {range(0, size).flatMap((at) => [
            <text key={`c${at}`} x={at + 0.5 + shift.right - right} y={-0.17 - size / 64}>
              {columnName(modulo(at - right, size))}
            </text>,
            <text key={`r${at}`} x={-0.17 - size / 64} y={at + 0.5 + shift.down - down}>
              {modulo(at - down, size) + 1}
            </text>,
          ])}
        </g>
      </g>
      {children}
    </svg>
  );
}
