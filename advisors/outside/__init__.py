"""What OpenAlex, Wikipedia and the web add to the graph. Only jobs go out to them."""
