"""Writes a short, typed function for each of Rota's transform ops.

ODS splits each number of an op into a param and a literal, and upstream's builders
show both, after a type for each result. A shorthand reads as the op's syntax does:
`tile(matmul, [rows, 16], parallel=True)`.
"""

import keyword
import re
from dataclasses import dataclass, field

from tablegen import Definitions, Record

# A directive of the assembly format joins an operand and an attribute.
DIRECTIVES = {
    "Number": ("_support.Number", "split_number"),
    "DynamicIndexList": ("_Sequence[_support.Number]", "split_numbers"),
}
ANNOTATIONS = {
    "DenseI64ArrayAttr": "_Sequence[int]",
    "DictionaryAttr": "_support.Entries",
    "FlatSymbolRefArrayAttr": "_Sequence[str]",
    "FlatSymbolRefAttr": "str",
    "StrArrayAttr": "_Sequence[str]",
    "StrAttr": "str",
    "UnitAttr": "bool",
}
RESULT_TYPES = {
    "TransformParamTypeInterface": "!transform.any_param",
    "TransformValueHandleTypeInterface": "!transform.any_value",
}


@dataclass
class Shorthand:
    required: list[str] = field(default_factory=list)
    optional: list[str] = field(default_factory=list)
    statements: list[str] = field(default_factory=list)
    operands: list[str] = field(default_factory=list)
    attributes: list[str] = field(default_factory=list)

    def add_parameter(self, name: str, annotation: str, is_optional: bool) -> None:
        if annotation == "bool":
            self.optional.append(f"{name}: bool = False")
        elif is_optional:
            self.optional.append(f"{name}: {annotation} | None = None")
        else:
            self.required.append(f"{name}: {annotation}")


def _is(record: Record, kind: str) -> bool:
    return kind in record["!superclasses"]


def _read_arguments(definitions: Definitions, op: Record) -> Shorthand:
    pairs = re.findall(r"custom<(\w+)>\(\$(\w+),\s*\$(\w+)", op["assemblyFormat"])
    shorthand = Shorthand()
    joined: dict[str, str] = {}
    for directive, first, second in pairs:
        if directive == "NamedParams":
            shorthand.add_parameter(second, "_support.NamedValues", is_optional=True)
            shorthand.statements.append(
                f"{first}, {second} = _support.split_names({second})"
            )
            joined |= {first: "", second: ""}
        else:
            annotation, split = DIRECTIVES[directive]
            shorthand.statements.append(
                f"{first}, {second} = _support.{split}({second})"
            )
            joined |= {first: "", second: annotation}

    for reference, name in op["arguments"]["args"]:
        record = definitions.resolve(reference)
        if _is(record, "Attr"):
            kind = definitions.name_attribute(record["!name"])
            shorthand.attributes.append(f"{name!r}: ({kind!r}, {name})")
            annotation = joined[name] if name in joined else ANNOTATIONS[kind]
            is_optional = bool(record["isOptional"] or record["defaultValue"])
        else:
            shorthand.operands.append(name)
            annotation = joined.get(name, "_support.Operand")
            is_optional = _is(record, "Optional")
        if annotation:
            shorthand.add_parameter(name, annotation, is_optional)
    return shorthand


def _write_shorthand(definitions: Definitions, op: Record) -> str:
    name = op["opName"].removeprefix("rota.")
    name += "_" * keyword.iskeyword(name)
    cls = op["!name"].rpartition("_")[2]
    shorthand = _read_arguments(definitions, op)
    results = [definitions.resolve(reference) for reference, _ in op["results"]["args"]]
    types = [
        RESULT_TYPES.get(result["!name"], "!transform.any_op")
        for result in results
        if not _is(result, "Variadic")
    ]
    regions = [definitions.resolve(reference) for reference, _ in op["regions"]["args"]]
    returned, suffix = "_ods_ir.OpResultList", ".results"
    if regions or not results:
        returned, suffix = cls, ""
    elif len(results) == len(types) == 1:
        returned, suffix = "_ods_ir.OpResult", ".result"

    parameters = [
        *shorthand.required,
        "*",
        *shorthand.optional,
        "results: _Sequence[_ods_ir.Type] | None = None",
        "loc: _ods_ir.Location | None = None",
        "ip: _ods_ir.InsertionPoint | None = None",
    ]
    body = [
        repr(f"{op['summary']}."),
        *shorthand.statements,
        f"results = _support.parse_types({types}) if results is None else results",
        f"return _support.build({cls}, results, [{', '.join(shorthand.operands)}], "
        f"{{{', '.join(shorthand.attributes)}}}, "
        f"{sum(_is(region, 'SizedRegion') for region in regions)}, loc, ip){suffix}",
    ]
    lines = "".join(f"  {line}\n" for line in body)
    return f"\ndef {name}({', '.join(parameters)}) -> {returned}:\n{lines}"


def write_shorthands(definitions: Definitions) -> str:
    names = definitions.records["!instanceof"]["RotaTransformOp"]
    return "".join(_write_shorthand(definitions, definitions.records[n]) for n in names)
