#!/usr/bin/env bash
# Gradescope runs this once, to build the image.
set -euo pipefail
root=$(cd "$(dirname "$0")" && pwd)
root=${root%/source}
[ -d "$root/source" ] || root=/autograder
cd "$root"
umask 022

if ! python3 -m pip --version >/dev/null 2>&1; then
    apt-get update && apt-get install --yes python3-pip libseccomp2
fi
python3 -m pip install --quiet --target tools uv

# Students' code runs as an ordinary user, who could not reach a Python in root's home.
export UV_PYTHON_INSTALL_DIR=$root/python UV_NO_CACHE=1
PATH=/usr/local/bin:/usr/bin tools/bin/uv venv --no-project --python "$(cat source/python-version)" venv
tools/bin/uv pip install --python venv --compile-bytecode source/*.whl --requirement source/requirements.txt
chmod go-rwx source
# Some images keep a copy of the uploaded zip, which holds the answers.
[ ! -O /tmp/autograder.zip ] || chmod go-rwx /tmp/autograder.zip
