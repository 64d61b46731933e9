#!/usr/bin/env bash
# Installs what a job needs: `build`, `piglit`, `test`, `bench`, `programs` or `package`.
# `tarball` fetches Mesa's source.
# Prints nothing when all is there, and can be run again after an interruption.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)

packages=(
   bison ca-certificates ccache flex g++ gcc libdrm-dev libegl-dev libelf-dev libexpat1-dev
   libglvnd-dev libopengl-dev libpng-dev libzstd-dev llvm-19-dev meson ninja-build patch pkgconf
   python3-mako python3-packaging python3-yaml rsync xz-utils zlib1g-dev
   libwayland-dev libwayland-egl-backend-dev libx11-xcb-dev libxcb-dri2-0-dev libxcb-dri3-dev
   libxcb-glx0-dev libxcb-present-dev libxcb-randr0-dev libxcb-shm0-dev libxcb-sync-dev
   libxcb-xfixes0-dev libxext-dev libxfixes-dev libxrandr-dev libxshmfence-dev libxxf86vm-dev
   wayland-protocols
)
programs=(bison c++ cc ccache flex llvm-config-19 meson ninja patch pkg-config rsync)
modules=(
   egl expat libdrm libelf libglvnd libpng opengl zlib wayland-egl-backend wayland-protocols x11-xcb
   xcb-{dri2,dri3,glx,present,randr,shm,sync,xfixes} xext xfixes xrandr xshmfence xxf86vm
)
if [ "$1" = piglit ] || [ "$1" = test ]; then
   packages+=(libgles1 libgles2 piglit spirv-tools)
fi
if [ "$1" = bench ] || [ "$1" = test ]; then
   packages+=(apitrace glmark2-drm libgl1 neverball)
fi
if [ "$1" = package ]; then
   packages+=(dpkg-dev)
fi
if [ "$1" = programs ]; then
   packages+=(chromium-bsu glmark2-es2-drm gstreamer1.0-{gl,plugins-good,tools} libgles2 mpv)
fi
if [ "$1" = test ]; then
   packages+=(clang-format-19 clang-tidy-19 glmark2-x11 linux-source shellcheck xauth xvfb)
   programs+=(clang-format-19 clang-tidy-19 shellcheck)
fi

# Debian 12 has these only in its backports.
declare -A minimum=([meson]=1.4.0 [libdrm-dev]=2.4.121 [wayland-protocols]=1.38)

say() { echo "r600x: $*" >&2; }

# shellcheck source=/dev/null
release=$(. /etc/os-release 2>/dev/null && [ "${ID-}" = debian ] && echo "${VERSION_CODENAME-}") || true

as_root() {
   if [ "$(id -u)" = 0 ]; then
      "$@"
   elif command -v sudo >/dev/null; then
      sudo "$@"
   else
      say "that needs root, and there is no sudo; run \`scripts/setup.sh $job\` as root"
      exit 1
   fi
}

apt_as_root() {
   as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=900 \
      --no-install-recommends "$@" >&2
}

# Sets `private` to options under which apt reads only the given "TYPE SUITE" sources,
# from this machine's own mirror, and writes only to a scratch folder.
use_private_sources() {
   local mirror source
   # shellcheck disable=SC2016
   mirror=$(apt-get indextargets --no-release-info --format '$(RELEASE) $(COMPONENT) $(REPO_URI)' |
      awk -v release="$release" '($1 == release || $1 ~ /^(old)*stable$/) && $2 == "main" && !n++ { print $3 }')
   [ -n "$mirror" ] || return 1

   scratch=$(mktemp -d)
   trap 'rm -rf "$scratch" 2>/dev/null || as_root rm -rf "$scratch"' EXIT
   chmod 755 "$scratch"
   mkdir -p "$scratch"/{lists/partial,cache/archives/partial,none}
   for source in "$@"; do
      echo "${source% *} [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror ${source#* } main"
   done >"$scratch/sources.list"
   private=(-o "Dir::Etc::SourceList=$scratch/sources.list" -o "Dir::Etc::SourceParts=$scratch/none"
      -o "Dir::State::Lists=$scratch/lists" -o "Dir::Cache=$scratch/cache")
}

