//===- Describe.cpp - IR as JSON ------------------------------------------===//

#include "Describe.h"

#include "rota/Report/HtmlPage.h"

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace rota;
namespace json = llvm::json;

template <typename T>
static json::Value spell(const T &entity) {
  std::string text;
  llvm::raw_string_ostream(text) << entity;
  return toJsonText(text);
}

template <typename Range>
static json::Array describeAll(Range &&range) {
  return json::Array(
      llvm::map_range(range, [](auto entity) { return describe(entity); }));
}

static json::Object describeShaped(ShapedType type, StringRef kind) {
  json::Object parts{{"kind", kind},
                     {"element_type", describe(type.getElementType())}};
  if (type.hasRank())
    parts["shape"] = json::Array(type.getShape());
  return parts;
}

json::Value rota::describe(Type type) {
  json::Object parts =
      TypeSwitch<Type, json::Object>(type)
          .Case<IntegerType, FloatType>([](auto number) {
            return json::Object{
                {"kind", isa<FloatType>(number) ? "float" : "integer"},
                {"width", number.getWidth()}};
          })
          .Case([](FunctionType function) {
            return json::Object{
                {"kind", "function"},
                {"inputs", describeAll(function.getInputs())},
                {"results", describeAll(function.getResults())}};
          })
          .Case([](RankedTensorType tensor) {
            json::Object parts = describeShaped(tensor, "tensor");
            parts["encoding"] = describe(tensor.getEncoding());
            return parts;
          })
          .Case([](MemRefType memref) {
            json::Object parts = describeShaped(memref, "memref");
            parts["layout"] = describe(memref.getLayout());
            parts["memory_space"] = describe(memref.getMemorySpace());
            return parts;
          })
          .Case([](VectorType vector) {
            return describeShaped(vector, "vector");
          })
          .Case(
              [](ShapedType other) { return describeShaped(other, "shaped"); })
          .Default([](Type) { return json::Object(); });
  parts["text"] = spell(type);
  return parts;
}

template <typename Value>
static json::Object describeAs(StringRef kind, Value &&value) {
  return json::Object{{"kind", kind}, {"value", std::forward<Value>(value)}};
}

static json::Object describeEntries(ArrayRef<NamedAttribute> entries) {
  json::Object described;
  for (NamedAttribute entry : entries)
    described[entry.getName().str()] = describe(entry.getValue());
  return described;
}

/// Numbers go as text, as JSON has no wide integers, infinities or NaNs.
json::Value rota::describe(Attribute attribute) {
  if (!attribute)
    return nullptr;
  json::Object parts =
      TypeSwitch<Attribute, json::Object>(attribute)
          .Case([](BoolAttr truth) {
            return describeAs("bool", truth.getValue());
          })
          .Case([](IntegerAttr integer) {
            bool isUnsigned = integer.getType().isUnsignedInteger();
            return describeAs("integer",
                              spell(APSInt(integer.getValue(), isUnsigned)));
          })
          .Case([](FloatAttr real) {
            return describeAs(
                "float", spell(llvm::format("%.17g", real.getValueAsDouble())));
          })
          .Case([](StringAttr string) {
            return describeAs("string", toJsonText(string.getValue()));
          })
          .Case([](SymbolRefAttr reference) {
            json::Array names{toJsonText(reference.getRootReference())};
            for (FlatSymbolRefAttr nested : reference.getNestedReferences())
              names.push_back(toJsonText(nested.getValue()));
            return describeAs("symbol", std::move(names));
          })
          .Case([](TypeAttr type) {
            return describeAs("type", describe(type.getValue()));
          })
          .Case([](ArrayAttr array) {
            return describeAs("array", describeAll(array));
          })
          .Case([](DictionaryAttr entries) {
            return describeAs("dictionary",
                              describeEntries(entries.getValue()));
          })
          .Case([](AffineMapAttr map) {
            AffineMap value = map.getValue();
            return describeAs(
                "map",
                json::Array{value.getNumDims(), value.getNumSymbols(),
                            json::Array(llvm::map_range(value.getResults(),
                                                        spell<AffineExpr>))});
          })
          .Case([](ElementsAttr) { return json::Object{{"kind", "elements"}}; })
          .Default([](Attribute) { return json::Object(); });
  parts["text"] = spell(attribute);
  if (auto typed = dyn_cast<TypedAttr>(attribute))
    parts["type"] = describe(typed.getType());
  return parts;
}

namespace {
class TreeWriter {
public:
  json::Value write(Operation &op);

private:
  json::Value write(Block &block);
  json::Value define(Value value) {
    return json::Object{{"id", number(value.getAsOpaquePointer())},
                        {"type", describe(value.getType())},
                        {"location", spell(value.getLoc())}};
  }
  size_t number(const void *entity) {
    return numbers.try_emplace(entity, numbers.size()).first->second;
  }

  DenseMap<const void *, size_t> numbers;
};
} // namespace

json::Value TreeWriter::write(Block &block) {
  json::Array arguments, operations;
  for (Value argument : block.getArguments())
    arguments.push_back(define(argument));
  for (Operation &op : block)
    operations.push_back(write(op));
  return json::Object{{"id", number(&block)},
                      {"arguments", std::move(arguments)},
                      {"operations", std::move(operations)}};
}

json::Value TreeWriter::write(Operation &op) {
  json::Array operands, results, successors, regions;
  for (Value operand : op.getOperands())
    operands.push_back(number(operand.getAsOpaquePointer()));
  for (Value result : op.getResults())
    results.push_back(define(result));
  for (Block *successor : op.getSuccessors())
    successors.push_back(number(successor));
  for (Region &region : op.getRegions())
    regions.push_back(json::Array(
        llvm::map_range(region, [&](Block &block) { return write(block); })));
  return json::Object{
      {"name", op.getName().getStringRef()},
      {"location", spell(op.getLoc())},
      {"attributes", describeEntries(op.getAttrDictionary().getValue())},
      {"operands", std::move(operands)},
      {"results", std::move(results)},
      {"successors", std::move(successors)},
      {"regions", std::move(regions)}};
}

json::Value rota::describe(Operation *op) { return TreeWriter().write(*op); }
