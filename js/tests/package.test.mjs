// Packs dist/package, installs it in an empty folder, and holds it against the command line.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

const binary = resolve(process.env.FLIPZUMA ?? "target/debug/flipzuma");
const folder = mkdtempSync(join(tmpdir(), "flipzuma-"));
after(() => rmSync(folder, { recursive: true }));

const run = (program, words, input) => execFileSync(program, words, { cwd: folder, input, encoding: "utf8", maxBuffer: 1e9 });
const write = (name, text) => writeFileSync(join(folder, name), text);
const rows = (words, input) =>
  run(binary, `${words} --format jsonl --quiet`.split(" "), input).trim().split("\n").map((line) => JSON.parse(line));

write("package.json", '{"type": "module"}');
const packed = run("npm", ["pack", "--silent", resolve("dist/package")]).trim();
run("npm", ["install", "--silent", "--offline", packed]);
write("entry.js", 'export * from "flipzuma";');
const flipzuma = await import(pathToFileURL(join(folder, "entry.js")));
run(binary, "build --max-board 14 --max-len 30 --tables some --quiet".split(" "));

test("answers are those of the command line, with every detail", () => {
  const detail = { line: true, moves: true, grade: true, class: true };
  const options = "--file - --line --moves --grade --class --tables none";
  const positions = ["--win", "--subtle"].flatMap((kind) => rows(`export zuma ${kind} --length 9.. --sample 60 --tables some`));
  const text = positions.map(({ board, hand }) => `${board} ${hand}`).join("\n");
  assert.deepEqual(positions.map(({ board, hand }) => flipzuma.zuma(board, hand, detail)), rows(`query zuma ${options}`, text));
  const boards = rows("export flip --reduced --length 9.. --sample 60 --tables some").map((row) => row.board);
  for (const misere of [false, true]) {
    const printed = rows(`query flip ${options}${misere ? " --misere" : ""}`, boards.join("\n"));
    assert.deepEqual(boards.map((board) => flipzuma.flip(board, { ...detail, misere })), printed);
  }
});

test("positions past every table are answered", () => {
  assert.equal(flipzuma.zuma("RYYRYBBYYRRYRYYBBYRRYYRR", "YBB").steps, 3);
  const [board, hand] = ["RYB".repeat(20) + "GG" + "BBYYRR".repeat(20), "RRRRYYYYBBBGGGWW"];
  assert.deepEqual([flipzuma.zuma(board, hand, { line: true })], rows(`query zuma ${board} ${hand} --line --tables none`));
  assert.equal(flipzuma.flip("+".repeat(1_000_000)).grundy, rows("query flip --file - --tables none", "+".repeat(1_000_000))[0].grundy);
  assert.equal(flipzuma.flip("+".repeat(103), { misere: true }).win, false);
  assert.equal(flipzuma.flip("++-".repeat(660), { solver: "classes" }).steps, 660);
});

test("replays, puzzles and minimal hands are those of the command line", () => {
  assert.deepEqual([flipzuma.replayZuma("RRWWRRBBRR", "WB", "W2, then B0")], rows("replay zuma RRWWRRBBRR WB W2 B0 --tables none"));
  assert.deepEqual([flipzuma.replayFlip("++++", [0, 2], { misere: true })], rows("replay flip ++++ 0 2 --misere --tables none"));
  assert.deepEqual(flipzuma.minimalHands("RRYYRB"), rows("hands RRYYRB --tables none"));
  const { board, hand } = flipzuma.puzzleZuma({ length: 15, difficulty: "hard", seed: 2 });
  assert.deepEqual([board.length, flipzuma.zuma(board, hand).steps], [15, 5]);
  assert.ok(flipzuma.flip(flipzuma.puzzleFlip({ length: 20, difficulty: "easy" }).board).win);
});

test("bad input throws an error with its cause", () => {
  for (const [call, code, message] of [
    [() => flipzuma.zuma("RX", "R"), "bad-input", /'X' in the board/],
    [() => flipzuma.zuma("RR"), "bad-input", /no `hand`/],
    [() => flipzuma.flip(4), "bad-input", /`board` must be a string/],
    [() => flipzuma.flip("++", { misère: true }), "bad-input", /unknown parameter `misère`/],
    [() => flipzuma.flip("++", true), "bad-input", /must be an object/],
    [() => flipzuma.minimalHands("RR", NaN), "bad-input", /whole number/],
    [() => flipzuma.puzzleFlip({ length: 9 }), "bad-input", /no `difficulty`/],
    [() => flipzuma.zuma("RY".repeat(101), "R"), "too-large", /200/],
    [() => flipzuma.zuma("RR", "R", { solver: "table" }), "missing-table", /no table/],
    [() => flipzuma.addTable("zuma.fzt"), "bad-input", /bytes/],
    [() => flipzuma.addTable(new Uint8Array(99)), "damaged-table", /the table/],
  ]) {
    assert.throws(call, { name: "Error", code, message });
  }
});

test("a table's bytes answer once they are added", () => {
  assert.equal(flipzuma.addTable(readFileSync(join(folder, "some/zuma-14x5.fzt"))), "zuma-14x5.fzt");
  const wins = rows("export zuma --win --sample 3000 --tables some");
  assert.deepEqual(wins.map(({ board, hand }) => flipzuma.zuma(board, hand)), wins);
});

test("the manual's example runs, and its types hold", () => {
  const [, example, shown] = readFileSync("docs/guide/javascript.md", "utf8").match(/```js\n(.*?)```.*?```text\n(.*?)```/s);
  write("example.js", example);
  assert.equal(run(process.execPath, ["example.js"]), shown);
  write("example.ts", `${example}\n// @ts-expect-error: no line was asked for.\nzuma("R", "R").line.length;`);
  run(resolve("node_modules/.bin/tsc"), "--strict --noEmit --module nodenext --target es2022 example.ts".split(" "));
});
