"""Runs the Windows download under Wine. See `tools/test-windows`."""
