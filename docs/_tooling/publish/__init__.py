"""Turns the pages into the site: MkDocs hooks, the Markdown extension and the files served."""
