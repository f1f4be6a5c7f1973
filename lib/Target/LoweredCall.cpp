//===- LoweredCall.cpp - Calls a lowered payload function -----------------===//
//
// `finish` passes buffers as descriptors, and results as last arguments. A
// schedule that lowers a function by itself may also use bare pointers, return
// buffers, and write to what were tensors. Its type shows which it chose.
//
//===----------------------------------------------------------------------===//

#include "LoweredCall.h"

#include "DeviceMemory.h"
#include "SupportCode.h"
#include "rota/Target/KernelABI.h"

using namespace llvm;
using rota::Operand;
using Kind = rota::Parameter::Kind;

namespace {
struct Convention {
  bool hasBarePointers = false;
  bool returnsBuffers = false;
  bool isOnDevice = false;
};
} // namespace

static bool isBuffer(const Operand &operand) {
  return operand.parameter->kind != Kind::Scalar;
}

/// The fields of a dense descriptor: two pointers, an offset, sizes, strides.
static SmallVector<Value *> getDescriptor(IRBuilderBase &builder,
                                          const Operand &buffer) {
  SmallVector<Value *> fields = {buffer.value, buffer.value,
                                 builder.getInt64(0)};
  append_range(fields, buffer.sizes);
  size_t firstStride = fields.size();
  Value *stride = builder.getInt64(1);
  for (Value *size : reverse(buffer.sizes)) {
    fields.insert(fields.begin() + firstStride, stride);
    stride = builder.CreateMul(stride, size);
  }
  return fields;
}

static Value *getElementBytes(IRBuilderBase &builder, const Operand &buffer) {
  return builder.getInt64(getByteSize(buffer.parameter->elementType));
}

static Value *getBytes(IRBuilderBase &builder, const Operand &buffer) {
  Value *bytes = getElementBytes(builder, buffer);
  for (Value *size : buffer.sizes)
    bytes = builder.CreateMul(bytes, size);
  return bytes;
}

static void createCopy(IRBuilderBase &builder, Value *target, Value *source,
                       Value *bytes, Convention convention) {
  if (convention.isOnDevice)
    rota::createDeviceCopy(builder, target, source, bytes);
  else
    builder.CreateMemCpy(target, Align(1), source, Align(1), bytes);
}

static Value *copyToHeap(IRBuilderBase &builder, const Operand &buffer,
                         Convention convention) {
  Value *bytes = getBytes(builder, buffer);
  Value *copy = rota::callSupport(
      builder, convention.isOnDevice ? "rotaDeviceMalloc" : "rotaMalloc",
      builder.getPtrTy(), bytes);
  createCopy(builder, copy, buffer.value, bytes, convention);
  return copy;
}

/// Lays `fields` out in a struct on the stack, and returns its address.
static Value *spill(IRBuilderBase &builder, ArrayRef<Value *> fields) {
  auto *type = StructType::get(
      builder.getContext(),
      map_to_vector(fields, [](Value *field) { return field->getType(); }));
  Value *address = builder.CreateAlloca(type);
  for (auto [index, field] : enumerate(fields))
    builder.CreateStore(field, builder.CreateStructGEP(type, address, index));
  return address;
}

/// The buffer behind `returned` is freed with all else when the call ends.
static void storeResult(IRBuilderBase &builder, const Operand &result,
                        Value *returned, Convention convention) {
  if (returned->getType()->isIntegerTy(1))
    returned = builder.CreateZExt(returned, builder.getInt8Ty());
  if (!isBuffer(result) && convention.isOnDevice) {
    rota::createDeviceStore(builder, returned, result.value);
  } else if (!isBuffer(result)) {
    builder.CreateStore(returned, result.value);
  } else if (returned->getType()->isPointerTy()) {
    createCopy(builder, result.value, returned, getBytes(builder, result),
               convention);
  } else {
    auto unranked = [&](ArrayRef<Value *> descriptor) {
      return spill(builder, {builder.getInt64(result.sizes.size()),
                             spill(builder, descriptor)});
    };
    rota::callSupport(builder,
                      convention.isOnDevice ? rota::abi::kDeviceStridedCopy
                                            : rota::abi::kStridedCopy,
                      builder.getVoidTy(),
                      {getElementBytes(builder, result), unranked(returned),
                       unranked(getDescriptor(builder, result))});
  }
}

