// A solution to try the judge on. canWin is right but exponential. findMinStep has the common mistake.
#include <algorithm>
#include <string>
using namespace std;

class Solution {
 public:
  int findMinStep(string board, string hand) {
    if (board.empty()) return 0;
    int fewest = -1;
    for (size_t start = 0, end; start < board.size(); start = end) {
      end = min(board.find_first_not_of(board[start], start), board.size());
      int needed = 3 - int(end - start);
      if (count(hand.begin(), hand.end(), board[start]) < needed) continue;
      string rest = hand;
      for (int played = 0; played < needed; played++) rest.erase(rest.find(board[start]), 1);
      int steps = findMinStep(settle(board.substr(0, start) + board.substr(end)), rest);
      if (steps >= 0 && (fewest < 0 || needed + steps < fewest)) fewest = needed + steps;
    }
    return fewest;
  }

  bool canWin(string currentState) {
    for (size_t at = 0; (at = currentState.find("++", at)) != string::npos; at++)
      if (!canWin(string(currentState).replace(at, 2, "--"))) return true;
    return false;
  }

 private:
  string settle(string row) {
    for (size_t start = 0, end; start < row.size(); start = end) {
      end = min(row.find_first_not_of(row[start], start), row.size());
      if (end - start >= 3) return settle(row.erase(start, end - start));
    }
    return row;
  }
};
