import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  outputDir: "../../build/page/tests",
  workers: 1,
  reporter: "list",
  // Only a hang takes this long.
  timeout: 240_000,
  expect: { timeout: 60_000 },
  use: {
    launchOptions: { executablePath: "/usr/bin/chromium", args: ["--disable-gpu", "--disable-quic"] },
    viewport: { width: 1280, height: 900 },
  },
});
