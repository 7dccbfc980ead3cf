"""What `mozu check` says of an enemy's model, which must be a humanoid's or a beast's."""

from collections.abc import Iterator
from typing import NamedTuple

from mozu.anim.humanoid.loading import NoPersonError, read_person
from mozu.core.content.files import File
from mozu.core.errors import ContentError
from mozu.script.api.vocabulary import Vocabulary
from mozu.sim.definitions.beasts import read_beast
from mozu.sim.definitions.catalog import load_catalog
from mozu.sim.definitions.enemies import BEAST_CRIES, BeastKind, EnemyKind


class BodyFault(NamedTuple):
    is_error: bool
    word: str  # by which its line is found
    cause: str


def body_faults(enemy: EnemyKind, name: str, model: File, known: Vocabulary) -> Iterator[BodyFault]:
    """Raises ContentError for a model that cannot be read."""
    reason = ""
    if enemy.beast is None:
        try:
            read_person(model)
            return
        except NoPersonError as error:
            reason = f"is no humanoid ({error.reason}), and "
    try:
        read_beast(model, enemy.beast)
    except ContentError as error:
        yield BodyFault(True, name, f"'{name}' {reason}cannot be a beast: {error.cause}")
        return
    weapon, sounds = load_catalog().weapons.get(enemy.weapon), (enemy.beast or BeastKind()).sounds
    unused = ["weapon"] * bool(weapon and weapon.action != "strike")
    for key in unused + [
        key for key in ("sidearm", "grenades", "smokes", "behaviours") if getattr(enemy, key)
    ]:
        yield BodyFault(False, key, f"a beast only bites, so `{key}` is not used")
    if all(causes := [known.fault("sound", f"{sounds}_{cry}") for cry in BEAST_CRIES]):
        yield BodyFault(False, "sounds", causes[0])
