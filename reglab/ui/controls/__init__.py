"""The settings of a lesson: declared once, read from its link, and drawn by the shell."""
