-- Runs the queries of a scenario and compares each length with the published one.
local progress = require "wits.cli.progress"

---@class wits.cli.Mismatch
---@field query wits.Scenario
---@field length number? of the path, if there is one
---@field why string?

---@class wits.cli.Outcome
---@field count integer
---@field mismatches wits.cli.Mismatch[]
---@field seconds number
---@field work integer

---Most files give six significant digits or more, and some round to a few decimals.
---@param queries wits.Scenario[]
---@return number error that rounding allows, beyond those six digits
local function rounding_of(queries)
  for decimals = 2, 5 do
    local scale, fits = 10 ^ decimals, true
    for _, query in ipairs(queries) do
      fits = fits and math.abs((query.length * scale + 0.5) % 1 - 0.5) < 1e-6
    end
    if fits then
      return 0.5 / scale
    end
  end
  return 1e-6
end

local scenario = {}

---@param queries wits.Scenario[]
---@param search fun(query: wits.Scenario): wits.Path?, string?
---@return wits.cli.Outcome
function scenario.check(queries, search)
  local bar <close> = progress()
  local outcome = { count = #queries, mismatches = {}, work = 0 }
  local rounding, started = rounding_of(queries), os.clock()
  for done, query in ipairs(queries) do
    local path, why = search(query)
    local matches = path and math.abs(path.length - query.length) <= 1e-5 * query.length + rounding
    if not matches then
      table.insert(outcome.mismatches, { query = query, length = path and path.length, why = why })
    end
    outcome.work = outcome.work + (path and path.work or 0)
    bar.show(done, #queries)
  end
  outcome.seconds = os.clock() - started
  return outcome
end

return scenario
