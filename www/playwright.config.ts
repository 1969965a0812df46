import { defineConfig } from "@playwright/test";
import { DOWNLOADS } from "./e2e/downloads";

export default defineConfig({
  workers: 2,
  fullyParallel: true,
  forbidOnly: true,
  reporter: "list",
  timeout: 60_000,
  expect: { timeout: 10_000 },
  use: {
    offline: true,
    actionTimeout: 30_000,
    contextOptions: { reducedMotion: "reduce" },
    viewport: { width: 1366, height: 768 },
    launchOptions: { executablePath: process.env.CHROMIUM, args: ["--disable-background-networking"] },
  },
  projects: [
    { name: "tests", testDir: "e2e" },
    {
      name: "firefox",
      testDir: "e2e",
      // What needs taps, a PDF's page count, or a change of the wish for less motion.
      grepInvert: /@chromium/,
      use: {
        browserName: "firefox",
        channel: "moz-firefox",
        contextOptions: {},
        launchOptions: {
          executablePath: process.env.FIREFOX,
          downloadsPath: DOWNLOADS,
          firefoxUserPrefs: {
            "ui.prefersReducedMotion": 1,
            "dom.events.testing.asyncClipboard": true,
            "browser.download.alwaysOpenPanel": false,
          },
        },
      },
    },
    { name: "webkit", testDir: "smoke", testMatch: "*.smoke.ts", timeout: 300_000 },
    { name: "bench", testDir: "bench", testMatch: "*.bench.ts", timeout: 300_000 },
  ],
});
