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

export const valuesAt = (node: Node, step: number) =>
  node.children.filter((child) => child.left <= step).map((child) => child.value);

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

  type Box = Partial<Node> & { x: number; y: number };
  const boxes = hierarchy<Box>(visit(root), (box) => box.children && [...box.children, ...(box.cut ? [box.cut] : [])]);
  tree<Box>()
    .nodeSize([CARD.width + CARD.gap, CARD.pitch])
    .separation((a, b) => (a.parent === b.parent ? 1 : 1.25))(boxes)
    .each(({ data, x, y }) => Object.assign(data, { x, y }));
  return walk;
}
