"""Close combat: who touches whom, the blows, the result and the break tests."""
