// Each view, on a phone, in both themes, and for a screen reader.
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { test } from "./fixtures.js";

test.use({ viewport: { width: 390, height: 800 }, hasTouch: true, reducedMotion: "reduce" });

for (const colorScheme of ["light", "dark"]) {
  test(`every view fits a phone and passes axe, in the ${colorScheme} theme`, async ({ page, ui }) => {
    await page.emulateMedia({ colorScheme });
    await ui.open({ to: 4 });
    await ui.square("c1").tap();
    await expect(ui.status).toContainText("White played");
    for (const name of ["Graph of the game", "Paste, open or copy"]) await page.getByText(name).tap();
    for (const [view, content] of [
      ["Play", "[role=grid]"],
      ["Tree", "canvas"],
      ["Race", ".chart svg"],
      ["Your evaluation", "textarea"],
      ["Rules", ".board"],
    ]) {
      await ui.button(view).tap();
      if (view === "Race") await ui.button("Start the race").tap();
      await expect(page.locator(content).first()).toBeVisible();
      expect(
        (await new AxeBuilder({ page }).analyze()).violations.map(({ id, nodes }) => [view, id, nodes[0].html]),
      ).toEqual([]);
      expect(await page.evaluate(() => globalThis.document.documentElement.scrollWidth)).toBe(390);
    }
    const [red] = (
      await page.locator("body").evaluate((body) => globalThis.getComputedStyle(body).backgroundColor)
    ).match(/\d+/);
    expect(red > 128).toBe(colorScheme === "light");
  });
}

/** A finger that goes from the middle of `target` so many pixels across and down. */
async function swipe(page, target, across, down) {
  const { x, y, width, height } = await target.boundingBox();
  const session = await page.context().newCDPSession(page);
  const touch = (type, share) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: type === "touchEnd" ? [] : [{ x: x + width / 2 + share * across, y: y + height / 2 + share * down }],
    });
  await touch("touchStart", 0);
  for (const share of [0.25, 0.5, 0.75, 1]) await touch("touchMove", share);
  await touch("touchEnd");
}

test("a swipe up scrolls the page, one sideways turns the torus, and a tap may slip", async ({ page, ui }) => {
  await ui.open({ black: "person", white: "person" });
  await swipe(page, ui.square("c1"), 9, 9);
  await expect(ui.status).toContainText("Black played c1");
  await swipe(page, ui.square("e5"), -70, 0);
  await expect(page).toHaveURL(/right=1/);
  for (const [view, target] of [
    ["Play", page.getByRole("grid")],
    ["Tree", page.locator("canvas")],
  ]) {
    await ui.open({ view: view.toLowerCase() });
    await swipe(page, target, 0, -150);
    await expect.poll(() => page.evaluate(() => globalThis.scrollY)).toBeGreaterThan(50);
  }
});

test("what a tap brings about is on the screen", async ({ page, ui }) => {
  await ui.open({ view: "evaluation", games: 1000, plies: 5, perft: 30 });
  await page.getByLabel("Your code").fill("return (");
  await ui.button("Play the match").tap();
  await expect(ui.alert).toBeInViewport();
  await ui.button("Use the weights").tap();
  await expect(ui.status).toBeInViewport();
  for (const [view, start] of [
    ["Your evaluation", "Play the match"],
    ["Race", "Count"],
  ]) {
    await ui.button(view).tap();
    await ui.button(start).tap();
    await expect(page.getByRole("table")).toBeInViewport();
    await expect(ui.button("Stop")).toBeInViewport();
    await ui.button("Stop").tap();
  }
  await ui.button("Play").tap();
  await ui.paste("no board");
  await expect(ui.alert).toBeInViewport();
  await ui.paste("XO-OX---- X");
  await expect(page.getByRole("grid")).toBeInViewport({ ratio: 0.9 });
  await page.getByText("Set up a position").tap();
  await expect(page.getByRole("grid")).toBeInViewport({ ratio: 0.9 });
  await expect(ui.button("Clear")).toBeInViewport();
});
