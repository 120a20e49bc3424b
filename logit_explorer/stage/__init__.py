"""The one live component, which shows any scene."""
