// The WebAssembly build gives the native counts, values and scores.
import { statSync } from "node:fs";
import { expect } from "@playwright/test";
import { inProject, native, randomGame, signed, test } from "./fixtures.js";

const BOARDS = [
  [3, 0],
  [5, 6],
  [8, 0],
  [8, 20, true],
  [9, 30],
  [10, 12, true],
  [16, 40],
];

const cellsOf = (row) => row.locator("th, td").allTextContents();
const numberIn = (text) => Number(text.replaceAll(",", "").replace("−", "-"));

test("the page is one file of at most 15 MB", () => {
  expect(statSync(inProject("build/page/othorro.html")).size).toBeLessThan(15e6);
});

for (const [size, plies, flat] of BOARDS) {
  test(`perft and the searches on ${size}x${size}${flat ? " flat" : ""}`, async ({ page, ui }) => {
    const { link, flags } = randomGame(size, plies, flat);
    await ui.open({ ...link, view: "race", frontier: -1 });
    for (const [start, table] of [
      ["Count", "Perft"],
      ["Start the race", "The deepest search of each"],
    ]) {
      await ui.button(start).click();
      await expect(page.getByText(/agree at all ([4-9]|\d\d) depths|Depth ([5-9]|\d\d)/).last()).toBeVisible();
      await page.evaluate(() =>
        [...globalThis.document.querySelectorAll("button")].find((each) => each.textContent === "Stop")?.click(),
      );
      const rows = await Promise.all(
        (await page.getByRole("table", { name: table }).locator("tbody tr").all()).map(cellsOf),
      );
      expect(rows.length).toBeGreaterThanOrEqual(4);
      for (const row of table === "Perft" ? rows : [])
        expect(numberIn(row[1])).toBe(native("perft", row[0], ...flags).nodes);
      for (const [name, depth, value, move, nodes] of table === "Perft" ? [] : rows) {
        const algorithm = name.split(" ")[0];
        const expected = native(
          "search",
          depth,
          "--algorithm",
          algorithm,
          "--eval",
          "mobility=1,material=1,frontier=-1",
          ...flags,
        );
        expect([numberIn(value), move]).toEqual([expected.value, expected.best_move]);
        if (algorithm !== "ordered") expect(numberIn(nodes)).toBe(expected.nodes);
      }
      await expect(ui.alert).toHaveCount(0);
      await ui.open({ ...link, view: "race", frontier: -1 });
    }
  });
}

for (const [size, plies, flat] of [
  [4, 0],
  [6, 18],
  [8, 46],
  [8, 44, true],
  [10, 86],
]) {
  test(`the exact score of every move on ${size}x${size}${flat ? " flat" : ""}`, async ({ ui }) => {
    const { link, flags } = randomGame(size, plies, flat);
    const solved = native("solve", "--all-moves", ...flags);
    await ui.open({ ...link, values: true });
    await expect(ui.status).toContainText(
      `perfect play ${solved.winner === "X" ? "Black" : "White"} wins by ${Math.abs(solved.score)}`,
    );
    const worths = (await ui.labels()).flatMap(
      (label) =>
        label
          .match(/^(\w+),.* worth (.*)/)
          ?.slice(1)
          .join(" ") ?? [],
    );
    expect(worths).toEqual(Object.entries(solved.moves).map(([move, score]) => `${move} ${signed(score)}`));
  });
}

for (const flat of [true, false])
  test(`the learned evaluation gives the program's values, ${flat ? "flat" : "on a torus"}`, async ({ page, ui }) => {
    const { link, flags } = randomGame(8, 15, flat);
    await ui.open({ ...link, values: true });
    await expect(ui.status).toContainText("plies deep");
    await expect(page.getByRole("progressbar")).toHaveCount(0);
    const depth = (await ui.status.textContent()).match(/(\d+) plies deep/)[1];
    for (const [move, value] of Object.entries(
      native("search", depth, "--all-moves", "--eval", "learned", ...flags).moves,
    )) {
      await expect(ui.square(move)).toHaveAccessibleName(
        new RegExp(`worth \\${signed(Math.round(value / 8))}$`.replace("\\0", "0")),
      );
    }
  });
