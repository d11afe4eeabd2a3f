"""A site after three years: `python -m benchmarks.aged`."""
