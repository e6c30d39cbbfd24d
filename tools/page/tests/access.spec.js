// Each view, on a phone, in both themes, and for a screen reader.
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { test } from "./fixtures.js";

test.use({ viewport: { width: 390, height: 800 }, hasTouch: true, reducedMotion: "reduce" });

for (const colorScheme of ["light", "dark"]) {
  test(`every view fits a phone and passes axe, in the ${colorScheme} theme`, async ({ page, ui }) => {
    await page.emulateMedia({ colorScheme });
    await ui.open();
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
