"""Pure functions from the results of core to the scenes that the player shows."""
