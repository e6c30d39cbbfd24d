// node serve.js PORT: serves the page, and nothing else, on the loopback address.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";

const server = createServer(async (_, response) => {
  response.setHeader("Content-Type", "text/html; charset=utf-8").end(await readFile("../../build/page/othorro.html"));
});
server.on("error", (error) => {
  console.error(`othorro: ${error.message}; give another port, as in tools/web 8001`);
  process.exit(2);
});
server.listen(Number(process.argv[2]), "127.0.0.1", () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`The page is at http://127.0.0.1:${port}/ until Ctrl-C.`);
});
