"""Making a Lead: step by step, or from a ready-made one."""
