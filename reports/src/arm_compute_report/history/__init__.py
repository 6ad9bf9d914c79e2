"""Timings over many commits."""
