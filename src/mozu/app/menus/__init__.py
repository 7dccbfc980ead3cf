"""What the menus offer, page by page. How they look is in `mozu.client.menus`."""

DEFAULT_LEVEL = "yard"  # played where no menu can ask, and behind the menu if there is no campaign
