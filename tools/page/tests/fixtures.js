// The built page, opened from disk, beside the program whose path is in $OTHORRO.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";

export const inProject = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
export const PAGE = new URL("../../../build/page/othorro.html", import.meta.url).href;
export const FRIENDS = { black: "person", white: "person" };

export function native(...flags) {
  const program = process.env.OTHORRO ?? inProject("build/release/bin/othorro");
  return JSON.parse(execFileSync(program, [...flags.map(String), "--json"], { encoding: "utf8" }));
}

/** The link's settings for a position of a random game, and the program's flags for the same. */
export function randomGame(size, plies, flat = false) {
  const board = ["--size", size, ...(flat ? ["--flat"] : [])];
  const moves = native("combat", ...board, "--black", "random:3", "--white", "random:4")
    .moves.slice(0, plies)
    .join(" ");
  const link = { start: `${native("show", ...board).board} X`, flat, moves, ...FRIENDS, paused: true };
  return { link, flags: [...board, "--moves", moves] };
}

export const signed = (value) => (value < 0 ? `−${-value}` : value > 0 ? `+${value}` : "0");

/** Takes away functions that came after Chrome 111, Firefox 115 or Safari 16.4. */
function asOlderBrowser() {
  const { Uint8Array, Promise, Object, Map, Array, AbortSignal, Set, Element } = globalThis;
  for (const [owner, ...names] of [
    [Uint8Array, "fromBase64"],
    [Promise, "withResolvers", "try"],
    [Object, "groupBy"],
    [Map, "groupBy"],
    [Array, "fromAsync"],
    [AbortSignal, "any"],
    [Set.prototype, "union", "intersection", "difference"],
    [Element.prototype, "moveBefore"],
  ]) {
    for (const name of names) Reflect.deleteProperty(owner, name);
  }
}

/** Any error in the page, or any request that leaves it, fails the test. */
export const test = base.extend({
  async ui({ page }, use) {
    const faults = [];
    await page.addInitScript(asOlderBrowser);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(dialog.message()));
    page.on("request", (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
    const cells = page.getByRole("gridcell");
    await use({
      async open(link = {}) {
        await page.goto("about:blank");
        await page.goto(`${PAGE}#${new URLSearchParams(link)}`);
      },
      button: (name) => page.getByRole("button", { name, exact: true }),
      square: (name) => page.getByRole("gridcell", { name: new RegExp(`^${name},`) }),
      status: page.getByRole("status").first(),
      alert: page.getByRole("alert"),
      rows: (name) =>
        page
          .getByRole("table", { name, exact: true })
          .locator("tbody tr")
          .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent))),
      async type(label, value) {
        await page.getByLabel(label, { exact: true }).fill(String(value));
        await page.keyboard.press("Tab");
      },
      async paste(text) {
        const box = page.getByLabel("A position, a list");
        if (await box.isHidden()) await page.getByText("Paste, open or copy").click();
        await box.fill(text);
        await this.button("Read it").click();
      },
      labels: () => cells.evaluateAll((all) => all.map((cell) => cell.getAttribute("aria-label"))),
      /** The board that a screen reader is told, by the squares' names. */
      async board() {
        const labels = (await this.labels()).map((label) => label.match(/^(\D)(\d+), (\w+)/));
        labels.sort((a, b) => a[2] - b[2] || a[1].localeCompare(b[1]));
        return labels.map((label) => ({ black: "X", white: "O", empty: "-", wall: "+" })[label[3]]).join("");
      },
    });
    expect(faults).toEqual([]);
  },
});
