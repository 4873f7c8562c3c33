"""What a run did to each distinct word, and which of them a person should check first."""
