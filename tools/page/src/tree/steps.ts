// A finished search, laid out and cut into the steps in which it was made.
import { hierarchy, tree } from "d3-hierarchy";
import type { TreeNode } from "../engine/protocol";

export const CARD = { width: 84, height: 122, gap: 8, pitch: 156 };

export interface Node extends Omit<TreeNode, "children"> {
  parent?: Node;
  children: Node[];
  maximises: boolean;
  x: number;
  y: number;
  /** The steps at which the search comes to it, and has its value. For a leaf they are the same. */
  entered: number;
  left: number;
  /** Where the moves that it cut off are drawn, and from which step. */
  cut?: { x: number; y: number; step: number };
}

/** A `decide` step compares the best value so far with the window, to see whether the remaining moves are cut off. */
export interface Step {
  kind: "enter" | "decide" | "leave";
  node: Node;
}

export interface Walk {
  /** The root first. */
  nodes: Node[];
  steps: Step[];
}

/** The end of its window that can cut a node off. */
export const boundOf = (node: Node) => (node.maximises ? node.beta : node.alpha);

export const searchedAt = (node: Node, step: number) => node.children.filter((child) => child.left <= step);
export const valuesAt = (node: Node, step: number) => searchedAt(node, step).map((child) => child.value);

/** The window that a node was given, narrowed by the children so far. One that cuts off narrows nothing. */
export function windowAt(node: Node, step: number): [alpha: number, beta: number] {
  const [alpha, beta] = [node.alpha ?? -Infinity, node.beta ?? Infinity];
  const inside = valuesAt(node, step).filter((value) => alpha < value && value < beta);
  return node.maximises ? [Math.max(alpha, ...inside), beta] : [alpha, Math.min(beta, ...inside)];
}

/** The place of the moves that a node has cut off by that step, if it has. */
export const cutAt = ({ cut }: Node, step: number) => (cut && cut.step <= step ? [cut] : []);

export function bestAt(node: Node, step: number): number | undefined {
  const values = valuesAt(node, step);
  return values.length === 0 ? undefined : (node.maximises ? Math.max : Math.min)(...values);
}

export function walkOf(root: TreeNode): Walk {
  const walk: Walk = { nodes: [], steps: [] };
  const add = (kind: Step["kind"], node: Node) => walk.steps.push({ kind, node }) - 1;
  const visit = (data: TreeNode, parent?: Node): Node => {
    const node: Node = {
      ...data,
      parent,
      children: [],
      maximises: data.side === root.side,
      x: 0,
      y: 0,
      entered: 0,
      left: 0,
    };
    walk.nodes.push(node);
    node.entered = node.left = add("enter", node);
    for (const child of data.children) {
      node.children.push(visit(child, node));
      const isLast = node.children.length === data.children.length;
      if (isLast && data.pruned.length > 0) node.cut = { x: 0, y: 0, step: add("decide", node) };
      if (!isLast && boundOf(node) !== null) add("decide", node);
    }
    if (data.children.length > 0) node.left = add("leave", node);
    return node;
  };
  visit(root);
  return walk;
}

/**
 * Gives each node its place, and returns those that are drawn. At a `step` of the exercise, they are only the nodes
 * that are being searched and their children so far. So what a question is about is close together.
 */
export function layOut({ nodes }: Walk, step?: number): Node[] {
  type Box = Node | NonNullable<Node["cut"]>;
  const below = (box: Box): Box[] => {
    if (!("children" in box)) return [];
    if (step === undefined) return [...box.children, ...(box.cut ? [box.cut] : [])];
    return box.left <= step ? [] : [...box.children.filter((child) => child.entered <= step), ...cutAt(box, step)];
  };
  const drawn: Node[] = [];
  tree<Box>()
    .nodeSize([CARD.width + CARD.gap, CARD.pitch])
    .separation((a, b) => (a.parent === b.parent ? 1 : 1.25))(hierarchy(nodes[0] as Box, below))
    .eachBefore(({ data, x, y }) => {
      Object.assign(data, { x, y });
      if ("children" in data) drawn.push(data);
    });
  return drawn;
}
