// The tree on a canvas that can be dragged and zoomed, and that follows the search.
import { select } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { useSize } from "../Chart";
import { Action } from "../controls";
import { drawTree, type Scene } from "./draw";
import { CARD, cutAt, type Node, searchedAt } from "./steps";

const PADDING = 16;
/** A tree that fits only below this scale is first shown in part. */
const READABLE = 0.62;
/** In pixels. */
const WIDEST_PITCH = 130;

export function TreeCanvas({ scene, onNode }: { scene: Scene; onNode(node: Node): void }) {
  const { element, width, height } = useSize<HTMLCanvasElement>();
  const camera = useMemo(() => zoom<HTMLCanvasElement, unknown>().scaleExtent([0.0005, 3]), []);
  const redraw = useRef(() => {});
  const withCanvas = (act: (canvas: HTMLCanvasElement) => void) => () => void (element.current && act(element.current));
  const lowest = useMemo(() => Math.max(...scene.nodes.map((node) => node.y)), [scene.nodes]);

  /** When zoomed out, the rows keep their spacing and stay centred. A wide tree would otherwise shrink to a line. */
  const viewOf = (canvas: HTMLCanvasElement) => {
    const { x, y, k } = zoomTransform(canvas);
    const room = height - 2 * PADDING - CARD.height * k;
    const stretch = Math.min(room / lowest, WIDEST_PITCH / CARD.pitch) / k;
    return stretch > 1 ? { x, y: PADDING + (room - lowest * stretch * k) / 2, k, stretch } : { x, y, k, stretch: 1 };
  };

  redraw.current = withCanvas((canvas) => {
    const [pen, { x, y, k, stretch }] = [canvas.getContext("2d"), viewOf(canvas)];
    if (!pen) return;
    [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.transform(k, 0, 0, k, x, y);
    drawTree(pen, scene, { left: -x / k, right: (width - x) / k, scale: k, stretch });
  });

  const withCuts = (nodes: Node[]) =>
    nodes.flatMap((node) => [node, ...(scene.isExercise ? [] : cutAt(node, Infinity))]);

  /** The scale at which those boxes fill the canvas, and their middle. */
  const frameOf = (boxes: { x: number; y: number }[]) => {
    const [xs, ys] = [boxes.map((box) => box.x), boxes.map((box) => box.y)];
    const [left, right, top, bottom] = [
      Math.min(...xs),
      Math.max(...xs),
      Math.min(...ys),
      Math.max(...ys) + CARD.height,
    ];
    const scale = Math.min(
      (width - 2 * PADDING) / (right - left + CARD.width),
      (height - 2 * PADDING) / (bottom - top),
      1.4,
    );
    return { scale, x: (left + right) / 2, y: (top + bottom) / 2 };
  };

  /** Shows the whole tree, if that takes no smaller scale than `least`. A question's children are always shown. */
  const fit = (least: number) =>
    withCanvas((canvas) => {
      const { current, step, isExercise } = scene;
      const asked = [current, ...searchedAt(current, step), ...cutAt(current, step)];
      let frame = frameOf([...withCuts(scene.nodes), ...asked]);
      if (frame.scale < least) {
        const byHeight = Math.min(Math.max((height - 2 * PADDING) / (lowest + CARD.height), least), 1);
        frame = isExercise ? frameOf(asked) : { scale: byHeight, x: current.x, y: (height / 2 - PADDING) / byHeight };
      }
      const { scale, x, y } = frame;
      camera.transform(
        select(canvas),
        zoomIdentity.translate(width / 2 - x * scale, height / 2 - y * scale).scale(scale),
      );
    });

  const follow = withCanvas((canvas) => {
    const [{ current }, view] = [scene, viewOf(canvas)];
    const [x, y] = [view.x + view.k * current.x, view.y + view.k * (current.y * view.stretch + CARD.height / 2)];
    const [isAside, isAway] = [
      Math.abs(x - width / 2) > (width - CARD.width * view.k) / 2,
      Math.abs(y - height / 2) > (height - CARD.height * view.k) / 2,
    ];
    camera.translateBy(select(canvas), isAside ? (width / 2 - x) / view.k : 0, isAway ? (height / 2 - y) / view.k : 0);
  });

  useEffect(
    withCanvas((canvas) => {
      select(canvas)
        .call(camera.on("zoom", () => redraw.current()))
        .on("dblclick.zoom", null);
      matchMedia("(prefers-color-scheme: dark)").onchange = () => redraw.current();
    }),
    [],
  );
  useEffect(() => void (width > 0 && fit(READABLE)()), [scene.nodes, width, height]);
  useEffect(() => void (width > 0 && follow()), [scene.nodes, scene.step, width]);

  const zoomBy = (factor: number) =>
    withCanvas((canvas) => {
      camera.scaleBy(select(canvas), factor);
      follow();
    });
  const onClick = (event: MouseEvent) =>
    withCanvas((canvas) => {
      const view = viewOf(canvas);
      const [x, y] = [(event.offsetX - view.x) / view.k, (event.offsetY - view.y) / view.k];
      const node = scene.nodes.find(
        (each) =>
          Math.abs(each.x - x) < CARD.width / 2 &&
          Math.abs(each.y * view.stretch + CARD.height / 2 - y) < CARD.height / 2,
      );
      if (node) onNode(node);
    })();

  /** One finger that sets off up or down scrolls the page, so d3-zoom must not hear of it. */
  const swipe = useRef<{ from?: Touch; scrolls?: boolean }>({});
  const onTouchMove = (event: TouchEvent) => {
    const [{ from }, to] = [swipe.current, event.touches[0]];
    if (!from || !to || event.touches.length > 1) return;
    swipe.current.scrolls ??= Math.abs(to.clientY - from.clientY) > Math.abs(to.clientX - from.clientX);
    if (swipe.current.scrolls) event.stopPropagation();
  };

  return (
    <div
      class="canvas"
      onTouchStartCapture={(event) => (swipe.current = { from: event.touches[0] })}
      onTouchMoveCapture={onTouchMove}
    >
      <canvas
        ref={element}
        role="img"
        aria-label="The search tree. The text beside it tells each step."
        onClick={onClick}
      />
      <div class="row">
        <Action label="Zoom out" sign="−" act={zoomBy(1 / 1.5)} />
        <Action label="Zoom in" sign="+" act={zoomBy(1.5)} />
        <Action label="Whole tree" act={fit(0)} />
      </div>
    </div>
  );
}
