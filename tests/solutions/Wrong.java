// Problem 293, as a bare method that finds the first move only.
public List<String> generatePossibleNextMoves(String row) {
  Pair<String, String> flip = new Pair<>("\\+\\+", "--");
  return row.contains("++") ? List.of(row.replaceFirst(flip.getKey(), flip.getValue())) : List.of();
}
