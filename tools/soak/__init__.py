"""Random play for a long time, to find what short tests cannot."""
