"""Usage: seeds.py FUZZER FOLDER

Writes FOLDER/seeds and FOLDER/dictionary. The seeds are small pieces of the tests
and the scripts, and the words are the parser's own, so neither falls behind.
"""

import io
import json
import re
import shutil
import sys
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[3]
FOLDER = Path(sys.argv[2])
STRING = re.compile(r'"((?:[^"\\\n]|\\.)*)"')
EXTREMES = [str(2**bits + step) for bits in (31, 32, 63, 64) for step in (-1, 0)]


def read(*patterns):
    paths = (path for pattern in patterns for path in sorted(ROOT.glob(pattern)))
    return [path.read_text() for path in paths]


def find_strings(*patterns):
    return [string for text in read(*patterns) for string in STRING.findall(text)]


def make_expressions():
    yield from find_strings("test/Unit/ExpressionTest.cpp")
    for script in read("transform-scripts/**/*.mlir"):
        yield from re.findall(r'rota\.(?:eval\w*|require|if)\s+"([^"]+)"', script)


def make_arrays():
    integers = ["b1", "i1", "u1", "<i2", ">u2", ">i4", "<u4", "<i8", ">u8"]
    for code in [*integers, "<f2", ">f4", "<f8", "V2", "O"]:
        arrays = [np.zeros(shape, code) for shape in [(), (3,), (2, 0), (2, 3, 2)]]
        for index, array in enumerate([*arrays, arrays[-1].T]):
            file = io.BytesIO()
            np.lib.format.write_array(file, array, version=(index % 3 + 1, 0))
            yield file.getvalue()


def make_launches():
    """Each parameter of the corpus in a launch of its own, on a tiny array."""
    seen = set()
    for text in read("test/Simulator/Inputs/corpus/*/launch.json"):
        launch = json.loads(text) | {"description": "", "producer": ""}
        for parameter in launch["params"]:
            buffer = parameter.get("buffer", {})
            kind = (parameter["kind"], parameter.get("type"), buffer.get("dtype"))
            kind += (bool(buffer.get("file")), bool(buffer.get("expected")))
            if kind in seen:
                continue
            seen.add(kind)
            if buffer:
                shrink(buffer)
            yield json.dumps(launch | {"params": [parameter]}, separators=(",", ":"))


def shrink(buffer):
    name = buffer["dtype"].replace("bf", "u")
    np.save(FOLDER / name, np.ones((2, 3), f"{name[0]}{int(name[1:]) // 8}"))
    buffer["shape"] = [2, 3]
    for user in (buffer, buffer.get("expected")):
        if user and user.get("file"):
            user["file"] = f"{name}.npy"


def make_modules():
    """Whole modules if they are short, and each form of instruction by itself."""
    forms = {}
    for text in read("test/Simulator/Inputs/**/*.ptx"):
        text = re.sub(r"//.*", "", text)
        if len(text) < 4096:
            yield text
        for opcode, operands in re.findall(r"^\s*([a-z][\w.:]*)(\s[^;]*;)", text, re.M):
            forms.setdefault(opcode, opcode + re.sub(r"\s+", " ", operands))
    for text in read("test/Simulator/*.py"):
        text = text.replace("{{", "{").replace("}}", "}")
        for line in re.findall(r"\b[a-z]\w*\.[\w.:]+ [^;\"=\n]*(?:;| = )", text):
            forms.setdefault(line.split()[0], line.rstrip(";= ") + ";")
    for statement in forms.values():
        yield wrap(statement)
    yield wrap("L: .branchtargets M; M: brx.idx r, L;")
    yield wrap(
        "{ .param .b32 a; st.param.b32 [a], r; call (a), f, (a); }",
        ".const .u32 table[2][3] = {{1, 2}, {7}};"
        ".global .v2 .u64 pointers = {generic(table)+4, 0xFF00(f)};"
        '.file 1 "folder" "name"'
        ".func (.param .b32 y) f(.param .b32 x) { .loc 1 2 3 ret; }",
    )


def wrap(statement, before=""):
    """A kernel of `statement`, which declares the registers that it uses."""
    types = {"p": "pred", "q": "pred", "h": "b16", "rs": "b16"}
    types |= dict.fromkeys(["d", "e", "rd", "fd", "buffer", "mine"], "b64")
    names = re.findall(r"%[a-z]+\d+|%(?:id|slot|buffer|mine)|\b[pqhrstde]\b", statement)
    declarations = "".join(
        f".reg .{types.get(name.strip('%0123456789'), 'b32')} {name};"
        for name in dict.fromkeys(names)
    )
    return (
        f".version 8.7 .target sm_90a .address_size 64 {before}\n"
        f".entry k() {{ .shared .b64 tile[8], barrier; {declarations}\n{statement} }}"
    )


FUZZERS = {
    "expression": (make_expressions, ["lib/Support/Expression*.cpp"]),
    "launch": (make_launches, ["lib/Simulator/LaunchFile/Read.cpp"]),
    "npy": (make_arrays, ["lib/Runtime/Npy*.cpp"]),
    "ptx": (make_modules, ["lib/Simulator/[IP]*/*.cpp"]),
}

make_seeds, sources = FUZZERS[sys.argv[1]]
shutil.rmtree(FOLDER / "seeds", ignore_errors=True)
(FOLDER / "seeds").mkdir(parents=True)
for number, seed in enumerate(dict.fromkeys(make_seeds())):
    content = seed if isinstance(seed, bytes) else seed.encode()
    (FOLDER / "seeds" / str(number)).write_bytes(content)

words = {word for word in find_strings(*sources) if re.fullmatch(r"[^\s\\/]+", word)}
lines = (f'"{word}"\n' for word in sorted(words) + EXTREMES)
(FOLDER / "dictionary").write_text("".join(lines))
