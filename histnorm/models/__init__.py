"""Models as things that are configured, saved, loaded, found by name and downloaded."""
