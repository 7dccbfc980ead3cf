"""What `mozu check` says of a model's skeleton."""

from mozu.anim.humanoid.loading import NoPersonError, load_clips, read_person
from mozu.core.content.files import File
from mozu.core.errors import located
from mozu.sim.definitions.clip_names import FILES, NEEDED


def lint_rig(file: File) -> tuple[dict[str, list[str]], list[str]]:
    """What was recognised, or what is lacking, and warnings."""
    try:
        person = read_person(file)
    except NoPersonError as error:
        return {"is no person": [error.reason]}, []
    if not (person.known_by and file.folder.name.lower() == "clips") or file.stem.lower() in FILES:
        return person.described(), []
    names = [clip.name for clip in load_clips(file)]
    causes = (f"the game's own clip '{name}' hides this one; rename it" for name in names if name in NEEDED)
    return person.described() | {"clips": names}, [located(file, None, cause) for cause in causes]
