"""The pieces of a report in Markdown."""


def table(header: list[str], body: list[list[str]]) -> str:
    """Padded, so that it reads in a terminal too."""
    widths = [max(map(len, column)) for column in zip(header, *body, strict=True)]
    rule = ["-" * width for width in widths]
    return "\n".join(
        f"| {' | '.join(map(str.ljust, cells, widths))} |"
        for cells in (header, rule, *body)
    )


def yes_or_no(fact: bool) -> str:
    return "yes" if fact else "no"


def count_threads(threads: int) -> str:
    return f"{threads} thread{'s' * (threads > 1)}"
