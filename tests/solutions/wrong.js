// Problem 294, as an exported class that takes any move for a win.
class Solution {
  canWin(row) {
    return row.includes("++");
  }
}

module.exports = Solution;
