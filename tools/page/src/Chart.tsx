// A plot that is as wide as its place on the page.
import * as Plot from "@observablehq/plot";
import { useEffect, useRef, useState } from "preact/hooks";

/** The size of an element, in pixels. */
export function useSize<T extends Element>() {
  const element = useRef<T>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setSize(entry.contentRect));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return { element, width: size.width, height: size.height };
}

export function Chart({ label, options }: { label: string; options: Plot.PlotOptions }) {
  const { element, width } = useSize<HTMLDivElement>();
  useEffect(() => {
    if (width === 0) return;
    const plot = Plot.plot({ width, marginTop: 28, marginBottom: 40, style: { fontSize: "13px" }, ...options });
    plot.setAttribute("aria-hidden", "true"); // The label speaks for it.
    element.current?.replaceChildren(plot);
  }, [options, width]);
  return <div ref={element} class="chart" role="img" aria-label={label} style={{ minHeight: options.height }} />;
}
