"""Everybody who has a face."""

from forge.people.portraits.features import Features

# Square, weathered and unhurried.
SATO = Features(
    skin=(170, 124, 92), hair=(44, 40, 40), iris=(96, 60, 34),
    jaw=1.1, chin=1.22, cheekbones=1.2, neck=1.04, brow_ridge=1.3, nose_width=1.08, bridge=0.001,
    eye_height=1.0, eye_slant=0.04, brow_weight=1.3, brow_line=(0.0, 0.003, 0.0005),
    mouth_width=0.0262, mouth_curl=0.0012, lip_fullness=0.9, age=0.65, stubble=0.42,
)  # fmt: skip
# Round and grizzled, with a week's beard.
MORI = Features(
    skin=(176, 126, 98), hair=(140, 136, 130), brows=(84, 80, 76),
    jaw=1.12, chin=1.1, chin_drop=-0.003, cheeks=1.1, neck=1.06, nose_length=1.15, nose_width=1.28,
    eye_height=0.98, eye_slant=-0.05, brow_weight=1.55, brow_line=(0.002, 0.0045, -0.002),
    mouth_width=0.0255, age=0.8, stubble=0.26, moustache=1.0,
)  # fmt: skip
# Old, thin and kind.
AOKI = Features(
    skin=(182, 142, 116), hair=(168, 167, 166), brows=(204, 202, 198), iris=(78, 54, 38),
    jaw=0.96, chin=0.95, chin_drop=-0.002, cheeks=-0.5, cheekbones=1.3, neck=0.93, brow_ridge=0.8,
    nose_width=0.98,
    eye_height=0.98, eye_slant=-0.08, brow_weight=1.25, brow_line=(0.004, 0.006, -0.001),
    mouth_width=0.0235, mouth_curl=0.001, lip_fullness=0.8, age=1.0, beard=0.48, spectacles=(70, 52, 36),
)  # fmt: skip
# Gaunt and pale, with a hawk's nose.
KESSLER = Features(
    skin=(178, 140, 120), hair=(132, 130, 128), brows=(66, 62, 60), iris=(104, 146, 168),
    lips=(0.84, 0.68, 0.7),
    jaw=1.03, chin=1.2, chin_drop=0.003, cheeks=-1.0, cheekbones=1.5, neck=1.06, brow_ridge=1.8,
    nose_length=1.45, nose_width=0.92, bridge=0.006,
    eye_height=0.9, eye_slant=0.08, brow_weight=1.05, brow_line=(-0.003, 0.003, 0.002),
    mouth_width=0.0265, mouth_curl=-0.0022, lip_fullness=0.68, age=0.85, stubble=0.2, has_scar=True,
)  # fmt: skip
ANDO = Features(
    skin=(130, 90, 66), hair=(30, 26, 24), iris=(66, 40, 24), lips=(0.86, 0.7, 0.74),
    jaw=1.14, chin=1.25, cheeks=0.5, neck=1.08, brow_ridge=1.3, nose_length=0.9, nose_width=1.35,
    brow_weight=1.15, mouth_width=0.0272, lip_fullness=1.25, age=0.3, stubble=0.3,
)  # fmt: skip
BABA = Features(
    skin=(182, 138, 114), hair=(104, 60, 36), iris=(96, 116, 70),
    cheeks=0.4, nose_length=1.15, bridge=0.003, eye_slant=-0.02, brow_line=(0.002, 0.004, 0.0),
    mouth_curl=0.001, age=0.35, moustache=0.7, beard=1.0,
)  # fmt: skip
CHIBA = Features(
    skin=(186, 146, 118), hair=(34, 30, 34), lips=(0.92, 0.64, 0.64),
    jaw=0.94, chin=0.85, chin_drop=-0.006, cheeks=0.2, neck=0.86, brow_ridge=0.3, nose_length=0.75,
    nose_width=0.84,
    eye_height=1.1, eye_slant=0.12, lashes=1.45, brow_weight=0.75, brow_line=(0.0, 0.0045, 0.003),
    mouth_width=0.0222, age=0.0,
)  # fmt: skip
CLERK = Features(
    skin=(174, 132, 104), hair=(92, 90, 90), brows=(60, 58, 58),
    jaw=1.08, chin=0.95, chin_drop=-0.004, cheeks=1.0, brow_ridge=0.7, nose_width=1.1, eye_slant=0.0,
    brow_line=(0.003, 0.005, 0.0), mouth_width=0.023, age=0.55, moustache=0.5, spectacles=(36, 30, 28),
)  # fmt: skip
SHOPKEEPER = Features(
    skin=(180, 136, 110), hair=(60, 40, 32), lips=(0.9, 0.54, 0.58),
    jaw=0.97, chin=0.88, chin_drop=-0.006, cheeks=0.8, neck=0.88, brow_ridge=0.3, nose_length=0.8,
    nose_width=0.92,
    eye_height=1.05, lashes=1.35, brow_weight=0.65, brow_line=(0.002, 0.0065, 0.001),
    mouth_width=0.0228, mouth_curl=0.0012, lip_fullness=1.05, age=0.3,
)  # fmt: skip
