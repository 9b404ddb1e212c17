"""Maps: a picture on a page, with pins, that can be shown at the table and pointed at."""
