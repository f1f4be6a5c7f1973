# The report, in a browser.

# REQUIRES: chromium
# RUN: %python %s %t

from pathlib import Path

from sweeps import enter, tune

from browser import Browser

NAME = "<img src=x onerror=alert(1)>"

enter("report")
Path(f"{NAME}.mlir").write_text(Path("puppet.mlir").read_text())
tune(f"""
payloads: "{NAME}.mlir"
schedule: strings.mlir
knobs: {{spins: [9000, 50000, 400000], fault: [0, 1, 5]}}
constraints: "'</script>' != '<!--'"
search: grid
""")

with Browser() as page:
    page.open("report.html")
    assert NAME in page.text("nav") and "</script>" in page.text("dl")
    assert not page.texts("img")
    assert "with spins=9000" in page.text("nav")

    assert (
        page.evaluate("document.querySelectorAll('#progress circle.trial').length") == 4
    )
    assert (
        page.evaluate("document.querySelector('#progress .best').getBBox().height") > 50
    )
    [effect] = page.texts("#knobs figcaption")
    assert effect.startswith("spins medians differ by up to")

    wrong, refused = sorted(page.texts(".failure summary"), reverse=True)
    assert wrong.startswith("3 trials wrong") and "mismatch" in wrong
    assert refused.startswith("3 trials refused")

    def read_column(number):
        return page.texts(f"tbody td:nth-child({number})")

    assert read_column(4)[:4] == ["9000", "50000", "200000", "400000"]
    page.resize(1440, 2400)
    page.click("th:nth-child(1) button")
    assert read_column(1) == [str(number) for number in range(10)]
    page.press("Enter")
    assert read_column(1) == [str(number) for number in reversed(range(10))]
    page.click("th:nth-child(4) button")
    assert read_column(4) == sorted(read_column(4), key=int)
