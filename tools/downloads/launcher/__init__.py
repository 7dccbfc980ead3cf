"""What starts the game in a download, where it lies as game/src/launcher. See docs/downloads.md.

It must run when the game cannot, so it imports the standard library alone, until it has an error to show.
"""
