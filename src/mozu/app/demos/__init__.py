"""Demos: a game's snapshots and events in a file, recorded in any game and played back by any later one."""
