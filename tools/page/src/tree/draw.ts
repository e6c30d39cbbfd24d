// Draws the part of a search that is in view, as it stands at one step.
import { type Shift, squareAt } from "../board/Picture";
import { signed, sizeOf, squareName } from "../words";
import { cutText, valueText, windowText } from "./narration";
import { bestAt, CARD, type Node, type Walk } from "./steps";

export interface Scene {
  walk: Walk;
  /** Those of its nodes that have a place. */
  nodes: Node[];
  step: number;
  /** The node that the step, or the question, is about. */
  current: Node;
  hasWindows: boolean;
  /** While a question is open, the drawing must not give away later steps. */
  isExercise: boolean;
  shift: Shift;
}

/** In the tree's units. */
export interface View {
  left: number;
  right: number;
  scale: number;
  /** How many times further apart than usual the rows are. */
  stretch: number;
}

interface Point {
  x: number;
  y: number;
}

const placed = ({ x, y }: Point, view: View): Point => ({ x, y: y * view.stretch });

/** Below this scale, text and discs are too small to be worth drawing. */
const LEAST_DETAIL = 0.3;
const NAMES = [
  "ink",
  "faint",
  "line",
  "accent",
  "cut",
  "max",
  "min",
  "felt",
  "wall",
  "black",
  "white",
  "trail",
] as const;
type Colours = Record<(typeof NAMES)[number], string>;

function write(pen: CanvasRenderingContext2D, text: string, x: number, y: number, font: string, colour: string) {
  pen.font = `${font} system-ui, sans-serif`;
  pen.fillStyle = colour;
  pen.fillText(text, x, y, CARD.width - 6);
}

function drawBoard(pen: CanvasRenderingContext2D, node: Node, at: Point, shift: Shift, colours: Colours) {
  const [size, side] = [sizeOf(node.board), CARD.width - 20];
  const [pitch, left, top] = [side / size, at.x - side / 2, at.y + 20];
  pen.fillStyle = colours.felt;
  pen.fillRect(left, top, side, side);
  for (const [cell, colour] of [
    ["X", colours.black],
    ["O", colours.white],
    ["+", colours.wall],
    ["move", colours.trail],
  ]) {
    pen.beginPath();
    for (let place = 0; place < size * size; ++place) {
      const [row, column] = [Math.floor(place / size), place % size];
      const square = squareAt(row, column, size, shift);
      if ((squareName(square, size) === node.move ? "move" : node.board[square]) !== cell) continue;
      const [x, y] = [left + (column + 0.08) * pitch, top + (row + 0.08) * pitch];
      if (cell === "+" || size > 10) pen.rect(x, y, 0.84 * pitch, 0.84 * pitch);
      else pen.roundRect(x, y, 0.84 * pitch, 0.84 * pitch, pitch);
    }
    pen.fillStyle = colour ?? "";
    pen.fill();
  }
}

function drawNode(pen: CanvasRenderingContext2D, node: Node, scene: Scene, view: View, colours: Colours) {
  const { step } = scene;
  const { x, y } = placed(node, view);
  pen.beginPath();
  pen.roundRect(x - CARD.width / 2, y, CARD.width, CARD.height, node.maximises ? 4 : 16);
  pen.fillStyle = node.maximises ? colours.max : colours.min;
  pen.fill();
  pen.strokeStyle = node === scene.current ? colours.accent : colours.line;
  pen.lineWidth = node === scene.current ? Math.max(4, 3 / view.scale) : 1;
  pen.stroke();
  if (view.scale < LEAST_DETAIL) return;

  write(pen, node.move ?? "root", x, y + 15, "600 13px", colours.ink);
  drawBoard(pen, node, { x, y }, scene.shift, colours);
  if (node.entered > step) return;
  const best = scene.isExercise ? undefined : bestAt(node, step);
  const isKnown = node.left <= step;
  const value = isKnown ? valueText(node) : best === undefined ? "?" : `${signed(best)} so far`;
  write(pen, value, x, y + (scene.hasWindows ? 101 : 108), isKnown ? "700 16px" : "13px", colours.ink);
  const isGiven = isKnown || (scene.isExercise && node === scene.current);
  if (scene.hasWindows)
    write(pen, `(${windowText(node, isGiven ? node.entered : step)})`, x, y + 116, "12px", colours.faint);
}

function drawCut(pen: CanvasRenderingContext2D, node: Node, cut: Point, view: View, colours: Colours) {
  const { x, y } = placed(cut, view);
  pen.strokeStyle = colours.cut;
  pen.lineWidth = Math.max(1.5, 1 / view.scale);
  pen.setLineDash([6, 4]);
  pen.beginPath();
  addEdge(pen, placed(node, view), { x, y });
  pen.roundRect(x - CARD.width / 2, y, CARD.width, 64, 8);
  pen.stroke();
  pen.setLineDash([]);
  if (view.scale < LEAST_DETAIL) return;
  write(pen, "cut off", x, y + 18, "600 13px", colours.cut);
  write(
    pen,
    node.pruned.length <= 4 ? node.pruned.join(" ") : `${node.pruned.length} moves`,
    x,
    y + 36,
    "12px",
    colours.cut,
  );
  write(pen, cutText(node), x, y + 54, "12px", colours.cut);
}

function addEdge(pen: CanvasRenderingContext2D, from: Point, to: Point) {
  const [top, middle] = [from.y + CARD.height, (from.y + CARD.height + to.y) / 2];
  pen.moveTo(from.x, top);
  pen.bezierCurveTo(from.x, middle, to.x, middle, to.x, to.y);
}

export function drawTree(pen: CanvasRenderingContext2D, scene: Scene, view: View) {
  const style = getComputedStyle(pen.canvas);
  const colours = Object.fromEntries(NAMES.map((name) => [name, style.getPropertyValue(`--${name}`)])) as Colours;
  const { walk, step } = scene;
  const isInView = (...xs: number[]) =>
    Math.max(...xs) > view.left - CARD.width && Math.min(...xs) < view.right + CARD.width;
  const isOver = step === walk.steps.length - 1;
  pen.textAlign = "center";

  // Nodes not yet visited are faint. When zoomed out, many nodes share a pixel, so only one of them is drawn.
  const lastDrawn = new Map<number, number>();
  for (const node of scene.nodes) {
    const hasCome = node.entered <= step;
    const isCrowded = (node.x - (lastDrawn.get(node.y) ?? -Infinity)) * view.scale < 2;
    const isOnBestLine = isOver && node.best;
    if (isCrowded && node !== scene.current && !isOnBestLine) continue;
    lastDrawn.set(node.y, node.x);
    pen.globalAlpha = hasCome ? 1 : 0.2;
    if (node.parent && isInView(node.x, node.parent.x)) {
      pen.beginPath();
      addEdge(pen, placed(node.parent, view), placed(node, view));
      pen.strokeStyle = isOnBestLine ? colours.accent : colours.faint;
      pen.lineWidth = (isOnBestLine ? 4 : 1) * Math.max(1.2, 0.7 / view.scale);
      pen.stroke();
    }
    if (isInView(node.x)) drawNode(pen, node, scene, view, colours);
    const isFolded = scene.isExercise && node.left <= step;
    if (node.cut && node.cut.step <= step && !isFolded && isInView(node.x, node.cut.x))
      drawCut(pen, node, node.cut, view, colours);
  }
}
