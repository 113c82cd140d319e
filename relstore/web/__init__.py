"""Web pages over a store: `relstore serve`."""
