// Other browsers than Chromium. Playwright cannot drive Debian's builds, so a script in a copy of the page does.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { native, PAGE, signed, test } from "./fixtures.js";

/** Runs in the browser. It plays a move, builds a tree, counts and runs some code, and reports by leaving the page. */
async function drive(address) {
  const { document, location, setTimeout, getComputedStyle, Event } = globalThis;
  const find = async (selector, pattern = /^/) => {
    for (let tries = 0; tries < 2000; ++tries) {
      const all = [...document.querySelectorAll(selector)];
      const found = all.find((each) => pattern.test(each.getAttribute("aria-label") ?? each.textContent));
      if (found) return found;
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    throw new Error(`no ${selector} matches ${pattern} in: ${document.getElementById("page").textContent}`);
  };
  const press = async (pattern, selector = "button") =>
    (await find(selector, pattern)).dispatchEvent(new Event("click", { bubbles: true }));
  const seen = {};
  try {
    await press(/^c1,/, "[role=gridcell]");
    seen.move = (await find("[role=status]", /White played/)).textContent;
    seen.selects = getComputedStyle(await find(".board")).webkitUserSelect;
    await press(/^Tree$/);
    await press(/^Last step$/);
    seen.tree = (await find("[role=status]", /The best move/)).textContent;
    await press(/^Race$/);
    await press(/^Count$/);
    seen.count = (await find("tbody tr:nth-child(8) td")).textContent;
    await press(/^Your evaluation$/);
    await press(/^Use the code$/);
    seen.code = (await find("[role=status]", /your code.*worth/)).textContent;
  } catch (error) {
    seen.error = error.message;
  }
  location.href = `${address}/?${new URLSearchParams(seen)}`;
}

const libraries = readdirSync("/usr/lib").map((name) => `/usr/lib/${name}`);
const miniBrowser = libraries.map((folder) => `${folder}/webkit2gtk-4.1/MiniBrowser`).find(existsSync);

for (const [name, commandIn] of [
  ["Firefox", (home) => [process.env.FIREFOX ?? "firefox-esr", "--headless", "--offline", "--profile", home]],
  ["WebKitGTK", () => ["xvfb-run", "--auto-servernum", miniBrowser]],
]) {
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern to see that no fixture is needed.
  test(`${name} plays a move, builds a tree and counts`, async ({}, { outputDir: home }) => {
    const server = createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    mkdirSync(home, { recursive: true });
    const script = `<script>(${drive})("http://127.0.0.1:${server.address().port}")</script>`;
    writeFileSync(`${home}/page.html`, readFileSync(new URL(PAGE), "utf8") + script);
    const [program, ...flags] = commandIn(home);
    const browser = spawn(program, [...flags, `${pathToFileURL(`${home}/page.html`)}#perft=8`], {
      env: { ...process.env, HOME: home },
      stdio: "ignore",
      detached: true,
    });
    try {
      const [request, response] = await Promise.race([once(server, "request"), once(browser, "exit")]);
      expect(response?.end, `${program} ended with status ${request}`).toBeDefined();
      response.end();
      const moves = ["--moves", `c1 ${native("search", 3, "--moves", "c1").best_move}`];
      expect(Object.fromEntries(new URL(request.url, "http://localhost").searchParams)).toEqual({
        move: expect.stringContaining(`White played ${moves[1].slice(3)}`),
        selects: "none",
        tree: expect.stringContaining(`takes ${signed(native("search", 3, ...moves).value)} from`),
        count: native("perft", 8, ...moves).nodes.toLocaleString("en"),
        code: expect.stringContaining("to Black"),
      });
    } finally {
      if (browser.exitCode === null) process.kill(-browser.pid);
      server.close();
    }
  });
}

for (const [lack, script] of [
  ["WebAssembly", "delete globalThis.WebAssembly"],
  ["its SIMD", "WebAssembly.compile = () => Promise.reject(new WebAssembly.CompileError())"],
  ["newer styles", "CSS.supports = () => false"],
]) {
  test(`a browser without ${lack} is told why the page cannot run`, async ({ page }) => {
    await page.goto(PAGE);
    await expect(page.getByText("This browser cannot run Othorro")).toBeHidden();
    await page.addInitScript(script);
    await page.reload();
    await expect(page.getByText("This browser cannot run Othorro")).toBeVisible();
  });
}
