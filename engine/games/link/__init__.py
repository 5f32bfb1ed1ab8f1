"""Link: remove pairs of equal tiles that a line with at most two turns joins."""
