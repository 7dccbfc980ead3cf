"""What `mozu view` shows: one model or level, a camera that orbits it, and a caption."""
