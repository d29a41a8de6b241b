"""Garbage collector settings for the short-lived processes of a build."""

import gc

# At the default threshold, collection takes a third of a build.
_COLLECTION_THRESHOLD = 200_000
# A rebuild mostly loads objects that it keeps, so a collection would find little.
REBUILD_THRESHOLD = 3_000_000


def defer_garbage_collection() -> None:
    gc.freeze()  # after a fork, a collection would traverse, and so copy, all inherited memory
    gc.set_threshold(_COLLECTION_THRESHOLD)
