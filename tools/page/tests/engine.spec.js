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

const numberIn = (text) => Number(text.replaceAll(",", "").replace("−", "-"));

test("the page is one file of at most 15 MB", () => {
  expect(statSync(inProject("build/page/othorro.html")).size).toBeLessThan(15e6);
});

for (const [size, plies, flat] of BOARDS) {
  test(`perft and the searches on ${size}x${size}${flat ? " flat" : ""}`, async ({ page, ui }) => {
    const { link, flags } = randomGame(size, plies, flat);
    const depth = size > 10 ? 3 : 4;
    await ui.open({ ...link, view: "race", frontier: -1, perft: depth + 1, to: depth, raced: "history", limit: 600 });
    for (const start of ["Count", "Start the race"]) await ui.button(start).click();
    await expect(page.getByText(`The searches agree at all ${depth} depths`)).toBeVisible();
    await expect(ui.button("Count")).toBeVisible();

    const counts = await ui.rows("Leaves");
    expect(counts.map((row) => numberIn(row[1]))).toEqual(
      Array.from({ length: depth + 1 }, (_, at) => native("perft", at + 1, ...flags).nodes),
    );
    for (const [plies, value, move, minmax, alphaBeta] of await ui.rows("Nodes")) {
      const search = (...how) =>
        native("search", plies, ...how, "--eval", "mobility=1,material=1,frontier=-1", ...flags);
      const [full, pruned] = [search("--algorithm", "minmax"), search("--order", "history")];
      expect([value, minmax, alphaBeta].map(numberIn)).toEqual([full.value, full.nodes, pruned.nodes]);
      expect(move.split(" / ").sort()).toEqual([...new Set([full.best_move, pruned.best_move])].sort());
    }
    await expect(ui.alert).toHaveCount(0);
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
