// Lets `flipzuma judge flip` run a LeetCode-style solution:
//   c++ -O2 -std=c++17 -include SOLUTION.cpp flip_adapter.cpp -o solver
#include <iostream>
#include <string>

int main() {
  for (std::string board; std::cin >> board;)
    std::cout << std::boolalpha << Solution().canWin(board) << std::endl;
}
