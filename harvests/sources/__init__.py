"""Clients for outside services. Every request goes through `http.fetch`."""
