// What the page does, on either back end.

import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { enter, press, says, setLength, test } from "./fixtures.mjs";

test("a mistake is marked, undone and put right, and the address follows", async ({ page }) => {
  await page.goto("./");
  await says(page, "Can be cleared in 2 moves");
  await press(page, /^W into gap 2,.*loses/);
  await expect(page.locator(".vanishes").first()).toBeAttached();
  await says(page, "Cannot be cleared");
  await expect(page.locator(".mistake")).toContainText("The first mistake");
  await page.reload();
  await says(page, "Cannot be cleared");
  await press(page, "Undo");
  await expect(page).toHaveURL(/moves=W2&at=0/);
  await press(page, "Redo");
  await says(page, "Cannot be cleared");
  await page.goBack();
  await says(page, "Can be cleared in 2 moves");
  await press(page, "Play it out");
  await says(page, "Cleared in 2 moves");
  await expect(page.locator(".mistake")).toHaveCount(0);
});

test("the keyboard plays a game, and reduced motion animates nothing", async ({ page, browserName }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto("./?board=RRYY&hand=RY");
  await says(page, "Can be cleared in 2 moves");
  await page.evaluate(() => {
    const note = () => (window.animated ||= document.querySelector(".vanishes") !== null);
    new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
  });
  for (const key of ["y", "ArrowRight", "ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await says(page, "Can be cleared in 1 move");
  await page.keyboard.press("Enter");
  await says(page, "Cleared in 2 moves");
  // Firefox cannot be told to prefer less motion once it runs.
  expect(await page.evaluate(() => window.animated)).toBe(browserName === "firefox");
});

test("hidden hints give nothing away", async ({ page }) => {
  await page.goto("./");
  await page.getByLabel("Hints").uncheck();
  await says(page, "Your move");
  expect(await page.locator("main").ariaSnapshot()).not.toMatch(/wins|loses|Minimal hands/);
  await expect(page).toHaveURL(/hints=off/);
  await page.goto("./?board=RRWWRRBBRR&hand=WB&moves=W0&hints=off");
  await says(page, "Your move");
  await expect(page.getByRole("button", { name: "Best move" })).toBeEnabled();
  await expect(page.locator(".mistake")).toHaveCount(0);
});

test("the focus keeps its gap through an animation, and the composer starts from typed text", async ({ page }) => {
  await page.goto("./?board=RRYYBB&hand=GG");
  await press(page, /^G into gap 3/);
  await expect(page.locator("#hand button")).toHaveCount(1);
  await expect(page.getByRole("button", { name: /^G into gap 3/ })).toBeFocused();
  await page.getByLabel("Position", { exact: true }).fill("GGBB GB");
  await press(page, "Click one together");
  await expect(page.getByRole("button", { name: "Remove B from the hand" })).toBeVisible();
  await press(page, "Remove G from the hand");
  await expect(page.getByLabel("Position", { exact: true })).toHaveValue("GGBB B");
});

test("a pasted position is read, and a bad one stays beside its cause as text", async ({ page }) => {
  await page.goto("./");
  await enter(page, 'board = "WRRBBW", hand = "RB"');
  await says(page, "Cannot be cleared");
  await enter(page, "RR<img> R");
  await expect(page.locator("#position-error")).toContainText("<");
  await expect(page.getByLabel("Position", { exact: true })).toHaveValue("RR<img> R");
  await page.goto("./?board=RRR&hand=R");
  await expect(page.locator("#failure")).toContainText("three");
});

test("a position is clicked together, or drawn", async ({ page }) => {
  await page.goto("./");
  for (const name of ["Click one together", "Clear", "Add G to the board", "Add G to the board", "Add G to the hand", "Use it"]) {
    await press(page, name);
  }
  await says(page, "Can be cleared in 1 move");
  await setLength(page, "15");
  await page.getByLabel("Difficulty").selectOption("hard");
  await press(page, "Random puzzle");
  await says(page, "Can be cleared in 5 moves");
  await expect(page.locator("#board .ball")).toHaveCount(15);
});

test("minimal hands are links, and only the rules that differ are shown", async ({ page }) => {
  await page.goto("./");
  await expect(page.locator(".differs strong")).toHaveText([/^own-colour.*impossible/, /^complete-run/]);
  await page.locator("#hands a").last().click();
  await expect(page).not.toHaveURL(/hand=WB$/);
  await says(page, /Can be cleared/);
});

test("the table replies in Flip, and the rule decides the winner", async ({ page }) => {
  await page.goto("./?game=flip&board=++++&opponent=second");
  await says(page, /^You win/);
  await expect(page.getByRole("img", { name: "A run of 4, with Grundy value 2" })).toBeVisible();
  await press(page, /^Flip 0 and 1/);
  await says(page, "The table won");
  await page.getByLabel("Rule", { exact: true }).selectOption("misere");
  await says(page, "You win in 2 moves");
  await press(page, /^Flip 0 and 1/);
  await says(page, "You won");
});

test("a file's disagreements come first, as links", async ({ page }) => {
  await page.goto("./");
  const buffer = Buffer.from("board,hand,expected\nRR,R,1\n<b>,R,1\nRRWWRRBBRR,BW,-1\n");
  await page.locator("#cases-file").setInputFiles({ name: "cases.csv", mimeType: "text/csv", buffer });
  await expect(page.locator("tbody td:first-child")).toHaveText(["4", "3", "2"]);
  await expect(page.locator("tbody b")).toHaveCount(0);
  await page.getByRole("link", { name: "RRWWRRBBRR BW" }).click();
  await expect(page).toHaveURL(/hand=BW/);
  await expect(page.locator("tbody tr")).toHaveCount(3);
});

const LARGEST = {
  zuma: "./?board=RRYBBWYYWWRRYYWYYWBYYBBYYBGGYYRG&hand=WYRG&moves=G0",
  flip: `./?game=flip&board=${"+".repeat(64)}&moves=3,20`,
};

for (const [game, address] of Object.entries(LARGEST)) {
  for (const [width, colorScheme] of [[360, "dark"], [1280, "light"]]) {
    test.describe(() => {
      test.use({ viewport: { width, height: 800 }, colorScheme, hasTouch: true, reducedMotion: "reduce" });
      test(`the largest ${game} board is accessible and can be tapped at ${width} pixels`, async ({ page, browserName }) => {
        await page.goto(address);
        await press(page, "Click one together");
        await page.locator("#cases-text").fill(game === "zuma" ? "RR R 2\nRX R 1" : "++ false\n+x true");
        await press(page, "Check");
        await expect(page.locator("tbody tr")).toHaveCount(2);
        await page.locator("#board button").last()[browserName === "firefox" ? "click" : "tap"]();
        await expect(page.locator("#moves button")).toHaveCount(game === "zuma" ? 3 : 4);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
        expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
      });
    });
  }
}
