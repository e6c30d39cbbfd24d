import { expect } from "@playwright/test";
import { native, signed, test } from "./fixtures.js";

async function useCode(page, ui, code) {
  await page.getByLabel("Your code").fill(code);
  await ui.button("Use the code").click();
}

test("code is used by the match, the tree and the race, and is kept out of the link", async ({ page, ui }) => {
  await ui.open({ view: "evaluation", games: 20, depth: 4 });
  await useCode(
    page,
    ui,
    `
    let discs = 0;
    for (let row = -8; row < 0; ++row) {
      for (let column = 8; column < 16; ++column) discs += position.at(row, column) === player;
    }
    return 2 * (position.moves(player) - position.moves(opponent)) - discs + position.discs(opponent);`,
  );
  const weights = "mobility=2,material=-1";
  const match = native("match", "--first", `ordered:1:${weights}`, "--second", "ordered:1", "--games", 20);
  await ui.button("Play the match").click();
  await expect(page.getByRole("table")).toContainText(`lost${match.first_wins}, 0, ${match.second_wins}`);

  await ui.button("Tree").click();
  await expect(page).toHaveURL(/view=tree/);
  expect(page.url()).not.toMatch(/discs|code/);
  await page.reload();
  await ui.button("Last step").click();
  await expect(ui.status).toContainText(`takes ${signed(native("search", 4, "--eval", weights).value)} from`);

  await ui.button("Race").click();
  await ui.button("Start the race").click();
  await expect(ui.status).toContainText(/agree at all [4-9] depths/);
});

test("a link cannot bring code", async ({ ui }) => {
  await ui.open({ view: "evaluation", code: "return 77", draft: "return 77", material: 3 });
  await expect(ui.status).toContainText("use mobility + 3 material. By it, the position on the board is worth 0");
});

test("a link says whether code is used, whatever this browser holds", async ({ page, ui }) => {
  await ui.open({ view: "evaluation", own: true });
  await expect(ui.alert).toContainText("sender used their own code");
  await useCode(page, ui, "return 7");
  await expect(ui.status).toContainText("worth +7");
  await ui.open({ view: "evaluation", mobility: 5 });
  await expect(ui.status).toContainText("use 5 mobility + material");
});

test("a result outlives a visit to another view", async ({ page, ui }) => {
  await ui.open({ view: "evaluation", games: 4 });
  await ui.button("Play the match").click();
  await expect(page.getByRole("table")).toContainText("lost2, 0, 2");
  await ui.button("Rules").click();
  await ui.button("Your evaluation").click();
  await expect(page.getByRole("table")).toContainText("lost2, 0, 2");
});

test("what goes wrong in the code is reported", async ({ page, ui }) => {
  await ui.open({ view: "evaluation" });
  for (const [code, message] of [
    ["return (", "Your code: Unexpected"],
    ["return missing", "threw ReferenceError: missing is not defined"],
    ["return 0.5", "gave 0.5, but must return a whole number"],
    ["", "gave undefined"],
    ["return position.discs('black')", 'a side is "X" or "O", not "black"'],
    ["return position.moves('Black')", 'not "Black"'],
    ["return position.at(0.5, 0).length", "a whole number, not 0.5"],
    ["const f = () => f() + 1; return f()", "RangeError"],
    ["return new ArrayBuffer(2 ** 52).byteLength", "RangeError"],
    ["throw '<b>mine</b>'", "threw <b>mine</b>"],
  ]) {
    await useCode(page, ui, code);
    await expect(ui.alert).toContainText(message);
  }
});

test("an endless loop can be stopped, even after a reload", async ({ page, ui }) => {
  await ui.open({ view: "evaluation" });
  await useCode(page, ui, "for (;;);");
  await page.reload();
  await ui.button("Stop").click();
  await expect(page.getByText("Stopped.")).toBeVisible();
  await ui.button("Use the weights").click();
  await expect(ui.status).toContainText("is worth 0 to Black");
});
