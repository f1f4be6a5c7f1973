"""Finds the relayout ops that `combine-layouts` should not have left in printed IR."""

import re

ALWAYS_FOLDABLE = re.compile(
    r"= (linalg\.(transpose|pack|unpack|broadcast)"
    r"|tensor\.(expand_shape|collapse_shape|concat|insert_slice)) .*"
)
COPY = re.compile(r"= linalg\.copy .*ins\(.*?(b?[fi]\d+)>\) outs\(.*?(b?[fi]\d+)>\).*")
SLICE = re.compile(r"= tensor\.extract_slice (%[\w#]+).*")
PAD = re.compile(r"^( *)\S+ = tensor\.pad .*\n.*\^bb0\((.*)\):\n((?s:.*?))^\1}", re.M)
MOVE = re.compile(
    r"= linalg\.generic .*\n.*\^bb0\((%\w+): \w+, %\w+: \w+\):\n *linalg\.yield \1 "
)


def _names(text):
    return set(re.findall(r"%\w+", text))


def leftovers(function):
    shared = _names(" ".join(re.findall(r"shared_outs\((%\w+) =", function)))
    found = [*ALWAYS_FOLDABLE.finditer(function), *MOVE.finditer(function)]
    found += [op for op in COPY.finditer(function) if op[1] == op[2]]
    found += [op for op in SLICE.finditer(function) if op[1] not in shared]
    found += [op for op in PAD.finditer(function) if not _names(op[2]) & _names(op[3])]
    return [op[0].splitlines()[0].partition("= ")[2] for op in found]
