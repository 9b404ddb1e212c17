"""A Battle's map: making and editing it, placing fighters on it, and drawing it."""
