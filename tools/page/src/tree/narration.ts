// What each step of a search says, and what is wrong with a student's answer to it.
import { opponent, sideName, signed } from "../words";
import { bestAt, boundOf, type Node, searchedAt, type Step, valuesAt, windowAt } from "./steps";

const endText = (end: number) => signed(end).replace("Infinity", "∞");

/** By default it is the window that the node was given. */
export const windowText = (node: Node, step = node.entered) => windowAt(node, step).map(endText).join(", ");

/** Outside its window, alpha-beta has proved only a bound. */
function relationOf({ children, value, alpha, beta }: Node) {
  if (children.length === 0) return "=";
  return value <= (alpha ?? -Infinity) ? "≤" : value >= (beta ?? Infinity) ? "≥" : "=";
}

export const valueText = (node: Node) => `${relationOf(node)} ${signed(node.value)}`;
const valueInWords = (node: Node) =>
  ({ "≤": "at most ", "≥": "at least ", "=": "" })[relationOf(node)] + signed(node.value);

export const childrenText = (node: Node, step: number) =>
  searchedAt(node, step)
    .map((child) => `${valueInWords(child)} (${child.move})`)
    .join(", ");

const boundText = (node: Node) => `${node.maximises ? "β" : "α"} = ${signed(boundOf(node) ?? 0)}`;
export const cutText = (node: Node) => `${signed(node.value)} ${node.maximises ? "≥" : "≤"} ${boundText(node)}`;

export const pathOf = (node: Node): string[] => (node.parent ? [...pathOf(node.parent), node.move ?? ""] : []);
export const nameOf = (node: Node) => (node.parent ? pathOf(node).join(" ") : "the root");

const aimOf = (node: Node) => `${sideName(node.side)} ${node.maximises ? "maximises" : "minimises"}`;

/** What a node's value does to its parent's window, at the step that gives that value. */
function narrowingText({ parent, left }: Node): string {
  if (!parent) return "";
  const end = parent.maximises ? 0 : 1;
  const [before, after] = [windowAt(parent, left - 1)[end], windowAt(parent, left)[end]];
  if (before === after) return "";
  const change = `${parent.maximises ? "α rises" : "β falls"} from ${endText(before)} to ${endText(after)}`;
  return ` ${sideName(parent.side)} can now be sure of that at ${nameOf(parent)}, so there ${change}.`;
}

function verdictText({ children, value }: Node): string {
  const unsure = children
    .filter((child) => child.value === value && relationOf(child) !== "=")
    .map((child) => child.move);
  const tie = ` A bound is no tie: ${unsure.join(", ")} may be worth less.`;
  return ` The best move is ${children.find((child) => child.best)?.move}.${unsure.length > 0 ? tie : ""}`;
}

export function narrate({ kind, node }: Step, at: number, hasWindows: boolean): string {
  const root = sideName(node.maximises ? node.side : opponent(node.side));
  const narrowing = hasWindows ? narrowingText(node) : "";
  if (kind === "enter") {
    if (node.children.length === 0)
      return `A leaf. The evaluation says that it is worth ${signed(node.value)} to ${root}.${narrowing}`;
    const passes = node.children[0]?.move === "pass" ? " There is no move, so it must pass." : "";
    return `${aimOf(node)} here${hasWindows ? `, with the window (α, β) = (${windowText(node)})` : ""}.${passes}`;
  }
  if (kind === "leave") {
    const bound =
      relationOf(node) === "=" ? "" : ` That is outside the window, so the true value is ${valueInWords(node)}.`;
    const rest = node.parent ? bound + narrowing : verdictText(node);
    return `${aimOf(node)}, and takes ${signed(node.value)} from ${childrenText(node, at)}.${rest}`;
  }
  if (node.cut?.step !== at) {
    const best = signed(bestAt(node, at) ?? 0);
    return `The best so far, ${best}, is still ${node.maximises ? "below" : "above"} ${boundText(node)}, so the search goes on.`;
  }
  return (
    `A cutoff, since ${cutText(node)}. ${sideName(opponent(node.side))} already has a line that is as good, and ` +
    `further moves here could only suit ${sideName(node.side)} better. So ${node.pruned.join(", ")} need not be tried.`
  );
}

/** Explains a wrong value. Returns undefined if `answer` is right. */
export function faultOfValue({ node }: Step, at: number, answer: number): string | undefined {
  const values = valuesAt(node, at);
  if (answer === node.value) return undefined;
  if (!values.includes(answer))
    return "A node's value is that of one of the children that were searched, and none has that.";
  const isOpposite = answer === (node.maximises ? Math.min : Math.max)(...values);
  const [wanted, other] = node.maximises ? ["greatest", "least"] : ["least", "greatest"];
  return `That is ${isOpposite ? `the ${other}` : `not the ${wanted}`} of them. ${aimOf(node)} here, and takes the ${wanted}.`;
}

/** Explains a wrong answer about a cutoff. Returns undefined if `cuts` is right. */
export function faultOfDecision({ node }: Step, at: number, cuts: boolean): string | undefined {
  if (cuts === (node.cut?.step === at)) return undefined;
  const held = `${aimOf(node)}, so hold the best so far, ${signed(bestAt(node, at) ?? 0)}, against ${boundText(node)}.`;
  return `${held} ${cuts ? "It has not reached it, so a later move may still matter." : "It has reached it; equality is enough."}`;
}
