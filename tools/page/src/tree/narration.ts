// What each step of a search says, and what is wrong with a student's answer to it.
import { opponent, sideName, signed } from "../words";
import { bestAt, boundOf, type Node, type Step, valuesAt } from "./steps";

export const windowText = ({ alpha, beta }: Node) =>
  `${alpha === null ? "−∞" : signed(alpha)}, ${beta === null ? "+∞" : signed(beta)}`;

/** Outside its window, alpha-beta has proved only a bound. */
export function valueText(node: Node): string {
  const [isInner, value] = [node.children.length > 0, signed(node.value)];
  if (isInner && node.alpha !== null && node.value <= node.alpha) return `≤ ${value}`;
  return isInner && node.beta !== null && node.value >= node.beta ? `≥ ${value}` : `= ${value}`;
}

const boundText = (node: Node) => `${node.maximises ? "β" : "α"} = ${signed(boundOf(node) ?? 0)}`;
export const cutText = (node: Node) => `${signed(node.value)} ${node.maximises ? "≥" : "≤"} ${boundText(node)}`;

export const pathOf = (node: Node): string[] => (node.parent ? [...pathOf(node.parent), node.move ?? ""] : []);
export const nameOf = (node: Node) => (node.parent ? pathOf(node).join(" ") : "the root");

const aimOf = (node: Node) => `${sideName(node.side)} ${node.maximises ? "maximises" : "minimises"}`;

export function narrate({ kind, node }: Step, at: number, hasWindows: boolean): string {
  const root = sideName(node.maximises ? node.side : opponent(node.side));
  if (kind === "enter") {
    if (node.children.length === 0)
      return `A leaf. The evaluation says that it is worth ${signed(node.value)} to ${root}.`;
    const passes = node.children[0]?.move === "pass" ? " There is no move, so it must pass." : "";
    return `${aimOf(node)} here${hasWindows ? `, with the window (α, β) = (${windowText(node)})` : ""}.${passes}`;
  }
  if (kind === "leave") {
    const values = valuesAt(node, at)
      .map((value) => signed(value))
      .join(", ");
    const bound = valueText(node).startsWith("=") ? "" : " That is outside the window, so it is only a bound.";
    const move = node.parent ? "" : ` The best move is ${node.children.find((child) => child.best)?.move}.`;
    return `${aimOf(node)}, and takes ${signed(node.value)} from ${values}.${bound}${move}`;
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
