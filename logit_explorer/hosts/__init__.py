"""Where scenes are shown. A host carries requests and frames, and computes nothing."""
