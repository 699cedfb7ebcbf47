"""Further built-in mention features."""
