# For the commands beside it to `source`, from the project's root.

# Mesa draws without a graphics card, and glslang checks shaders; the rest give the tests a real window to type into.
DEBIAN_PACKAGES=(libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri libglx-mesa0 glslang-tools
    openbox x11-xkb-utils xauth xdotool xvfb)

install_system_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt here. The tests need what Debian calls ${DEBIAN_PACKAGES[*]}." >&2
        return
    fi
    python3 -c 'import ensurepip' 2>/dev/null || DEBIAN_PACKAGES+=(python3-venv)
    local missing=() package apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    for package in "${DEBIAN_PACKAGES[@]}"; do
        [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    echo "== installing ${missing[*]}"
    "${apt[@]}" update || echo "Some package lists could not be updated; trying those that are here." >&2
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}"
}

install_python_packages() {
    python3 -c 'import main; main.set_up()'
    .venv/bin/python -m pip --disable-pip-version-check install -q -r requirements.txt -r tools/requirements-test.txt
}
