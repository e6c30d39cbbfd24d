// A worker: its first message is the compiled engine, and each later one a request.
import load from "othorro-loader";
import { compileEvaluation } from "./user-code";

let engine: ReturnType<typeof load> | undefined;

self.onmessage = async ({ data }: MessageEvent<WebAssembly.Module | { code?: string }>) => {
  try {
    if (data instanceof WebAssembly.Module) {
      engine = load({
        instantiateWasm(imports, receive) {
          WebAssembly.instantiate(data, imports).then(receive, (error) => postMessage({ error: String(error) }));
          return {};
        },
      });
      return;
    }
    const evaluate = data.code === undefined ? undefined : compileEvaluation(data.code);
    postMessage((await engine)?.answer({ ...data, evaluate, tell: (news: unknown) => postMessage({ news }) }));
  } catch (error) {
    postMessage({
      error: error instanceof SyntaxError ? `your code: ${error.message}` : `the engine failed: ${error}`,
    });
  }
};
