"""A thing held by a joint, or lying in the world. Taking it up or letting it go never moves it."""

from dataclasses import dataclass

from mozu.core.arrays import F64
from mozu.core.linalg import matmul, pseudoinverse


@dataclass(slots=True)
class Attachment:
    """The methods take the holder's (4, 4) place in the world and its pose (joints, 4, 4)."""

    offset: F64  # (4, 4) from the joint, or from the world's origin while loose
    joint: int = -1

    def in_world(self, holder: F64, pose: F64) -> F64:
        return self.offset if self.joint < 0 else matmul(holder, pose[self.joint], self.offset)

    def attach(self, joint: int, holder: F64, pose: F64) -> None:
        self.offset = matmul(pseudoinverse(matmul(holder, pose[joint])), self.in_world(holder, pose))
        self.joint = joint

    def detach(self, holder: F64, pose: F64) -> None:
        self.offset, self.joint = self.in_world(holder, pose), -1
