# Sourced by the other scripts: makes .venv, and installs into it only when requirements change.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
python=$root/.venv/bin/python
# On a later Python, some libraries have no build yet.
version=$(<"$root/.python-version")

fail() {
  echo "$*" >&2
  exit 1
}

is_wanted_python() {
  "$1" -c "import sys; sys.exit(not sys.version.startswith('$version.'))" 2>/dev/null
}

make_environment() {
  local candidate
  for candidate in "python$version" python3 python; do
    if is_wanted_python "$candidate"; then
      "$candidate" -m venv --clear "$root/.venv" ||
        fail "Could not make .venv. On Debian or Ubuntu, install the package python$version-venv."
      return
    fi
  done
  fail "Whypaper needs Python $version, and found none on the PATH."
}

# Installs Whypaper, or Whypaper with the extra named by $1.
install_whypaper() {
  local extra=${1:-} stamp wanted
  is_wanted_python "$python" || make_environment
  stamp=$root/.venv/installed${extra:+-$extra}
  wanted=$(cat "$root/pyproject.toml" "$root"/requirements*.txt | cksum)
  [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ] || return 0
  "$python" -m pip --version >/dev/null 2>&1 || make_environment # an interrupted first start
  echo "Installing into $root/.venv, which can take a few minutes."
  "$python" -m pip install --quiet --disable-pip-version-check --editable "$root${extra:+[$extra]}" ||
    fail "The installation failed. It needs to reach PyPI; later starts do not."
  echo "$wanted" | tee "$stamp" >"$root/.venv/installed"
}
