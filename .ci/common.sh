# shellcheck shell=bash
# Sourced by every stage.
# shellcheck source=scripts/common.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../scripts/common.sh"

export STREW_WERROR=ON

# The project's files that match the patterns, committed or not yet.
files() {
    git ls-files --cached --others --exclude-standard -- "$@"
}

# The core and its golden test, in build/COMPILER-LEVEL. Stages that ask for the same build share it.
build_core() {
    local compiler=$1 level=$2
    build core "build/$compiler$level" -DCMAKE_C_COMPILER="$compiler" -DCMAKE_C_FLAGS_RELEASE="$level"
}
