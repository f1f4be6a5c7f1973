//===- Places.cpp - A schedule's ops and their text -----------------------===//

#include "Places.h"

#include "rota/Report/HtmlPage.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace rota;
namespace json = llvm::json;

static constexpr size_t kMaxQuotedBytes = 1000;
/// How much of a file is shown above and below its steps. A schedule may share
/// its file with a payload of any size.
static constexpr unsigned kMarginLines = 100;

Places::Places(const Schedule &schedule) {
  schedule.getModule().walk<WalkOrder::PreOrder>(
      [&](transform::TransformOpInterface op) {
        numbers[op] = ops.size();
        ops.push_back(op);
        if (op->getLoc()->findInstanceOf<FileLineColLoc>())
          opsByLocation[op->getLoc()] = op;
      });
}

json::Object rota::describeLocation(Location location) {
  auto place = location->findInstanceOf<FileLineColLoc>();
  if (!place)
    return {};
  return json::Object{{"file", toJsonText(place.getFilename())},
                      {"line", place.getLine()}};
}

namespace {
/// The text of the files that hold a schedule's ops.
class Sources {
public:
  Sources(ArrayRef<Operation *> ops, const SourceFiles &files);

  /// What the text calls a handle, or nothing. The parser keeps no names.
  std::string findName(Value handle) const;

  json::Array describe() const;

private:
  struct File {
    SmallVector<StringRef, 0> lines;
    unsigned firstStep = UINT_MAX, lastStep = 0;
  };

  llvm::MapVector<StringAttr, File> files;
};
} // namespace

Sources::Sources(ArrayRef<Operation *> ops, const SourceFiles &texts) {
  for (Operation *op : ops) {
    auto place = op->getLoc()->findInstanceOf<FileLineColLoc>();
    if (!place)
      continue;
    File &file = files[place.getFilename()];
    if (file.lines.empty())
      texts.getText(place.getFilename()).rtrim().split(file.lines, '\n');
    file.firstStep = std::min(file.firstStep, place.getLine());
    file.lastStep = std::max(file.lastStep, place.getLine());
  }
}

/// One name for each result in the text `%a, %b:2 =`.
static SmallVector<std::string> parseResultNames(StringRef text) {
  SmallVector<std::string> names;
  for (StringRef group : llvm::split(text.rtrim(" \t\r="), ',')) {
    auto [name, countText] = group.substr(group.rfind('%')).trim().split(':');
    uint8_t count = 0;
    if (countText.trim().getAsInteger(10, count))
      names.push_back(name.str());
    for (unsigned i = 0; i < count; ++i)
      names.push_back((name + "#" + Twine(i)).str());
  }
  return names;
}

std::string Sources::findName(Value handle) const {
  auto place = dyn_cast<FileLineColLoc>(handle.getLoc());
  const auto *file = place ? files.find(place.getFilename()) : files.end();
  if (file == files.end() || place.getLine() - 1 >= file->second.lines.size())
    return "";
  ArrayRef<StringRef> lines =
      ArrayRef(file->second.lines).take_front(place.getLine());

  // An argument's place is its name's, and a result's is that of the op's name.
  auto result = dyn_cast<OpResult>(handle);
  if (!result) {
    StringRef name =
        lines.back().substr(place.getColumn() - 1).split(':').first;
    return name.starts_with('%') ? name.trim().str() : "";
  }
  StringRef definitions = lines.back().take_front(place.getColumn() - 1);
  if (definitions.trim().empty() && lines.size() > 1)
    definitions = lines.drop_back().back();
  SmallVector<std::string> names = parseResultNames(definitions);
  size_t fromEnd =
      result.getOwner()->getNumResults() - result.getResultNumber();
  return fromEnd <= names.size() ? names[names.size() - fromEnd] : "";
}

json::Array Sources::describe() const {
  json::Array described;
  for (const auto &[name, file] : files) {
    unsigned first = std::max(file.firstStep, kMarginLines + 1) - kMarginLines;
    size_t last =
        std::min(file.lines.size(), size_t(file.lastStep) + kMarginLines);
    json::Array lines;
    for (size_t line = first; line <= last; ++line)
      lines.push_back(
          toJsonText(file.lines[line - 1].rtrim(), kMaxQuotedBytes));
    described.push_back(json::Object{{"file", toJsonText(name)},
                                     {"firstLine", first},
                                     {"lines", std::move(lines)}});
  }
  return described;
}

/// The names, strings and symbols in `attribute`.
static std::string listWords(Attribute attribute) {
  if (auto symbol = dyn_cast<SymbolRefAttr>(attribute))
    return "@" + symbol.getLeafReference().str();
  if (auto string = dyn_cast<StringAttr>(attribute))
    return string.str();
  SmallVector<std::string> words;
  if (auto list = dyn_cast<ArrayAttr>(attribute))
    words = llvm::map_to_vector(list, listWords);
  llvm::erase(words, "");
  return llvm::join(words, ", ");
}

/// What tells `op` from others of its kind: a knob's name, an include's target.
static std::string findSubject(Operation *op) {
  if (auto sequence = dyn_cast<transform::NamedSequenceOp>(op))
    return "@" + sequence.getSymName().str();
  for (StringRef preferred : {"name", "matchers"})
    if (Attribute attribute = op->getAttr(preferred))
      return listWords(attribute);
  for (NamedAttribute attribute : op->getAttrDictionary())
    if (std::string words = listWords(attribute.getValue()); !words.empty())
      return words;
  return "";
}

static json::Object describeOp(Operation *op, const Sources &sources) {
  auto listNames = [&](ValueRange handles) {
    return json::Array(llvm::map_range(handles, [&](Value handle) {
      return toJsonText(sources.findName(handle), kMaxQuotedBytes);
    }));
  };
  json::Object place = describeLocation(op->getLoc());
  place["op"] = op->getName().getStringRef();
  place["subject"] = toJsonText(findSubject(op), kMaxQuotedBytes);
  place["operands"] = listNames(op->getOperands());
  place["results"] = listNames(op->getResults());
  // The journal does not show that such a region has run.
  json::Array idleRegions;
  for (Region &region : op->getRegions())
    if (region.getOps<transform::TransformOpInterface>().empty())
      idleRegions.push_back(region.getRegionNumber());
  place["idleRegions"] = std::move(idleRegions);
  // A block that begins again is a new attempt, or a new round of a loop.
  if (!op->getPrevNode()) {
    if (isa<transform::NamedSequenceOp>(op->getParentOp()))
      place["opens"] = toJsonText(findSubject(op->getParentOp()));
    else
      place["opens"] = op->getParentRegion()->getRegionNumber();
  }
  return place;
}

void Places::write(json::OStream &json, const SourceFiles &files) const {
  Sources sources(ops, files);
  json.attributeArray("places", [&] {
    for (Operation *op : ops)
      json.value(describeOp(op, sources));
  });
  json.attribute("sources", sources.describe());
}
