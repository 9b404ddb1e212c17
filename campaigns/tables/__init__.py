"""Tables: making one, its seats, its safety tools, its Packs and its own screen."""
