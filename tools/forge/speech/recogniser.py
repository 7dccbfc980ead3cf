"""Whisper, which is never told what to expect. It always listens to 30 s, so clips are heard many at once."""

import io
import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import ctranslate2
import numpy as np
import soundfile
from ctranslate2.specs import WhisperSpec
from faster_whisper import WhisperModel
from faster_whisper.audio import pad_or_trim
from faster_whisper.tokenizer import Tokenizer
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file
from scipy.signal import resample_poly

from forge.speech.lines import WORKSHOP
from mozu.core.arrays import F64

RATE = 16000
_MODEL, _LAYERS, _HEADS = "openai/whisper-small", 12, 12
_AT_ONCE = 8


def read(file: Path | io.BytesIO) -> F64:
    sound, rate = soundfile.read(file, always_2d=True)
    return resample_poly(sound.mean(axis=1), RATE, rate)


def hear(windows: Sequence[F64], language: str) -> list[str]:
    """What is said in each, of at most 30 s."""
    model, heard = _model(), []
    tokenizer = Tokenizer(model.hf_tokenizer, True, "transcribe", language[:2])
    prompt = [*tokenizer.sot_sequence, tokenizer.no_timestamps]
    for start in range(0, len(windows), _AT_ONCE):
        padded = [np.pad(each, (0, 30 * RATE - len(each))) for each in windows[start : start + _AT_ONCE]]
        features = np.stack([pad_or_trim(model.feature_extractor(each.astype("f4"))) for each in padded])
        results = model.model.generate(
            ctranslate2.StorageView.from_array(np.ascontiguousarray(features)),
            [prompt] * len(padded),
            beam_size=1,
            suppress_tokens=list(tokenizer.non_speech_tokens),
        )
        heard += [tokenizer.decode(each.sequences_ids[0]) for each in results]
    return heard


def transcribe(sound: F64, language: str) -> list[tuple[float, float, str]]:
    """The start, end and words of what is said. No voice detector is used: it loses shouts amid gunfire."""
    segments, _ = _model().transcribe(
        sound.astype(np.float32),
        language[:2],
        temperature=0.0,
        condition_on_previous_text=False,
        no_speech_threshold=None,
    )
    return [(each.start, each.end, each.text.strip()) for each in segments]


@cache
def _model() -> WhisperModel:
    folder = WORKSHOP / "whisper"
    if not (folder / "tokenizer.json").exists():
        _convert(folder)
    return WhisperModel(str(folder), "cpu", compute_type="int8", cpu_threads=1)


def _convert(folder: Path) -> None:
    """CTranslate2's own converter would need PyTorch."""
    weights, spec = (
        load_file(hf_hub_download(_MODEL, "model.safetensors")),
        WhisperSpec(*[_LAYERS, _HEADS] * 2),
    )

    def put(layer: ctranslate2.specs.LayerSpec, *names: str) -> None:
        matrices = [weights[f"model.{name}.weight"] for name in names]
        biases = [
            weights.get(f"model.{name}.bias", np.zeros(len(matrix), np.float32))
            for name, matrix in zip(names, matrices, strict=True)
        ]
        fields = ("gamma", "beta") if "norm" in names[0] else ("weight", "bias")
        for field, values in zip(fields, (matrices, biases), strict=True):
            if hasattr(layer, field):
                setattr(layer, field, np.concatenate(values))

    for side, half in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        half.position_encodings.encodings = weights[f"model.{side}.embed_positions.weight"]
        put(half.layer_norm, f"{side}.layer_norm")
        for number, layer in enumerate(half.layer):
            at = f"{side}.layers.{number}"
            put(layer.self_attention.layer_norm, f"{at}.self_attn_layer_norm")
            put(layer.self_attention.linear[0], *(f"{at}.self_attn.{each}_proj" for each in "qkv"))
            put(layer.self_attention.linear[1], f"{at}.self_attn.out_proj")
            put(layer.ffn.layer_norm, f"{at}.final_layer_norm")
            put(layer.ffn.linear_0, f"{at}.fc1")
            put(layer.ffn.linear_1, f"{at}.fc2")
            if side == "decoder":
                put(layer.attention.layer_norm, f"{at}.encoder_attn_layer_norm")
                for linear, parts in zip(layer.attention.linear, (["q"], ["k", "v"], ["out"]), strict=True):
                    put(linear, *(f"{at}.encoder_attn.{each}_proj" for each in parts))
    put(spec.encoder.conv1, "encoder.conv1")
    put(spec.encoder.conv2, "encoder.conv2")
    put(spec.decoder.embeddings, "decoder.embed_tokens")
    put(spec.decoder.projection, "decoder.embed_tokens")

    tokenizer = Path(hf_hub_download(_MODEL, "tokenizer.json")).read_bytes()
    tokens, settings = (
        json.loads(tokenizer),
        json.loads(Path(hf_hub_download(_MODEL, "generation_config.json")).read_bytes()),
    )
    numbers = tokens["model"]["vocab"] | {each["content"]: each["id"] for each in tokens["added_tokens"]}
    spec.register_vocabulary(sorted(numbers, key=numbers.__getitem__))
    spec.config.suppress_ids = settings["suppress_tokens"]
    spec.config.suppress_ids_begin = settings["begin_suppress_tokens"]
    spec.config.alignment_heads = settings["alignment_heads"]
    spec.config.lang_ids = sorted(settings["lang_to_id"].values())
    spec.validate()
    spec.optimize("int8")
    folder.mkdir(parents=True, exist_ok=True)
    spec.save(str(folder))
    (folder / "tokenizer.json").write_bytes(tokenizer)
