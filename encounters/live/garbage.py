"""When a server looks for garbage. Every table waits while it does.

The caches hold millions of objects and few cycles. At Python's usual pace, the collector would walk
them all every few seconds. So it seldom looks at the old objects, and prefers a quiet moment.
"""

import gc

YOUNG_BATCH = 3_000  # objects
LOOKS_BEFORE_A_FULL_ONE = 300_000  # at the young ones: about two hours of 200 tables


def slow_the_collector() -> None:
    """Call it once everything is imported, since all of that stays."""
    gc.freeze()
    gc.set_threshold(YOUNG_BATCH, 3, LOOKS_BEFORE_A_FULL_ONE)


def after_a_change() -> None:
    """Python counts objects made less objects freed, so in steady play its batches grow large."""
    gc.collect(1)


def after_the_last_table() -> None:
    gc.collect()
