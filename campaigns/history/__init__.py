"""Looking back: the log told as a story, searched, and taken away as a chronicle."""
