-- The globals that a script sees. They are built from a list of what is allowed: whatever is not
-- named here does not exist for it. What could run long in C, or differ between runs, is replaced.

local limits, patterns, seed = ...
local format, gsub, rep = string.format, string.gsub, string.rep

-- Opening a window takes up the user's locale, by which Lua would then order strings.
os.setlocale("C", "collate")

local function chosen(from, names)
  local copy = {}
  for name in string.gmatch(names, "%S+") do copy[name] = from[name] end
  return copy
end

local env = chosen(_G, [[_VERSION assert error getmetatable ipairs next pairs rawequal rawget rawlen
  rawset select tonumber type]])
env._G = env
env.math = chosen(math, [[abs acos asin atan ceil cos deg exp floor fmod huge log max maxinteger min
  mininteger modf pi rad random sin sqrt tan tointeger type ult]])
env.string = chosen(string, "byte char len reverse sub")
env.table = chosen(table, "pack unpack")
env.utf8 = chosen(utf8, "char charpattern codepoint codes len offset")
env.coroutine = chosen(coroutine, "isyieldable status yield")
for name, each in pairs(patterns) do env.string[name] = each end

math.randomseed(seed)
function env.math.randomseed(first, second) math.randomseed(first or seed, second or 0) end

function env.pcall(...) return limits.uncaught(pcall(...)) end

local function handled(handler, is_done, ...)
  if is_done then return true, ... end
  return false, select(2, env.pcall(handler, ...))
end

-- The real one runs its handler where no hook reaches.
function env.xpcall(body, handler, ...) return handled(handler, env.pcall(body, ...)) end

function env.setmetatable(object, meta)
  if type(meta) == "table" and (rawget(meta, "__gc") ~= nil or rawget(meta, "__mode") ~= nil) then
    error("a script cannot use __gc or __mode", 0)
  end
  return setmetatable(object, meta)
end

local numbers, counted = setmetatable({}, { __mode = "k" }), 0
local HAS_ADDRESS = { table = true, ["function"] = true, thread = true }

-- An address would differ between runs, so objects are numbered as they are first shown.
function env.tostring(value)
  local meta = debug.getmetatable(value)
  if not HAS_ADDRESS[type(value)] or (meta and rawget(meta, "__tostring")) then return tostring(value) end
  if not numbers[value] then counted, numbers[value] = counted + 1, counted + 1 end
  return type(value) .. ": " .. numbers[value]
end

function env.string.format(template, ...)
  local values = table.pack(...)
  for index = 1, values.n do
    if HAS_ADDRESS[type(values[index])] then values[index] = env.tostring(values[index]) end
  end
  for kind in patterns.gmatch(template, "%%[-+ #%d.]*(.)") do
    if kind == "p" then error("a script cannot use %p", 0) end
  end
  return format(template, table.unpack(values, 1, values.n))
end

-- The real ones follow the locale, and in a Windows code page would change the bytes of UTF-8.
local UPPER, LOWER = {}, {}
for code = 65, 90 do
  local capital, small = string.char(code), string.char(code + 32)
  UPPER[small], LOWER[capital] = capital, small
end
function env.string.upper(text) return (gsub(text, "[a-z]", UPPER)) end
function env.string.lower(text) return (gsub(text, "[A-Z]", LOWER)) end

function env.string.rep(text, times, between)
  times = tonumber(times)
  local size = #rep(text, 2, between) * 0.5 * (times or 0)
  if size > limits.MOST_BYTES then limits.stop("memory") end
  limits.charge(math.max(size // 16, 0))
  return size == 0 and times and "" or rep(text, times, between)
end

function env.table.move(from, first, last, to, into)
  limits.charge(math.max(last + 1.0 - first, 0))
  return table.move(from, first, last, to, into)
end

function env.table.concat(list, between, first, last)
  first, last = first or 1, last or #list
  limits.charge(math.max(last + 1.0 - first, 0))
  return table.concat(list, between, first, last)
end

function env.table.insert(list, ...)
  local size = #list
  if select("#", ...) == 1 then
    list[size + 1] = ...
    return
  end
  local at, value = ...
  if at < 1 or at > size + 1 then error("table.insert: position out of bounds", 0) end
  env.table.move(list, at, size, at + 1)[at] = value
end

function env.table.remove(list, at)
  local size = #list
  at = at or size
  if at ~= size and (at < 1 or at > size + 1) then error("table.remove: position out of bounds", 0) end
  local value = list[at]
  env.table.move(list, at + 1, size, at)[math.max(size, at)] = nil
  return value
end

local function merge_sort(list, first, last, is_less)
  if first >= last then return end
  local middle = (first + last) // 2
  merge_sort(list, first, middle, is_less)
  merge_sort(list, middle + 1, last, is_less)
  local left, right = env.table.move(list, first, middle, 1, {}), middle + 1
  for index = 1, middle - first + 1 do
    while right <= last and is_less(list[right], left[index]) do
      list[first], first, right = list[right], first + 1, right + 1
    end
    list[first], first = left[index], first + 1
  end
end

-- The real one chooses its pivots by the clock, so equal items would come out in any order.
function env.table.sort(list, is_less)
  merge_sort(list, 1, #list, is_less or function(a, b) return a < b end)
end

local WAITING = {} -- yielded by game.wait, which must pass through the script's own coroutines

local function resumed(thread, is_done, ...)
  limits.charge(0)
  if not (is_done and rawequal((...), WAITING)) then return is_done, ... end
  coroutine.yield(WAITING)
  return resumed(thread, coroutine.resume(thread))
end

local function raised(is_done, ...)
  if not is_done then error((...), 0) end
  return ...
end

env.coroutine.create = limits.thread
function env.coroutine.resume(thread, ...) return resumed(thread, coroutine.resume(thread, ...)) end
function env.coroutine.wrap(body)
  local thread = limits.thread(body)
  return function(...) return raised(env.coroutine.resume(thread, ...)) end
end

local strings = getmetatable("")
strings.__index, strings.__metatable = env.string, false

return env, WAITING
