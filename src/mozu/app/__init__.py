"""The command line and the composition root: builds the parts and registers the tasks."""
