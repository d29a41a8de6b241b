"""Layer 1: the code that runs inside a page's kernel."""
