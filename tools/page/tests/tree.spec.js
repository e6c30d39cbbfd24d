import { expect } from "@playwright/test";
import { native, signed, test } from "./fixtures.js";

const LESSON = { view: "tree", moves: "c1 a8", depth: 2 };

test("it steps forwards and backwards, and a cutoff says why", async ({ page, ui }) => {
  await ui.open({ ...LESSON, step: 27 });
  await expect(ui.status).toHaveText("At h7. White minimises here, with the window (α, β) = (−1, +∞).");
  for (const step of ["forward", "forward", "forward", "back"]) await ui.button(`Step ${step}`).click();
  await expect(ui.status).toContainText(/since −2 ≤ α = −1.*c2, c3, a7, c8 need not be tried/);
  await expect(page).toHaveURL(/step=29/);
  await page.reload();
  await expect(ui.status).toContainText("At h7. A cutoff");
  await ui.button("Run").click();
  await expect(ui.status).toContainText(
    "takes −1 from −4 (h1), −2 (h2), −1 (h3), at most −2 (h7), at most −4 (h8). The best move is h3.",
  );
  await expect(page.getByText("21 of 21 nodes, 6 moves cut off")).toBeVisible();
});

test("the algorithm, the order and the weights give the program's trees", async ({ page, ui }) => {
  for (const [link, flags] of [
    [{ algorithm: "minmax", depth: 5 }, [5, "--algorithm", "minmax"]],
    [{ order: "best-first", depth: 6 }, [6, "--order", "best-first"]],
    [{ order: "killer", depth: 5 }, [5, "--order", "killer"]],
    [{ order: "random:1", depth: 4 }, [4, "--order", "random:1"]],
    [{ order: "reverse", depth: 4, mobility: -3 }, [4, "--order", "reverse", "--eval", "mobility=-3,material=1"]],
  ]) {
    const { nodes, value, best_move } = native("search", ...flags, "--moves", "c1");
    await ui.open({ view: "tree", moves: "c1", ...link });
    await ui.button("Last step").click();
    await ui.button("Whole tree").click();
    await expect(ui.status).toContainText(`takes ${signed(value)} from`);
    await expect(ui.status).toContainText(`The best move is ${best_move}.`);
    await expect(page.getByText(`of ${nodes.toLocaleString("en")} nodes`)).toBeVisible();
  }
});

test("a refusal advises only what is not yet chosen", async ({ ui }) => {
  for (const [link, advice] of [
    [{ algorithm: "minmax" }, ", or use alpha-beta"],
    [{ order: "worst-first" }, ", or try the best move first"],
    [{ order: "best-first" }, ""],
  ]) {
    await ui.open({ view: "tree", moves: "c1 a8 h2 c2 c3", depth: 8, ...link });
    await expect(ui.alert).toHaveText(`This tree has over 8000 nodes: lower the depth${advice}`);
  }
});

test("no setting is changed without a word", async ({ page, ui }) => {
  await ui.open({ view: "tree", algorithm: "minmax", depth: 2 });
  for (const typed of ["12", "2.5", ""]) {
    await ui.type("Depth", typed);
    await expect(ui.alert).toHaveText("Depth must be a whole number from 1 to 8, so it stays at 2.");
    await expect(page.getByLabel("Depth")).toHaveValue("2");
  }
  await ui.open({ depth: 12, games: 7, order: "mine" });
  await expect(ui.alert).toHaveText([/depth=12.*uses 8/, /order=mine.*uses list/, /games=7.*an even number.*uses 8/]);
  await ui.open({ view: "tree", moves: "c1 a8", undone: 5, depth: 0, step: 99 });
  await expect(ui.alert).toHaveText([/depth=0/, /undone=5.*at most 2/, /step=99.*at most 5/]);
  await ui.type("Depth", 2);
  await expect(ui.alert).toHaveText([/undone=5/]);
});

