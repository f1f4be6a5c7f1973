"""Has MLIR check a new op, and add what its own builders would."""

from rota.ir._importer import Importer
from rota.ir._operations import Operation
from rota.ir._printer import print_header
from rota.ir._server import ask
from rota.ir._types import Type


def complete(op: Operation, infers_results: bool) -> None:
    """The parser's errors come now, as later they would not name Python's line."""
    has_implicit_body = op.name.startswith("linalg.") and len(op.regions) == 1
    verb = "infer" if infers_results else "fill" if has_implicit_body else "parse"
    answer = ask(verb, print_header(op), op.context, op.location)
    if infers_results:
        op._add_results(map(Type._wrap, answer))
    elif has_implicit_body:
        Importer(op.location).fill_regions(op, answer)
