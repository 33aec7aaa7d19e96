"""The file formats. A reader has `parse`, which returns a draft, and a writer `write`."""
