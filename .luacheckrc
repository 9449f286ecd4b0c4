std = "lua54"
-- StyLua wraps code at 100. This is for the strings and comments that it leaves alone.
max_line_length = 120
exclude_files = { "build" }

-- A callback may name all the arguments that it is given, as in function(agent, bb, mem).
files["behaviors"] = { unused_args = false }
-- Definitions for the language server have empty bodies, and a type cannot be wrapped.
files["scripts/types"] = { unused = false, max_comment_line_length = false }
files["**/*_spec.lua"] = { std = "+busted" }
files["spec/support"] = { std = "+busted" }

local function words(text)
  local list = {}
  for word in text:gmatch "%S+" do
    list[#list + 1] = word
  end
  return list
end

files["tools/premake4.lua"] = {
  std = "lua51",
  globals = words "filter objdir optimize path premake removefiles symbols workspace",
  read_globals = words "_p configuration excludes flags solution",
}

files["premake5.lua"] = {
  std = "lua51",
  read_globals = words [[
    _OPTIONS buildoptions configurations defines files filter includedirs kind language libdirs
    linkoptions links location newaction newoption objdir optimize os.matchfiles path project
    removefiles symbols table.join targetdir targetname targetprefix workspace]],
}
