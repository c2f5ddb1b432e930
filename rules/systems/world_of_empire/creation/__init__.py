"""Making a World of Empire character by the book."""
