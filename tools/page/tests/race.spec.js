import { expect } from "@playwright/test";
import { native, test } from "./fixtures.js";

test("the searches stand side by side at the depths that were chosen", async ({ page, ui }) => {
  await ui.open({ view: "race", moves: "c1 a8", limit: 600 });
  await ui.type("First depth", 4);
  await ui.type("Last depth", 5);
  await page.getByLabel("Alpha-beta's order").selectOption("Killer move first");
  await ui.button("Start the race").click();
  await expect(ui.status).toContainText("agree at all 2 depths");
  await expect(page.getByText("On the 8×8 torus after c1 a8, with mobility + material.")).toBeVisible();

  const nodes = (...how) => native("search", 5, "--moves", "c1 a8", ...how).nodes;
  const [full, pruned] = [nodes("--algorithm", "minmax"), nodes("--order", "killer")];
  const [first, last] = await ui.rows("Nodes");
  expect([first[0], last[0], last[4]]).toEqual(["4", "5", pruned.toLocaleString("en")]);
  expect(parseFloat(last[6])).toBeCloseTo(full / pruned, 0);
  expect((await ui.rows("Time"))[1].slice(1).join()).toMatch(/^([\d.]+ [µm]?s,){3}[\d.]+×(,[\d.]+ [µm]?s){2}$/);
  await expect(page.locator(".chart").first()).toContainText(`${(full / 1000).toPrecision(3)}K`);
});

test("a search that would take too long is skipped, and says so", async ({ page, ui }) => {
  await ui.open({ view: "race", from: 14, to: 14, limit: 1 });
  await ui.button("Start the race").click();
  await expect(page.getByRole("table", { name: "Nodes" })).toContainText("skipped");
  await ui.type("First depth", 15);
  await ui.button("Start the race").click();
  await expect(ui.alert).toContainText("The first depth is greater than the last");
});

test("perft goes to the depth that was asked for, until it is stopped", async ({ page, ui }) => {
  await ui.open({ view: "race", flat: true });
  await ui.type("Perft depth", 20);
  await ui.button("Count").click();
  await expect(page.getByRole("table")).toContainText("1,939,886,636");
  await ui.button("Stop").click();
  await expect(page.getByText("Stopped.")).toBeVisible();
  await expect(page.getByText("On the 8×8 flat board before any move.")).toBeVisible();
  await expect(page.getByRole("columnheader", { name: "leaves/s" })).toHaveCount(2);
  // One leaf count takes far less than a tick of the clock, and still has a rate.
  expect((await ui.rows("Leaves"))[0].slice(2, 5).join()).toMatch(/^[\d.]+ [µm]s(,[\d.]+[KM]?){2}$/);
});