# When this fails, Meson downloads the tarball from the address in the wrap.
fetch_tarball() {
   local file hash version suite=$release
   file=$(sed -n 's/^source_filename = //p' "$root/subprojects/mesa.wrap")
   hash=$(sed -n 's/^source_hash = //p' "$root/subprojects/mesa.wrap")
   version=${file#mesa-}
   version=${version%.tar.xz}
   file=$root/subprojects/packagecache/$file
   [ ! -e "$file" ] || return 0

   [ "$release" != bookworm ] || suite=bookworm-backports
   [ -n "$release" ] && use_private_sources "deb-src $suite" || return 1
   say "fetching Mesa $version from Debian's source package"
   cd "$scratch" &&
      apt-get -qq "${private[@]}" update >&2 &&
      apt-get -qq "${private[@]}" -o APT::Sandbox::User="$(id -un)" source --download-only \
         "mesa=$(apt-cache "${private[@]}" showsrc mesa | sed -n "s/^Version: \($version-.*\)/\1/p" | tail -n 1)" >&2 &&
      sha256sum --check --quiet <<<"$hash  mesa_$version.orig.tar.xz" >&2 &&
      mkdir -p "${file%/*}" && cp "mesa_$version.orig.tar.xz" "$file.part" && mv "$file.part" "$file"
}

install_packages() {
   local -A installed
   local name state version missing=() backports=()

   while read -r name state version; do
      [ "$state" != installed ] || installed[$name]=$version
   done < <(dpkg-query -Wf '${Package} ${db:Status-Status} ${Version}\n' "${packages[@]}" 2>/dev/null)

   for name in "${packages[@]}"; do
      if [ "$release" = bookworm ] && [ -n "${minimum[$name]-}" ]; then
         dpkg --compare-versions "${installed[$name]-0}" ge "${minimum[$name]}" || backports+=("$name")
      elif [ -z "${installed[$name]-}" ]; then
         missing+=("$name")
      fi
   done
   [ $((${#missing[@]} + ${#backports[@]})) -gt 0 ] || return 0

   [ ${#missing[@]} = 0 ] || say "installing ${missing[*]}"
   [ ${#backports[@]} = 0 ] || say "installing from bookworm-backports: ${backports[*]}"
   [ -z "$(dpkg --audit 2>/dev/null)$(ls /var/lib/dpkg/updates)" ] ||
      as_root env DEBIAN_FRONTEND=noninteractive dpkg --configure -a >&2 || apt_as_root -f install
   if [ ${#missing[@]} -gt 0 ]; then
      apt_as_root update || say "some of apt's sources did not answer; going on with the others"
      apt_as_root install "${missing[@]}"
   fi
   if [ ${#backports[@]} -gt 0 ]; then
      use_private_sources "deb bookworm" "deb bookworm-backports" || {
         say "apt has no Debian mirror among its sources"
         exit 1
      }
      apt_as_root "${private[@]}" update
      apt_as_root "${private[@]}" install -t bookworm-backports "${backports[@]}"
   fi
}

list_missing() {
   local name missing=()

   for name in "${programs[@]}"; do
      command -v "$name" >/dev/null || missing+=("$name")
   done
   for name in "${modules[@]}"; do
      pkg-config --exists "$name" 2>/dev/null || missing+=("$name (with headers)")
   done
   for name in mako packaging yaml; do
      /usr/bin/python3 -c "import $name" 2>/dev/null || missing+=("Python's $name")
   done
   [ ${#missing[@]} -gt 0 ] || return 0

   say "only Debian 12 and 13 are set up automatically. Please install:"
   printf '  %s\n' "${missing[@]}" >&2
   say "Meson must be ${minimum[meson]} or later, libdrm ${minimum[libdrm-dev]} and wayland-protocols ${minimum[wayland-protocols]}. Debian's names for all that is needed: ${packages[*]}"
   exit 1
}

job=$1
if [ "$job" = tarball ]; then
   fetch_tarball || say "apt does not offer Mesa's tarball; it will come from Mesa's own site"
elif [ "$release" = bookworm ] || [ "$release" = trixie ]; then
   mkdir -p "$root/build"
   exec 8>>"$root/build/.setup-lock"
   flock 8
   install_packages
else
   list_missing
fi
