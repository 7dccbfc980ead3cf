"""Skeletons, clips, the pose controller and hit boxes."""
