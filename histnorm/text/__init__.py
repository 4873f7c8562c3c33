"""Tokens, batches and running text: what formats and models have in common."""
