"""What the commands do with files: finding them, sharing out the work, and writing results.

The way from a folder to the disk, which `annotating.annotate_files` sets up:

1. `inputs` lists the files.
2. `run` opens each as a `Document`. Its `Output` admits it, if `overwriting` lets it be written.
3. `dispatch` bundles the documents' segments into tasks, for `workers` or a `cluster`.
4. There `job` reads a segment's tokens, has the `Pipeline` annotate them, and renders the bytes.
5. Back in order, `outputs` writes them atomically, and notes each file's hash in the `journal`.
"""
