"""The board on which one world of a story begins."""
