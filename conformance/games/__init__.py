"""Plays Debian's games unchanged, on the GL layer and on the driver, and compares the pictures."""
