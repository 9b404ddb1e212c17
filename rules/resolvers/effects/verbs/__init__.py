"""The verbs, which say what an effect does. Each is a `@verb` class among its ruleset's."""
