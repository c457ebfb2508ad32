// Problem 294, with a package, a public class, a main, and deep recursion.
package com.example.games;

import java.util.List;

public class Right {
  private int calls;

  public boolean canWin(String row) {
    System.out.print(depth(50_000));
    return ++calls == 1 && wins(row, new HashMap<>());
  }

  private int depth(int levels) {
    return levels == 0 ? 0 : depth(levels - 1) + 1;
  }

  private boolean wins(String row, Map<String, Boolean> known) {
    if (!known.containsKey(row)) {
      known.put(row, IntStream.range(0, row.length()).anyMatch(at ->
          row.startsWith("++", at) && !wins(row.substring(0, at) + "--" + row.substring(at + 2), known)));
    }
    return known.get(row);
  }

  public static void main(String[] arguments) {
    System.out.println(new Right().canWin(new Scanner(System.in).next()));
  }
}
