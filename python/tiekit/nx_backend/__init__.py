"""The NetworkX backend. NetworkX finds it through an entry point; users never import it."""
