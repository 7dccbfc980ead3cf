"""What every other package stands on: files, settings, the console, errors."""
