# shellcheck shell=bash
# Sourced by the other scripts, which then run from the repository's root.
set -euo pipefail
caller_directory=$PWD
cd "$(dirname "${BASH_SOURCE[0]}")/.."

step() { printf '\n== %s (%d s)\n' "$*" "$SECONDS"; }

build() {
    step "Building $1"
    cmake --preset "$@" --log-level=WARNING
    cmake --build --preset "$1" --parallel "$(nproc)"
}

# Prints the directory given, as seen from where the user stood; or else one with matplotlib's sample photograph.
assets_directory() {
    if [[ $1 ]]; then
        (cd "$caller_directory" && realpath -e -- "$1")
    else
        mkdir -p build/assets
        cp "$(build/venv/bin/python -c 'from matplotlib import cbook; print(cbook.get_sample_data("grace_hopper.jpg", False))')" build/assets
        echo build/assets
    fi
}
