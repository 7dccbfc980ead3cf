#!/bin/sh
# Starts Mozu with the Python that came with it, or says why it cannot.
home=$(dirname -- "$(readlink -f -- "$0")")/@HOME@
python=$home/@PYTHON@
place=@PLACE@

fail() {
    languages=${LANGUAGE:-${LC_ALL:-${LC_MESSAGES:-$LANG}}}
    [ -x /usr/bin/defaults ] && languages=$(/usr/bin/defaults read -g AppleLocale)
    case $languages in ja*) message=$2 ;; *) message=$1 ;; esac
    printf 'error: %s\n' "$message" >&2
    if [ "$place" = terminal ]; then
        :
    elif [ -x /usr/bin/osascript ]; then
        /usr/bin/osascript -e 'on run argv' -e 'display alert "Mozu" message (item 1 of argv)' -e 'end run' "$message"
    elif command -v zenity >/dev/null; then
        zenity --error --no-markup --width=480 --title Mozu --text "$message"
    elif command -v kdialog >/dev/null; then
        kdialog --title Mozu --error "$message"
    else # this has no Japanese
        printf '%s\n' "$1" | fold -s | xmessage -title Mozu -center -default okay -file -
    fi
    exit 1
}

[ -f "$home/unpacked.txt" ] && [ -e "$python" ] || fail @INCOMPLETE_EN@ @INCOMPLETE_JA@
unset PYTHONEXECUTABLE __PYVENV_LAUNCHER__ # Python heeds these two in spite of -I
"$python" -I -B -c 'import launcher.__main__' || fail @NO_PYTHON_EN@ @NO_PYTHON_JA@
exec "$python" -I -B -m launcher "$place" "$@"
