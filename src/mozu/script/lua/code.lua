-- Runs what the compiler makes, and turns closures and suspended coroutines into data and back.

local limits, objects, maths, compile = ...
local format, gmatch, gsub, match = string.format, string.gmatch, string.gsub, string.match
local unpack, new = table.unpack, objects.new

local prototypes, bodies, closing = objects.by_object(), objects.by_object(), objects.by_object()
local code = { prototypes = prototypes, bodies = bodies, closing = closing }
local tagged, tags = setmetatable({}, { __mode = "v" }), 0 -- Lua's messages name a prototype by its tag

-- Values to be closed. Compiled code has no scopes, so each coroutine keeps a list.

local function mark(value, name)
  local meta, thread = debug.getmetatable(value), coroutine.running()
  if not meta or rawget(meta, "__close") == nil then
    error("variable '" .. name .. "' got a non-closable value", 2)
  end
  closing[thread] = closing[thread] or {}
  table.insert(closing[thread], value)
end

function code.unclosed() return #(closing[coroutine.running()] or "") end

function code.close(...)
  local value = table.remove(closing[coroutine.running()])
  return rawget(debug.getmetatable(value), "__close")(value, ...)
end

-- Prototypes

local rewinding = {} -- the frames of the coroutine that is being rebuilt, the innermost first

local function rewind()
  local frame = table.remove(rewinding)
  if frame == nil then return coroutine.yield() end
  if not frame.prototype then return pcall(rewind) end
  return frame.resume(frame.slots)
end

local function loaded(prototype, text)
  if not prototype.tag then
    tags = tags + 1
    prototype.tag, tagged[tags] = "=\1" .. tags, prototype
  end
  local chunk = load(text, prototype.tag, "t", nil)
  if not chunk then
    error(format("%s:%d: this function is too large", prototype.chunk.source, prototype.line), 0)
  end
  local closure = prototype.chunk.closure
  return chunk(new, closure, objects.length, table.pack, unpack, mark, code.close, error, rewind, maths.power)
end

local chunks = {} -- by source and text, while any of their functions lives

-- Raises an error if the text does not parse.
function code.chunk(text, source)
  chunks[source] = chunks[source] or setmetatable({}, { __mode = "v" })
  if chunks[source][text] then return chunks[source][text] end
  local is_done, list = limits.outside(compile, text, source)
  if not is_done then error(list, 0) end
  local chunk = { text = text, source = source, prototypes = list }
  chunks[source][text] = chunk
  for index, each in ipairs(list) do each.chunk, each.index = chunk, index end
  function chunk.closure(index, ...)
    local prototype = list[index]
    prototype.maker = prototype.maker or loaded(prototype, prototype.entry .. prototype.body)
    local closure = prototype.maker(...)
    prototypes[closure] = prototype
    return new(closure)
  end
  return chunk
end

