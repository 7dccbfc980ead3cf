-- All that a script can reach, as bytes and back. The same heap always gives the same bytes.
-- docs/stored-formats.md has the layout. What is read may be forged, and may make nothing that a script could not.

local objects, code, natives = ...
local byte, sub, pack, unpack, rawset, type = string.byte, string.sub, string.pack, string.unpack, rawset, type

local REFERENCE, NIL, INTEGER, FLOAT = byte("rnid", 1, 4)
local NOTES = { objects.serials, objects.numbers, objects.borders, objects.orders, code.closing }
local NOTE_TYPES = { "number", "number", "number", "table", "table" }
local CONSTANTS = { [true] = "t", [false] = "f" }

local names = {}
for name, native in pairs(natives) do names[native] = name end

local heap = {}

function heap.write(root)
  local queue, places = {}, {}
  local kinds, closures, threads, contents = {}, {}, {}, {}

  local function put(out, value)
    local kind = math.type(value)
    if kind then
      out[#out + 1] = kind == "float" and pack("<c1d", "d", value) or pack("<c1i8", "i", value)
    elseif value == nil or CONSTANTS[value] then
      out[#out + 1] = CONSTANTS[value] or "n"
    else
      if not places[value] then
        queue[#queue + 1] = value
        places[value] = pack("<c1I4", "r", #queue)
      end
      out[#out + 1] = places[value]
    end
  end

  local function put_list(out, list)
    put(out, list.n)
    for index = 1, list.n do put(out, list[index]) end
  end

  local function put_closure(out, prototype, cells)
    put(out, prototype.chunk.text) put(out, prototype.chunk.source) put(out, prototype.index)
    put_list(out, cells)
  end

  local function put_table(t)
    local size, rest = 0, {}
    while rawget(t, size + 1) ~= nil do size = size + 1 end
    put(contents, size)
    for index = 1, size do put(contents, rawget(t, index)) end
    for key in next, t do
      if math.type(key) ~= "integer" or key < 1 or key > size then rest[key] = true end
    end
    local keys = objects.sorted_keys(rest)
    put(contents, #keys)
    for index = 1, #keys do put(contents, keys[index]) put(contents, rawget(t, keys[index])) end
  end

  local function put_frames(thread)
    local frames = code.frames_of(thread)
    put(contents, #frames)
    for _, frame in ipairs(frames) do
      put(contents, frame.step)
      if frame.step then put_closure(contents, frame.prototype, frame.cells) put_list(contents, frame.slots) end
    end
  end

  local metatables = {}
  put({}, root)
  for _, object in ipairs(queue) do
    local kind, prototype = type(object), code.prototypes[object]
    if kind == "string" then
      kinds[#kinds + 1] = pack("<c1s4", "S", object)
    elseif kind == "table" then
      kinds[#kinds + 1] = "T"
      put(metatables, debug.getmetatable(object))
      put_table(object)
    elseif prototype then
      kinds[#kinds + 1] = "C"
      put_closure(closures, prototype, code.cells_of(object))
    elseif kind == "function" then
      kinds[#kinds + 1] = pack("<c1s4", "N", names[object])
    elseif coroutine.status(object) == "dead" then
      kinds[#kinds + 1] = "D"
    elseif debug.getinfo(object, 0, "l") then
      kinds[#kinds + 1] = "W"
      put_frames(object)
    else
      kinds[#kinds + 1] = "F"
      put(threads, code.bodies[object])
    end
    for index, notes in ipairs(kind ~= "string" and NOTES or {}) do
      local note = notes[object]
      if names[object] and index == 1 then note = nil end
      put(contents, note)
    end
  end
  local sections = { pack("<I4i8i8", #queue, objects.made, objects.shown) }
  for _, each in ipairs { kinds, closures, threads, metatables, contents } do
    sections[#sections + 1] = table.concat(each)
  end
  return table.concat(sections)
end

-- Gives the root. Raises an error if the bytes are damaged.
function heap.read(data)
  local count, made, shown, at = unpack("<I4i8i8", data)
  local kinds, made_of, places = {}, {}, { S = {}, T = {}, N = {}, C = {}, F = {}, D = {}, W = {} }

  local function take(layout)
    local value
    value, at = unpack(layout, data, at)
    return value
  end

  local function get(expected)
    local tag, value = byte(data, at), nil
    if tag == REFERENCE then
      value, at = made_of[unpack("<I4", data, at + 1)], at + 5
      if value == nil then error("an object is missing") end
    elseif tag == NIL then
      at = at + 1
      return nil
    elseif tag == INTEGER then value, at = unpack("<i8", data, at + 1)
    elseif tag == FLOAT then value, at = unpack("<d", data, at + 1)
    else value = take("c1") == "t"
    end
    if expected and type(value) ~= expected then error("a value is of the wrong type") end
    return value
  end

  local function get_list()
    local list = { n = get("number") }
    for index = 1, list.n do list[index] = get() end
    return list
  end

  local function get_closure()
    local chunk = code.chunk(get("string"), get("string"))
    return assert(chunk.prototypes[get("number")], "a function is missing"), get_list()
  end

  local function get_frames()
    local frames = {}
    for index = 1, get("number") do
      local frame = { step = get("number") }
      if frame.step then
        frame.prototype, frame.cells = get_closure()
        frame.slots = get_list()
      end
      frames[index] = frame
    end
    return frames
  end

  local function each_of(kind, action)
    for _, place in ipairs(places[kind]) do action(place, made_of[place]) end
  end

  for place = 1, count do
    local kind = sub(data, at, at)
    at = at + 1
    local alike = places[kind]
    kinds[place], alike[#alike + 1] = kind, place
    if kind == "S" then made_of[place] = take("<s4")
    elseif kind == "T" then made_of[place] = {}
    elseif kind == "N" then made_of[place] = assert(natives[take("<s4")], "a function is missing")
    elseif kind == "W" or kind == "D" then made_of[place] = code.blank_thread()
    end
  end
  each_of("C", function(place)
    local prototype, cells = get_closure()
    made_of[place] = prototype.chunk.closure(prototype.index, table.unpack(cells, 1, cells.n))
  end)
  each_of("F", function(place) made_of[place] = code.thread(get("function")) end)
  each_of("D", function(_, thread) coroutine.close(thread) end)
  -- While they are empty, so that none can bring a finaliser.
  each_of("T", function(_, t) setmetatable(t, get("table")) end)
  local waiting = {}
  for place = 1, count do
    local kind, object = kinds[place], made_of[place]
    if kind == "T" then
      for index = 1, get("number") do rawset(object, index, get()) end
      for _ = 1, get("number") do rawset(object, get(), get()) end
    elseif kind == "W" then
      waiting[object] = get_frames()
    end
    for index = 1, kind ~= "S" and #NOTES or 0 do
      if byte(data, at) == NIL then at = at + 1 else NOTES[index][object] = get(NOTE_TYPES[index]) end
    end
  end
  for thread, frames in pairs(waiting) do code.rebuild(thread, frames) end
  objects.made, objects.shown = made, shown
  return made_of[1]
end

return heap
