// Problem 488, as a module with a driver and deep recursion.
import fs from "fs";

const depth = (levels) => levels && depth(levels - 1) + 1;
const settle = (row) => (/(.)\1\1/.test(row) ? settle(row.replace(/(.)\1\1+/, "")) : row);

export const findMinStep = function (board, hand) {
  console.log(board);
  let layer = new Set([`${board} ${hand}`]);
  for (let steps = 1; layer.size > 0; steps++) {
    const next = new Set();
    for (const [row, balls] of [...layer].map((state) => state.split(" "))) {
      for (const ball of new Set(balls)) {
        for (let gap = 0; gap <= row.length; gap++) {
          const after = settle(row.slice(0, gap) + ball + row.slice(gap));
          if (after === "") return steps;
          next.add(`${after} ${balls.replace(ball, "")}`);
        }
      }
    }
    layer = next;
  }
  return -1;
};

console.log(depth(200000));
const [board, hand] = fs.readFileSync(0, "utf8").match(/\w+/g);
console.log(findMinStep(board, hand));
