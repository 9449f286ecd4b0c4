local cjson = require "cjson"
local floors = require "spec.meshes.floors"
local raises = require "spec.support.raises"
local sandbox = require "spec.support.sandbox"
local wits = require "wits"
local nav, vec = wits.nav, wits.vec

local SQUARE = "v 0 1 0\nv 4 1 0\nv 4 1 -2\nv 0 1 -2\n"

local function bounds_of(map)
  local least, greatest = map:bounds()
  return { { least:unpack() }, { greatest:unpack() } }
end

describe("an OBJ file", function()
  for name, text in pairs {
    ["that is plain"] = SQUARE .. "f 1 2 3\nf 1 3 4\n",
    ["with CRLF and a byte order mark"] = "\xEF\xBB\xBF"
      .. (SQUARE .. "f 1 2 3 4"):gsub("\n", "\r\n"),
    ["with negative indices"] = "v 9 9 9\n" .. SQUARE .. "f -4 -3 -2 -1\nv 9 9 9\n",
    ["with a face of many sides"] = SQUARE .. "v 2 1 0\nv 2 1 -2\nf 1 5 2 3 6 4\n",
    ["with normals, textures and comments"] = SQUARE
      .. "vt 0 0\nvn 0 1 0\ns off\nf\t1/1/1 2//1 3/1 \\\n4 # it\n",
  } do
    it(name .. " is turned from y up to z up", function()
      local mesh = assert(nav.from_string(text, nil, "a.OBJ"))
      assert.equal(8, mesh.area)
      assert.same({ { 0, 0, 1 }, { 4, 2, 1 } }, bounds_of(mesh))
    end)
  end

  it("takes axes, a scale and a place", function()
    local options = { axes = "z x y", scale = 2, at = { 10, 0, 0 } }
    local mesh = assert(nav.from_string(SQUARE .. "f 1 2 3 4", options, "a.obj"))
    assert.same({ { 6, 0, 2 }, { 10, 8, 2 } }, bounds_of(mesh))
    raises(function()
      nav.from_string(SQUARE, { axes = "x x y" }, "a.obj")
    end, "axes is")
  end)

  it("gives terrain by material or group, and leaves out what it is told to", function()
    local text = SQUARE .. "usemtl mud\nf 1 2 3\nusemtl stone\ng roof\nf 1 3 4\n"
    local mesh = assert(nav.from_string(text, { legend = { mud = 3 }, skip = "roof" }, "a.obj"))
    assert.same({ 4, 3 }, { mesh.area, mesh:get({ 3, 0.5, 1 }).cost })
    assert.matches(
      "did you mean 'mud'",
      select(2, nav.from_string(text, { skip = "mudd" }, "a.obj"))
    )
  end)

  it("has its faces without area skipped and counted", function()
    local mesh = assert(nav.from_string(SQUARE .. "f 1 2 3 4\nf 1 1 2\nf 1 2\n", nil, "a.obj"))
    assert.same({ 8, 2 }, { mesh.area, mesh.skipped })
  end)

  it("has each fault named, with its line", function()
    for text, pattern in pairs {
      ["v 0 0 0\nv nan 0 0"] = "^a.obj:2: a coordinate is NaN",
      ["v 0 0 1e999"] = "^a.obj:1: .*not a finite number",
      ["v 0 0"] = "^a.obj:1: a vertex needs three",
      [SQUARE .. "f 1 2 5"] = "^a.obj:5: .*out of range",
      [SQUARE .. "f 1 2 -5"] = "^a.obj:5: .*out of range",
      [SQUARE .. "f 0 1 2"] = "^a.obj:5: .*out of range",
      [SQUARE .. "v 2 1 -1\nf 1 2 3\nf 1 2 3 5 4"] = "^a.obj:7: .*concave",
      ["v 0 0 0\nv 4 0 0\nv 4 2 0\nf 1 2 3"] = "up axis",
      [SQUARE] = "it has no faces",
    } do
      assert.matches(pattern, select(2, nav.from_string(text, nil, "a.obj")))
    end
  end)
end)

