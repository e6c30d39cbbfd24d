# shellcheck shell=bash disable=SC2034
# Sourced by the other scripts: the Debian packages that each needs, and how to install and build.
# Everything here writes to standard error and reads no input, so that the program's own streams stay its own.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

program_packages=(g++ cmake ninja-build libfmt-dev libcli11-dev nlohmann-json3-dev bubblewrap)
test_packages=(libgtest-dev libgmock-dev librapidcheck-dev python3-pytest parallel rsync grhino ocaml-nox graphviz
  python3-matplotlib python3-markdown-it)
bench_packages=(libbenchmark-dev libeigen3-dev)
page_packages=(cmake ninja-build emscripten)

say() { echo "othorro: $*" >&2; }

# need PACKAGE...: installs those that are missing. Without apt it cannot tell, so it lists them for a new checkout.
need() {
  needed=("$@")
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    [[ -d $root/build ]] || list_needed
    return
  fi

  local installed package missing=() sudo=()
  installed=$(dpkg-query --show --showformat ' ${Package}=${db:Status-Status} ' "$@" 2>/dev/null) || true
  for package in "$@"; do
    [[ $installed == *" $package=installed "* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  if (($(id -u) != 0)); then
    command -v sudo >/dev/null || { say "there is no sudo; as root, run: apt-get install ${missing[*]}"; exit 1; }
    sudo=(sudo)
  fi
  say "installing ${missing[*]}"
  {
    "${sudo[@]}" apt-get update -qq || true  # One broken source of packages need not stop the others.
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "${missing[@]}"
  } </dev/null >&2 || { say "could not install them; as root, run: apt-get install ${missing[*]}"; exit 1; }
}

list_needed() { say "this needs CMake 3.25, a C++20 compiler and your system's equivalents of: ${needed[*]}"; }

# configure PRESET [CMAKE_FLAG...]: silent unless it fails.
configure() {
  local log
  log=$(cmake -S "$root" --preset "$@" 2>&1 </dev/null) || { echo "$log" >&2; list_needed; exit 1; }
}

# for_emscripten COMMAND...: Debian's Emscripten finds its own modules only in Debian's folder.
for_emscripten() { NODE_PATH=/usr/share/nodejs "$@"; }

# configure_page [CMAKE_FLAG...]
configure_page() {
  local emscripten
  emscripten=$(dirname "$(readlink -f "$(command -v emcmake)")")
  for_emscripten configure page --toolchain "$emscripten/cmake/Modules/Platform/Emscripten.cmake" "$@"
}

# build PRESET TARGET...: silent when there is nothing to do. A terminal gets one line of progress.
build() {
  local line erase=''
  [[ -t 2 ]] && erase=$'\r\033[K'
  cmake --build "$root/build/$1" --target "${@:2}" </dev/null | while IFS= read -r line; do
    case $line in
      *'Re-checking globbed directories'* | 'ninja: no work to do.') ;;
      '['*) if [[ $erase ]]; then printf '%s%.79s' "$erase" "$line"; else echo "$line"; fi ;;
      *) echo "$erase$line" ;;
    esac
  done >&2
  printf '%s' "$erase" >&2
}
