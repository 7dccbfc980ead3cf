"""What the game does when something goes wrong: logs, crash reports and mods set aside."""
