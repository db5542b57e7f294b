"""Reads a page, runs its blocks and names their values."""
