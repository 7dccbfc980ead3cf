from mozu.app import operation_codes
from mozu.app.saves import encoding as saving
from mozu.core.console import console, stdio
from mozu.core.content import archives, files, tables
from mozu.core.settings import config
from mozu.formats import images, model_validation, scores, skinning, sounds, svg, triangulation, wad
from mozu.formats import map as maps
from mozu.formats.gltf import document as gltf_document
from mozu.formats.gltf import morphs as gltf_morphs
from mozu.formats.gltf import rig as gltf_rig
from mozu.level import brushes, patches, props, wads
from mozu.level.terrain import loader, objects
from mozu.net import delta, event_validation
from mozu.script import sandbox
from mozu.sim import factory, joining, save_validation
from mozu.sim.birds import flock
from mozu.sim.definitions import layering
from mozu.sim.entities import collision_parts
from mozu.sim.physics import pickups
from mozu.sim.state import hud, story
from scenes import ROOT


def test_the_manuals_limits_are_the_games():
    table = (ROOT / "docs/limits.md").read_text("utf-8").split("|---|---|---|\n")[1].split("\n\n")[0]
    printed = [float(row.split("|")[-2].split()[0].replace(",", "")) for row in table.splitlines()]
    assert printed == [
        *(*sorted(set(files.MAX_MEGABYTES.values())), files.MAX_FILE_BYTES >> 20),
        *(archives.MAX_MEMBERS, archives.MAX_FOLDER_DEPTH),
        *(config.MAX_MISTAKES, console.MAX_EXEC_DEPTH, stdio.MAX_LINE_LENGTH),
        *(tables.MAX_NUMBER, tables.MAX_KEY_DEPTH, layering.MAX_BASES),
        *(maps.MAX_NUMBER, brushes.WORLD_LIMIT, maps.MAX_FACES, maps.MAX_GROUP_DEPTH),
        *(loader.LONGEST_SIDE, objects.MOST_OBJECTS, props.MAX_LOOSE),
        *(wads.MAX_WADS, wad.MAX_LUMPS, patches.MAX_TRIANGLES),
        *(factory.MAX_CREATURES, pickups.MAX_OBJECTS, collision_parts.MAX_SPAWNED, flock.MAX_BIRDS),
        joining.LONGEST_NAME,
        *(
            model_validation.MAX_NUMBER,
            *(skinning.MAX_JOINTS, gltf_rig.MAX_PERSON_JOINTS),
            model_validation.MAX_VERTICES,
            gltf_document.MAX_UNSTORED_ROWS,
        ),
        *(gltf_morphs.MAX_MORPHS, gltf_morphs.MAX_MORPHED_VERTICES),
        *(triangulation.MAX_CONCAVE_CORNERS, model_validation.MAX_CLIP_SECONDS),
        *(images.MAX_SIDE_PIXELS, images.MAX_PIXELS, svg.MAX_DEPTH),
        *(sounds.MAX_SECONDS, sounds.MAX_RATE, scores.MAX_SOUNDS, scores.MAX_PARTS, scores.MAX_NOTES),
        *(sandbox.MOST_WORK, sandbox.MOST_BYTES >> 20, story.MOST_SCRIPTS, hud.MAX_PANELS),
        *(saving.MAX_STATE_BYTES >> 20, save_validation.MAX_NUMBER),
        *(delta.MAX_BYTES >> 20, event_validation.MAX_EVENTS, operation_codes.LONGEST),
    ]
