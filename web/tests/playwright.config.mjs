import { execSync } from "node:child_process";

const chromium = process.env.CHROMIUM ?? execSync("command -v chromium || command -v chromium-browser").toString().trim();

export default {
  outputDir: "../../target/playwright",
  reporter: "list",
  workers: 1,
  forbidOnly: true,
  use: { launchOptions: { executablePath: chromium } },
};
