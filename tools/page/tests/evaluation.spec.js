import { expect } from "@playwright/test";
import { native, PAGE, signed, test } from "./fixtures.js";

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
  await ui.type("Last depth", 4);
  await ui.button("Start the race").click();
  await expect(ui.status).toContainText("agree at all 4 depths");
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

test("a link that was made with other code does not run this browser's", async ({ page, ui }) => {
  await ui.open({ view: "evaluation" });
  await useCode(page, ui, "return 7");
  await expect(page).toHaveURL(/own=/);
  const link = Object.fromEntries(new URLSearchParams(page.url().split("#")[1]));
  await useCode(page, ui, "return 8");
  await expect(ui.status).toContainText("worth +8");
  await ui.open(link);
  await expect(ui.status).toContainText(/an earlier version of your code.*worth \+7/);
  await ui.button("Play the match").click();
  await expect(page.getByText("This is for an earlier version of your code")).toBeVisible();
  await ui.open({ ...link, own: "another" });
  await expect(ui.alert).toContainText("The weights are used instead");
  await expect(ui.status).toContainText("use mobility + material");
});

for (const [version, stored, link, note] of [
  ["0.2.0", { code: "return 7", draft: "return 7 // ", pasted: "f5" }, { own: true }, 1],
  ["format 1", { "saved-1": '["return 8","return 7"]', draft: "return 7 // ", pasted: "f5" }, { own: "1bkmpzi" }, 0],
]) {
  test(`links and stored code of ${version} work`, async ({ page, ui }) => {
    await ui.open();
    await page.evaluate((items) => {
      globalThis.sessionStorage.clear();
      for (const [name, value] of Object.entries(items)) globalThis.localStorage.setItem(`othorro-${name}`, value);
    }, stored);
    await ui.open({ view: "evaluation", ...link });
    await expect(ui.status).toContainText("worth +7");
    await expect(ui.alert).toHaveCount(note);
    await expect(page.getByLabel("Your code")).toHaveValue(stored.draft);
    await ui.button("Play").click();
    await expect(page.getByLabel("A position, a list")).toHaveValue(stored.pasted);
  });
}

test("each tab keeps its own code", async ({ page, context, ui }) => {
  await ui.open({ view: "evaluation" });
  await useCode(page, ui, "return 1");
  await expect(page).toHaveURL(/own=/);
  const second = await context.newPage();
  await second.goto(`${PAGE}#view=evaluation`);
  await second.getByLabel("Your code").fill("return 2");
  await second.getByRole("button", { name: "Use the code" }).click();
  await expect(second).toHaveURL(/own=/);
  await page.reload();
  await expect(ui.status).toContainText("worth +1");
  await expect(page.getByLabel("Your code")).toHaveValue("return 1");
  await page.getByText("Earlier code").click();
  await ui.button("return 2").click();
  await expect(ui.status).toContainText("worth +2");
});

test("the match plays the code that is in the box", async ({ page, ui }) => {
  await ui.open({ view: "evaluation", games: 20 });
  await useCode(page, ui, "return 0");
  await page.getByLabel("Your code").fill("return 1 +");
  await expect(ui.button("Play the match")).toBeVisible();
  await ui.button("Play the match").click();
  await expect(ui.alert).toContainText("ends too soon");
  await expect(page.getByRole("table")).toHaveCount(0);
  await ui.button("Race").click();
  await expect(ui.alert).toContainText("Your last edit is not in use");
  await page.goBack();
  await page.getByLabel("Your code").fill("return position.discs(opponent) - position.discs(player)");
  await ui.button("Play the match").click();
  const match = native("match", "--first", "ordered:1:material=-1", "--second", "ordered:1", "--games", 20);
  await expect(page.getByRole("table")).toContainText(`a game${signed(match.mean_margin.toFixed(1))} (`);
});

test("a match goes on while another view is shown, and Back returns to it", async ({ page, ui }) => {
  await ui.open({ view: "evaluation", games: 1000, plies: 2 });
  await ui.button("Play the match").click();
  await ui.button("Rules").click();
  await page.goBack();
  await expect(page.getByRole("table")).toContainText("lost500, 0, 500");
});

test("what goes wrong in the code is reported", async ({ page, ui }) => {
  await ui.open({ view: "evaluation" });
  for (const [code, message] of [
    ["return (", "Your code: the ( on line 1 is never closed"],
    ["let n = 0;\nif (n) {\n  n = 1;\nreturn n;", "the { on line 2 is never closed"],
    ["let n = 0;\n}\nreturn n;", "Unexpected token, on line 2"],
    ['return "5"', 'gave the text "5", but must return a number'],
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

test("loops of every kind keep their meaning", async ({ page, ui }) => {
  await ui.open({ view: "evaluation" });
  const loops = `let n = 0
    outer: for (const a of [1, 2]) for (const b in [5, 6]) if (b === "1") continue outer; else n += a
    do n++; while (n < 5)
    while (n < 7) n++
    for (let i = 0; i < 3; i++, n++);
    return n`;
  await useCode(page, ui, loops);
  await expect(ui.status).toContainText("worth +10");
});

test("an endless loop is ended, though it allocates or catches, and is not put to use", async ({ page, ui }) => {
  await ui.open({ view: "evaluation" });
  for (const [code, line] of [
    ["for (;;);", 1],
    ["const all = [];\nwhile (true) all.push(new Array(1e5).fill(0));", 2],
    ["\n\ndo try { for (;;); } catch {} while (true);", 3],
  ]) {
    await useCode(page, ui, code);
    await expect(ui.alert).toContainText(`took over 0.3 s for one position. Does the loop on line ${line} end?`);
  }
  await page.reload();
  await expect(ui.status).toContainText("use mobility + material. By it");

  await useCode(page, ui, "while (position.discs(player) > 2);\nreturn 0");
  await expect(ui.status).toContainText("use your code");
  await ui.button("Tree").click();
  await expect(ui.alert).toContainText("Does the loop on line 1 end?");
});
