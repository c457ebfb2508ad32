// What only the server does: it can be late, go away, and compute the report.

import { expect } from "@playwright/test";
import { enter, press, says, serve, test } from "./fixtures.mjs";

test("a puzzle that arrives while a line is played out is shown", async ({ page }) => {
  const held = [];
  await page.route(/puzzle/, (route) => held.push(route));
  await page.goto(`./?game=flip&board=${"+".repeat(64)}`);
  await says(page, /wins/);
  await press(page, "Play it out");
  await press(page, "Random puzzle");
  await expect(page.locator("#moves li").nth(8)).toBeInViewport();
  await held[0].continue();
  await expect(page.locator("#board .cell")).toHaveCount(12);
});

test("a puzzle that arrives while a position is typed is dropped", async ({ page }) => {
  const held = [];
  await page.route(/puzzle/, (route) => held.push(route));
  await page.goto("./");
  await press(page, "Random puzzle");
  await expect.poll(() => held.length).toBe(1);
  await page.getByLabel("Position", { exact: true }).fill("RRYY");
  await held[0].continue().catch(() => {});
  await page.waitForTimeout(300);
  await expect(page.getByLabel("Position", { exact: true })).toHaveValue("RRYY");
});

test("a slow reply shows as slow, and never replaces a newer position", async ({ page }) => {
  const held = [];
  await page.route(/game\?board=RR&/, (route) => held.push(route));
  await page.goto("./?board=RR&hand=R");
  await expect(page.locator("#slow")).toHaveText("Working…");
  await enter(page, "RY G");
  await says(page, "Cannot be cleared");
  await held[0].continue();
  await page.waitForTimeout(300);
  await says(page, "Cannot be cleared");
});

test("a server that hangs or goes is reported until it is back, and its new tables answer", async ({ page }) => {
  const [first, notice] = [await serve(null), page.locator("#connection")];
  await page.goto(first.address);
  await expect(page.locator("#detail")).toHaveText("By exact search");
  first.child.kill("SIGSTOP");
  await press(page, "Best move");
  await expect(notice).toContainText("The server does not answer");
  await first.stop();
  const second = await serve("zuma --max-board 10", new URL(first.address).port);
  await says(page, "Can be cleared in 1 move");
  await expect(notice).toBeEmpty();
  await page.goBack();
  await says(page, "Can be cleared in 2 moves");
  await expect(page.locator("#detail")).toHaveText("From the table");
  await second.stop();
});

test("the report shows its progress, and links back to the explorer", async ({ page }) => {
  const server = await serve("--max-board 9 --max-len 20");
  await page.goto(server.address);
  await page.getByRole("link", { name: "Report" }).click();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("solved completely", { timeout: 60_000 });
  await page.getByRole("link", { name: "RRYRRYRR" }).first().click();
  await says(page, "Can be cleared in 4 moves");
  await server.stop();
});
