"""The server under load: `python -m benchmarks.load`. The method is in docs/performance.md."""
