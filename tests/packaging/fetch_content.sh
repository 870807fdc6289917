#!/usr/bin/env bash
# A project in C alone takes lope from a git URL, and runs once every copy of the sources is gone.
# It is GCC's build at -O0, and gives the same hashes.
source tests/packaging/support/common.sh

copy_sources origin
git -C origin init --quiet --initial-branch main
git -C origin add --all
git -C origin -c user.name=test -c user.email= -c commit.gpgsign=false commit --quiet --message "A copy"

doc_block guides/embedding.md cmake FetchContent | make_game
add_replay
build_unoptimised game build "-DLOPE_URL=file://$WORK/origin" -DCMAKE_C_COMPILER=gcc
mv build/game program
mv build/replay .
rm -rf origin build game
expect_walk ./program
check_long_run ./replay
