#!/usr/bin/env bash
# Builds the Python wheel from the checkout and from its source archive, installs each outside the
# checkout, and runs the tests and linters. DLX_CALENDAR may name the program, by its full path.
set -euo pipefail

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CARGO_TARGET_DIR=$checkout/target/python PYTHONDONTWRITEBYTECODE=1 PIP_DISABLE_PIP_VERSION_CHECK=1
cd "$work"

python3 -m venv tools
PATH=$work/tools/bin:$PATH
pip install --quiet maturin pytest numpy scipy pandas xcover 'ruff==0.17.8' 'mypy==2.5.0'
manifest=(--manifest-path "$checkout/python/Cargo.toml")
cargo fmt "${manifest[@]}" --check
cargo clippy "${manifest[@]}" --locked -- -D warnings
(cd "$checkout/python" && ruff check --no-cache . && mypy --cache-dir "$work/mypy" package examples)

# Unoptimised, for the tests are small and this is a third of the time.
maturin build "${manifest[@]}" --locked --out from-checkout
maturin sdist "${manifest[@]}" --out source
pip wheel --quiet --config-settings=build-args=--profile=dev --wheel-dir from-source source/*.tar.gz

# The tests compare calls with commands. This is the build that `cargo test` makes.
if [[ -z ${DLX_CALENDAR:-} ]]; then
    (cd "$checkout" && cargo test --quiet --locked --no-run --target-dir target)
    export DLX_CALENDAR=$checkout/target/debug/dlx-calendar
fi

python3 -m venv bare
chosen=
for wheel in from-checkout/*abi3*.whl from-source/*abi3*.whl; do
    pip install --quiet --force-reinstall "$wheel"
    timeout 1200 pytest -q -p no:cacheprovider -k "$chosen" "$checkout/python/tests"
    # The second wheel has the same code, so it is spared the longest tests.
    chosen='not test_commands and not flips_are_not_proved'
    bare/bin/pip install --quiet --force-reinstall "$wheel"
    bare/bin/python -c 'from dlx_calendar import *
assert Puzzle.load("dragonfjord").count("Oct 6") == 7 and Problem.from_matrix([[1], [1]]).count() == 2'
done
echo "${0##*/}: both wheels work"
