char** generatePossibleNextMoves(char* row, int* returnSize) {
  char** rows = malloc(strlen(row) * sizeof *rows);
  *returnSize = 0;
  for (char* pair = strstr(row, "++"); pair; pair = strstr(pair + 1, "++")) {
    char* next = rows[(*returnSize)++] = strdup(row);
    memset(next + (pair - row), '-', 2);
  }
  return rows;
}
