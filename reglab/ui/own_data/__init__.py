"""The parts of /your_data: getting a table, describing it, and fitting it."""
