// Kernels with Rota's C interface: one right, the others each wrong in one way.

#include <stdint.h>
#include <stdlib.h>

enum { M = 40, N = 50, K = 60 };

int rota_right_dynamic(const float *a, const float *b, float *c, int64_t aRows,
                       int64_t aColumns, int64_t bRows, int64_t bColumns) {
  if (aColumns != bRows)
    return 1;
  for (int64_t i = 0; i < aRows; ++i) {
    for (int64_t j = 0; j < bColumns; ++j) {
      float sum = 0;
      for (int64_t k = 0; k < aColumns; ++k)
        sum += a[i * aColumns + k] * b[k * bColumns + j];
      c[i * bColumns + j] = sum;
    }
  }
  return 0;
}

int rota_right(const float *a, const float *b, float *c) {
  return rota_right_dynamic(a, b, c, M, K, K, N);
}

int rota_drops_one_term(const float *a, const float *b, float *c) {
  rota_right(a, b, c);
  c[M * N - 1] -= a[M * K - 1] * b[K * N - 1];
  return 0;
}

int rota_skips_last_row(const float *a, const float *b, float *c) {
  return rota_right_dynamic(a, b, c, M - 1, K, K, N);
}

int rota_fails(void) { return 3; }

int rota_crashes(void) { abort(); }
