// A request as a part of the page sees it, and the line that shows its progress.
import { type Signal, signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { Problem } from "../controls";
import { ask } from "./client";
import type { Kind, News, Request, Result } from "./protocol";

/** A component that reads one of its signals is drawn again when that changes. */
export class Job<K extends Kind> {
  readonly phase = signal<"running" | "done" | "stopped">("running");
  readonly news = signal<News<K>[]>([]);
  readonly result = signal<Result<K>>();
  readonly error = signal<string>();
  private control = new AbortController();

  constructor(
    private readonly kind: K,
    readonly request: Request<K>,
  ) {}

  /** Runs it from the beginning. */
  start() {
    this.control = new AbortController();
    this.phase.value = "running";
    this.news.value = [];
    ask(this.kind, this.request, (news) => (this.news.value = [...this.news.value, news]), this.control.signal)
      .then((result) => (this.result.value = result))
      .catch((error: Error) => (this.error.value = error.message))
      .finally(() => (this.phase.value = "done"));
  }

  stop() {
    this.control.abort();
    if (this.phase.peek() === "running") this.phase.value = "stopped";
  }

  isFor(request: Request<K>) {
    return JSON.stringify(request) === JSON.stringify(this.request);
  }
}

/** A job that runs whenever its request changes, and ends with its component. */
export function useJob<K extends Kind>(kind: K, request: Request<K> | null): Job<K> | undefined {
  const job = useMemo(() => (request ? new Job(kind, request) : undefined), [JSON.stringify(request)]);
  useEffect(() => {
    job?.start();
    return () => job?.stop();
  }, [job]);
  return job;
}

/** Starts a job that the user has asked for. It goes on in `place`, whichever view is shown, until another takes that. */
export function launch<K extends Kind>(place: Signal<Job<K> | undefined>, job: Job<K>) {
  place.peek()?.stop();
  job.start();
  place.value = job;
}

interface JobLineProps<K extends Kind> {
  job: Job<K> | undefined;
  /** What is being done. */
  children: ComponentChildren;
  /** From 0 to 1, if that is known. */
  share?: number;
  /** A button that starts it. Without one, it can be started only after a stop. */
  start?: { label: string; act(): void };
  onStop?(): void;
}

/** One button starts and stops, so that the keyboard's focus stays on it. */
export function JobLine<K extends Kind>({ job, children, share, start, onStop }: JobLineProps<K>) {
  const line = useRef<HTMLParagraphElement>(null);
  const firstJob = useRef(job);
  useEffect(() => {
    if (start && job && job !== firstJob.current) line.current?.scrollIntoView({ block: "nearest" });
  }, [job]);

  const phase = job?.phase.value;
  const stop = { label: "Stop", act: onStop ?? (() => job?.stop()) };
  const again = phase === "stopped" && { label: "Try again", act: () => job?.start() };
  const button = phase === "running" ? stop : (start ?? again);
  return (
    <>
      {button && (
        <p ref={line} class={start ? "job" : "job unasked"}>
          <button class={button === start ? "primary" : ""} onClick={button.act}>
            {button.label}
          </button>
          {phase === "running" && <progress aria-label="Progress" {...(share === undefined ? {} : { value: share })} />}
          <span>{phase === "running" ? children : phase === "stopped" && "Stopped."}</span>
        </p>
      )}
      <Problem text={job?.error.value} />
    </>
  );
}
