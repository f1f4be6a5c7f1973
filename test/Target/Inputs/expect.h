// The assertion of the C tests.

#ifndef ROTA_TEST_TARGET_INPUTS_EXPECT_H
#define ROTA_TEST_TARGET_INPUTS_EXPECT_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static inline void expect(bool holds, const char *text, int line) {
  if (holds)
    return;
  fprintf(stderr, "line %d: expected %s\n", line, text);
  exit(EXIT_FAILURE);
}

#define EXPECT(condition) expect(condition, #condition, __LINE__)

#endif // ROTA_TEST_TARGET_INPUTS_EXPECT_H
