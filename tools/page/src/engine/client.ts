// Runs each request in a free worker. Stopping a request terminates its worker, which ends even an endless loop.
import bytes from "othorro.wasm";
import type { Kind, News, Reply, Request, Result } from "./protocol";

const MOST_IDLE = 3;

/** It is rejected if the browser lacks a feature of WebAssembly. */
export const engine = WebAssembly.compile(bytes);
const source = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
const idle: Worker[] = [];

function newWorker(module: WebAssembly.Module): Worker {
  const worker = new Worker(source);
  worker.postMessage(module);
  return worker;
}

/** Once `signal` aborts, the promise is never settled. */
export async function ask<K extends Kind>(
  kind: K,
  request: Request<K>,
  onNews?: (news: News<K>) => void,
  signal?: AbortSignal,
): Promise<Result<K>> {
  const module = await engine;
  return new Promise((resolve, reject) => {
    if (signal?.aborted) return;
    const worker = idle.pop() ?? newWorker(module);
    const end = () => worker.terminate();
    const finish = (isSound: boolean) => {
      signal?.removeEventListener("abort", end);
      // A user's code may have changed anything in its worker.
      if (isSound && !("code" in request) && idle.length < MOST_IDLE) idle.push(worker);
      else end();
    };
    signal?.addEventListener("abort", end);
    worker.onerror = (event) => {
      finish(false);
      reject(new Error(event.message || "the engine could not start"));
    };
    worker.onmessage = ({ data }: MessageEvent<Reply<K>>) => {
      if (signal?.aborted) return;
      if ("news" in data) return onNews?.(data.news);
      finish("result" in data);
      if ("result" in data) resolve(data.result);
      else reject(new Error(data.error));
    };
    worker.postMessage({ kind, ...request });
  });
}
