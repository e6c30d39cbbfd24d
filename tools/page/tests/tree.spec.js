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
  await expect(ui.status).toContainText("takes −1 from −4, −2, −1, −2, −4. The best move is h3.");
  await expect(page.getByText("21 of 21 nodes, 6 moves cut off")).toBeVisible();
});

test("the algorithm, the order and the weights give the program's trees", async ({ page, ui }) => {
  for (const [link, flags] of [
    [{ algorithm: "minmax", depth: 5 }, [5, "--algorithm", "minmax"]],
    [{ order: "best-first", depth: 6 }, [6, "--order", "best-first"]],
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

test("a tree that is too large is refused with advice", async ({ ui }) => {
  await ui.open({ view: "tree", algorithm: "minmax", depth: 8 });
  await expect(ui.alert).toContainText("over 8000 nodes: lower the depth");
});

test("the exercise tells what is wrong, and goes on only after a right answer", async ({ page, ui }) => {
  await ui.open({ ...LESSON, exercise: true });
  const give = async (value) => {
    await page.getByLabel("The node's value").fill(value);
    await page.keyboard.press("Enter");
  };
  await expect(ui.status).toContainText("At h1, White is to move, and the children gave −4, +3, +1, +3.");
  await give("3");
  await expect(ui.alert).toContainText("That is the greatest of them. White minimises");
  await give("7");
  await expect(ui.alert).toContainText("none has that");
  await give("-4");
  await expect(page).toHaveURL(/step=.*mistakes=2/);
  await page.reload();
  await ui.button("Cut off").click();
  await expect(ui.alert).toContainText("hold the best so far, −2, against α = −4. It has not reached it");
  const goOn = (times) => Array(times).fill("Go on");
  for (const answer of [...goOn(4), "-2", ...goOn(3), "−1", "Cut off", "-2", "Cut off", "-4", "-1"]) {
    await (/\d/.test(answer) ? give(answer) : ui.button(answer).click());
  }
  await expect(ui.status).toHaveText("The search is finished, with 3 mistakes.");
});

test("a finished game has no tree", async ({ ui }) => {
  await ui.open({ view: "tree", start: "XXXXXXXXX O" });
  await expect(ui.alert).toContainText("The game is over");
});
