"""What the backends that are trained on pairs have in common."""
