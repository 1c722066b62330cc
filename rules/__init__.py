"""Pure resolution: frozen values in, outcomes out."""
