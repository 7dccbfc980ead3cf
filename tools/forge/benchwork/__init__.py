"""A kit for light models: boxes and turned shapes with vertex colours, on one shared sheet of pictures."""
