"""A link, a lecture or the guides as HTML files that need no server."""
