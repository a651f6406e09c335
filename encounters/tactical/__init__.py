"""The Tactical rule set’s forms."""
