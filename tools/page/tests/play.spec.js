import { expect } from "@playwright/test";
import { FRIENDS, inProject, native, randomGame, test } from "./fixtures.js";

const GAME = "a3 d1 a4 d3 c1 b3 c3 d4";
const SMALL = { start: "XO--OX---------- X", ...FRIENDS };
const boardAfter = (...flags) => native("show", ...flags).board;

test("a person plays the engine, takes back, and reloads", async ({ page, ui }) => {
  await ui.open();
  await ui.square("e5").click();
  await ui.square("c1").click();
  const reply = native("search", 3, "--moves", "c1").best_move;
  await expect(ui.status).toContainText(`White played ${reply}`);
  await ui.button("Undo").click();
  await expect.poll(() => ui.board()).toBe(boardAfter());
  await expect(page).toHaveURL(/undone=2/);
  await page.reload();
  await ui.button("Redo").click();
  await expect.poll(() => ui.board()).toBe(boardAfter("--moves", `c1 ${reply}`));
});

test("two engines play a whole game, and can be paused", async ({ page, ui }) => {
  await ui.open({ ...SMALL, black: "greedy", white: "best:0.2", paused: true });
  await expect(ui.status).toContainText("Black to move. With perfect play White wins by 10");
  await ui.button("Play on").click();
  await expect(ui.status).toContainText(/The game is over.*White wins/);
  await page.getByLabel("Board of the new game").selectOption("16×16 flat board");
  await ui.button("New game").click();
  await expect(page.getByRole("gridcell")).toHaveCount(256);
  await ui.button("Pause").click();
  await expect(ui.button("Play on")).toBeVisible();
});

test("a forced pass is played", async ({ ui }) => {
  await ui.open({ ...SMALL, moves: GAME });
  await expect(ui.status).toContainText("Black passed. White to move.");
});

test("a ring and a run cross the seam", async ({ page, ui }) => {
  await ui.open({ start: "--O--" + "--X--" + "OO-OO" + "--O--" + "--O-- X", ...FRIENDS });
  await ui.square("c3").click();
  await expect(ui.status).toContainText("flipped 7, with 1 ring");
  const paths = await page.locator(".trail").evaluateAll((all) => all.map((path) => path.getAttribute("d")));
  expect([...new Set(paths)].sort()).toEqual(["M0 0L0 4", "M0 0L5 0"]);
});

test("dragging turns the torus, and a faint square plays", async ({ page, ui }) => {
  await ui.open({ ...SMALL });
  const [from, to] = [await ui.square("c1").boundingBox(), await ui.square("d3").boundingBox()];
  await page.mouse.move(from.x + 20, from.y + 20);
  await page.mouse.down();
  await page.mouse.move(to.x + 20, to.y + 20, { steps: 4 });
  await page.mouse.up();
  await expect.poll(async () => (await ui.labels())[0]).toMatch(/^d3,/);
  await expect(ui.status).toContainText(/^Black to move/);
  const box = await ui.square("c1").boundingBox();
  await page.mouse.click(box.x - 3.5 * box.width, box.y + box.height / 2);
  await expect(ui.status).toContainText("Black played c1");
});

