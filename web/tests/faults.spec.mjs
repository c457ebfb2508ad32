// State that the page must keep in one place, on either back end.

import { expect } from "@playwright/test";
import { writeFileSync } from "node:fs";
import { enter, press, says, setLength, test } from "./fixtures.mjs";

const status = (page) => expect(page.locator("#cases-status"));

async function check(page, text) {
  await page.locator("#cases-text").fill(text);
  await press(page, "Check");
}

test("what was touched last is checked, under its own name", async ({ page }, info) => {
  await page.goto("./");
  await page.locator("#cases-text").fill("RR R 1");
  const file = info.outputPath("mine.csv");
  writeFileSync(file, "RR,R,2\n");
  await page.locator("#cases-file").setInputFiles(file);
  await press(page, "Check");
  await status(page).toHaveText("mine.csv: 1 case · 1 disagreement, 0 agreements");
  writeFileSync(file, "RR,R,1\nYY,Y,1\n");
  await press(page, "Check");
  // One browser reads the file afresh, and the other refuses to.
  await status(page).toHaveText(/mine.csv has changed|2 agreements/);
  await check(page, "RY R -1");
  await status(page).toHaveText("The pasted text: 1 case · 0 disagreements, 1 agreement");
  await page.locator("#cases-text").fill("RY R 2");
  await status(page).toBeEmpty();
});

test("every bad row shows, a long case can be played, and the list outlives leaving", async ({ page }) => {
  await page.goto("./");
  await check(page, `${"RR R 2\n".repeat(120)}RX R 1\n${"RRYY".repeat(9)} B 3`);
  await expect(page.locator("tbody .error")).toHaveCount(1);
  await page.getByRole("link", { name: /^RRYYRRYY/ }).click();
  await says(page, "Cannot be cleared");
  await expect(page.locator("#rules")).toContainText("up to 32 balls");
  await page.getByRole("link", { name: "Flip", exact: true }).click();
  await expect(page.locator("tbody tr")).toHaveCount(0);
  await page.goBack();
  await expect(page.locator("tbody tr")).toHaveCount(122);
  await page.reload();
  await expect(page.locator("tbody tr")).toHaveCount(122);
});

test("cases for the other game get a hint, and a wrong list shows its boards", async ({ page }) => {
  await page.goto("./");
  await check(page, '{"board": "++++", "expected": ["--++", "+--+", "-++-"]}');
  await press(page, "Check them as Flip");
  await expect(page.locator("tbody td").last()).toHaveText("Missing: ++--Too many: -++-");
});

test("the table always takes its turn, and a finished game keeps its winner", async ({ page }) => {
  const moves = page.locator("#moves button");
  await page.goto("./?game=flip&board=++-++-++&moves=0,3,6");
  await says(page, "The first player won");
  await expect(page.locator("#summary")).toContainText("The game is over");
  await press(page, "Undo");
  await expect(page.locator("#summary")).toBeEmpty();
  await page.getByLabel("Opponent").selectOption("first");
  await says(page, "The table won");
  await moves.nth(2).click();
  await expect(page).toHaveURL(/moves=0,3,6&opponent/);
  await says(page, "The table won");
  await page.getByLabel("Opponent").selectOption("second");
  await says(page, /^You win/);
  await expect(moves).toHaveCount(1);
  await page.getByLabel("Opponent").selectOption("first");
  await press(page, "Random puzzle");
  await expect(page.locator("#board .cell")).toHaveCount(12);
  await says(page, /^You win/);
});

test("a reload and a switch of tabs lose nothing, and a bad entry names its cause", async ({ page }) => {
  await page.goto("./?board=RRYY&hand=RY&moves=R0");
  await setLength(page, "1e1");
  await page.getByLabel("Difficulty").selectOption("easy");
  await page.getByRole("link", { name: "Flip", exact: true }).click();
  await page.getByLabel("Hints").uncheck();
  await page.goBack();
  await says(page, "Your move");
  await page.getByLabel("Hints").check();
  await page.goForward();
  await says(page, /first player wins/);
  await page.reload();
  await page.getByRole("link", { name: "Zuma", exact: true }).click();
  await says(page, "Can be cleared in 1 move");
  await press(page, "Random puzzle");
  await says(page, "Can be cleared in 2 moves");
  await expect(page.locator("#board .ball")).toHaveCount(10);
  await setLength(page, "7.5");
  await press(page, "Random puzzle");
  await expect(page.locator("#puzzle-error")).toHaveText("The length must be a whole number from 4 to 32.");
  await enter(page, " ");
  await expect(page.locator("#position-error")).toContainText("type a board and a hand");
});

test("the ball that is chosen is marked, gaps have numbers, and play goes on from an animation", async ({ page }) => {
  await page.goto("./?board=RRYYBB&hand=RYYB");
  const hand = page.locator("#hand button");
  await hand.nth(2).click();
  await expect(hand.nth(2)).toHaveAttribute("aria-pressed", "true");
  await expect(page.locator("#board .place")).toHaveText([..."0123456"]);
  await press(page, /^Y into gap 2/);
  await expect(page.locator("#play")).toHaveAttribute("data-state", "animated");
  await page.keyboard.press("p");
  await says(page, "Cleared in 3 moves");
});

test.describe(() => {
  test.use({ viewport: { width: 360, height: 640 } });
  test("on a phone the composer holds still, keeps typed text, and leads to the board", async ({ page }) => {
    await page.goto("./");
    const field = page.getByLabel("Position", { exact: true });
    const add = (colour) => page.getByLabel(`Add ${colour} to the board`);
    await enter(page, "gg x");
    await expect(page.locator("#position-error")).not.toBeEmpty();
    await press(page, "Click one together");
    await expect(field).toHaveValue("gg x");
    const places = [await add("R").boundingBox(), await add("Y").boundingBox()];
    for (const { x, y } of Array(5).fill(places).flat()) await page.mouse.click(x + 20, y + 20);
    await expect(field).toHaveValue('RYRYRYRYRY ""');
    await press(page, "Add R to the hand");
    await press(page, "Use it");
    await says(page, "Cannot be cleared");
    await expect(page.locator("#verdict")).toBeInViewport();
    expect((await page.locator("#board button").first().boundingBox()).width).toBeGreaterThanOrEqual(44);
  });
});

test("a long search leaves the page alive, and can be stopped", async ({ page }) => {
  await page.goto(`./?board=${"RRYY".repeat(50)}&hand=RRRRYYYYBBBGGGWW`);
  await page.locator("#stop").click();
  await expect(page.locator("#failure")).toContainText("You stopped the search");
  await enter(page, "RR R");
  await says(page, "Can be cleared in 1 move");
});
