// `node js/bench.mjs FLIPZUMA` times all the moves of 20x5 wins, natively and as WebAssembly, with no table.
// It takes the wins from the default tables, and the package from dist/.

import { execFileSync } from "node:child_process";
import { zuma } from "../dist/package/node.js";

const run = (words, input) => execFileSync(process.argv[2], words.split(" "), { input, encoding: "utf8", maxBuffer: 1e9 });
const sample = run("export zuma --win --length 20 --hand-size 5 --sample 2000 --format jsonl --quiet");
const positions = sample.trim().split("\n").map((line) => JSON.parse(line));

function millisecondsEach(work) {
  const times = Array.from({ length: 5 }, () => {
    const start = performance.now();
    work();
    return (performance.now() - start) / positions.length;
  });
  return times.sort((one, other) => one - other)[2];
}

const native = millisecondsEach(() => run("query zuma --file - --moves --solver search --threads 1 --format jsonl --quiet", sample));
const wasm = millisecondsEach(() => positions.forEach(({ board, hand }) => zuma(board, hand, { moves: true })));
console.log(`native ${native.toFixed(2)} ms, WebAssembly ${wasm.toFixed(2)} ms: ${(wasm / native).toFixed(1)} times as long`);
