"""Timings, as ratios from one run. docs/performance.md describes each method."""
