# Installs what is missing. Sourced by tools/dev and tools/bench.
# shellcheck shell=bash disable=SC2034

build_packages=(
  cmake ninja-build ccache g++ clang-22 lld-22 llvm-22-dev llvm-22-tools
  libmlir-22-dev mlir-22-tools libomp-22-dev libgomp1 libgtest-dev libgmock-dev
  nlohmann-json3-dev libyaml-cpp-dev libsqlite3-dev libxgboost-dev
  python3 python3-dev python3-numpy
)
sanitizer_packages=(libclang-rt-22-dev)
lint_packages=(git clang-format-22 clang-tidy-22 libclang-22-dev python3-venv)

# Debian's modules belong to its own Python, which need not be first on PATH.
python=/usr/bin/python3
[[ -x $python ]] || python=$(command -v python3 || echo "$python")

have() { command -v "$1" >/dev/null; }

die() {
  printf 'error: %s\n' "$1" >&2
  (($# == 1)) || printf '  %s\n' "${@:2}" >&2
  exit 1
}

find_lit() {
  PATH=/usr/lib/llvm-22/bin:$PATH command -v lit ||
    die "cannot find lit, LLVM's test runner"
}

is_installed() {
  [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]
}

# Without apt only programs can be looked for. CMake reports missing libraries.
require_programs() {
  local package program missing=()
  for package; do
    case $package in
    cmake | git | python3) program=$package ;;
    ninja-build) program=ninja ;;
    clang-22 | clang-format-22 | clang-tidy-22) program=${package%-22} ;;
    lld-22) program=ld.lld ;;
    mlir-22-tools) program=mlir-tblgen ;;
    *) continue ;;
    esac
    have "$program-22" || have "$program" || missing+=("$program")
  done
  ((${#missing[@]} == 0)) ||
    die "cannot find ${missing[*]}, and there is no apt to install with" \
      "Install your system's equivalents of these Debian packages:" "$*"
}

require_packages() {
  if ! have apt-get; then
    require_programs "$@"
    return
  fi

  local package missing=() unavailable=() as_root=()
  for package; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    have sudo || die "packages are missing, and there is no sudo" \
      "As root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}"
  # One unreachable source fails the update, though it may hold nothing we need.
  "${as_root[@]}" apt-get update -qq || echo "warning: apt-get update failed" >&2

  for package in "${missing[@]}"; do
    [[ $(LC_ALL=C apt-cache policy "$package") == *Candidate:\ [0-9]* ]] ||
      unavailable+=("$package")
  done
  ((${#unavailable[@]} == 0)) ||
    die "apt's sources do not have ${unavailable[*]}" \
      "Add a source that has them (LLVM's own apt repository has release 22)," \
      "then run this command again. It will install: ${missing[*]}"

  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends "${missing[@]}"
}

# require_venv FOLDER REQUIREMENTS [VENV_OPTION]: remakes the environment when the
# pins change.
require_venv() {
  local folder=$1 requirements=$2
  cmp -s "$requirements" "$folder/requirements.txt" && return
  echo "Installing $requirements" >&2
  "$python" -m venv --clear "${@:3}" "$folder" &&
    "$folder/bin/python" -m pip install --quiet -r "$requirements" >&2 &&
    cp "$requirements" "$folder/requirements.txt"
}

# require_toolkit FOLDER REQUIREMENTS: takes ptxas and libdevice from NVIDIA's
# wheels, unless the machine has its own.
require_toolkit() {
  [[ -x ${CUDA_HOME:-/nonexistent}/bin/ptxas ]] || have ptxas ||
    { require_packages python3-venv && require_venv "$@"; }
}
