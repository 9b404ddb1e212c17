"""A Proscenium Character: the sheet, and the changes that it can undergo."""
