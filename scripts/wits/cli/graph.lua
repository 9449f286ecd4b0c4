-- `wits graph`: a behavior as a Graphviz or Mermaid diagram.
local behavior = require "wits.behavior"
local common = require "wits.cli.options"
local core = require "wits.core"
local text = require "wits.view.text"

local SUCCESS = 0
local WRITERS =
  { dot = "wits.graph.dot", graphviz = "wits.graph.dot", mermaid = "wits.graph.mermaid" }

local graph = {}

function graph.describe(command)
  command:summary "Draw a behavior for Graphviz or Mermaid."
  command:description "Prints a behavior as a diagram, in Graphviz's language or in Mermaid's."
  command:epilog "Example: wits graph guard.lua | dot -Tsvg > guard.svg"
  command:argument("behavior", "A file that returns wits.behavior { ... }.")
  command:mutex(
    command
      :option("--format", "By default dot, or mermaid for a .mmd file.")
      :choices { "dot", "graphviz", "mermaid" },
    command:flag("--mermaid", "The same as --format mermaid.")
  )
  command:option("-o --output", "Write to this file."):argname "FILE"
end

function graph.run(given)
  common.redirect_print()
  local is_mermaid = given.mermaid or (given.output or ""):lower():find "%.mmd$"
  local write = require(WRITERS[given.format or is_mermaid and "mermaid" or "dot"])
  local value, fault = behavior.read(given.behavior, { random = core.random_stream(1) })
  local diagram =
    write(require "wits.graph"(value or error(text.harmless(fault --[[@as string]]), 0)))
  if given.output then
    common.write(given.output, diagram)
    return SUCCESS
  end
  assert(io.stdout:write(diagram))
  assert(io.stdout:flush())
  return SUCCESS
end

return graph
