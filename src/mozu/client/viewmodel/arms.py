"""The arms that a player sees as his own. In a contest they are his team's, so that he knows his colours."""

import logging
from collections.abc import Callable
from pathlib import PurePosixPath

from mozu.client.frame import Frame
from mozu.client.render.instances import Instance
from mozu.core.content.files import File
from mozu.core.content.mounts import content

ARMS = "models/people/arms.bam"
log = logging.getLogger(__name__)


class Arms:
    def __init__(self, add: Callable[[File], Instance | None]) -> None:
        self.usual = self.worn = add(content(ARMS))
        self._add = add
        self._by_body: dict[str, Instance | None] = {}

    def dress(self, frame: Frame) -> None:
        worn = self.of_body(frame.me.model) if frame.sim.state.rules.contest else self.usual
        if worn and self.worn and worn is not self.worn:
            self.worn.show(False)
            worn.show()
            self.worn = worn

    def of_body(self, model: str) -> Instance | None:
        """NAME_arms beside NAME, if there is one with the joints that the weapons' clips are fitted to."""
        if model not in self._by_body:
            path, self._by_body[model] = PurePosixPath(model), self.usual
            file = content(str(path.with_stem(f"{path.stem}_arms")))
            if self.usual and file.exists and (arms := self._add(file)):
                arms.show(False)
                if _joints(arms) == _joints(self.usual):
                    self._by_body[model] = arms
                else:
                    log.warning("%s: it is not used, as its joints are not those of %s", file, ARMS)
        return self._by_body[model]


def _joints(arms: Instance) -> list[str]:
    return [joint.name for joint in arms.model.joints]
