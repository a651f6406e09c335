"""The Classic rule set’s forms."""
