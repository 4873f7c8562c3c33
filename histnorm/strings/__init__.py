"""What the backends share: an aligner, a trie, an n-gram model and a lexicon."""
