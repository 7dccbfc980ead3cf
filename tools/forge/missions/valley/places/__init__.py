"""What is built in the valley, from south to north."""
