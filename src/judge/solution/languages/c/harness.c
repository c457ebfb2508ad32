// Runs the function of the problem FLIPZUMA_PROBLEM. The files are described in ../../mod.rs.
#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#if __has_include(<uthash.h>)
#include <uthash.h>
#endif
#ifndef _WIN32
#include <pthread.h>
#endif

typedef struct {
  int value;
  char** boards;
} flipzuma_answer;

static flipzuma_answer flipzuma_solve(char* flipzuma_board, char* flipzuma_hand);

static long long flipzuma_nanoseconds(void) {
  struct timespec now;
  timespec_get(&now, TIME_UTC);
  return now.tv_sec * 1000000000LL + now.tv_nsec;
}

// A copy of just its size, so that the sanitizer sees a read past its end.
static char* flipzuma_word(const char* text) {
  size_t length = strcspn(text, " \n");
  return memcpy(calloc(length + 1, 1), text, length);
}

static void flipzuma_print(FILE* answers, flipzuma_answer answer) {
  if (FLIPZUMA_PROBLEM == 488) {
    fprintf(answers, "%d\n", answer.value);
  } else if (FLIPZUMA_PROBLEM == 294) {
    fputs(answer.value ? "true\n" : "false\n", answers);
  } else {
    fputc('[', answers);
    for (int at = 0; at < answer.value; at++) fprintf(answers, at ? ",\"%s\"" : "\"%s\"", answer.boards[at]);
    fputs("]\n", answers);
  }
  fflush(answers);
}

static void* flipzuma_serve(void* unused) {
  static char line[1 << 21];
  FILE* questions = fopen("questions", "r");
  FILE* answers = fopen("answers", "a");
  (void)unused;
  fputs("ready\n", answers);
  fflush(answers);
  while (fgets(line, sizeof line, questions)) {
    char* board = flipzuma_word(line);
    char* hand = flipzuma_word(line + strlen(board) + 1);
    long long started = flipzuma_nanoseconds();
    flipzuma_answer answer = flipzuma_solve(board, hand);
    fprintf(answers, "%lld ", flipzuma_nanoseconds() - started);
    flipzuma_print(answers, answer);
  }
  _Exit(0);
}

int main(void) {
#ifndef _WIN32
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 256 << 20);
  pthread_t thread;
  if (pthread_create(&thread, &attributes, flipzuma_serve, NULL) == 0) pthread_join(thread, NULL);
#endif
  flipzuma_serve(NULL);
}

// The solution comes last, since its macros may redefine anything.
#define main flipzuma_own_main
#include "solution.c"

static flipzuma_answer flipzuma_solve(char* flipzuma_board, char* flipzuma_hand) {
  flipzuma_answer flipzuma_given = {0, NULL};
  (void)flipzuma_hand;
#if FLIPZUMA_PROBLEM == 488
  flipzuma_given.value = findMinStep(flipzuma_board, flipzuma_hand);
#elif FLIPZUMA_PROBLEM == 294
  flipzuma_given.value = canWin(flipzuma_board);
#else
  flipzuma_given.boards = generatePossibleNextMoves(flipzuma_board, &flipzuma_given.value);
#endif
  return flipzuma_given;
}
