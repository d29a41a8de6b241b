"""Layer 1: compares the expected values in the text with the actual values of the run."""