test("a bound is told as a bound, and a step says why the window narrows", async ({ page, ui }) => {
  await ui.open({ ...LESSON, depth: 4 });
  await ui.button("Last step").click();
  await expect(ui.status).toContainText(
    /−1 \(h2\), at most −1 \(h3\).*A bound is no tie: h3, h7, h8 may be worth less/,
  );
  await ui.open({ ...LESSON, step: 2 });
  await expect(ui.status).toContainText("White can now be sure of that at h1, so there β falls from +∞ to −4.");
  await ui.button("Step forward").click();
  await expect(ui.status).toHaveText(/A leaf.*to Black.$/);
  await ui.open({ ...LESSON, step: 6 });
  await expect(ui.status).toContainText("at the root, so there α rises from −∞ to −4.");
  await ui.open({ ...LESSON, step: 29 });
  const board = page.getByRole("img", { name: "The board at h7, where c2, c3, a7, c8 are cut off" });
  await expect(board.locator(".cut")).toHaveCount(4);
  await expect(board.locator(".last")).not.toHaveCount(0);
});

test("the exercise tells what is wrong, and goes on only after a right answer", async ({ page, ui }) => {
  await ui.open({ ...LESSON, exercise: true });
  const give = async (value) => {
    await page.getByLabel("The node's value").fill(value);
    await page.keyboard.press("Enter");
  };
  await expect(ui.status).toContainText("At h1, White is to move, and the children gave −4 (");
  await give("3");
  await expect(ui.alert).toContainText("That is the greatest of them. White minimises");
  await expect(page.getByText("Right.")).toHaveCount(0);
  await give("7");
  await expect(ui.alert).toContainText("none has that");
  await give("-4");
  await expect(page).toHaveURL(/step=.*mistakes=2/);
  await page.reload();
  await ui.button("Cut off").click();
  await expect(ui.alert).toContainText("hold the best so far, −2, against α = −4. It has not reached it");
  await expect(page.getByText("Right.")).toHaveCount(0);
  const goOn = (times) => Array(times).fill("Go on");
  for (const answer of [...goOn(4), "-2", ...goOn(3), "−1", "Cut off", "-2", "Cut off", "-4", "-1"]) {
    await (/\d/.test(answer) ? give(answer) : ui.button(answer).click());
    await expect(page.getByText("Right.")).toBeVisible();
    await expect(ui.alert).toHaveCount(0);
  }
  await expect(ui.status).toHaveText("The search is finished, with 3 mistakes.");
});

test("a double click, or a second Enter, answers only one question", async ({ page, ui }) => {
  await page.clock.install();
  await ui.open({ ...LESSON, exercise: true, step: 6 });
  await expect(ui.status).toContainText("Does the search cut off?");
  await page.clock.pauseAt(Date.now() + 3_600_000);
  const children = async () => (await ui.status.textContent()).match(/\([a-h]\d\)/g).length;
  await ui.button("Go on").dblclick();
  await page.clock.runFor(1000);
  expect(await children()).toBe(2);
  await ui.button("Go on").press("Enter");
  await page.clock.runFor(1000);
  await page.keyboard.press("Enter");
  await page.clock.runFor(1000);
  expect(await children()).toBe(3);
});

test("answers are kept while the exercise is off, but not for another tree", async ({ page, ui }) => {
  await ui.open({ ...LESSON, exercise: true, step: 6, mistakes: 2 });
  await expect(ui.status).toContainText("At h2,");
  await page.getByLabel("Exercise").uncheck();
  await ui.button("Last step").click();
  await page.getByLabel("Exercise").check();
  await expect(ui.status).toContainText("At h2,");
  await expect(page).toHaveURL(/mistakes=2/);
  await ui.button("Your evaluation").click();
  await ui.type("frontier", 3);
  await ui.button("Tree").click();
  await expect(ui.status).toContainText("At h1,");
  await expect(page).not.toHaveURL(/mistakes/);
  await ui.button("Your evaluation").click();
  await ui.type("frontier", 0);
  await ui.button("Tree").click();
  await expect(ui.status).toContainText("At h2,");
  await expect(page).toHaveURL(/mistakes=2/);
});

test("the engine does not move away from a tree that is being studied", async ({ ui }) => {
  await ui.open({ view: "tree", moves: "c1" });
  await expect(ui.status).toContainText("At the root");
  await ui.button("Play").click();
  await expect(ui.status).toContainText("White to move. The game is paused.");
});

test("a finished game has no tree", async ({ ui }) => {
  await ui.open({ view: "tree", start: "XXXXXXXXX O" });
  await expect(ui.alert).toContainText("The game is over");
});
