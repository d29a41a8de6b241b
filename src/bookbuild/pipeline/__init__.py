"""Layer 2: the Sphinx events of a build, from start-up to publication."""
