#!/usr/bin/env bash
# FetchContent pulls the core from a git URL, and needs no other library.
source "$(dirname -- "$0")/common.sh"

# A repository of the files as they are now, committed or not.
snapshot=(git --git-dir="$scratch/strew.git" --work-tree="$source_folder" -c user.name=test -c user.email=test@localhost)
git init --quiet --bare --initial-branch=main strew.git
"${snapshot[@]}" add --all
"${snapshot[@]}" commit --quiet --no-gpg-sign --no-verify --message=Snapshot

# Any search for a library or a pkg-config module looks in an empty folder.
mkdir empty
PKG_CONFIG_LIBDIR=$scratch/empty build outside fetched -DSTREW_URL="file://$scratch/strew.git" \
    -DCMAKE_FIND_ROOT_PATH="$scratch/empty" -DCMAKE_FIND_ROOT_PATH_MODE_{LIBRARY,INCLUDE,PACKAGE}=ONLY
check_world fetched/world

# The host's own install gains nothing of strew's.
cmake --install fetched --prefix prefix
[[ ! -e prefix ]]
