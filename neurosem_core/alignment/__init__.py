"""Anchors, and the maps that they fix from each topic's space into the global one."""
