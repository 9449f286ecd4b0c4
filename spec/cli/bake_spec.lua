local nav = require("wits").nav
local sandbox = require "spec.support.sandbox"

local NAME = "<a> & b.obj"
local LEVEL = [[
v 0 2 0
v 10 2 0
v 10 2 -10
v 0 2 -10
v 20 2 0
v 20 2 -10
f 1 2 3 4
f 1 1 2
usemtl mud
f 2 5 6 3
]]

describe("wits bake", function()
  local box
  before_each(function()
    box = sandbox.new { [NAME] = LEVEL }
  end)

  it("writes a map that loads, and that wits path takes", function()
    local result =
      box:wits("bake", NAME, "-o", "a.nav", "--radius", 0.3, "--slope", 30, "--area", "mud")
    assert.same({ 0, "" }, { result.code, result.errors })
    assert.matches("area 1%d%d.*skipped 1 face", result.output)
    local mesh = assert(nav.load(box:path "a.nav"))
    assert.same({ 0.3, math.rad(30) }, { mesh.settings.radius, mesh.settings.slope })
    assert.equal("mud", mesh:get({ 15, 5, 2 }).area)
    result = box:wits("path", "a.nav", "2,5", "18,5", "--algorithm", "polyanya", "--svg", "a.svg")
    assert.matches("length 16,", result.output)
    assert.matches('class="searched" d="M', box:read "a.svg")
  end)

  it("shows the result as a picture, and as a model in the level's axes", function()
    assert.equal(0, box:wits("bake", NAME, "--svg", "a.svg", "--obj", "a.obj", "--scale", 2).code)
    assert.matches("&lt;a&gt; &amp; b.obj", box:read "a.svg")
    assert.matches('class="storey%d+" d="M', box:read "a.svg")
    local shown = assert(nav.load(box:path "a.obj"))
    assert.near(180, shown.area, 15)
    assert.near(2, shown:height_at { 5, 5, 2 }, 0.2)
  end)

  it("makes an octree, or takes a mesh as it is", function()
    assert.equal(0, box:wits("bake", NAME, "--air", "-o", "a.air", "--svg", "a.svg").code)
    assert.equal("octree", nav.load(box:path "a.air").kind)
    assert.matches(
      "area 100.0",
      box:wits("bake", NAME, "--ready", "--wall", "mud", "-o", "a.nav").output
    )
  end)

  it("exits with 1 for a fault in the level and 2 for wrong usage, and writes nothing", function()
    for pattern, case in pairs {
      ["up axis"] = { 1, NAME, "-o", "a.nav", "--axes", "z_up" },
      ["none.obj"] = { 1, "none.obj", "-o", "a.nav" },
      ["cell_size"] = { 2, NAME, "-o", "a.nav", "--cell-size=-1" },
      ["give %-o FILE"] = { 2, NAME },
      ["write over the level"] = { 2, NAME, "--obj", "./" .. NAME },
    } do
      local result = box:wits("bake", table.unpack(case, 2))
      assert.equal(case[1], result.code, result.errors)
      assert.matches(pattern, result.errors)
    end
    assert.same({ LEVEL }, { box:read(NAME), box:read "a.nav" })
  end)

  it("is the only thing that needs Recast", function()
    box:wits("bake", NAME, "-o", "a.nav")
    box:write(
      "game.lua",
      [[local wits = require "wits"
      assert(wits.nav.load("a.nav"):path({ 2, 5, 2 }, { 18, 5, 2 }))
      io.write(tostring(package.loaded["wits.recast"]))]]
    )
    assert.equal("nil", box:lua("game.lua").output)
    local core = assert(require("wits.files").read(sandbox.build .. "/wits/core.so"))
    assert.is_nil(core:find("libstdc++", 1, true) or core:find("libRecast", 1, true))
  end)
end)
