"""Public corpora, and the ready-made models that are trained on them."""
