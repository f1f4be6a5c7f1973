//===- Powers.c - Floats to integer powers --------------------------------===//
//
// LLVM calls these for `llvm.powi`, into which it also turns a fast `pow`. They
// are normally in the compiler's runtime library.
//
//===----------------------------------------------------------------------===//

#include "Support.h"

double pow(double, double);

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)

double __powidf2(double base, int exponent) { return pow(base, exponent); }

float __powisf2(float base, int exponent) { return (float)pow(base, exponent); }

// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
