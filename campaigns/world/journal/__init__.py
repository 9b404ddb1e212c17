"""The journal: notes on people, places and plots, which mention Characters and each other."""
