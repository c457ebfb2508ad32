// Problem 293, backwards, with macros, C stdio, C++20 and a main of its own.
#include <bits/stdc++.h>
#define int long long

class Solution {
  int calls = 0;

 public:
  vector<string> generatePossibleNextMoves(string& row) {
    assert(++calls == 1);
    printf("no newline");
    vector<string> boards;
    for (int at = row.size() - 1; at >= 0; at--)
      if (row.substr(at).starts_with("++")) boards.push_back(string(row).replace(at, 2, "--"));
    return boards;
  }
};

signed main() {
  string row;
  cin >> row;
}
