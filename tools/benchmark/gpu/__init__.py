"""Rota on a GPU: a bundle to measure there, and static figures from here."""
