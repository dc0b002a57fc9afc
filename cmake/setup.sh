# shellcheck shell=bash
# What the project's scripts share. Source it.

project_root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
script=$(cd "$(dirname "$0")" && pwd)/${0##*/}
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

# fail MESSAGE...
fail() {
    echo "${0##*/}: $*" >&2
    exit 1
}

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1 </dev/null) && return
    echo "$output" >&2
    return 1
}

# need_packages PACKAGE...: on Debian and Ubuntu, installs those that are missing. Elsewhere, or if that is not
# possible, CMake is left to look for them.
need_packages() {
    command -v apt-get >/dev/null || return 0
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    ((EUID == 0)) || as_root=(sudo)
    if ((EUID == 0)) || command -v sudo >/dev/null; then
        echo "Installing with apt-get: ${missing[*]}" >&2
        local in_turn=("${as_root[@]}" flock /var/lib/dpkg) # apt-get fails while another script is running it
        # One unreachable source fails the update, yet the others may hold what is needed.
        quietly "${in_turn[@]}" apt-get update || true
        quietly "${in_turn[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install --yes --no-install-recommends "${missing[@]}" && return
    fi
    echo "Going on without these packages. If they are not found elsewhere, run as root:" >&2
    echo "    apt-get install ${missing[*]}" >&2
}

# need_toolchain: a compiler, CMake, make and Boost.
need_toolchain() {
    local packages=(libboost-dev)
    command -v "${CXX:-c++}" >/dev/null || packages+=(g++)
    command -v cmake >/dev/null || packages+=(cmake)
    command -v make >/dev/null || packages+=(make)
    need_packages "${packages[@]}"
    command -v cmake >/dev/null || fail "CMake 3.21 or later is needed, and is not on the PATH"
}

# configure BUILD_FOLDER [CMAKE_OPTION...]
configure() {
    quietly cmake -S "$project_root" -B "$@"
}

# build_and_test BUILD_FOLDER [TEST...]: a TEST is a folder of tests/, or one test such as inference.fit.
build_and_test() {
    local build=$1 name targets=() pattern=
    shift
    for name; do
        ctest --test-dir "$build" --show-only | grep -E ": $name(\.|$)" >/dev/null || fail "there is no test '$name'"
        targets+=(--target "test.$name")
        pattern+="${pattern:+|}^$name$|^$name\\."
    done
    cmake --build "$build" ${targets[@]+"${targets[@]}"}
    ctest --test-dir "$build" --tests-regex "${pattern:-.}" --parallel "$CMAKE_BUILD_PARALLEL_LEVEL" \
        --output-on-failure --no-tests=error
}

# run_checks [NAME...]: calls each function check_NAME, by default in the order of the calling script.
run_checks() {
    local name names=("$@") started
    if (($# == 0)); then
        while read -r name; do names+=("$name"); done < <(sed -n 's/^check_\([a-z0-9_]*\)() {$/\1/p' "$script")
    fi
    for name in "${names[@]}"; do
        declare -F "check_$name" >/dev/null || fail "there is no '$name'; see --help"
    done
    for name in "${names[@]}"; do
        echo "== $name" >&2
        started=$SECONDS
        "check_$name"
        echo "== $name passed in $((SECONDS - started)) s" >&2
    done
}

# offer_help ARGUMENT...: if the first is an option, prints the comment that heads the calling script, and exits.
offer_help() {
    [[ ${1:-} == -* ]] || return 0
    sed -n '2,/^set /s/^# \{0,1\}//p' "$script"
    exit
}
