"""The one way to change a table: a command, run in a transaction that ends in one Event."""
