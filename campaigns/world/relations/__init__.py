"""Relations between pages and Characters, and the web that they make."""
