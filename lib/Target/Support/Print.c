//===- Print.c - What `vector.print` calls --------------------------------===//

#include "Support.h"

int fflush(void *);
int printf(const char *, ...);

void printI64(int64_t value) { printf("%lld", (long long)value); }
void printU64(uint64_t value) { printf("%llu", (unsigned long long)value); }
void printF64(double value) { printf("%g", value); }
void printF32(float value) { printF64(value); }

void printF16(uint16_t bits) { printF32(rotaWidenHalf(bits)); }

void printBF16(uint16_t bits) {
  printF32(__builtin_bit_cast(float, (uint32_t)bits << 16));
}

void printOpen(void) { printf("( "); }
void printComma(void) { printf(", "); }
void printClose(void) { printf(" )"); }

/// Flushes, so that the text outlasts a crash that it was meant to explain.
void printString(const char *text) {
  printf("%s", text);
  fflush(NULL);
}

void printNewline(void) { printString("\n"); }
