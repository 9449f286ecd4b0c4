-- What several commands share: checked options, and where their messages go.
local files = require "wits.files"
local text = require "wits.view.text"
local world_options = require "wits.world.options"

local MOST_THREADS, WRONG_USAGE = 64, 2

local options = {}

---@param command table an argparse command
---@param flag string
---@param description string
---@param least integer
---@param most integer
function options.whole(command, flag, description, least, most)
  local range = least >= 0 and (" from %d to %d"):format(least, most) or ""
  command:option(flag, description):argname("N"):convert(function(given)
    local number = given:find "^%-?%d+$" and math.tointeger(tonumber(given))
    if number and number >= least and number <= most then
      return number
    end
    return nil, ("%s takes a whole number%s, not '%s'"):format(flag, range, given)
  end)
end

---@param command table
function options.threads(command)
  options.whole(
    command,
    "--threads",
    "Work on N threads. The results are the same.",
    1,
    MOST_THREADS
  )
end

---@param command table
---@param flag string
---@param description string
---@return table option
function options.number(command, flag, description)
  return command:option(flag, description):argname("N"):convert(function(given)
    local number = tonumber(given)
    return number, not number and ("'%s' is not a number"):format(given) or nil
  end)
end

---@param command table
---@return table axes
---@return table scale
function options.axes_and_scale(command)
  return command:option("--axes", 'Of a 3D file: y_up, z_up, or such as "x -z y".'):argname "AXES",
    options.number(command, "--scale", "World units for each of a 3D file's.")
end

---@param list string[]
---@return string[]?
function options.unless_empty(list)
  return #list > 0 and list or nil
end

---@param name string of a command
---@return fun(message: string) wrong_usage ends the command
---@return fun(call: function, ...: any): any, string? with_options calls the library, which raises for a wrong option
function options.usage_of(name)
  local function wrong_usage(message)
    local advice = "wits %s: %s\nSee `wits %s --help`."
    error { exit_code = WRONG_USAGE, text = advice:format(name, message, name) }
  end
  local function with_options(call, ...)
    local finished, result, message = pcall(call, ...)
    if finished then
      return result, message
    elseif type(result) ~= "string" or result:find "%.lua:%d+:" or result:find "interrupted!$" then
      error(result, 0)
    elseif result:find "not enough memory" or result:find "out of memory" then
      error(result, 0)
    end
    return wrong_usage(result)
  end
  return wrong_usage, with_options
end

---Ends the command if it cannot.
---@param path string
---@param bytes string
function options.write(path, bytes)
  local written, message = files.write(path, bytes)
  if not written then
    error(message, 0)
  end
end

---@param level string
---@param message string
function options.log(level, message)
  world_options.log(level, text.harmless(message))
end

---Sends what scripts print where it spoils neither a picture nor the command's own output.
---@param take (fun(line: string))? by default, standard error
function options.redirect_print(take)
  take = take or function(line)
    io.stderr:write(line, "\n")
  end
  io.output(io.stderr)
  rawset(_G, "print", function(...)
    local words = table.pack(...)
    for i = 1, words.n do
      words[i] = tostring(words[i])
    end
    take(table.concat(words, "\t"))
  end)
end

return options
