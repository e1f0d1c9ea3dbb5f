"""Small multilayer perceptrons. Only stack, optimiser and loop import torch, and they load on first use."""
