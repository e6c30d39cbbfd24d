// The tree on a canvas that can be dragged and zoomed, and that follows the search.
import { select } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { useSize } from "../Chart";
import { Action } from "../controls";
import { drawTree, type Scene } from "./draw";
import { CARD, type Node } from "./steps";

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
  const lowest = useMemo(() => Math.max(...scene.walk.nodes.map((node) => node.y)), [scene.walk]);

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

  const fit = (least: number) =>
    withCanvas((canvas) => {
      const boxes = scene.walk.nodes.flatMap((node) => (node.cut ? [node, node.cut] : [node]));
      const [left, right] = [Math.min(...boxes.map((box) => box.x)), Math.max(...boxes.map((box) => box.x))];
      const tall = lowest + CARD.height;
      const whole = Math.min((width - 2 * PADDING) / (right - left + CARD.width), (height - 2 * PADDING) / tall, 1.4);
      const byHeight = Math.min(Math.max((height - 2 * PADDING) / tall, least), 1);
      const scale = whole >= least ? whole : byHeight;
      const centre = scale === whole ? (left + right) / 2 : scene.current.x;
      const top = Math.max((height - tall * scale) / 2, PADDING);
      camera.transform(select(canvas), zoomIdentity.translate(width / 2 - centre * scale, top).scale(scale));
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
  useEffect(() => void (width > 0 && fit(READABLE)()), [scene.walk, width, height]);
  useEffect(() => void (width > 0 && follow()), [scene.walk, scene.step, scene.isExercise, width]);

  const zoomBy = (factor: number) =>
    withCanvas((canvas) => {
      camera.scaleBy(select(canvas), factor);
      follow();
    });
  const onClick = (event: MouseEvent) =>
    withCanvas((canvas) => {
      const view = viewOf(canvas);
      const [x, y] = [(event.offsetX - view.x) / view.k, (event.offsetY - view.y) / view.k];
      const node = scene.walk.nodes.find(
        (each) =>
          Math.abs(each.x - x) < CARD.width / 2 &&
          Math.abs(each.y * view.stretch + CARD.height / 2 - y) < CARD.height / 2,
      );
      if (node) onNode(node);
    })();

  return (
    <div class="canvas">
      <canvas
        ref={element}
        role="img"
        aria-label="The search tree. The text below tells each step."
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
