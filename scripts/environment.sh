# Sourced by the other scripts: makes .venv, and installs into it only when requirements change.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
python=$root/.venv/bin/python

fail() {
  echo "$*" >&2
  exit 1
}

is_recent_python() {
  "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

make_environment() {
  local candidate
  for candidate in python3 python3.{14,13,12,11} python; do
    if is_recent_python "$candidate"; then
      "$candidate" -m venv --clear "$root/.venv" ||
        fail "Could not make .venv. On Debian or Ubuntu, install the package python3-venv."
      return
    fi
  done
  fail "Whypaper needs Python 3.11 or newer, and found none on the PATH."
}

# Installs Whypaper, or Whypaper with the extra named by $1.
install_whypaper() {
  local extra=${1:-} stamp wanted
  is_recent_python "$python" || make_environment
  stamp=$root/.venv/installed${extra:+-$extra}
  wanted=$(cat "$root/pyproject.toml" "$root"/requirements*.txt | cksum)
  [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ] || return 0
  "$python" -m pip --version >/dev/null 2>&1 || make_environment # an interrupted first start
  echo "Installing into $root/.venv, which can take a few minutes."
  "$python" -m pip install --quiet --disable-pip-version-check --editable "$root${extra:+[$extra]}" ||
    fail "The installation failed. It needs to reach PyPI; later starts do not."
  echo "$wanted" | tee "$stamp" >"$root/.venv/installed"
}
