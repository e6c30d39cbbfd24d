// A board that takes clicks, drags and keys, and that a screen reader sees as a grid.
import { batch } from "@preact/signals";
import type { TargetedKeyboardEvent, TargetedMouseEvent, TargetedPointerEvent } from "preact";
import { useRef, useState } from "preact/hooks";
import type { State } from "../engine/protocol";
import { settings } from "../settings";
import { modulo, sizeOf, squareName } from "../words";
import { marginOf, Picture, type Shift, squareAt } from "./Picture";

interface BoardProps {
  state: State;
  flat: boolean;
  labels?: Map<number, { text: string; isBest: boolean }>;
  onSquare(square: number): void;
}

const CONTENTS: Record<string, string> = { X: "black", O: "white", "-": "empty", "+": "wall" };
const ARROWS: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
/** In pixels. A shorter drag is a click. */
const LEAST_DRAG = 8;

/** How the user has turned the torus. */
export const shiftOf = (flat: boolean): Shift =>
  flat ? { down: 0, right: 0 } : { down: settings.down.value, right: settings.right.value };

export function Board({ state, flat, labels, onSquare }: BoardProps) {
  const size = sizeOf(state.board);
  const [cursor, setCursor] = useState(0);
  const [dragged, setDragged] = useState<Shift>();
  const press = useRef<{ x: number; y: number; isDrag: boolean } | undefined>(undefined);
  const shift = dragged ?? shiftOf(flat);
  const places = Array.from({ length: size }, (_, index) => index);

  const turnTo = ({ down, right }: Shift) =>
    batch(() => {
      settings.down.value = modulo(Math.round(down), size);
      settings.right.value = modulo(Math.round(right), size);
    });
  const pixelsASquare = (svg: Element) => svg.getBoundingClientRect().width / (size + 2 * marginOf(size, flat));

  const onPointerMove = (event: TargetedPointerEvent<SVGSVGElement>) => {
    if (!press.current || flat || event.buttons === 0) return;
    const [x, y] = [event.clientX - press.current.x, event.clientY - press.current.y];
    press.current.isDrag ||= Math.hypot(x, y) >= LEAST_DRAG;
    if (!press.current.isDrag) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const [from, pitch] = [shiftOf(flat), pixelsASquare(event.currentTarget)];
    setDragged({ down: from.down + y / pitch, right: from.right + x / pitch });
  };
  const endDrag = () => {
    if (dragged) turnTo(dragged);
    setDragged(undefined);
  };

  /** A click on a faint copy of a square, outside the frame, counts as a click on that square. */
  const onClick = ({ currentTarget: svg, clientX, clientY, target }: TargetedMouseEvent<SVGSVGElement>) => {
    const wasDrag = press.current?.isDrag;
    press.current = undefined;
    if (wasDrag) return;
    const named = (target as SVGElement).dataset.square;
    if (named) return onSquare(Number(named));
    const { left, top } = svg.getBoundingClientRect();
    const place = (pixels: number) => Math.floor(pixels / pixelsASquare(svg) - marginOf(size, flat));
    if (!flat) onSquare(squareAt(place(clientY - top), place(clientX - left), size, shift));
  };

  const onKeyDown = (event: TargetedKeyboardEvent<SVGSVGElement>) => {
    const [row, column] = [Math.floor(cursor / size) % size, cursor % size];
    const [rows, columns] = ARROWS[event.key] ?? [0, 0];
    if (event.key === "Enter" || event.key === " ") {
      onSquare(squareAt(row, column, size, shift));
    } else if (!ARROWS[event.key] || event.altKey || event.ctrlKey || event.metaKey) {
      return;
    } else if (event.shiftKey) {
      if (!flat) turnTo({ down: shift.down + rows, right: shift.right + columns });
    } else {
      const next = modulo(row + rows, size) * size + modulo(column + columns, size);
      event.currentTarget.querySelectorAll<SVGElement>("[role=gridcell]")[next]?.focus();
    }
    event.preventDefault();
  };

  const cell = (row: number, column: number) => {
    const square = squareAt(row, column, size, shift);
    const value = labels?.get(square)?.text;
    const move = state.legal.includes(square) ? `, legal move${value ? ` worth ${value}` : ""}` : "";
    return (
      <rect
        key={column}
        role="gridcell"
        class={move ? "target legal" : "target"}
        x={column}
        y={row}
        width={1}
        height={1}
        data-square={square}
        aria-label={`${squareName(square, size)}, ${CONTENTS[state.board.charAt(square)]}${move}`}
        tabindex={row * size + column === cursor % size ** 2 ? 0 : -1}
        onFocus={() => setCursor(row * size + column)}
      />
    );
  };

  return (
    <Picture
      state={state}
      flat={flat}
      shift={shift}
      labels={labels}
      role="grid"
      aria-label={`The board. Arrow keys move, and Enter plays.${flat ? "" : " Shift and an arrow turn the torus."}`}
      onPointerDown={(event) => (press.current = { x: event.clientX, y: event.clientY, isDrag: false })}
      onPointerMove={onPointerMove}
      onPointerUp={endDrag}
      onPointerCancel={endDrag}
      onClick={onClick}
      onKeyDown={onKeyDown}
    >
      {places.map((row) => (
        <g key={row} role="row">
          {places.map((column) => cell(row, column))}
        </g>
      ))}
    </Picture>
  );
}
