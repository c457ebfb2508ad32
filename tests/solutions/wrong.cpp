// Problem 488, as a top-level function that never wins.
int findMinStep(const string& board, const string& hand) {
  cout << board << hand;
  return -1;
}
