"""The things that furnish a level."""

from forge.props.container import container
from forge.props.cover import barrier, sandbags
from forge.props.drums import barrel, barrel_rusty
from forge.props.fence import fence
from forge.props.generator import generator
from forge.props.lamps import lamp_hanging, lamp_post, lamp_wall
from forge.props.ornaments import bell, fountain
from forge.props.pipes import pipes
from forge.props.plants import bush, grass_tuft, tree_broadleaf, tree_pine
from forge.props.prop import prop_recipes
from forge.props.shelf import shelf
from forge.props.timber import cable_spool, crate, crate_long, pallet
from forge.props.truck import truck
from forge.props.wheels import tyres

RECIPES = prop_recipes(
    *(crate, crate_long, pallet, cable_spool, barrel, barrel_rusty, tyres, shelf, container),
    *(sandbags, barrier, fence, pipes, generator, truck),
    *(lamp_post, lamp_wall, lamp_hanging, bell, fountain),
    *(tree_broadleaf, tree_pine, bush, grass_tuft),
)
