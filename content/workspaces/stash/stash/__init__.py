"""A self-hosted read-it-later service."""
