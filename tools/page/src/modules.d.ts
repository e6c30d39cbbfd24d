// What build.js provides.
declare const WORKER_SOURCE: string;

declare module "othorro.wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "othorro-loader" {
  interface Options {
    instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): object;
  }
  export default function load(options: Options): Promise<{ answer(request: object): object }>;
}
