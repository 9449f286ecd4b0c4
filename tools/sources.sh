# What format.sh and lint.sh share: the files to work on, and the tools that Debian lacks.
# shellcheck shell=bash

c_files=() lua_files=() shell_files=()

# Sorts the files in $ONLY, or all of them, by language.
find_sources() {
  local paths file
  read -ra paths <<<"${ONLY:-.}"
  for file in "${paths[@]}"; do
    [[ -e $file ]] || fail "ONLY names '$file', which does not exist"
  done
  while read -r file; do
    file=${file#"$PWD/"} file=${file#./}
    case $file in
      *.[ch] | *.cpp) c_files+=("$file") ;;
      *.lua | scripts/bin/wits | .busted | .luacheckrc) lua_files+=("$file") ;;
      *.sh | .ci/run | tools/sanitized/lua5.4) shell_files+=("$file") ;;
    esac
  done < <(find "${paths[@]}" \( -path ./build -o -name .git \) -prune -o -type f -print | sort)
}

CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/wits

has_stylua() {
  stylua --syntax Lua54 - </dev/null >/dev/null 2>&1
}

# conda-forge's build parses only Lua 5.1, so this takes the one that StyLua's author publishes.
need_stylua() {
  local version=2.5.2
  has_stylua && return
  PATH=$CACHE/stylua-$version/node_modules/.bin:$PATH
  has_stylua && return
  tools/need.sh npm
  echo "Installing StyLua $version in $CACHE"
  npm install --silent --ignore-scripts --no-audit --prefix "$CACHE/stylua-$version" \
    "@johnnymorganz/stylua-bin@$version" || fail "Could not install StyLua with npm."
  hash -r
}

need_language_server() {
  local version=3.17 client
  local folder=$CACHE/lua-language-server-$version
  PATH=$PATH:$folder/bin
  command -v lua-language-server >/dev/null && return
  client=$(command -v micromamba || command -v mamba || command -v conda) ||
    fail "Install lua-language-server $version, or micromamba so that make can fetch it."
  echo "Installing lua-language-server $version in $CACHE"
  rm -rf "$folder"
  "$client" create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge \
    "lua-language-server=$version" >/dev/null
}
