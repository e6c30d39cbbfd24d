// A request as a part of the page sees it, and the line that shows its progress.
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { ask } from "./client";
import type { Kind, News, Request, Result } from "./protocol";

interface Progress<K extends Kind> {
  news: News<K>[];
  result?: Result<K>;
  error?: string;
  phase: "idle" | "running" | "done" | "stopped";
}

export interface Job<K extends Kind> extends Progress<K> {
  stop(): void;
  /** Runs it from the beginning. */
  start(): void;
}

/** The last job of each kind that the user started, which outlives its view. */
const kept = new Map<Kind, { key: string; progress: unknown }>();

/** Runs whenever the request changes, or `onDemand` only when it is started. With no request, it is idle. */
export function useJob<K extends Kind>(kind: K, request: Request<K> | null, onDemand = false): Job<K> {
  const key = JSON.stringify(request);
  const [started, setStarted] = useState<{ key: string }>();
  const isWanted = request !== null && (!onDemand || started?.key === key);
  const run = useMemo(() => {
    const last = kept.get(kind);
    const fresh: Progress<K> = { news: [], phase: isWanted ? "running" : "idle" };
    const progress = !isWanted && last?.key === key ? (last.progress as Progress<K>) : fresh;
    return { progress, control: new AbortController() };
  }, [key, started]);
  const [, redraw] = useState({});
  const update = (change: Partial<Progress<K>>) => {
    run.progress = { ...run.progress, ...change };
    redraw({});
  };

  useEffect(() => {
    if (!isWanted) return setStarted((old) => (old?.key === key ? old : undefined));
    ask(kind, request, (news) => update({ news: [...run.progress.news, news] }), run.control.signal).then(
      (result) => update({ result, phase: "done" }),
      (error: Error) => update({ error: error.message, phase: "done" }),
    );
    return () => {
      run.control.abort();
      const phase = run.progress.phase === "done" ? "done" : "stopped";
      if (onDemand) kept.set(kind, { key, progress: { ...run.progress, phase } });
    };
  }, [run]);

  return {
    ...run.progress,
    start: () => setStarted({ key }),
    stop() {
      run.control.abort();
      update({ phase: "stopped" });
    },
  };
}

export function Problem({ text }: { text: string | undefined }) {
  return text ? (
    <p role="alert" class="problem">
      {text.charAt(0).toUpperCase() + text.slice(1)}
    </p>
  ) : null;
}

interface JobLineProps<K extends Kind> {
  job: Job<K>;
  /** What is being done. */
  children: ComponentChildren;
  /** From 0 to 1, if that is known. */
  share?: number;
  /** The name of a button that starts it. Without one, it can be started only after a stop. */
  start?: string;
}

/** One button starts and stops, so that the keyboard's focus stays on it. */
export function JobLine<K extends Kind>({ job, children, share, start }: JobLineProps<K>) {
  const isRunning = job.phase === "running";
  const label = isRunning ? "Stop" : (start ?? (job.phase === "stopped" ? "Try again" : undefined));
  return (
    <>
      {label && (
        <p class={start ? "job" : "job unasked"}>
          <button class={start && !isRunning ? "primary" : ""} onClick={isRunning ? job.stop : job.start}>
            {label}
          </button>
          {isRunning && <progress aria-label="Progress" {...(share === undefined ? {} : { value: share })} />}
          <span>{isRunning ? children : job.phase === "stopped" && "Stopped."}</span>
        </p>
      )}
      <Problem text={job.error} />
    </>
  );
}
