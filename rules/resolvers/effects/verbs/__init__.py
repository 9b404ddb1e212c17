"""Every DO. A new verb is one decorated class among its ruleset's."""
