"""What every other part needs: errors, files, caches, arrays and compiled code."""
