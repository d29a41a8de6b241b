"""Layer 1: Markdown tokens to cells and assertions."""
