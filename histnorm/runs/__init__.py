"""Running a job over many files: finding them, sharing out the work, and writing results."""
