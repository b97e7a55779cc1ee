"""What players do out of turn: chat, adjustments, challenges, takebacks and votes."""
