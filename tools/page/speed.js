// node speed.js: how soon the built page is playable, its longest pause while it works, and its perft beside the program's.
import { chromium } from "@playwright/test";
import config from "./playwright.config.js";
import { native, PAGE } from "./tests/fixtures.js";

const RUNS = 5;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const summary = (values) =>
  `${median(values).toPrecision(3)} (${Math.min(...values).toPrecision(3)} to ${Math.max(...values).toPrecision(3)})`;

const browser = await chromium.launch(config.use.launchOptions);
const [openings, pauses, rates, nativeRates] = [[], [], [], []];
for (let run = 0; run < RUNS; ++run) {
  const page = await browser.newPage();
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  await page.goto(`${PAGE}#algorithm=minmax&depth=5&values=true&perft=11`, { waitUntil: "commit" });
  await page.waitForFunction(() => globalThis.document.querySelector(".legal"));
  openings.push(await page.evaluate(() => performance.now() / 1000));

  // A browser reports only the tasks that take over 50 ms.
  await page.evaluate(() => {
    globalThis.longest = 50;
    new PerformanceObserver((tasks) => {
      globalThis.longest = Math.max(globalThis.longest, ...tasks.getEntries().map((task) => task.duration));
    }).observe({ type: "longtask" });
  });
  await page.locator(".legal").first().click();
  await page.getByText("White played").waitFor();
  for (const name of ["Undo", "Tree", "Whole tree", "Last step", "Zoom in", "Race", "Count"]) await press(name);
  const row = page.locator("tr", { hasText: "221,585,320" });
  const [time, unit] = (await row.locator("td").nth(1).textContent()).split(" ");
  rates.push(221.58532 / (unit === "ms" ? time / 1000 : Number(time)));
  pauses.push(await page.evaluate(() => globalThis.longest));
  await page.close();
  nativeRates.push(221.58532 / native("perft", 11, "--isa", "portable", "--threads", 1).seconds);
}
await browser.close();

console.log(`seconds until the board is playable: ${summary(openings)}`);
console.log(`longest pause, in ms, or 50 if none is longer: ${summary(pauses)}`);
console.log(`perft 11, M leaves a second: ${summary(rates)}; the program's portable kernels: ${summary(nativeRates)}`);
console.log(`their ratio: ${(median(rates) / median(nativeRates)).toFixed(2)}`);
