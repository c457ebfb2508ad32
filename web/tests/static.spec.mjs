// What only the static site does.

import { expect } from "@playwright/test";
import { gzipSync } from "node:zlib";
import { host, press, says, test } from "./fixtures.mjs";

test("the first load is under 400 KB compressed, and a game then needs no host", async ({ page }) => {
  const site = await host();
  await page.goto(site.address);
  await expect(page.locator("#hands a").first()).toBeVisible();
  await expect(page.locator(".differs")).toHaveCount(2);
  expect(site.sent.reduce((sum, { bytes }) => sum + gzipSync(bytes).length, 0)).toBeLessThan(400_000);
  site.stop();
  await press(page, "Play it out");
  await says(page, "Cleared in 2 moves");
});

test("the report lies beside the page, and links back to it", async ({ page }) => {
  await page.goto("./");
  await page.getByRole("link", { name: "Report" }).click();
  await page.getByRole("link", { name: "Back to the explorer" }).click();
  await says(page, "Can be cleared in 2 moves");
  await page.getByRole("link", { name: "Report" }).click();
  await page.getByRole("link", { name: "RRYRRYRR" }).first().click();
  await says(page, "Can be cleared in 4 moves");
});
