# The tools that tests need beyond Go and Node.js. build.sh reads this file.

# browser_path NAME prints the path of chromium or firefox, as the tests find it.
browser_path() { node -e "import('./tests/browser/browsers.js').then((found) => console.log(found.$1Path()))"; }

has() {
  case $1 in
    chromium | firefox) browser_path "$1" ;;
    python) python3 -c 'import ensurepip' ;;
    maven) command -v mvn && command -v javac ;;
    webkit) command -v WebKitWebDriver && command -v Xvfb ;;
    git) command -v git ;;
  esac >/dev/null 2>&1
}

debian_packages() {
  case $1 in
    firefox) echo firefox-esr ;;
    python) echo python3-venv ;;
    maven) echo maven default-jdk-headless ;;
    webkit) echo webkit2gtk-driver xvfb ;;
    *) echo "$1" ;;
  esac
}

# provide TOOL succeeds if the tool is there, or if apt can install it without asking for a password.
provide() {
  has "$1" && return
  [[ ${YARNLAB_INSTALL:-} != no ]] && command -v apt-get >/dev/null || return 1
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qy) packages
  ((EUID == 0)) || apt=(sudo -n "${apt[@]}")
  read -ra packages < <(debian_packages "$1")
  echo "build.sh: installing ${packages[*]} with apt." >&2
  "${apt[@]}" update && "${apt[@]}" install "${packages[@]}" && has "$1"
}

lacks() { echo "$1 is missing (on Debian: apt-get install $(debian_packages "$1"))"; }

require() {
  local tool
  for tool in "$@"; do
    provide "$tool" || die "$(lacks "$tool")."
  done
}

left_out=
# A browser test that needs a tool has its name as a tag.
lacking_tags=

# leave_out WHAT TOOL goes on without some tests. In CI it fails.
leave_out() {
  [[ -z ${CI:-} ]] || die "CI may not leave out $1: $(lacks "$2")."
  left_out+="Left out $1: $(lacks "$2")."$'\n'
  lacking_tags+="${lacking_tags:+|}@$2"
}

say_what_was_left_out() { printf %s "$left_out" >&2; }