describe("a glTF file", function()
  local BUFFER = ("<" .. ("f"):rep(12) .. ("H"):rep(6)):pack(
    table.unpack { 0, 0, 0, 2, 0, 0, 2, 0, -1, 0, 0, -1, 0, 1, 2, 0, 2, 3 }
  )

  local function document()
    local half = math.sqrt(0.5)
    return {
      asset = { version = "2.0" },
      scenes = { { nodes = { 0 } } },
      nodes = {
        { translation = { 10, 3, 0 }, children = { 1, 2 } },
        { mesh = 0, rotation = { 0, half, 0, half }, scale = { 2, 2, 2 } },
        { name = "start", matrix = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, -1, 1 } },
      },
      meshes = { { primitives = { { attributes = { POSITION = 0 }, indices = 1 } } } },
      accessors = {
        { bufferView = 0, componentType = 5126, count = 4, type = "VEC3" },
        { bufferView = 0, byteOffset = 48, componentType = 5123, count = 6, type = "SCALAR" },
      },
      bufferViews = { { buffer = 0, byteLength = #BUFFER } },
      buffers = { { byteLength = #BUFFER } },
    }
  end

  local function binary(json, buffer)
    local text = cjson.encode(json)
    local chunks = ("<I4c4"):pack(#text + -#text % 4, "JSON") .. text .. (" "):rep(-#text % 4)
    chunks = chunks .. ("<I4c4"):pack(#buffer, "BIN\0") .. buffer
    return ("<c4I4I4"):pack("glTF", 2, 12 + #chunks) .. chunks
  end

  local function assert_placed(mesh)
    assert.near(8, mesh.area, 1e-9)
    local least, greatest = mesh:bounds()
    assert.near(0, least:distance { 8, 0, 3 } + greatest:distance { 10, 4, 3 }, 1e-9)
    assert.equal(vec(9, 1, 3), mesh.spawns.start.position)
  end

  it("is placed by its nodes, in binary or with its buffer beside it", function()
    assert_placed(assert(nav.from_string(binary(document(), BUFFER), nil, "a.glb")))
    local json = document()
    json.buffers[1].uri = "the%20floor.bin"
    local box <close> = sandbox.new { ["a.gltf"] = cjson.encode(json), ["the floor.bin"] = BUFFER }
    assert_placed(assert(nav.load(box:path "a.gltf")))
  end)

  it("keeps its floors facing up under a node that mirrors them", function()
    local json = document()
    json.nodes[2].scale = { -6, 6, 6 }
    local box <close> = sandbox.new { ["a.glb"] = binary(json, BUFFER) }
    assert.is_true(assert(nav.bake(box:path "a.glb")).area > 30)
  end)

  it("has each fault named", function()
    local function fault_of(change, buffer)
      local json = document()
      change(json)
      return select(2, nav.from_string(binary(json, buffer or BUFFER), nil, "a.glb"))
    end
    for pattern, change in pairs {
      ["out of range"] = function(json)
        json.accessors[1].count = 3
      end,
      ["past the end"] = function(json)
        json.accessors[2].count = 60
      end,
      ["its own ancestor"] = function(json)
        json.nodes[2].children = { 0 }
      end,
      ["KHR_draco_mesh_compression"] = function(json)
        json.extensionsRequired = { "KHR_draco_mesh_compression" }
      end,
    } do
      assert.matches(pattern, fault_of(change))
    end
    assert.matches("NaN", fault_of(type, ("<f"):pack(0 / 0) .. BUFFER:sub(5)))
    assert.matches(
      "cut short",
      select(2, nav.from_string(binary(document(), BUFFER):sub(1, 99), nil, "a.glb"))
    )
  end)

  it("from the public data bakes to about the navmesh that comes with it", function()
    local folder = floors.data(pending) .. "/obj/dive/"
    local ready, baked =
      assert(nav.load(folder .. "navmesh.glb")), assert(nav.bake(folder .. "level.glb"))
    assert.near(1, baked.area / ready.area, 0.25)
  end)
end)

it("a .mesh file keeps a wall of no thickness, and names a fault", function()
  local text = "mesh 2 6 2\n0 0 1 0\n1 0 1 0\n2 0 1 1\n2 1 1 1\n1 1 1 0\n0 1 1 0\n"
    .. "4 0 1 4 5 -1 -1 %d -1\n4 1 2 3 4 %d -1 -1 -1\n"
  for joined, neighbours in pairs { [true] = { 1, 0 }, [false] = { -1, -1 } } do
    local mesh = assert(nav.from_string(text:format(table.unpack(neighbours)), nil, "a.mesh"))
    assert.equal(joined, mesh:connected({ 0.5, 0.5 }, { 1.5, 0.5 }))
  end
  assert.matches("^a.mesh:4: it ends", select(2, nav.from_string(text:sub(1, 28), nil, "a.mesh")))
end)

it("a mesh from lists raises for a concave polygon or a wrong index", function()
  local vertices = { { 0, 0 }, { 4, 0 }, { 1, 1 }, { 0, 4 } }
  raises(function()
    nav.mesh { vertices = vertices, polygons = { { 1, 2, 3 }, { 1, 2, 3, 4 } } }
  end, "polygon 2 .*concave")
  raises(function()
    nav.mesh { vertices = vertices, polygons = { { 1, 2, 5 } } }
  end, "polygon 1 uses vertex 5")
end)
