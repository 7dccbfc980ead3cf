"""How the player's arms and weapon move, in the eye's space. `mozu.client.viewmodel.layer` draws them."""
