# Shared by the install scripts, which run in the root of the checkout.

have() { command -v "$1" >/dev/null 2>&1; }

can_apt() { have apt-get && { [ "$(id -u)" = 0 ] || have sudo; }; }

apt_install() {
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    [ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq && "${as_root[@]}" apt-get install -y -qq "$@"
}

# conda_install FOLDER PACKAGE...
conda_install() { micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$1" "${@:2}"; }
