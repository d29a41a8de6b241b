"""Layer 1: runs each page in its own kernel, and caches the results."""
