"""Retargeting: anybody's humanoid is rebuilt on our bones when it is loaded, and so are its clips."""
