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

# conda_into_venv MODULE PACKAGE: copy one Python package, without those that it needs, from conda-forge into .venv
conda_into_venv() {
    local packages
    packages=$(.venv/bin/python -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
    conda_install "$PWD/.tools/$1" --no-deps "$2"
    find ".tools/$1" -mindepth 1 -name "$1*" -type d -prune -exec cp -R {} "$packages" \;
}
