"""How menus look and are moved through. What they offer is in `mozu.app.menus`."""
