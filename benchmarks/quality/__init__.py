"""How good the results are. Draws are seeded, so every run gives the same figures."""
