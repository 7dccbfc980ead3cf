-- The globals that a script sees, made of the natives. Whatever a script can wait inside is written here.

local seed = ...

local function chosen(from, names)
  local copy = {}
  for _, name in ipairs(names) do copy[name] = from[name] end
  return copy
end

local env = chosen(_ENV, { "_VERSION", "assert", "error", "getmetatable", "ipairs", "next", "rawequal",
  "rawget", "rawlen", "rawset", "select", "setmetatable", "tonumber", "tostring", "type" })
env._G = env
env.math = chosen(math, { "abs", "acos", "asin", "atan", "ceil", "cos", "deg", "exp", "floor", "fmod", "huge",
  "log", "max", "maxinteger", "min", "mininteger", "modf", "pi", "rad", "sin", "sqrt", "tan", "tointeger",
  "type", "ult" })
env.string = chosen(string, { "byte", "char", "find", "format", "len", "lower", "match", "rep", "reverse",
  "sub", "upper" })
env.table = chosen(table, { "concat", "move", "pack", "unpack" })
env.utf8 = chosen(utf8, { "char", "charpattern", "codepoint", "codes", "len", "offset" })
env.coroutine = chosen(coroutine, { "create", "isyieldable", "status", "yield" })

function env.pairs(subject)
  local own = metamethod(subject, "__pairs")
  if not own then return next, subject, nil, nil end
  local iterator, state, control, closed = own(subject)
  return iterator, state, control, closed
end

-- Protected calls

local function unwound(depth, is_done, ...)
  limits.charge(0)
  if is_done then return true, ... end
  local fault = code.explain((...))
  while code.unclosed() > depth do
    local is_closed, another = pcall(code.close, fault)
    if not is_closed then fault = code.explain(another) end
  end
  return false, fault
end

local function protected(...) return unwound(code.unclosed(), pcall(...)) end

local function handled(handler, is_done, ...)
  if is_done then return true, ... end
  return false, select(2, protected(handler, ...))
end

env.pcall = protected
-- The real one runs its handler where no hook reaches.
function env.xpcall(body, handler, ...) return handled(handler, protected(body, ...)) end

-- Random numbers, the same as Lua's own

local dice

local function whole(value, place, name)
  local cause = tonumber(value) and "number has no integer representation" or "number expected, got " .. type(value)
  return math.tointeger(value) or error("bad argument #" .. place .. " to '" .. name .. "' (" .. cause .. ")", 3)
end

function env.math.randomseed(first, second)
  dice = { whole(first or seed, 1, "randomseed"), 0xff, whole(second or 0, 2, "randomseed"), 0 }
  for _ = 1, 16 do math.roll(dice) end
end
env.math.randomseed()

function env.math.random(...)
  local count, bits, low, high = select("#", ...), math.roll(dice), ...
  if count == 0 then return (bits >> 11) * 0x1p-53 end
  if count > 2 then error("wrong number of arguments", 2) end
  low = whole(low, 1, "random")
  if count == 1 and low == 0 then return bits end
  if count == 1 then low, high = 1, low else high = whole(high, 2, "random") end
  if low > high then error("bad argument #1 to 'random' (interval is empty)", 2) end
  local span = high - low
  local mask, shift = span, 1
  while mask & (mask + 1) ~= 0 do mask, shift = mask | mask >> shift, shift * 2 end
  while math.ult(span, bits & mask) do bits = math.roll(dice) end
  return low + (bits & mask)
end

-- Strings

function env.string.gmatch(text, pattern, from)
  text, pattern, from = patterns.arguments(text, pattern, from)
  local last
  return function()
    local m = patterns.search(text, pattern, last or from, last)
    if not m then return nil end
    last = m.after
    return patterns.captures(m, true)
  end
end

local function replacement(by, m)
  if type(by) == "table" then return by[(patterns.captures(m, true))] end
  if type(by) == "function" then return by(patterns.captures(m, true)) end
  return patterns.filled(string.sub(by, 1), m)
end

function env.string.gsub(text, pattern, by, most)
  text, pattern = patterns.arguments(text, pattern)
  most = math.min(most or math.huge, string.sub(pattern, 1, 1) == "^" and 1 or math.huge)
  local pieces, count, last = {}, 0, nil
  while count < most do
    local m = patterns.search(text, pattern, last or 1, last, true)
    if not m then break end
    local new = replacement(by, m) or string.sub(text, m.first, m.after - 1)
    count = count + 1
    pieces[count], last = string.sub(text, last or 1, m.first - 1) .. new, m.after
  end
  return table.concat(pieces, "", 1, count) .. string.sub(text, last or 1), count
end

-- Tables

function env.table.insert(list, ...)
  local size, at, value = #list, ...
  if select("#", ...) == 1 then
    list[size + 1] = at
    return
  end
  if at < 1 or at > size + 1 then error("table.insert: position out of bounds", 0) end
  table.move(list, at, size, at + 1)[at] = value
end

function env.table.remove(list, at)
  local size = #list
  at = at or size
  if at ~= size and (at < 1 or at > size + 1) then error("table.remove: position out of bounds", 0) end
  local value = list[at]
  table.move(list, at + 1, size, at)[math.max(size, at)] = nil
  return value
end

local function merge_sort(list, first, last, is_less)
  if first >= last then return end
  local middle = (first + last) // 2
  merge_sort(list, first, middle, is_less)
  merge_sort(list, middle + 1, last, is_less)
  local left, right = table.move(list, first, middle, 1, {}), middle + 1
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

-- Coroutines

local WAITING = {} -- yielded by game.wait, which must pass through the script's own coroutines

local function resumed(thread, is_done, ...)
  limits.charge(0)
  if not is_done then return false, code.explain((...)) end
  if not rawequal((...), WAITING) then return true, ... end
  coroutine.yield(WAITING)
  return resumed(thread, coroutine.resume(thread))
end

local function raised(is_done, ...)
  if not is_done then error((...), 0) end
  return ...
end

local function resume(thread, ...) return resumed(thread, coroutine.resume(thread, ...)) end

env.coroutine.resume = resume
function env.coroutine.wrap(body)
  local thread = coroutine.create(body)
  return function(...) return raised(resume(thread, ...)) end
end

return env, WAITING
