"""A whole campaign as one file, which any server can import."""
