"""Deciding whether a change made cases slower."""
