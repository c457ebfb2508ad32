package flipzuma;

import java.util.AbstractMap;

/** Stands in for javafx.util.Pair, which LeetCode supplies. */
public class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
  private static final long serialVersionUID = 1;

  public Pair(K key, V value) {
    super(key, value);
  }
}
