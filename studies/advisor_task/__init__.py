"""The advisor task, after Rahdari et al., who compared an open profile with a plain search."""
