"""What runs the rules. No author of rules needs anything in here."""
