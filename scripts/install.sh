#!/usr/bin/env bash
# Copies the built program and its private Mesa to a prefix, or into a Debian package.
# Nothing lands where the system's OpenGL would find it.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
built=$root/build/src/tools

usage() {
   cat <<END
Usage: r600x install [OPTION...]
Install beside the system's Mesa, never over it.

      --prefix DIR         Install into DIR/bin, DIR/lib/r600x and DIR/share/man
      --uninstall          Remove what --prefix installed
      --deb FILE           Build a Debian package instead
END
}

die() {
   echo "r600x: $*" >&2
   exit 2
}

uninstall() {
   rm -rf "$1/lib/r600x"
   rm -f "$1/bin/r600x" "$1/share/man/man1/r600x.1"
}

install_to() {
   local staged=$1/lib/r600x.new
   mkdir -p "$1"/{bin,lib,share/man/man1}
   rm -rf "$staged"
   mkdir "$staged"
   cp -rL "$built"/{r600x,runtime} "$root/LICENSE" "$staged"
   cp "$root"/subprojects/mesa-*/docs/license.rst "$staged/LICENSE.mesa"
   strip --strip-unneeded "$staged"/r600x "$staged"/runtime/*.so*

   uninstall "$1"
   mv "$staged" "$1/lib/r600x"
   ln -s ../lib/r600x/r600x "$1/bin/r600x"
   "$built/r600x" manual >"$1/share/man/man1/r600x.1"
}

# The packages that own the system libraries which ours load.
package_dependencies() (
   cd "$stage" && mkdir debian && touch debian/control
   dpkg-shlibdeps -O --ignore-missing-info --warnings=0 -l"$1/runtime" "$1"/r600x "$1"/runtime/*.so* |
      sed -n 's/^shlibs:Depends=//p'
   rm -r debian
)

build_package() {
   local depends
   "$root/scripts/setup.sh" package
   stage=$(mktemp -d)
   trap 'rm -rf "$stage"' EXIT
   chmod 755 "$stage"
   install_to "$stage/usr"
   mkdir "$stage/DEBIAN"
   depends=$(package_dependencies "$stage/usr/lib/r600x")
   cat >"$stage/DEBIAN/control" <<END
Package: r600x
Version: $("$built/r600x" --version | cut -d ' ' -f 2)
Architecture: $(dpkg --print-architecture)
Maintainer: The r600x project
Section: graphics
Priority: optional
Depends: $depends, libgl1
Suggests: piglit
Description: OpenGL driver and simulator for Radeon HD 2000 to HD 7000
 Programs opt in through "r600x run"; the system's driver does not change.
END
   dpkg-deb --root-owner-group --build "$stage" "$1" >&2
}

prefix='' package='' remove=false
while [ $# -gt 0 ]; do
   case $1 in
   --prefix=* | --deb=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
   --prefix) prefix=${2-} && shift ;;
   --deb) package=${2-} && shift ;;
   --uninstall) remove=true ;;
   -h | --help) usage && exit ;;
   *) die "unknown option $1; see \`r600x install --help\`" ;;
   esac
   shift || break
done

umask 022
if [ -n "$package" ]; then
   build_package "$package"
elif [ -z "$prefix" ]; then
   die 'give --prefix DIR or --deb FILE'
elif $remove; then
   uninstall "$prefix"
else
   [[ $(realpath -m -- "$prefix") != *[:\;]* ]] || die 'a library path cannot hold a colon or a semicolon'
   install_to "$(realpath -m -- "$prefix")"
   echo "r600x: installed $prefix/bin/r600x" >&2
fi
