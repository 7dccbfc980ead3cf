"""What keeps several players in one mission together."""