static size_t countFields(const Operand &operand, Convention convention) {
  return isBuffer(operand) && !convention.hasBarePointers
             ? 3 + (2 * operand.sizes.size())
             : 1;
}

/// Whether `result` could have been lowered to `type`.
static bool fits(const Operand &result, Type *type, Convention convention) {
  if (!isBuffer(result))
    return divideCeil(type->getPrimitiveSizeInBits().getFixedValue(), 8) ==
           getByteSize(result.parameter->elementType);
  return convention.hasBarePointers ? type->isPointerTy() : type->isStructTy();
}

static bool fits(FunctionType *type, ArrayRef<Operand> passed,
                 ArrayRef<Operand> returned, Convention convention) {
  SmallVector<Type *> parameters;
  for (const Operand &operand : passed) {
    size_t fields = countFields(operand, convention);
    parameters.append(std::min<size_t>(fields, 2), operand.value->getType());
    if (fields > 1)
      parameters.append(fields - 2, Type::getInt64Ty(type->getContext()));
  }
  Type *result = type->getReturnType();
  ArrayRef<Type *> results = result;
  if (returned.size() > 1 || result->isVoidTy())
    results = result->subtypes();
  return type->params() == ArrayRef(parameters) &&
         results.size() == returned.size() &&
         all_of(zip_equal(returned, results), [&](auto pair) {
           return fits(std::get<0>(pair), std::get<1>(pair), convention);
         });
}

static void call(IRBuilderBase &builder, Function &function,
                 ArrayRef<Operand> passed, size_t numArguments,
                 ArrayRef<Operand> returned, Convention convention) {
  // What C promises holds for this call, and not for the payload's own.
  bool isOnlyCall = function.use_empty();
  bool preservesTensors =
      function.hasFnAttribute(rota::abi::kPreservesTensorsAttribute);

  SmallVector<Value *> values;
  for (auto [index, original] : enumerate(passed)) {
    Operand operand = original;
    bool hasDescriptor = countFields(operand, convention) > 1;
    Argument *data = function.getArg(values.size() + hasDescriptor);
    bool isResult = index >= numArguments;
    bool isTensor = operand.parameter->kind == Kind::Tensor;
    if (isTensor && !isResult && !preservesTensors && !data->onlyReadsMemory())
      operand.value = copyToHeap(builder, operand, convention);
    if (isOnlyCall && (isTensor || isResult))
      data->addAttr(Attribute::NoAlias);
    if (hasDescriptor)
      append_range(values, getDescriptor(builder, operand));
    else
      values.push_back(operand.value);
  }

  // Inlined, the kernel would be optimized twice, and gain nothing.
  CallInst *results = builder.CreateCall(&function, values);
  results->setIsNoInline();
  for (auto [index, result] : enumerate(returned))
    storeResult(builder, result,
                returned.size() == 1
                    ? results
                    : builder.CreateExtractValue(results, index),
                convention);
}

LogicalResult rota::callLowered(IRBuilderBase &builder, Function &function,
                                ArrayRef<Operand> arguments,
                                ArrayRef<Operand> results, bool isOnDevice) {
  for (Convention convention :
       {Convention{false, false}, {false, true}, {true, false}, {true, true}}) {
    convention.isOnDevice = isOnDevice;
    SmallVector<Operand> passed(arguments), returned;
    for (const Operand &result : results)
      (isBuffer(result) && !convention.returnsBuffers ? passed : returned)
          .push_back(result);
    if (fits(function.getFunctionType(), passed, returned, convention)) {
      call(builder, function, passed, arguments.size(), returned, convention);
      return success();
    }
  }
  return failure();
}
