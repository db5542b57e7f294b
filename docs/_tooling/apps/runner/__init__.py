"""Runs a lesson's blocks, as written or as edited, in the reader's browser."""
