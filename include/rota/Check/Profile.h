//===- Profile.h - The work and precision of a function ---------*- C++ -*-===//

#ifndef ROTA_CHECK_PROFILE_H
#define ROTA_CHECK_PROFILE_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace rota {

struct Profile {
  /// Arithmetic on data: two for a multiply-add, one for a math function, none
  /// for a cast.
  double operations = 0;
  /// False if a size, a trip count or a branch had to be guessed.
  bool isCountExact = true;
  /// The time that plain loops take, in units of one f32 addition.
  double cost = 0;

  /// The machine epsilon of the least precise type that is computed in, or 0.
  double epsilon = 0;
  /// The most terms in a floating-point sum.
  double longestSum = 1;
  /// The machine epsilon of the least precise type that is summed in, or 0.
  double sumEpsilon = 0;
  /// The relative error that the order of a sum's terms typically makes.
  double sumError = 0;

  /// Whether whole inputs stay whole to the end, and through the last sum.
  bool keepsWholeNumbers = true, hasWholeSums = true;
  /// Whether every term of every sum is a product of inputs. Then inputs of 0,
  /// 1 and -1 bound the sums, even those that no result shows.
  bool sumsOnlyProducts = true;
  /// Whether a float is compared or rounded to an integer, so that a tiny
  /// change to it can make a large one to a result.
  bool hasThreshold = false;
  /// Whether a loop picks among values or their bits, as a maximum does. Inputs
  /// of both signs then hide a stray zero among them.
  bool hasSelectingReduction = false;
};

/// A size or a trip count that is not constant is taken to be `guess`.
Profile getProfile(func::FuncOp function, int64_t guess);

/// Adds the narrower types that the schedule has asked for in `scheduled`.
void allowForRounding(Profile &profile, ModuleOp scheduled);

} // namespace rota

#endif // ROTA_CHECK_PROFILE_H
