"""The people behind the papers: who they are, what they work on, and how well they fit a topic."""
