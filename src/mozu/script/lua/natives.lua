-- The only functions that compiled code can reach, by name. Whatever is not listed here does not exist
-- for it. What could run long in C, or differ between runs, is replaced. Saves hold these names.

local limits, objects, code, patterns, maths = ...
local format, gsub, rep = string.format, string.gsub, string.rep

-- Opening a window takes up the user's locale, by which Lua would then order strings.
os.setlocale("C", "collate")

local natives = {}

local function offer(prefix, from, names)
  for name in string.gmatch(names, "%S+") do natives[prefix .. name] = from[name] end
end

offer("", _G, "assert error getmetatable ipairs pcall rawequal rawget rawset select tonumber type")
offer("math.", math, "abs ceil deg floor fmod max min modf rad sqrt tointeger type ult")
offer("math.", maths, "acos asin atan cos exp log sin tan")
offer("string.", string, "byte char len reverse sub")
offer("string.", patterns, "find match")
offer("patterns.", patterns, "arguments captures filled search")
offer("utf8.", utf8, "char codepoint codes len offset")
offer("coroutine.", coroutine, "isyieldable resume status yield")
offer("limits.", limits, "charge spend stop")
offer("code.", code, "close explain unclosed whereabouts")
natives.tostring, natives["coroutine.create"] = objects.tostring, code.thread
-- A loop holds its iterator.
natives["iterators.ipairs"] = ipairs({})
natives["iterators.codes"], natives["iterators.lax_codes"] = utf8.codes(""), (utf8.codes("", true))

natives["limits.breach"] = function() return limits.breach end

function natives.metamethod(value, name)
  local meta = debug.getmetatable(value)
  return meta and rawget(meta, name)
end

function natives.next(t, key)
  if type(t) ~= "table" then error("bad argument #1 to 'next' (table expected, got " .. type(t) .. ")", 2) end
  return objects.next(t, key)
end

function natives.rawlen(value) return type(value) == "table" and objects.border(value) or rawlen(value) end

function natives.setmetatable(object, meta)
  if type(meta) == "table" and (rawget(meta, "__gc") ~= nil or rawget(meta, "__mode") ~= nil) then
    error("a script cannot use __gc or __mode", 0)
  end
  return setmetatable(object, meta)
end

natives["string.format"] = function(template, ...)
  local values = table.pack(...)
  for index = 1, values.n do
    if objects.HAS_ADDRESS[type(values[index])] then values[index] = objects.tostring(values[index]) end
  end
  for kind in string.gmatch(template, "%%[-+ #%d.]*(.?)") do
    if kind == "p" then error("a script cannot use %p", 0) end
  end
  limits.charge(#template)
  return format(template, table.unpack(values, 1, values.n))
end

-- The real ones follow the locale, and in a Windows code page would change the bytes of UTF-8.
local UPPER, LOWER = {}, {}
for byte = 65, 90 do
  local capital, small = string.char(byte), string.char(byte + 32)
  UPPER[small], LOWER[capital] = capital, small
end
natives["string.upper"] = function(text) return (gsub(text, "[a-z]", UPPER)) end
natives["string.lower"] = function(text) return (gsub(text, "[A-Z]", LOWER)) end

natives["string.rep"] = function(text, times, between)
  times = tonumber(times)
  local size = #rep(text, 2, between) * 0.5 * (times or 0)
  if size > limits.MOST_BYTES then limits.stop("memory") end
  limits.charge(math.max(size // 16, 0))
  return size == 0 and times and "" or rep(text, times, between)
end

natives["table.pack"] = function(...) return objects.new(table.pack(...)) end

natives["table.unpack"] = function(list, first, last)
  return table.unpack(list, first or 1, last or objects.length(list))
end

natives["table.move"] = function(from, first, last, to, into)
  limits.charge(math.max(last + 1.0 - first, 0))
  return table.move(from, first, last, to, into)
end

natives["table.concat"] = function(list, between, first, last)
  first, last = first or 1, last or objects.length(list) or #list
  limits.charge(math.max(last + 1.0 - first, 0))
  return table.concat(list, between, first, last)
end

-- xoshiro256**, as in Lua, whose own state cannot be read. `dice` is four integers.
natives["math.roll"] = function(dice)
  local a, b, c, d = dice[1], dice[2], dice[3] ~ dice[1], dice[4] ~ dice[2]
  dice[1], dice[2], dice[3], dice[4] = a ~ d, b ~ c, c ~ (b << 17), d << 45 | d >> 19
  return (b * 5 << 7 | b * 5 >> 57) * 9
end

return natives
