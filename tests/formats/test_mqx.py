import numpy as np
import pytest

from formats.samples import MQX, saved
from mozu.core.errors import ContentError
from mozu.formats.mqx import read_mqx


def test_sets_keep_their_names_and_times_and_lose_the_bones_that_never_move(tmp_path):
    model = read_mqx(saved(tmp_path / "guard.mqx", MQX))
    bow, turn = model.clips
    assert [(clip.name, clip.duration) for clip in model.clips] == [("お辞儀", 1.5), ("turn", 0.5)]
    assert [joint.name for joint in model.joints] == ["背骨", "腰"]
    assert [(track.bone, track.times.tolist()) for track in bow.tracks] == [("背骨", [0, 1.5])]
    assert bow.tracks[0].values[0].tolist() == [0, 0, 0, 1]
    assert turn.tracks[0].values == pytest.approx(np.array([[0, 0, 0.6, 0.8]]))
    assert model.warnings == []


def test_shift_jis_reads_the_same(tmp_path):
    file = saved(tmp_path / "guard.mqx", MQX.replace("UTF-8", "Shift_JIS").encode("cp932"))
    assert read_mqx(file).clips[0].name == "お辞儀"


def test_a_tag_that_is_not_understood_is_one_warning(tmp_path):
    file = saved(tmp_path / "guard.mqx", MQX.replace("<q>", "<t>1 2 3</t><q>"))
    assert read_mqx(file).warnings == [
        f"{file}:14: <t> in <XSAnimationKey> is not understood, and is skipped"
    ]


@pytest.mark.parametrize(
    ("right", "wrong", "error"),
    [
        ("0 0.6 0 0.8", "0 nan 0 0.8", ":20: <q> must be 4 numbers"),
        ("0 0.6 0 0.8", "0 0 0 0", ":20: four zeros"),
        ('"30.00"', '"0"', ":6: FPS must be more than 0"),
        ('frame="15"', 'frame="-1"', ":19: a frame lies between"),
        (' name="腰"', "", ":20: this key does not name its bone"),
        ("</XSFormat>", "", ":25: the XML is cut short or damaged"),
        ("BD1224DB.0000002C", "56A31D20.71F282AB", ": this file holds no Keynote motion"),
        ("<MetasequoiaDocument>", '<!DOCTYPE a [<!ENTITY b "c">]><MetasequoiaDocument>', ":2: .* entities"),
    ],
)
def test_a_broken_file_gets_its_line_and_cause(tmp_path, right, wrong, error):
    with pytest.raises(ContentError, match=rf"guard\.mqx{error}"):
        read_mqx(saved(tmp_path / "guard.mqx", MQX.replace(right, wrong)))
