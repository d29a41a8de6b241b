"""Layer 0: configuration, diagnostics, hashing, the number grammar and LaTeX conversion."""
