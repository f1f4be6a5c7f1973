"""What the page shows of a schedule that succeeds, and how it is worked."""

# REQUIRES: chromium
# RUN: %python %s

import os
import unittest

from trace_page import INPUTS, PAYLOAD, PageTest

# The least ratio, over all visible text, as WCAG defines it.
LEAST_CONTRAST = """(() => {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", {willReadFrequently: true});
  const getLuminance = (colors) => {
    for (const color of colors) {
      canvas.fillStyle = color;
      canvas.fillRect(0, 0, 1, 1);
    }
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map(
      (byte) => ((byte / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const hasText = (node) => [...node.childNodes].some(({data}) => data?.trim());
  const ratios = [...document.body.querySelectorAll("*")]
    .filter((node) => node.offsetParent && hasText(node))
    .map((node) => {
      const layers = [];
      for (let layer = node; layer; layer = layer.parentElement)
        layers.unshift(getComputedStyle(layer).backgroundColor);
      const ratio = getLuminance(layers) / getLuminance([getComputedStyle(node).color]);
      return Math.max(ratio, 1 / ratio);
    });
  return Math.min(...ratios);
})()"""


class ChoicesTest(PageTest):
    def open_choices(self, *options):
        self.trace(PAYLOAD, "-s", INPUTS / "choices.mlir", *options)

    def find(self, words):
        self.browser.press("Escape", "/", *words, "Enter")

    def test_a_diff_marks_the_ops_of_each_handle(self):
        self.open_choices()
        self.browser.press("n")
        self.assert_selected("structured.tile_using_for", 14)
        self.assert_shows("#time", r"^[\d.]+ [µm]?s$")
        self.assert_shows(".line.removed.marked", r"%whole .*linalg.matmul.*32x16")
        self.assert_shows(
            ".line.added.marked",
            r"%loops#0 .*scf.for.*\n.*%loops#1 .*scf.for.*\n.*%tile .*matmul.*4x16",
        )
        # The draft is a copy, and the new ops come before the fill's user.
        self.assertNotIn("fill", self.browser.text(".line:not(.kept)"))

        self.browser.press("]", "]", "]")
        self.assert_shows(".line.target", "%loops#1")
        self.browser.click("#details button.chip.result")
        self.assert_shows(".line.target", "%tile")

        self.find("get_result")
        self.assert_shows("#details", "returns %result 1 value of linalg.fill")
        self.browser.press("j")
        self.assert_shows(".line.marked", r"%result.*%op.*linalg.matmul")

    def test_an_op_that_is_not_printed_has_its_own_name(self):
        step = '%sum = transform.structured.match ops{["arith.addf"]} in %matmul : (!op) -> !op'
        self.trace(PAYLOAD, "-s", self.write_schedule(step))
        self.browser.press("End")
        self.assert_shows("#details", "returns %sum 1 op: arith.addf")
        self.assert_shows(".line.marked", "%sum.*linalg.matmul")

    def test_params_have_their_values(self):
        self.open_choices("-D", "rows=16")
        self.find("knob")
        self.assert_shows("#details", "returns %rows 16")
        self.find("rota.if")
        self.assert_shows("#details", "takes %rows 16 n == 16 holds")

    def test_it_says_why_something_was_passed_over(self):
        self.open_choices()
        self.find("alternatives")
        self.assert_shows(
            "#attempts",
            "passed over alternative 0 .*vector_bytes > 1000.* taken alternative 1",
        )
        self.assertNotIn("4x16", self.browser.text("#diff"))
        self.browser.click("#attempts .link")
        self.assert_selected("rota.require", 15)
        self.assert_shows("#heading", "refused rolled back")

        self.find("collect")
        self.assert_shows(
            "#attempts",
            "passed over @choices.is_matmul wrong operation name on .*linalg.fill.*"
            "taken @choices.is_matmul on linalg.matmul",
        )
        self.find("rota.if")
        self.assert_shows("#details", "n == 16 is 0, so the first region was passed")

    def test_it_says_why_a_rule_was_passed_over(self):
        auto = (INPUTS / "../../../transform-scripts/auto.mlir").read_text()
        line = auto.partition("transform.rota.dispatch")[0].count("\n") + 1
        self.trace(PAYLOAD, "--stop-after", f"auto:{line}")
        self.assert_shows("#verdict", "stopped early")
        self.find("rota.dispatch")
        self.assert_shows(
            "#attempts", "passed over @none.rule_if_empty .+ taken @auto.plain_matmul"
        )
        self.find("run_on_threads")
        self.assert_shows("#source [aria-current]", "transform.rota.run_on_threads")
        self.assert_shows("#files :checked", "^cpu/matmul.mlir$")

    def test_the_keyboard(self):
        self.open_choices()
        for keys, op, line in [
            (["ArrowDown", "j", "j"], "alternatives", 11),
            (["ArrowRight"], "structured.match", 13),
            (["ArrowLeft", "ArrowLeft", "ArrowDown"], "rota.if", 21),
            (["p"], "structured.tile_using_for", 19),
            (["F"], "match.operation_name", 5),
            (["End"], "annotate", 28),
            (["Home", "f"], "rota.require", 15),
            (["ArrowUp", "k"], "structured.match", 13),
            (["?", "j", "Escape"], "structured.match", 13),
            (["Tab", "Tab", "ArrowDown"], "structured.match", 13),
            (["j"], "structured.tile_using_for", 14),
        ]:
            self.browser.press(*keys)
            self.assert_selected(op, line)
        self.assertEqual(self.browser.evaluate("document.activeElement.id"), "source")

    def test_a_line_and_an_address_select_a_step(self):
        self.open_choices()
        self.browser.click('#source [data-line="10"]')
        self.assert_selected("tune.knob", 10)
        self.browser.open(self.page.rename(self.folder / "moved.html"), "#step=3")
        self.assert_selected("alternatives", 11)

    def test_it_is_accessible(self):
        self.open_choices()
        for scheme, key in [("dark", "n"), ("dark", "f"), ("light", "p")]:
            self.browser.prefer_scheme(scheme)
            self.browser.press(key)
            self.assertGreaterEqual(self.browser.evaluate(LEAST_CONTRAST), 4.5)
        controls = {"button", "combobox", "searchbox", "tree", "treeitem"}
        nodes = self.browser.call("Accessibility.getFullAXTree")["nodes"]
        named = [node for node in nodes if node["role"]["value"] in controls]
        self.assertEqual({node["role"]["value"] for node in named}, controls)
        self.assertTrue(all(node["name"]["value"] for node in named))

    def test_text_stays_text(self):
        markup = (
            "</script><!--<script>alert(1)</script><img src=x onerror=alert(2)>&lt;'"
        )
        invalid = os.fsdecode(b"\xff\xc3")
        name = f"<img src=x onerror=alert(3)>\"'{invalid}.mlir"
        payload = self.folder / f"<{name}"
        payload.write_text(
            PAYLOAD.read_text().replace(
                "matmul", f'matmul {{note = "{markup} %0 \\22{{...}}"}}'
            )
        )
        schedule = self.write_schedule(
            f'%text = transform.param.constant "{markup}" -> !transform.any_param',
            f'transform.debug.emit_remark_at %matmul, "{markup}\\FF" : !op // {invalid}',
            name=name,
        )
        self.trace(payload, "-s", schedule)
        self.browser.press("End", "k")
        for pane in ("#details table", "#steps", "#source", "#diff"):
            self.assertIn(markup, self.browser.text(pane))
        self.assertIn(r"%0 \22{...}", self.browser.text("#diff"))
        self.browser.press("j")
        self.assertIn(f"remark: {markup}\ufffd", self.browser.text(".message"))
        for text in (
            self.browser.evaluate("document.title"),
            self.browser.text("#subject"),
        ):
            self.assertIn("<<img src=x onerror=alert(3)>\"'\ufffd", text)
        self.assertEqual(self.browser.evaluate("document.images.length"), 0)
        self.page.read_text(encoding="utf-8", errors="strict")

    def test_2000_steps_cost_only_their_changes(self):
        ops = [f"  %{i + 1} = arith.addi %{i}, %{i} : i32\n" for i in range(400)]
        payload = self.folder / "long.mlir"
        payload.write_text(f"func.func @f(%0: i32) {{\n{''.join(ops)}  return\n}}")
        schedule = self.write_schedule(
            '%ops = transform.structured.match ops{["arith.addi"]} in %payload : (!op) -> !op',
            "transform.foreach %ops : !op { ^bb0(%op: !op):",
            *(f'transform.annotate %op "{name}" : !op' for name in "abcde"),
            "}",
        )
        self.trace(payload, "-s", schedule)
        self.assert_shows("#totals", "2,003 steps")
        self.assertLess(self.page.stat().st_size, 600_000)
        self.browser.press("End")
        self.assert_selected("annotate", 11)
        self.assert_shows(".line.added", r"^402 \+ .*\{a, b, c, d, e\} : i32$")
        self.browser.press("w", "PageUp")
        self.assertLess(len(self.browser.texts(".step, .line")), 300)


unittest.main()
