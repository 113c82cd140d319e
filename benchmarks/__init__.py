"""Speed and quality beside the peers. Run each as `python -m benchmarks.NAME`, on a quiet machine."""
