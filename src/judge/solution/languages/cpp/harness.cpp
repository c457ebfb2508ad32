// Runs the call that FLIPZUMA_CALL spells. The files are described in ../../mod.rs.
#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <cassert>
#include <cctype>
#include <cfloat>
#include <chrono>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <forward_list>
#include <fstream>
#include <functional>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <queue>
#include <random>
#include <ranges>
#include <regex>
#include <set>
#include <span>
#include <sstream>
#include <stack>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <variant>
#include <vector>
#if __has_include(<format>)
#include <format>
#endif
#ifndef _WIN32
#include <pthread.h>
#endif

namespace flipzuma {

inline std::string text(bool win) { return win ? "true" : "false"; }

template <std::integral Number>
std::string text(Number steps) {
  return std::to_string(steps);
}

inline std::string text(const std::vector<std::string>& boards) {
  std::string list;
  for (const auto& board : boards) list += (list.empty() ? "\"" : ",\"") + board + '"';
  std::replace(list.begin(), list.end(), '\n', ' ');
  return '[' + list + ']';
}

template <class Owner>
std::unique_ptr<Owner> fresh() {
  return std::make_unique<Owner>();
}

std::string solve(std::string& flipzuma_board, std::string& flipzuma_hand);

void* serve(void*) {
  std::ifstream questions("questions");
  std::ofstream answers("answers", std::ios::app);
  answers << "ready" << std::endl;
  for (std::string question; std::getline(questions, question);) {
    std::string board, hand;
    std::istringstream(question) >> board >> hand;
    const auto started = std::chrono::steady_clock::now();
    const std::string answer = solve(board, hand);
    const std::chrono::nanoseconds time = std::chrono::steady_clock::now() - started;
    answers << time.count() << ' ' << answer << std::endl;
  }
  std::_Exit(0);
}

using Text = std::string;

}  // namespace flipzuma

int main() {
#ifndef _WIN32
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 256 << 20);
  pthread_t thread;
  if (pthread_create(&thread, &attributes, flipzuma::serve, nullptr) == 0) pthread_join(thread, nullptr);
#endif
  flipzuma::serve(nullptr);
}

// The solution comes last, since its macros may redefine anything, even `int`.
using namespace std;
#define main flipzuma_own_main
#include "solution.cpp"

flipzuma::Text flipzuma::solve(Text& flipzuma_board, [[maybe_unused]] Text& flipzuma_hand) {
  return flipzuma::text(FLIPZUMA_CALL);
}
