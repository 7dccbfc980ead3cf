"""Writes frames as an animated picture, with Pillow, or as a video with sound, with PyAV."""

import sys
from collections.abc import Iterable
from fractions import Fraction
from importlib.util import find_spec
from itertools import pairwise
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from PIL import Image

from mozu.core.arrays import F32
from mozu.core.errors import MozuError

SOUND_RATE = 48000
MOST_PIXELS = 400_000_000  # in all of an animated picture's frames, which Pillow keeps in memory
PICTURES = {".gif": "GIF", ".webp": "WEBP", ".avif": "AVIF", ".png": "PNG", ".apng": "PNG"}
VIDEOS = {  # the container, and the codecs of picture and sound
    ".mp4": ("mp4", "libx264", "aac"),
    ".mkv": ("matroska", "libx264", "aac"),
    ".webm": ("webm", "libvpx-vp9", "libopus"),
}
_FASTEST_GIF = 50  # frames a second; browsers slow a quicker one down


class Shot(NamedTuple):
    picture: Image.Image
    sound: F32  # (2, samples), until the next


class Encoding(NamedTuple):
    suffix: str
    size: tuple[int, int]
    rate: int  # frames a second
    quality: int  # from 1 to 100, where the format can lose any

    def require_possible(self, frames: int) -> None:
        """Before any is drawn. Raises MozuError."""
        (width, height), is_video = self.size, self.suffix in VIDEOS
        if is_video and not find_spec("av"):
            raise MozuError(
                f'a video needs the library PyAV; install it with: "{sys.executable}" -m pip install av\n'
                f"An animated picture ({', '.join(PICTURES)}) needs nothing more."
            )
        if is_video and (width % 2 or height % 2):
            raise MozuError(f"a video's width and height must be even, and not {width}x{height}")
        if self.suffix == ".gif" and self.rate > _FASTEST_GIF:
            raise MozuError(f"a .gif has at most {_FASTEST_GIF} frames a second")
        if not is_video and frames * width * height > MOST_PIXELS:
            seconds = MOST_PIXELS // (width * height) / self.rate
            raise MozuError(
                f"an animated picture of this size lasts at most {seconds:.0f} seconds; "
                "choose a stretch with --from and --to, or make an .mp4"
            )

    def write(self, shots: Iterable[Shot], stream: BinaryIO) -> None:
        """Raises OSError."""
        (self._write_video if self.suffix in VIDEOS else self._write_picture)(shots, stream)

    def _write_picture(self, shots: Iterable[Shot], stream: BinaryIO) -> None:
        first, *others = [each.picture for each in shots]
        unit = 10 if self.suffix == ".gif" else 1  # milliseconds
        starts = [unit * round(1000 / unit * frame / self.rate) for frame in range(len(others) + 2)]
        first.save(
            stream,
            PICTURES[self.suffix],
            save_all=True,
            append_images=others,
            duration=[end - start for start, end in pairwise(starts)],
            loop=0,
            quality=self.quality,
            method=4,
        )

    def _write_video(self, shots: Iterable[Shot], stream: BinaryIO) -> None:
        import av

        kind, picture_codec, sound_codec = VIDEOS[self.suffix]
        try:
            with av.open(stream, "w", kind) as container:
                loss = round((100 - self.quality) * (0.3 if picture_codec == "libx264" else 0.4)) + 16
                video: Any = container.add_stream(picture_codec, self.rate, {"crf": str(loss), "b": "0"})
                (video.width, video.height), video.pix_fmt = self.size, "yuv420p"
                video.codec_context.colorspace = av.video.reformatter.Colorspace.ITU709
                audio: Any = container.add_stream(sound_codec, SOUND_RATE, layout="stereo")
                heard = 0
                for number, shot in enumerate(shots):
                    frame = av.VideoFrame.from_image(shot.picture).reformat(
                        format="yuv420p", dst_colorspace="ITU709"
                    )
                    frame.pts, frame.time_base = number, Fraction(1, self.rate)
                    container.mux(video.encode(frame))
                    if not shot.sound.size:
                        continue
                    sound = av.AudioFrame.from_ndarray(np.ascontiguousarray(shot.sound), "fltp", "stereo")
                    sound.sample_rate, sound.pts, heard = SOUND_RATE, heard, heard + shot.sound.shape[1]
                    container.mux(audio.encode(sound))
                container.mux([*video.encode(None), *audio.encode(None)])
        except av.FFmpegError as error:
            raise OSError(error.strerror) from None
