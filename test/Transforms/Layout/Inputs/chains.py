"""Strings relayout ops together, within bounds on rank and size."""

from Inputs import steps

MAX_RANK = 6


def max_volume(b):
    return 50_000 if b.large else 1_500


def _step(b, x, choices, invertible):
    """Draws until an op fits. A copy always does."""
    limit = max(max_volume(b), x.volume)
    while True:
        mark = b.mark()
        (step,) = b.random.choices(list(choices), list(choices.values()))
        if drawn := step(b, x):
            y, undo = drawn
            if (
                1 <= y.rank <= MAX_RANK
                and y.volume <= limit
                and (undo or not invertible)
            ):
                return drawn
        b.roll_back(mark)


def chain(b, x, length, choices=steps.ALL):
    """The values of a chain, from `x` to its end."""
    values = [x]
    for _ in range(length):
        values.append(_step(b, values[-1], choices, invertible=False)[0])
    return values


def round_trip(b, x, length, choices=steps.ALL):
    """The values of a chain and then of its inverse."""
    values, undos = [x], []
    for _ in range(length):
        y, undo = _step(b, values[-1], choices, invertible=True)
        values.append(y)
        undos.append(undo)
    for undo in reversed(undos):
        values.append(undo(values[-1]))
    return values
