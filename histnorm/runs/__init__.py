"""What the commands do with files: finding them, sharing out the work, and writing results."""
