"""Programs that run inside a stack, and tell a benchmark or a verification what is true there."""
