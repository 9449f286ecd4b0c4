-- Reading a recording: what it says of itself, and its entries one at a time.
local arguments = require "wits.arguments"
local core = require "wits.core"
local format = require "wits.replay.format"
local journal = require "wits.replay.journal"

local TEXT, TABLE = arguments.text, arguments.table
local HEADER = { digests = arguments.whole(1), version = TEXT, home = TEXT, folder = TEXT }
HEADER.world, HEADER.scene, HEADER.map, HEADER.air = TABLE, TABLE, TABLE, TABLE

---@class wits.replay.Tape
---@field path string
---@field header table
---@field blocks string[]
---@field damage string? where its blocks end too soon
---@field first_texts table<string, string|false> each file as it was first read
---@field first_script string?
---@field has_values boolean? a behavior came from no file
---@field rewinds boolean?
---@field package block integer
---@field package offset integer
---@field package ahead table?
local Tape = {}
Tape.__index = Tape

---@param bridge userdata of the world that the entry's agents belong to
---@return table? entry the next, which stays the next; nil at the end
function Tape:peek(bridge)
  while not self.ahead and self.blocks[self.block] do
    if self.offset == #self.blocks[self.block] then
      self.block, self.offset = self.block + 1, 0
    else
      self.offset, self.ahead = assert(journal.take(bridge, self.blocks[self.block], self.offset))
    end
  end
  return self.ahead
end

function Tape:pass()
  self.ahead = nil
end

---@return string bytes of a recording that ends with the block that is being read
function Tape:cut()
  return format.join(table.move(self.blocks, 1, math.min(self.block, #self.blocks), 1, {}))
end

---@package
---@param entry table
function Tape:note(entry)
  local kind = entry[1]
  if kind == "file" and self.first_texts[entry[2]] == nil then
    self.first_texts[entry[2]] = entry[3]
    self.first_script = self.first_script or entry[3] and entry[2] or nil
  end
  self.has_values = self.has_values or kind == "load" and not entry[4]
  self.rewinds = self.rewinds or kind == "rewind"
end

---Reads it through once, so that a fault in its entries shows before anything runs.
---@package
---@param bridge userdata
function Tape:survey(bridge)
  local first = self:peek(bridge)
  assert(first and first[1] == "header", "it has no header")
  self.header = arguments.options(first[2], HEADER, "its header")
  self:pass()
  local block, offset = self.block, self.offset
  while self:peek(bridge) do
    self:note(self.ahead)
    self:pass()
  end
  self.block, self.offset = block, offset
end

---@param bytes string
---@return wits.replay.Tape?
---@return string? message
return function(bytes)
  local blocks, fault = format.split(bytes)
  if not blocks then
    return nil, fault
  end
  local self = { blocks = blocks, damage = fault, first_texts = {}, block = 1, offset = 0 }
  local bridge = core.new_world(false, nil, 1, 1, 1, nil, 0)
  local sound, message = pcall(Tape.survey, setmetatable(self, Tape), bridge)
  core.destroy(bridge)
  if not sound then
    return nil, "the recording is damaged: " .. tostring(message):gsub("^[^\n]-:%d+: ", "")
  end
  return self
end
