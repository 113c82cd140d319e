"""Memberships: clustering algorithms on arrays, and the stage that stores one run of them."""
