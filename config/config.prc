# Panda3D's own variables. A config.prc in your user folder is read after this one, and
# config.txt can override the first three.

win-size 1280 720
fullscreen false
sync-video true

window-title Mozu
audio-library-name p3openal_audio

# To see the cost of every task, start Panda3D's pstats program and remove the # from these.
# want-pstats true
# pstats-tasks true
