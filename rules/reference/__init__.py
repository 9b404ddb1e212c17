"""The rules reference and glossary."""
