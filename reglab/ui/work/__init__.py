"""Costly results: the caches that keep them, and the queue and the process that compute them."""
