"""The study in results/. It uses only the public API, and computes or checks every figure and verdict on its pages."""
