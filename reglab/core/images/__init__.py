"""Images as arrays of (rows, channels, height, width) from 0 to 1, and ways to vary them."""
