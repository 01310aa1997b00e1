# Functions for the scripts that install what is missing.

say() { printf '%s\n' "$*" >&2; }

has() { command -v "$1" >/dev/null; }

as_root() {
	say "+ $*"
	if [ "$(id -u)" -eq 0 ]; then
		"$@"
	elif has sudo; then
		sudo "$@"
	else
		say "That command needs root, and there is no sudo."
		return 1
	fi
}

# install_packages DEB RPM ARCH ALPINE
# Each argument lists the packages as one family of systems names them.
install_packages() {
	if has apt-get; then
		as_root apt-get update &&
			as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $1
	elif has dnf; then
		as_root dnf install -y $2
	elif has yum; then
		as_root yum install -y $2
	elif has zypper; then
		as_root zypper --non-interactive install $2
	elif has pacman; then
		as_root pacman -S --needed --noconfirm $3
	elif has apk; then
		as_root apk add $4
	else
		say "Found none of apt-get, dnf, yum, zypper, pacman and apk."
		return 1
	fi
}
