import { execSync } from "node:child_process";

const found = (...names) => execSync(names.map((name) => `command -v ${name}`).join(" || ")).toString().trim();

const browsers = {
  chromium: { launchOptions: { executablePath: process.env.CHROMIUM ?? found("chromium", "chromium-browser") } },
  // This channel drives an ordinary Firefox, where the default needs Playwright's own build.
  // Playwright is pinned, since later versions send a command that Firefox ESR does not know.
  firefox: {
    browserName: "firefox",
    channel: "moz-firefox",
    launchOptions: { executablePath: process.env.FIREFOX ?? found("firefox-esr", "firefox") },
  },
};

export default {
  outputDir: "../../target/playwright",
  reporter: "list",
  workers: 2,
  forbidOnly: true,
  expect: { timeout: 15_000 },
  timeout: 90_000,
  projects: Object.entries(browsers).flatMap(([browser, use]) =>
    ["server", "static"].map((backend) => ({
      name: `${browser} ${backend}`,
      testMatch: ["explorer.spec.mjs", "faults.spec.mjs", `${backend}.spec.mjs`],
      use: { ...use, backend },
    })),
  ),
};
