"""Usage: use_package.py PAYLOAD FOLDER, below which the package must be."""

import sys
from pathlib import Path

import numpy as np

import rota
from rota.dialects.transform import structured
from rota.extras import types

payload, folder = sys.argv[1:]
assert Path(folder).absolute() in [rota.PREFIX, *rota.PREFIX.parents], rota.PREFIX
assert Path(rota.__file__).with_name("py.typed").exists()
assert rota.compile(payload, cache=False)(np.float32([1, 2])).tolist() == [2, 4]
assert str(types.f32()) == "f32" and structured.MatchOp.OPERATION_NAME
