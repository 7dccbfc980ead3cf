"""Panda3D's own formats: .bam and .egg read, and .bam written."""
