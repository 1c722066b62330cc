"""One module for each page. A page turns a bulletin into sheets of marks, and knows nothing else."""
