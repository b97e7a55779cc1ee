"""What all base games and scenarios share: offers, the referee, the lobby, disputes and the audit."""
