"""The behaviours that set one kind apart from the plain soldier. A kind's file may name any of them."""
