"""Builds the site from its pages. Nothing in this folder is published as it stands."""
