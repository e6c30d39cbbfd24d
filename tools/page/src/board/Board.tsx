// A board that takes clicks, drags and keys, and that a screen reader sees as a grid.
import { batch } from "@preact/signals";
import type { TargetedKeyboardEvent, TargetedMouseEvent, TargetedPointerEvent } from "preact";
import { useRef, useState } from "preact/hooks";
import type { State } from "../engine/protocol";
import { settings } from "../settings";
import { modulo, sizeOf, squareName } from "../words";
import { type Labels, marginOf, Picture, type Shift, squareAt } from "./Picture";

interface BoardProps {
  state: State;
  flat: boolean;
  labels?: Labels;
  onSquare(square: number): void;
}

const CONTENTS: Record<string, string> = { X: "black", O: "white", "-": "empty", "+": "wall" };
const ARROWS: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
/** In pixels. A finger that slips less than this, or than half a square, has only tapped. */
const LEAST_DRAG = 16;

/** On a phone, the board may be a screen away from the control that changed it. */
export const revealBoard = () => document.querySelector(".stage")?.scrollIntoView({ block: "nearest" });

/** How the user has turned the torus. */
export const shiftOf = (flat: boolean): Shift =>
  flat ? { down: 0, right: 0 } : { down: settings.down.value, right: settings.right.value };

export function Board({ state, flat, labels, onSquare }: BoardProps) {
  const size = sizeOf(state.board);
  const [cursor, setCursor] = useState(0);
  const [dragged, setDragged] = useState<Shift>();
  const press = useRef<{ x: number; y: number; isDrag: boolean } | undefined>(undefined);
  const hasHadPointer = useRef(false);
  const shift = dragged ?? shiftOf(flat);
  const places = Array.from({ length: size }, (_, index) => index);

  const turnTo = ({ down, right }: Shift) =>
    batch(() => {
      settings.down.value = modulo(Math.round(down), size);
      settings.right.value = modulo(Math.round(right), size);
    });
  const pixelsASquare = (svg: Element) => svg.getBoundingClientRect().width / (size + 2 * marginOf(size, flat));

  const onPointerDown = ({ clientX: x, clientY: y, button, isPrimary }: TargetedPointerEvent<SVGSVGElement>) => {
    press.current = button === 0 && isPrimary ? { x, y, isDrag: false } : undefined;
    hasHadPointer.current = true;
  };
  const onPointerMove = (event: TargetedPointerEvent<SVGSVGElement>) => {
    if (!press.current || event.buttons === 0) return;
    const [x, y] = [event.clientX - press.current.x, event.clientY - press.current.y];
    const [from, pitch] = [shiftOf(flat), pixelsASquare(event.currentTarget)];
    press.current.isDrag ||= Math.hypot(x, y) >= Math.max(LEAST_DRAG, pitch / 2);
    if (!press.current.isDrag || flat) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    setDragged({ down: from.down + y / pitch, right: from.right + x / pitch });
  };
  const endPress = () => {
    press.current = undefined;
    setDragged(undefined);
  };

  /** A browser sends no click after a slip. A faint copy of a square, outside the frame, counts as that square. */
  const onPointerUp = ({ currentTarget: svg }: TargetedPointerEvent<SVGSVGElement>) => {
    const pressed = press.current;
    endPress();
    if (dragged) turnTo(dragged);
    if (!pressed || pressed.isDrag) return;
    const { left, top } = svg.getBoundingClientRect();
    const place = (pixels: number) => Math.floor(pixels / pixelsASquare(svg) - marginOf(size, flat));
    const [row, column] = [place(pressed.y - top), place(pressed.x - left)];
    if (!flat || (places.includes(row) && places.includes(column))) onSquare(squareAt(row, column, size, shift));
  };

  /** A screen reader clicks with no pointer. */
  const onClick = ({ target, detail }: TargetedMouseEvent<SVGSVGElement>) => {
    const named = (target as SVGElement).dataset.square;
    if (named && (detail === 0 || !hasHadPointer.current)) onSquare(Number(named));
    hasHadPointer.current = false;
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
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onPointerUp={onPointerUp}
      onPointerCancel={endPress}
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
