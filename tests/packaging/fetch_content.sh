#!/usr/bin/env bash
# A project in C alone takes lope from a git URL, and runs once every copy of the sources is gone.
source tests/packaging/support/common.sh

copy_sources origin
git -C origin init --quiet --initial-branch main
git -C origin add --all
git -C origin -c user.name=test -c user.email= -c commit.gpgsign=false commit --quiet --message "A copy"

doc_block embedding.md cmake FetchContent | make_game
build game build "-DLOPE_URL=file://$WORK/origin" -DCMAKE_BUILD_TYPE=Debug
mv build/game program
rm -rf origin build game
expect_walk ./program
