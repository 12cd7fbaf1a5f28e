"""Speed and memory, measured on whole processes. Run `python -m benchmarks --help`."""
