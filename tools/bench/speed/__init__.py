"""patchkit's costs, each measured beside its peer in one run."""
