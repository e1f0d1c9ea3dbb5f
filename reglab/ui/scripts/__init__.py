"""The scripts under "The code": what is on screen, as a student would write it without this lab."""
