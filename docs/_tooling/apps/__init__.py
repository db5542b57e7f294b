"""The five apps. A folder holds all of one app, and no app imports another."""
