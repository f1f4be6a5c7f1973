"""The traits of a nest that may keep it from becoming one forall."""

ALWAYS = {
    # Effects and outside uses.
    "side effect",
    "side effect between loops",
    "side effect in a serial loop",
    "outside use",
    "use by another loop",
    "use of the carried scalar",
    # Carried values that pass between workers.
    "slice that moves",
    "window that moves",
    "read of a carried value",
    "read of the destination",
    "other destination",
    "swapped values",
    "scalar from a tensor",
    "two foralls in turn",
    "sibling foralls",
    "op before the carried forall",
    # These fuse only if the iterations are known to cover the tensor.
    "produced destination",
    "op after the carried forall",
    # The chip.
    "mixed mappings",
    "huge tile",
}

# A warp loop that cannot merge with its lanes does not fuse with one that has.
FOR_WARPS = {
    "several results",
    "several inserts",
    "ragged tiles",
    "dynamic size",
    "dynamic tile size",
    "cast between",
    "cast after",
    "skipped tile",
    "zero trips",
    "gaps",
    "dynamic trip count",
    "dynamic lower bound",
    "dynamic step",
}

# Each of these is an obstacle only together with a window round the forall.
WITH_WINDOW = {"serial producer", "nested serial loops"}


def obstacles(workers):
    return ALWAYS | FOR_WARPS if workers == "warp" else ALWAYS


def has_obstacle(workers, traits):
    window = WITH_WINDOW if "window round the forall" in traits else set()
    return bool(traits & (obstacles(workers) | window))
