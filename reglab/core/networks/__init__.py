"""Small multilayer perceptrons. Only stack, optimiser, monitor and loop import torch, on first use."""
