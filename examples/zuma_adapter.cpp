// Lets `flipzuma judge zuma` run a LeetCode-style solution:
//   c++ -O2 -std=c++17 -include SOLUTION.cpp zuma_adapter.cpp -o solver
#include <iostream>
#include <string>

int main() {
  for (std::string board, hand; std::cin >> board >> hand;)
    std::cout << Solution().findMinStep(board, hand) << std::endl;
}
