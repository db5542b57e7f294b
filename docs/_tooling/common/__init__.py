"""What the apps share: notation, worked solutions, numbers, templates and the Python worker."""
