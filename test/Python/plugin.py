# A plugin's op is built in Python, and applied.

# RUN: %python %s %t %{plugin}

import sys

from helpers import raises, run_tests

import rota
from rota import ir
from rota.dialects.transform import structured
from rota.dialects.transform.extras import named_sequence

PLUGIN = sys.argv.pop()
ADD = "func.func @add(%a: f32, %b: f32) -> f32 { %c = arith.addf %a, %b : f32\n return %c : f32 }"


def build():
    schedule = ir.Module.create()
    with ir.InsertionPoint(schedule.body):

        @named_sequence()
        def main(payload):
            sums = structured.MatchOp.match_op_names(payload, "arith.addf")
            ir.Operation.create("transform.example.commute", operands=[sums])

    return schedule


def test_plugin():
    with raises(rota.Error, "transform.example.commute"):
        build()
    with (
        raises(rota.Error, "cannot load the plugin"),
        ir.Context(plugins=["absent.so"]),
    ):
        build()
    with ir.Context(plugins=[PLUGIN]):
        schedule = build()
    assert "transform.example.commute %0 :" in str(schedule)
    assert "arith.addf %arg1, %arg0" in rota.apply(ADD, schedule, plugins=PLUGIN)
    assert rota.compile(ADD, schedule, plugins=[PLUGIN])(1, 2) == 3


run_tests(globals())