function code.main(chunk, env) return chunk.closure(#chunk.prototypes, { _ENV = env }) end

-- What the compiler noted of a step: its line, the slots in use, how to resume it, its operands' names.
local function note_on(prototype, step)
  if not prototype.lines then
    local lines = {}
    for line in gmatch(prototype.notes, "[^\n]+") do lines[#lines + 1] = line end
    prototype.lines = lines
  end
  local note = prototype.lines[step] or prototype.lines[1]
  local line, live, resumed, names = match(note, "^(%d+)\t(%-?%d+)\t([^\t]*)\t(.*)")
  return tonumber(line), tonumber(live), resumed, names
end

-- An error in the script's own terms: its lines, and the names of its variables.
function code.explain(fault)
  if type(fault) ~= "string" then return fault end
  local tag, step, cause = match(fault, "^\1(%d+):(%d+): (.*)")
  local prototype = tagged[tonumber(tag) or 0]
  if not prototype then return fault end
  local line, _, _, names = note_on(prototype, tonumber(step))
  local called = {}
  for slot, name in gmatch(names, "([^=]+)=([^;]*);") do called[slot] = name end
  cause = gsub(cause, " %(%l+ '([%w_]+)'%)", function(slot)
    return called[slot] and (called[slot] == "" and "" or " (" .. called[slot] .. ")")
  end, 1)
  cause = gsub(cause, "^(bad argument #%d+ to )'(r%d+)'", function(start, slot)
    return start .. (match(called[slot] or "", "'.*'") or "'?'")
  end)
  return format("%s:%d: %s", prototype.chunk.source, line, cause)
end

-- The innermost line of a coroutine that is not the prelude's, or else where `body` begins.
function code.whereabouts(thread, body)
  for level = 0, 200 do
    local frame = debug.getinfo(thread, level, "fl")
    if not frame then break end
    local prototype = prototypes[frame.func]
    if prototype and prototype.chunk.source ~= "sandbox" then
      return prototype.chunk.source, (note_on(prototype, frame.currentline))
    end
  end
  local prototype = prototypes[body] -- a tail call has left no frame
  return prototype and prototype.chunk.source or "sandbox", prototype and prototype.line or 0
end

function code.cells_of(closure)
  local cells = { n = 0 }
  for index = 1, 255 do
    local name, cell = debug.getupvalue(closure, index)
    if not name then break end
    local place = tonumber(match(name, "^u(%d+)$"))
    if place then cells[place], cells.n = cell, math.max(cells.n, place) end
  end
  return cells
end

-- Coroutines

function code.thread(body)
  local thread = limits.thread(body)
  bodies[thread] = body
  return new(thread)
end

local function slots_of(thread, level, live)
  local slots, registers, spilled = { n = live }, 0, nil
  for index = 1, math.maxinteger do
    local name, value = debug.getlocal(thread, level, index)
    if not name or registers >= live then break end
    if name == "S" then spilled = value end
    if name == "r" .. registers + 1 then registers, slots[registers + 1] = registers + 1, value end
  end
  for place = registers + 1, live do slots[place] = spilled["r" .. place] end
  return slots
end

-- The innermost first. One with no prototype is a pcall.
function code.frames_of(thread)
  local frames = {}
  for level = 0, math.maxinteger do
    local frame = debug.getinfo(thread, level, "fl")
    if not frame then return frames end
    local prototype, step = prototypes[frame.func], frame.currentline
    local live = prototype and select(2, note_on(prototype, step))
    if prototype and live >= 0 then
      local cells, slots = code.cells_of(frame.func), slots_of(thread, level, live)
      frames[#frames + 1] = { prototype = prototype, step = step, cells = cells, slots = slots }
    elseif frame.func == pcall then
      frames[#frames + 1] = {}
    elseif not prototype and frame.func ~= coroutine.yield and frame.func ~= rewind then
      error("the script is waiting in a metamethod that one of Lua's own functions called", 0)
    end
  end
end

-- A copy of the function that begins in the middle of one step.
local function reentry(prototype, step)
  local _, live, resumed = note_on(prototype, step)
  assert(live >= 0 and resumed ~= "", "a coroutine stands where none can")
  prototype.reentries = prototype.reentries or setmetatable({}, { __mode = "v" })
  local maker = prototype.reentries[step]
  if not maker then
    local body, at = prototype.body, 0
    for _ = 1, step do at = string.find(body, "\n", at + 1, true) end
    local detour = " goto resumed ::resume:: " .. resumed .. " ::resumed::"
    maker = loaded(prototype, prototype.reentry .. string.sub(body, 1, at - 1) .. detour .. string.sub(body, at))
    prototype.reentries[step] = maker
  end
  return maker
end

function code.blank_thread() return limits.thread(rewind) end

-- Calls each frame's function from the one outside it, so that a blank coroutine waits as the saved one did.
function code.rebuild(thread, frames)
  for _, frame in ipairs(frames) do
    if frame.prototype then
      local slots = {}
      for place = 1, frame.slots.n do slots["r" .. place] = frame.slots[place] end
      frame.resume, frame.slots = reentry(frame.prototype, frame.step)(unpack(frame.cells, 1, frame.cells.n)), slots
      prototypes[frame.resume] = frame.prototype
    end
  end
  rewinding = frames
  limits.open(math.huge)
  assert(coroutine.resume(thread))
  assert(#frames == 0 and coroutine.status(thread) == "suspended", "a coroutine does not wait as it did")
end

return code
