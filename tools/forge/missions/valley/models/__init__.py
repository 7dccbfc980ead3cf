"""The valley's own models."""

from forge.missions.valley.models import plants, roofs, rustic, sacred
from forge.missions.valley.models.joinery import joinery_recipes

MODELS = joinery_recipes(
    *(plants.tree_cedar, plants.tree_cedar_young, plants.tree_maple, plants.shrub),
    *(plants.meadow, plants.susuki, plants.ferns, plants.tree_maple_red),
    *(roofs.shrine_roof, roofs.pavilion_roof, roofs.thatched_roof, roofs.pagoda_storey, roofs.pagoda_spire),
    *(sacred.torii, sacred.stone_lantern, sacred.sacred_rope, sacred.jizo, sacred.paper_lantern),
    *(sacred.newel, sacred.temple_bell, roofs.town_house),
    *(rustic.rice_rack, rustic.straw_stack, rustic.log_pile, rustic.skiff, rustic.crag, rustic.dripstones),
)