test("the keyboard alone plays, and turns the torus", async ({ page, ui }) => {
  await ui.open({ ...SMALL });
  await expect(ui.square("a1")).toBeVisible();
  for (const key of [...Array(6).fill("Tab"), "ArrowLeft", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await expect(ui.status).toContainText("Black played c1");
  await page.keyboard.press("Shift+ArrowDown");
  await expect(ui.square("c4")).toBeFocused();
});

test("the graph finds the mistake that lost the game", async ({ page, ui }) => {
  await ui.open({ ...SMALL, moves: GAME, paused: true });
  await page.getByText("Graph of the game").click();
  await ui.button("Find the mistakes").click();
  await expect(page.getByRole("listitem").last()).toHaveText("8. White d4 lost 20 discs; b4 was better.");
  await ui.button("8. White d4").click();
  await expect.poll(() => ui.board()).toBe(boardAfter("--size", 4, "--moves", GAME, "--ply", 7));

  await ui.square("b4").click();
  await expect(page.getByText("another line from ply 8")).toBeVisible();
  await expect(ui.button("8. White d4")).toBeVisible();
  await page.reload();
  await ui.button("Back to the game").click();
  await ui.button("One ply on").click();
  await expect(ui.status).toContainText("White played d4");
});

test("the graph is in discs, and without a learned evaluation has only what is exact", async ({ page, ui }) => {
  for (const [size, flat, caption] of [
    [6, false, "Dashed: the learned evaluation's forecast"],
    [6, true, "the other moves are not judged"],
  ]) {
    const { link, flags } = randomGame(size, 100, flat);
    await ui.open(link);
    await page.getByText("Graph of the game").click();
    await ui.button("Find the mistakes").click();
    await expect(page.getByText(caption)).toBeVisible();
    await expect(page.locator(".chart")).toContainText("in discs");
    const listed = await page.getByRole("listitem").allTextContents();
    expect(listed.length).toBeGreaterThan(0);
    for (const line of listed) {
      const [, ply, move, how, loss] = line.match(/^(\d+)\. \w+ (\w+) (lost|seems to lose about) (\d+) disc/);
      if (flat) expect(how).toBe("lost");
      if (how !== "lost") continue;
      const { score, moves } = native("solve", "--all-moves", ...flags, "--ply", ply - 1);
      expect(score - moves[move]).toBe(Number(loss));
    }
  }
});

test("a review goes by single plies and to both ends, and Play on keeps the game", async ({ page, ui }) => {
  await ui.open({ ...SMALL, moves: GAME, white: "greedy", paused: true });
  await ui.button("To the start").click();
  await ui.button("One ply on").click();
  await expect(ui.status).toContainText("Black played a3");
  await ui.button("Play on").click();
  await expect(ui.status).toContainText("White played");
  await ui.button("Back to the game").click();
  await ui.button("To the end").click();
  await ui.button("One ply back").click();
  await expect.poll(() => ui.board()).toBe(boardAfter("--size", 4, "--moves", GAME, "--ply", 7));

  await ui.square("b4").click();
  await ui.button("Make this the game").click();
  await expect(ui.button("Back to the game")).toHaveCount(0);
  await page.goBack();
  await expect(ui.button("Back to the game")).toBeVisible();
});

test("Back goes through the views, and undoes nothing that was done in them", async ({ page, ui }) => {
  await ui.open({ ...FRIENDS });
  await ui.button("Tree").click();
  await ui.button("Play").click();
  await ui.square("c1").click();
  await expect(page).toHaveURL(/moves=c1/);
  await page.goBack();
  await expect(page.getByText("The root is the 8×8 torus after c1.")).toBeVisible();
  await page.goBack();
  await expect(ui.status).toContainText("Black played c1");
});

test("a jump through the history loses no game", async ({ page, ui }) => {
  await ui.open({ ...FRIENDS });
  for (const view of ["Rules", "Play"]) await ui.button(view).click();
  await ui.square("c1").click();
  await expect(ui.status).toContainText("Black played c1");
  await ui.button("New game").click();
  await expect(ui.status).toHaveText("Black to move.");
  await page.evaluate(() => globalThis.history.go(-3));
  await expect(ui.status).toContainText("Black played c1");
});

test("Back undoes a set-up each time, and the game's own move rejoins it", async ({ page, ui }) => {
  await ui.open({ ...SMALL, moves: "a3 d1 a4", editing: true });
  for (let round = 0; round < 2; ++round) {
    await ui.button("Clear").click();
    await expect.poll(() => ui.board()).toBe("-".repeat(16));
    await page.goBack();
    await expect(ui.status).toContainText("Black played a4");
  }
  await ui.open({ ...SMALL, moves: "c1", kept: "a3 d1 a4", undone: 1 });
  await ui.square("a3").click();
  await expect(ui.button("Back to the game")).toHaveCount(0);
  await ui.button("To the end").click();
  await expect(ui.status).toContainText("Black played a4");
});

test("a position is set up by hand, and copied out", async ({ page, ui }) => {
  await ui.open({ ...SMALL });
  await page.getByText("Set up a position").click();
  await ui.button("Clear").click();
  await expect.poll(() => ui.board()).toBe("-".repeat(16));
  await ui.button("Undo the change").click();
  await expect.poll(() => ui.board()).toBe(boardAfter("--size", 4));
  await ui.button("Clear").click();
  await ui.square("a1").click();
  await page.getByLabel("A click puts").selectOption("A wall");
  await ui.square("d4").click();
  await ui.button("Let White move").click();
  await page.getByText("Paste, open or copy").click();
  await expect(page.getByRole("textbox", { name: "This position" })).toHaveValue("X--------------+ O ;torus");
});

test("files and pasted text are read as the program reads them, and stay text", async ({ page, ui }) => {
  await ui.open({ ...FRIENDS });
  await page.getByText("Paste, open or copy").click();
  const file = inProject("tests/data/inputs/ggf-backslash.ggf");
  await page.getByLabel("Open a file").setInputFiles(file);
  await expect.poll(() => ui.board()).toBe(boardAfter("--file", file));
  const copied = await page.getByRole("textbox", { name: "This game" }).inputValue();
  expect(native("show", "--position", copied)).toEqual(native("show", "--file", file));

  const markup = "<img src=x onerror=alert(1)>";
  await page
    .getByLabel("A position, a list")
    .fill(`[Black "${markup}"]\n1. f5\n\n[Black "b"]\n1. d3\n\n[Black "c"]\n1. a1`);
  await ui.button("Read it").click();
  await expect(page.getByLabel("Which game")).toContainText(markup);
  await expect(ui.alert).toContainText("cannot play a1");
  await page.getByLabel("Which game").selectOption({ index: 1 });
  await expect(ui.status).toContainText("Black played d3");
  const which = page.getByLabel("Which game");
  for (const view of ["Rules", "Play"]) await ui.button(view).click();
  await expect(which).toHaveValue("1");
  await ui.paste('[Black "e"]\n1. c4\n\n[Black "f"]\n1. e6');
  await expect(ui.status).toContainText("Black played c4");
  await expect(which).toHaveValue("0");
  await ui.button("New game").click();
  await expect(which).toHaveValue("-1");
  await which.selectOption("1");
  await expect(ui.status).toContainText("Black played e6");

  await page.getByLabel("A position, a list").fill(`${"-".repeat(17 * 17)} X`);
  await ui.button("Read it").click();
  await expect(ui.alert).toContainText("up to 16x16");
  await expect(ui.status).toContainText("Black played e6");
});

test("a bare position is read on a torus, whatever was shown, and can be read again as flat", async ({ page, ui }) => {
  await ui.open({ ...FRIENDS, flat: true });
  await ui.paste("XO-OX---- X");
  await expect(page.getByText("It was read on the 3×3 torus.")).toBeVisible();
  await expect(page.locator(".legal")).toHaveCount(5);
  await ui.button("Read it on a flat board").click();
  await expect(page.locator(".legal")).toHaveCount(2);
  await expect(page.getByLabel("Board of the new game")).toHaveValue("3×3 flat board");
});

test("Copy says so where there is no clipboard", async ({ page, ui }) => {
  await page.addInitScript(() => delete globalThis.Navigator.prototype.clipboard);
  await ui.open();
  await page.getByText("Paste, open or copy").click();
  await ui.button("Copy: This game").click();
  await expect(ui.alert).toContainText("copy it yourself");
  await expect(page.getByRole("textbox", { name: "This game" })).toBeFocused();
});

test("Back returns to a game that was replaced, and bare classic moves are read as such", async ({ page, ui }) => {
  await ui.open({ ...FRIENDS, moves: "c1 a8" });
  await page.getByText("Paste, open or copy").click();
  await page.getByLabel("A position, a list").fill("f5d6c3");
  await ui.button("Read it").click();
  await expect(page.getByText("It was read on the 8×8 flat board.")).toBeVisible();
  await expect(ui.status).toContainText("Black played c3");
  await ui.button("New game").click();
  await expect(ui.status).toHaveText("Black to move.");
  for (const last of ["Black played c3", "White played a8"]) {
    await page.goBack();
    await expect(ui.status).toContainText(last);
  }
});

test("a bad link says why, and leaves a board to play on", async ({ page, ui }) => {
  await ui.open({ moves: "c1 e5 <b>", black: "gtp:rm", view: "__proto__", depth: "1e9" });
  await expect(ui.alert.first()).toContainText("The link's game cannot be shown");
  await ui.square("c1").click();
  await expect(ui.status).toContainText("White played");
  await expect(page).not.toHaveURL(/gtp|proto/);
});
